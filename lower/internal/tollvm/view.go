package tollvm

import (
	"slices"

	"github.com/gomlir/gomlir/convert"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

func (l *Lowering) viewPatterns() []convert.Pattern {
	same := func(op *ir.Operation) bool { return l.replace(l.r.Operands(op)...) }
	return []convert.Pattern{
		on(l, l.cast), on(l, l.castSpace), on(l, l.dim), on(l, l.metadata), on(l, l.subview),
		on(l, l.collapse), on(l, l.expand), on(l, l.reshape),
		l.named("memref.assume_alignment", same), l.named("memref.distinct_objects", same),
		on(l, func(op memref.RankOp) bool {
			if t, ranked := op.Memref().Type().(*types.MemRef); ranked {
				return l.replace(l.value(known(int64(t.Rank()))))
			}
			return l.replace(l.unrankedOf(op.Memref()).rank)
		}),
		on(l, func(op memref.ExtractAlignedPointerAsIndexOp) bool {
			return l.replace(llvm.PtrToInt(l.b, l.index, l.viewOf(op.Source()).aligned))
		}),
		on(l, func(op memref.ReinterpretCastOp) bool {
			w := l.viewOf(op.Source())
			w.offset = l.mixed(op.StaticOffsets(), op.Offsets())[0]
			w.sizes, w.strides = l.mixed(op.StaticSizes(), op.Sizes()), l.mixed(op.StaticStrides(), op.Strides())
			return l.replaceView(w)
		}),
		on(l, func(op memref.TransposeOp) bool {
			from := l.viewOf(op.In())
			w := from
			w.sizes, w.strides = nil, nil
			for _, dim := range op.Permutation().Results() {
				w.sizes, w.strides = append(w.sizes, from.sizes[dim.Position()]), append(w.strides, from.strides[dim.Position()])
			}
			return l.replaceView(w)
		}),
		on(l, func(op memref.ViewOp) bool {
			w := l.viewOf(op.Source())
			w.aligned = l.address(w, l.amounts([]*ir.Value{op.ByteShift()}), llvm.GEPNoWrapNone)
			w.offset, w.sizes = known(0), l.mixed(op.Result().Type().(*types.MemRef).Shape(), op.Sizes())
			w.strides = l.contiguous(w.sizes)
			return l.replaceView(w)
		}),
	}
}

func (l *Lowering) cast(op memref.CastOp) bool {
	from, rankedSource := op.Source().Type().(*types.MemRef)
	_, rankedResult := op.Dest().Type().(*types.MemRef)
	switch v := l.r.Value(op.Source()); {
	case rankedSource == rankedResult:
		return l.replace(v)
	case rankedSource:
		return l.replace(unranked{l: l, rank: l.value(known(int64(from.Rank()))), address: l.spill(v)}.value())
	default:
		return l.replace(llvm.Load(l.b, l.resultType(), l.member(v, 1)))
	}
}

func (l *Lowering) castSpace(op memref.MemorySpaceCastOp) bool {
	if t, ok := op.Dest().Type().(*types.UnrankedMemRef); ok {
		return l.castUnrankedSpace(op.Source(), t)
	}
	w, pointer := l.viewOf(op.Source()), l.pointerIn(op.Dest().Type().(*types.MemRef).MemorySpace())
	w.allocated, w.aligned = l.inSpace(pointer, w.allocated), l.inSpace(pointer, w.aligned)
	return l.replaceView(w)
}

func (l *Lowering) dim(op memref.DimOp) bool {
	index := l.r.Value(op.Index())
	if _, ranked := op.Source().Type().(*types.MemRef); !ranked {
		return l.replace(llvm.Load(l.b, l.index, l.unrankedOf(op.Source()).size(index)))
	}
	sizes, i := l.viewOf(op.Source()).sizes, amountOf(index)
	if i.value == nil && i.n >= 0 && i.n < int64(len(sizes)) {
		return l.replace(l.value(sizes[i.n]))
	}
	size := l.value(known(0))
	for dim := range sizes {
		size = llvm.Select(l.b, l.compare(llvm.ICmpEq, i, known(int64(dim))), l.value(sizes[dim]), size)
	}
	return l.replace(size)
}

func (l *Lowering) metadata(op memref.ExtractStridedMetadataOp) bool {
	w := l.viewOf(op.Source())
	results := []*ir.Value{l.descriptor(op.BaseBuffer().Type().(*types.MemRef), view{allocated: w.allocated, aligned: w.aligned})}
	for _, a := range slices.Concat([]amount{w.offset}, w.sizes, w.strides) {
		results = append(results, l.value(a))
	}
	return l.replace(results...)
}

func (l *Lowering) subview(op memref.SubViewOp) bool {
	from, t := l.viewOf(op.Source()), op.Result().Type().(*types.MemRef)
	static, sizes, steps := op.StaticSizes(), l.mixed(op.StaticSizes(), op.Sizes()), l.mixed(op.StaticStrides(), op.Strides())
	stated, _, _ := memref.Strides(t)
	w := view{allocated: from.allocated, aligned: from.aligned, offset: l.offsetOf(from, l.mixed(op.StaticOffsets(), op.Offsets()))}
	for i, size := range sizes {
		stride, next := l.mul(from.strides[i], steps[i]), len(w.sizes)
		if static[i] == 1 && len(sizes)-i > t.Rank()-next { // it may be one of those that are dropped
			// Of several dimensions of size 1 in a row, the stride in the type tells which stays.
			if next == t.Rank() || t.Dim(next) != 1 || static[i+1] == 1 && stated[next] != types.Dynamic && !stride.is(stated[next]) {
				continue
			}
		}
		w.sizes, w.strides = append(w.sizes, size), append(w.strides, stride)
	}
	return l.replaceView(w)
}

func (l *Lowering) collapse(op memref.CollapseShapeOp) bool {
	from := l.viewOf(op.Src())
	w := view{allocated: from.allocated, aligned: from.aligned, offset: from.offset}
	for _, group := range op.Reassociation() {
		// The group steps as its last dimension that is longer than 1 does.
		size, stride := from.sizes[group[0]], from.strides[group[0]]
		for _, dim := range group[1:] {
			switch n := from.sizes[dim]; {
			case size.is(1) || n.value == nil && n.n != 1 || memref.HasDefaultLayout(op.Src().Type().(*types.MemRef)):
				stride = from.strides[dim]
			case n.value != nil:
				stride = amount{value: llvm.Select(l.b, l.compare(llvm.ICmpEq, n, known(1)), l.value(stride), l.value(from.strides[dim]))}
			}
			size = l.mul(size, from.sizes[dim])
		}
		w.sizes, w.strides = append(w.sizes, size), append(w.strides, stride)
	}
	return l.replaceView(w)
}

func (l *Lowering) expand(op memref.ExpandShapeOp) bool {
	w := l.viewOf(op.Src())
	outer := w.strides
	w.sizes = l.mixed(op.StaticOutputShape(), op.OutputShape())
	for i, static := range op.Result().Type().(*types.MemRef).Shape() {
		if static != types.Dynamic {
			w.sizes[i] = known(static)
		}
	}
	w.strides = slices.Repeat([]amount{known(1)}, len(w.sizes))
	for i, group := range op.Reassociation() {
		for j, stride := range l.contiguous(w.sizes[group[0]:][:len(group)]) {
			w.strides[group[j]] = l.mul(stride, outer[i])
		}
	}
	return l.replaceView(w)
}

func (l *Lowering) reshape(op memref.ReshapeOp) bool {
	t, ranked := op.Result().Type().(*types.MemRef)
	if !ranked {
		return l.reshapeToUnranked(op, op.Result().Type().(*types.UnrankedMemRef))
	}
	w, shape := l.viewOf(op.Source()), l.viewOf(op.Shape())
	w.aligned = l.start(op.Source(), w)
	w.offset, w.sizes = known(0), l.mixed(t.Shape(), nil)
	for i, size := range t.Shape() {
		if size == types.Dynamic {
			w.sizes[i] = amount{value: l.sizeIn(shape, known(int64(i)))}
		}
	}
	w.strides = l.contiguous(w.sizes)
	return l.replaceView(w)
}

// sizeIn reads the i'th element of a memref that holds a shape.
func (l *Lowering) sizeIn(shape view, i amount) *ir.Value {
	return l.resize(l.index, llvm.Load(l.b, shape.element, l.address(shape, []amount{i}, llvm.GEPNoWrapInbounds)), true)
}
