package bufferize

import (
	"slices"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// A slicer is an op that takes or puts back a slice.
type slicer interface {
	Op() *ir.Operation
	Source() *ir.Value
	Offsets() []*ir.Value
	Sizes() []*ir.Value
	Strides() []*ir.Value
	StaticOffsets() []int64
	StaticSizes() []int64
	StaticStrides() []int64
}

func sameSlice(a, b slicer) bool {
	return slices.Equal(a.StaticOffsets(), b.StaticOffsets()) && slices.Equal(a.StaticSizes(), b.StaticSizes()) && slices.Equal(a.StaticStrides(), b.StaticStrides()) &&
		slices.Equal(a.Offsets(), b.Offsets()) && slices.Equal(a.Sizes(), b.Sizes()) && slices.Equal(a.Strides(), b.Strides())
}

// subview creates the view of an op's slice of a buffer, with the shape of a tensor.
func (z *bufferizer) subview(op slicer, buffer, part *ir.Value) *ir.Value {
	times := func(a, b int64) int64 {
		if a != 0 && b != 0 && (a == types.Dynamic || b == types.Dynamic) {
			return types.Dynamic
		}
		return a * b
	}
	t, shape := buffer.Type().(*types.MemRef), part.Type().(types.Shaped).Shape()
	outer, offset, _ := memref.Strides(t)
	var strides []int64
	for d, size := range op.StaticSizes() {
		if step := times(op.StaticOffsets()[d], outer[d]); step == types.Dynamic || offset == types.Dynamic {
			offset = types.Dynamic
		} else {
			offset += step
		}
		if len(strides) < len(shape) && size == shape[len(strides)] {
			strides = append(strides, times(op.StaticStrides()[d], outer[d]))
		}
	}
	view := types.MemRefOf(t.Element(), shape...)
	if plain, _, _ := memref.Strides(view); offset != 0 || !slices.Equal(plain, strides) || slices.Contains(strides, types.Dynamic) {
		view = view.WithLayout(attr.StridedOf(z.Context(), offset, strides...))
	}
	return memref.SubView(z.Builder, view, buffer, op.Offsets(), op.Sizes(), op.Strides(), op.StaticOffsets(), op.StaticSizes(), op.StaticStrides())
}

func (z *bufferizer) extractSlice(op tensor.ExtractSliceOp) {
	source := z.places[op.Source()]
	part := place{memref: z.subview(op, source.memref, op.Result()), storage: source.storage, blank: source.blank}
	if back := z.putBack(op); back != nil {
		part.storage = z.newStorage(op.Op().Block(), source.storage)
		z.lent[back] = part
	}
	z.replace(part)
}

// putBack returns the op that overwrites just what op extracts, if nothing else needs any
// of the source until then. That part is then free to be changed.
func (z *bufferizer) putBack(op tensor.ExtractSliceOp) *ir.Operation {
	s, block := z.places[op.Source()].storage, op.Op().Block()
	if s == nil || s.shared || s.block != block || s.pending != 2 {
		return nil
	}
	for use := range op.Source().Uses() {
		user := use.Owner()
		inserts := user.Name() == "tensor.insert_slice" && user.Block() == block || user.Name() == "tensor.parallel_insert_slice" && user.Parent().Block() == block
		if other, _ := define.As[slicer](user); inserts && use.Index() == 1 && sameSlice(op, other) {
			return user
		}
	}
	return nil
}

// inPlace reports whether the source of an insertion already lies where that puts it.
func (z *bufferizer) inPlace(op slicer) bool { return z.lent[op.Op()].memref == z.read(op.Source()) }

// apart returns the source of an insertion, or a copy if the storage of some destination has part of it.
func (z *bufferizer) apart(op slicer, dests map[*storage]bool) *ir.Value {
	overlaps := z.places[op.Source()].storage
	for overlaps != nil && !dests[overlaps] && !overlaps.shared && len(overlaps.holds) > 0 {
		overlaps = overlaps.holds[0]
	}
	if overlaps != nil && (dests[overlaps] || overlaps.shared) {
		return z.copyOf(op.Source()).memref
	}
	return z.read(op.Source())
}

func (z *bufferizer) insertSlice(op tensor.InsertSliceOp) {
	dest, source := z.places[op.Dest()], z.places[op.Source()].storage
	harmless, held := 0, 0
	switch {
	case source == nil || dest.storage == nil:
	case source == dest.storage:
		harmless = 1
	case slices.Equal(source.holds, []*storage{dest.storage}) && z.last(source, 1):
		held = 1
	}
	if s := dest.storage; s != nil && !s.shared && s.pending == 1+harmless+held && z.uses[useOf{z.op, s}] == 1+harmless {
		if !z.inPlace(op) {
			memref.Copy(z.Builder, z.apart(op, map[*storage]bool{s: true}), z.subview(op, dest.memref, op.Source()))
		}
	} else {
		dest = z.copyOf(op.Dest())
		memref.Copy(z.Builder, z.read(op.Source()), z.subview(op, dest.memref, op.Source()))
	}
	dest.blank = false
	z.replace(dest)
}

// inParallel makes copies of the insertions that end a step of an scf.forall.
func (z *bufferizer) inParallel(op scf.ForallInParallelOp) error {
	var insertions []tensor.ParallelInsertSliceOp
	dests := map[*storage]bool{}
	for inner := range op.Region().Entry().Ops() {
		insertion, ok := ir.As[tensor.ParallelInsertSliceOp](inner)
		if !ok {
			return cannot(inner)
		}
		insertions, dests[z.places[insertion.Dest()].storage] = append(insertions, insertion), true
	}
	sources := make([]*ir.Value, len(insertions))
	for i, insertion := range insertions { // all are read before any is written
		if !z.inPlace(insertion) {
			sources[i] = z.apart(insertion, dests)
		}
	}
	for i, insertion := range insertions {
		if z.SetLoc(insertion.Op().Loc()); sources[i] != nil {
			memref.Copy(z.Builder, sources[i], z.subview(insertion, z.read(insertion.Dest()), insertion.Source()))
		}
		insertion.Op().Erase()
	}
	return nil
}
