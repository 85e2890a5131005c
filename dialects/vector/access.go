package vector

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/affinemap"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/dialects/internal/destination"
	"github.com/gomlir/gomlir/dialects/internal/match"
	"github.com/gomlir/gomlir/dialects/internal/strided"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/types"
)

func memoryPatterns() []rewrite.Pattern {
	return slices.Concat(
		match.Each("find what is in bounds", "vector", "transfer_read transfer_write", markInBounds),
		match.Each("drop a needless mask", "vector", "transfer_read transfer_write", func(r *rewrite.Rewriter, op *ir.Operation) bool {
			mask := define.Operand(op, "mask")
			if mask == nil {
				return false
			}
			set, _ := maskValue(mask)
			return set && match.Try(r, op, func() { define.SetOperands(op, "mask") })
		}),
		match.Each("drop casts", "vector", "transfer_read transfer_write load store maskedload maskedstore", match.DropMemRefCasts),
		match.Each("decide a constant mask", "vector", "maskedload maskedstore expandload compressstore gather scatter", decideAccess),
		match.Guarded("tensor", []rewrite.Pattern{
			rewrite.For("drop casts", func(r *rewrite.Rewriter, op TransferReadOp) bool {
				base := match.Sharpen(op.Base())
				return base != op.Base() && match.Try(r, op.Op(), func() { op.Op().SetOperand(0, base) })
			}),
			match.Rule("read what was written", readWritten),
			match.Rule("drop what is overwritten", dropOverwritten),
			rewrite.For("drop casts", func(r *rewrite.Rewriter, op TransferWriteOp) bool {
				return !isMasked(op.Op()) && match.DropTensorCasts(r, op.Op(), "base", tensor.Cast)
			}),
			match.Rule("write into the slice", writeIntoSlice),
		}))
}

// A movement is what a read and a write have in common.
type movement struct {
	op           *ir.Operation
	base, vector *ir.Value
	indices      []*ir.Value
	order        *affinemap.Map
	inBounds     []bool
	masked       bool
}

func movementOf(op *ir.Operation) movement {
	t := movement{op: op, base: define.Operand(op, "base"), indices: define.Operands(op, "indices"), masked: isMasked(op) || define.Operand(op, "mask") != nil}
	if read, ok := ir.As[TransferReadOp](op); ok {
		t.vector, t.order, t.inBounds = read.Vector(), read.PermutationMap(), read.InBounds()
	} else {
		write := define.MustView[TransferWriteOp](op)
		t.vector, t.order, t.inBounds = write.ValueToStore(), write.PermutationMap(), write.InBounds()
	}
	return t
}

// isPlain reports whether t moves every element of its vector, to or from a tensor.
func (t movement) isPlain() bool {
	return !t.masked && match.All(t.inBounds, true) && destination.IsTensor(t.base.Type())
}

func (t movement) samePlace(u movement) bool {
	return slices.Equal(t.indices, u.indices) && t.order == u.order && t.vector.Type() == u.vector.Type()
}

// box returns how many elements t spans in each dimension of its base.
func (t movement) box() []dim {
	box := slices.Repeat([]dim{{size: 1}}, t.order.NumDims())
	for i, e := range t.order.Results() {
		if e.Kind() == affinemap.KindDim {
			box[e.Position()] = dimsOf(t.vector.Type())[i]
		}
	}
	return box
}

// isApart reports whether two transfers are known to touch no element in common.
func (t movement) isApart(u movement) bool {
	a, b := t.box(), u.box()
	for i := range a {
		x, y := match.IndexOf(t.indices[i]), match.IndexOf(u.indices[i])
		if x.Value == nil && y.Value == nil && (!a[i].scalable && x.N+a[i].size <= y.N || !b[i].scalable && y.N+b[i].size <= x.N) {
			return true
		}
	}
	return false
}

func markInBounds(r *rewrite.Rewriter, op *ir.Operation) bool {
	t := movementOf(op)
	inBounds, shape, box := slices.Clone(t.inBounds), match.Shape(t.base), t.box()
	all := true
	for i, e := range t.order.Results() {
		if e.Kind() == affinemap.KindDim {
			at, d := e.Position(), box[e.Position()]
			start, known := match.Int(t.indices[at])
			inBounds[i] = inBounds[i] || known && !d.scalable && start >= 0 && shape[at] != types.Dynamic && start <= shape[at]-d.size
			all = all && inBounds[i]
		}
	}
	for i := range inBounds {
		inBounds[i] = inBounds[i] || all // a dimension that is broadcast goes with the others
	}
	return !slices.Equal(inBounds, t.inBounds) && match.Try(r, op, func() {
		op.SetProperty("in_bounds", stored.OfList(op.Context(), inBounds, func(b bool) ir.Attribute { return attr.Bool(op.Context(), b) }))
	})
}

// writerOf returns the write that gives the tensor v.
func writerOf(v *ir.Value) (movement, bool) {
	if write, ok := match.Def[TransferWriteOp](v); ok && !write.Op().HasUnknownProperties() {
		return movementOf(write.Op()), true
	}
	return movement{}, false
}

func foldTransferRead(op *ir.Operation) []define.Folded {
	write, ok := writerOf(op.Operand(0))
	if !ok {
		return nil
	}
	read := movementOf(op)
	for steps := 0; ok && read.isPlain() && steps < match.Reach; steps++ {
		if write.isPlain() && write.samePlace(read) {
			return define.FoldTo(write.vector)
		}
		if !write.isApart(read) {
			break
		}
		write, ok = writerOf(write.base)
	}
	return nil
}

func foldTransferWrite(op *ir.Operation) []define.Folded {
	source, ok := match.Def[TransferReadOp](op.Operand(0))
	if !ok || op.NumResults() == 0 {
		return nil
	}
	write, read := movementOf(op), movementOf(source.Op())
	if !write.samePlace(read) || read.masked || write.masked {
		return nil
	}
	if read.base == write.base {
		return define.FoldTo(read.base)
	}
	if read.isPlain() && write.isPlain() && write.order.IsIdentity() && !isScalable(write.vector) && slices.Equal(match.Shape(write.vector), match.Shape(write.base)) {
		return match.Same(op, read.base)
	}
	return nil
}

// readWritten rearranges a vector that was written to the very box that is read.
func readWritten(r *rewrite.Rewriter, op TransferReadOp) *ir.Value {
	write, ok := writerOf(op.Base())
	if !ok {
		return nil
	}
	read := movementOf(op.Op())
	if !read.isPlain() || !write.isPlain() || !slices.Equal(read.indices, write.indices) || !slices.Equal(read.box(), write.box()) ||
		typeOf(read.vector).Element() != types.ElementOf(read.base.Type()) || rankOf(read.vector) < rankOf(write.vector) {
		return nil
	}
	to, written := dimsOf(read.vector.Type()), write.order.Results()
	order, added := make([]int64, len(to)), int64(0)
	for i, e := range read.order.Results() {
		if j := slices.Index(written, e); j >= 0 {
			order[i] = int64(len(to) - len(written) + j)
		} else {
			order[i], added = added, added+1
		}
	}
	if int(added) != len(to)-len(written) {
		return nil
	}
	wide := Broadcast(r.Builder, vectorOf(typeOf(read.vector).Element(), match.Permute(to, match.Inverse(order))), write.vector)
	return Transpose(r.Builder, wide, order)
}

// dropOverwritten leaves out of a chain of writes one whose elements a later one writes again.
func dropOverwritten(r *rewrite.Rewriter, op TransferWriteOp) *ir.Value {
	earlier, ok := writerOf(op.Base())
	if !ok || isMasked(op.Op()) {
		return nil
	}
	write, after := movementOf(op.Op()), op.Op()
	for steps := 0; ok && earlier.op != op.Op() && steps < match.Reach; steps++ {
		if earlier.samePlace(write) && define.Operand(earlier.op, "mask") == op.Mask() {
			match.SetOperand(r, after, 1, earlier.base)
			return op.Result()
		}
		if !earlier.isApart(write) || !earlier.op.Result(0).HasOneUse() {
			break
		}
		after = earlier.op
		earlier, ok = writerOf(earlier.base)
	}
	return nil
}

// writeIntoSlice makes a write that fills a tensor, of which a corner is then inserted
// elsewhere, a write to that place.
func writeIntoSlice(r *rewrite.Rewriter, op tensor.InsertSliceOp) *ir.Value {
	corner, ok := match.Def[tensor.ExtractSliceOp](op.Source())
	if !ok || !op.Source().HasOneUse() || !corner.Source().HasOneUse() {
		return nil
	}
	write, ok := writerOf(corner.Source())
	from, to := match.SliceOf(corner.Op()), match.SliceOf(op.Op())
	if !ok || write.masked || !from.Strides.Are(1) || !to.Strides.Are(1) || !from.Offsets.Are(0) || !from.Sizes.Equal(to.Sizes) ||
		rankOf(op.Source()) != len(to.Sizes) || write.order.NumResults() != len(to.Sizes) || !match.List(match.Map(write.indices, match.IndexOf)).Are(0) ||
		!slices.Equal(write.box(), match.Map(match.Shape(write.base), func(n int64) dim { return dim{size: n} })) {
		return nil
	}
	place := tensor.ExtractSlice(r.Builder, op.Source().Type(), op.Dest(), op.Offsets(), op.Sizes(), op.Strides(), op.StaticOffsets(), op.StaticSizes(), op.StaticStrides())
	moved := TransferWrite(r.Builder, write.vector, place, write.indices...)
	moved.Op().SetProperty("permutation_map", write.order)
	return match.SetOperand(r, op.Op(), 0, moved.Result())
}

// decideAccess simplifies a masked load or store whose mask is all one way, or whose
// indices are 0, 1, 2…
func decideAccess(r *rewrite.Rewriter, op *ir.Operation) bool {
	mask, base, name := define.Operand(op, "mask"), op.Operand(0), op.Name()
	last, loads := op.Operand(op.NumOperands()-1), strings.HasSuffix(name, "load") || name == (GatherOp{}).OpName()
	indices := op.Operands()[1 : 1+rankOf(base)]
	set, known := maskValue(mask)
	scattered := len(indices)+3 < op.NumOperands()
	var made *ir.Operation
	switch {
	case isMasked(op):
		return false
	case known && !set && loads:
		r.Replace(op, last)
	case known && !set:
		r.Replace(op, op.Operands()[:op.NumResults()]...)
	case scattered && (!isSequence(define.Operand(op, "indices")) || !destination.IsMemRef(base.Type()) || !strided.HasUnitStride(base.Type().(*types.MemRef))) || !scattered && !known:
		return false
	case scattered && loads:
		made = MaskedLoad(r.Builder, base, indices, mask, last).DefiningOp()
	case scattered:
		made = MaskedStore(r.Builder, base, indices, mask, last).Op()
	case loads:
		made = Load(r.Builder, last.Type(), base, indices...).DefiningOp()
		made.SetProperty("nontemporal", attr.Bool(r.Context(), false))
	default:
		made = Store(r.Builder, last, base, indices...).Op()
		made.SetProperty("nontemporal", attr.Bool(r.Context(), false))
	}
	if made != nil && made.Definition().Verify(made) != nil {
		r.Erase(made)
		return false
	} else if made != nil {
		r.Replace(op, made.Results()...)
	}
	return true
}

func isSequence(v *ir.Value) bool {
	if _, ok := match.Def[StepOp](v); ok {
		return true
	}
	dense := match.Dense(v)
	if dense == nil || rankOf(v) != 1 || isScalable(v) {
		return false
	}
	for i := range dense.Len() {
		if dense.At(i).(*attr.Integer).Int64() != i {
			return false
		}
	}
	return true
}
