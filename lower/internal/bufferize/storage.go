package bufferize

import (
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/bufferization"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// A storage is memory that tensors lie in. The nil storage is one that is only ever read.
type storage struct {
	block   *ir.Block  // whose ops may use it up
	owned   *ir.Value  // the buffer that the block must free or hand on, or nil
	shared  bool       // it stands for several, so nothing is written to it
	pending int        // the uses that are to come, and the storages that hold it
	holds   []*storage // those that it is part of, which must outlive it
}

// A place is where a tensor is. Its memref has the tensor's shape, and any strides.
type place struct {
	memref  *ir.Value
	storage *storage
	whole   bool // it is all of an allocation, with no gaps
	blank   bool // its elements mean nothing yet
}

type useOf struct {
	op      *ir.Operation
	storage *storage
}

// newStorage returns a storage of a block, which holds any others of that block.
func (z *bufferizer) newStorage(block *ir.Block, within ...*storage) *storage {
	s := &storage{block: block}
	for _, outer := range within {
		if outer != nil && outer.block == block {
			outer.pending++
			s.holds = append(s.holds, outer)
		}
	}
	z.made = append(z.made, s)
	return s
}

// owner returns the place of a buffer that a block must free.
func (z *bufferizer) owner(block *ir.Block, buffer *ir.Value) place {
	s := z.newStorage(block)
	s.owned = buffer
	return place{memref: buffer, storage: s, whole: true}
}

// loan returns the place in which a block may write to a buffer that it does not own.
func loan(block *ir.Block, buffer *ir.Value) place {
	return place{memref: buffer, storage: &storage{block: block}}
}

// bind puts a tensor in a place, and leaves it with no uses.
func (z *bufferizer) bind(v *ir.Value, p place) {
	if p.storage != nil && p.storage.block == v.Block() { // the op that leads to an inner block has a use of its own
		z.count(v, p.storage)
	}
	v.ReplaceAllUses(z.standIn(v, p))
}

func (z *bufferizer) standIn(v *ir.Value, p place) *ir.Value {
	standIn := z.standIns.AddArg(v.Type(), ir.Location{})
	z.places[standIn] = p
	return standIn
}

// retype is bind for a tensor that becomes its own memref.
func (z *bufferizer) retype(v *ir.Value, p place) {
	z.bind(v, p)
	v.SetType(bufferType(v.Type()))
}

// replace binds the first result of the op that is being rewritten, and erases that.
func (z *bufferizer) replace(p place) {
	z.bind(z.op.Result(0), p)
	z.op.Erase()
}

// within returns the op of a block that is op or holds it, or nil.
func within(block *ir.Block, op *ir.Operation) *ir.Operation {
	for op != nil && op.Block() != block {
		op = op.Parent()
	}
	return op
}

// readsElements reports whether a use needs more of a tensor than its shape.
func readsElements(use *ir.Use) bool {
	name := use.Owner().Name()
	return name != "tensor.dim" && name != "tensor.rank"
}

// count adds the uses of v to those of a storage.
func (z *bufferizer) count(v *ir.Value, s *storage) {
	for use := range v.Uses() {
		if readsElements(use) {
			z.countUse(within(s.block, use.Owner()), s)
		}
	}
}

func (z *bufferizer) countUse(op *ir.Operation, s *storage) {
	if z.uses[useOf{op, s}]++; z.uses[useOf{op, s}] == 1 {
		z.touched[op] = append(z.touched[op], s)
	}
	s.pending++
}

// release frees the storages that nothing needs after an op.
func (z *bufferizer) release(op *ir.Operation) {
	var unused []*storage
	for _, s := range z.made {
		if s.pending == 0 {
			unused = append(unused, s)
		}
	}
	for _, s := range z.touched[op] {
		if s.pending -= z.uses[useOf{op, s}]; s.pending == 0 {
			unused = append(unused, s)
		}
		delete(z.uses, useOf{op, s})
	}
	delete(z.touched, op)
	z.made = z.made[:0]
	for i := 0; i < len(unused); i++ { // it grows meanwhile
		if unused[i].owned != nil {
			memref.Dealloc(z.Builder, unused[i].owned)
		}
		for _, outer := range unused[i].holds {
			if outer.pending--; outer.pending == 0 {
				unused = append(unused, outer)
			}
		}
	}
}

// last reports whether all that is left of a storage is n uses by the op that is being rewritten.
func (z *bufferizer) last(s *storage, n int) bool {
	return s != nil && !s.shared && s.pending == n && z.uses[useOf{z.op, s}] == n
}

// read returns the memref of a tensor, and any other value as it is.
func (z *bufferizer) read(v *ir.Value) *ir.Value {
	if isTensor(v) {
		return z.places[v].memref
	}
	return v
}

func hasGaps(buffer *ir.Value) bool {
	t, ranked := buffer.Type().(*types.MemRef)
	return ranked && t.Layout() != nil
}

// plain returns a place with no gaps for a tensor that is only read.
func (z *bufferizer) plain(v *ir.Value) place {
	if p := z.places[v]; !hasGaps(p.memref) {
		return p
	}
	return z.copyOf(v)
}

// writable returns a place that has a tensor's elements, and in which the op that is being
// rewritten may change them. Of that op's other uses of the storage, some may be harmless.
func (z *bufferizer) writable(v *ir.Value, harmless int) place {
	p := z.places[v]
	if !z.last(p.storage, 1+harmless) {
		p = z.copyOf(v)
	}
	p.blank = false
	return p
}

// writablePlain is like writable, for a place with no gaps.
func (z *bufferizer) writablePlain(v *ir.Value) place {
	if hasGaps(z.read(v)) {
		p := z.copyOf(v)
		p.blank = false
		return p
	}
	return z.writable(v, 0)
}

// give returns a buffer with a tensor's elements, which the op that is being rewritten
// is to own. That op has n uses of the tensor, which all mean the one buffer.
func (z *bufferizer) give(v *ir.Value, n int) *ir.Value {
	p := z.places[v]
	if !z.last(p.storage, n) || p.storage.owned == nil || !p.whole {
		p = z.copyOf(v)
	}
	p.storage.owned = nil
	return p.memref
}

// allocate returns a new place for a tensor of type t.
func (z *bufferizer) allocate(t ir.Type, dynamicSizes ...*ir.Value) place {
	return z.owner(z.op.Block(), memref.Alloc(z.Builder, bufferType(t), dynamicSizes...))
}

// dynamicSizes returns the sizes of a buffer that a type lacks.
func (z *bufferizer) dynamicSizes(buffer *ir.Value, t ir.Type) (sizes []*ir.Value) {
	for d, size := range t.(types.Shaped).Shape() {
		if size == types.Dynamic {
			sizes = append(sizes, memref.Dim(z.Builder, buffer, arith.ConstantIndex(z.Builder, int64(d))))
		}
	}
	return sizes
}

// roomFor returns a new place of a ranked tensor's shape.
func (z *bufferizer) roomFor(v *ir.Value) place {
	return z.allocate(v.Type(), z.dynamicSizes(z.read(v), v.Type())...)
}

func (z *bufferizer) copyOf(v *ir.Value) place {
	from := z.places[v]
	if !v.Type().(types.Shaped).HasRank() {
		return z.owner(z.op.Block(), bufferization.Clone(z.Builder, from.memref))
	}
	to := z.roomFor(v)
	if to.blank = from.blank; !from.blank {
		memref.Copy(z.Builder, from.memref, to.memref)
	}
	return to
}
