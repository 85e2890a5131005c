package memref

import (
	"math"
	"slices"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/internal/match"
	"github.com/gomlir/gomlir/dialects/internal/slicing"
	"github.com/gomlir/gomlir/dialects/internal/strided"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/types"
)

func viewPatterns() []rewrite.Pattern {
	return []rewrite.Pattern{
		rewrite.For("take in constants", func(r *rewrite.Rewriter, op SubViewOp) bool {
			s, changed := match.SliceOf(op.Op()).Folded()
			return changed && !slices.Contains(s.Strides.Static(), 0) && reslice(r, op, op.Source(), s)
		}),
		rewrite.For("drop casts", func(r *rewrite.Rewriter, op SubViewOp) bool {
			source := sharpen(op.Source())
			return source != op.Source() && reslice(r, op, source, match.SliceOf(op.Op()))
		}),
		match.Rule("drop a view of the whole", func(r *rewrite.Rewriter, op SubViewOp) *ir.Value {
			if shape := match.Shape(op.Source()); len(shape) != ranked(op.Result()).Rank() || !match.SliceOf(op.Op()).IsWhole(shape) {
				return nil
			}
			return match.Cast(Cast).To(r.Builder, op.Result().Type(), op.Source())
		}),
		rewrite.For("drop casts", func(r *rewrite.Rewriter, op CollapseShapeOp) bool {
			source := sharpen(op.Src())
			return source != op.Src() && match.Retype(r, op.Op(), Cast, func() {
				op.Op().SetOperand(0, source)
				op.Result().SetType(impliedCollapseShapeResult(source, op.Reassociation()))
			})
		}),
		rewrite.For("drop casts", expandUncast),
		rewrite.For("find constants", findMetadata),
		match.Rule("reinterpret the source", reinterpretSource),
		match.Rule("drop what changes nothing", dropReinterpretation),
		rewrite.For("take in constants", sharpenReinterpretation),
	}
}

// sharpen returns the source of the cast that gives v, if that says at least as much of the
// sizes and the layout, and otherwise v.
func sharpen(v *ir.Value) *ir.Value {
	source := match.Uncast(v)
	if source == v {
		return v
	}
	numbers := func(v *ir.Value) []int64 {
		strides, offset, _ := strided.Of(ranked(v))
		return slices.Concat(match.Shape(v), strides, []int64{offset})
	}
	if !slices.EqualFunc(numbers(source), numbers(v), func(sharp, vague int64) bool { return sharp == vague || vague == types.Dynamic }) {
		return v
	}
	return source
}

// droppedBy reports which dimensions a subview lacks.
func droppedBy(op SubViewOp) []bool {
	offsets, sizes, steps := slicing.Static(op.Op())
	strides, _, _ := sliceLayout(ranked(op.Source()), offsets, steps)
	kept, _, _ := strided.Of(ranked(op.Result()))
	shape, dropped := match.Shape(op.Result()), make([]bool, len(sizes))
	for i, size := range slices.Backward(sizes) {
		if last := len(shape) - 1; last >= 0 && (size != 1 || i == last || shape[last] == 1 && kept[last] == strides[i]) {
			shape = shape[:last]
		} else {
			dropped[i] = true
		}
	}
	return dropped
}

// reslice makes op a view of another source, or by other lists, that is known to be the same.
func reslice(r *rewrite.Rewriter, op SubViewOp, source *ir.Value, s match.Slice) bool {
	strides, offset, _ := sliceLayout(ranked(source), s.Offsets.Static(), s.Strides.Static())
	dropped := droppedBy(op)
	return match.Retype(r, op.Op(), Cast, func() {
		s.Write(op.Op())
		op.Op().SetOperand(0, source)
		op.Result().SetType(withStrides(ranked(source), match.Without(s.Sizes.Static(), dropped), match.Without(strides, dropped), offset))
	})
}

// expandUncast expands the source of a cast, where the constant sizes then suit it.
func expandUncast(r *rewrite.Rewriter, op ExpandShapeOp) bool {
	source, sizes := sharpen(op.Src()), match.OutputShape(op.Op()).Folded(0)
	return source != op.Src() && strided.IsIdentity(ranked(source)) && match.Retype(r, op.Op(), Cast, func() {
		op.Op().SetOperand(0, source)
		sizes.Write(op.Op(), "static_output_shape", "output_shape")
		op.Result().SetType(withShape(ranked(source), sizes.Static()))
	})
}

// metadataOf returns the numbers that a type has, in the order of extract_strided_metadata.
func metadataOf(t *types.MemRef) []int64 {
	strides, offset, _ := strided.Of(t)
	return slices.Concat([]int64{offset}, t.Shape(), strides)
}

// known returns the values, with the number in place of each that is not dynamic.
func known(values match.List, numbers []int64) match.List {
	values = values.Folded(math.MinInt64)
	for i, n := range numbers {
		if n != types.Dynamic {
			values[i] = match.Number(n)
		}
	}
	return values
}

func findMetadata(r *rewrite.Rewriter, op ExtractStridedMetadataOp) (changed bool) {
	for i, n := range metadataOf(ranked(op.Source())) {
		if v := op.Op().Result(i + 1); n != types.Dynamic && v.HasUses() {
			r.ReplaceUses(v, arith.ConstantIndex(r.Builder, n))
			changed = true
		}
	}
	return match.DropMemRefCasts(r, op.Op()) || changed
}

// reinterpretSource looks through the views that leave the base as it is.
func reinterpretSource(r *rewrite.Rewriter, op ReinterpretCastOp) *ir.Value {
	switch view, _ := define.As[define.View](op.Source().DefiningOp()); view := view.(type) {
	case ReinterpretCastOp, CastOp:
		if view.Op() != op.Op() && view.Op().Operand(0) != op.Source() {
			return match.SetOperand(r, op.Op(), 0, view.Op().Operand(0))
		}
	case SubViewOp:
		if match.SliceOf(view.Op()).Offsets.Are(0) && view.Source() != op.Source() {
			return match.SetOperand(r, op.Op(), 0, view.Source())
		}
	}
	return nil
}

func listsOf(op ReinterpretCastOp) match.List {
	s := match.SliceOf(op.Op())
	return known(slices.Concat(s.Offsets, s.Sizes, s.Strides), metadataOf(ranked(op.Result())))
}

// dropReinterpretation replaces a memref that is put together from the parts of another.
func dropReinterpretation(r *rewrite.Rewriter, op ReinterpretCastOp) *ir.Value {
	parts, ok := match.Def[ExtractStridedMetadataOp](op.Source())
	if !ok {
		return nil
	}
	if !slices.Equal(listsOf(op), known(match.Map(parts.Op().Results()[1:], match.IndexOf), metadataOf(ranked(parts.Source())))) {
		return match.SetOperand(r, op.Op(), 0, parts.Source())
	}
	return match.Cast(Cast).To(r.Builder, op.Result().Type(), parts.Source())
}

func sharpenReinterpretation(r *rewrite.Rewriter, op ReinterpretCastOp) bool {
	all, t := listsOf(op), ranked(op.Result())
	if len(all.Values()) == op.Op().NumOperands()-1 {
		return false
	}
	s := match.Slice{Offsets: all[:1], Sizes: all[1 : 1+t.Rank()], Strides: all[1+t.Rank():]}
	if slices.ContainsFunc(all[:1+t.Rank()], func(x match.Index) bool { return x.Value == nil && x.N < 0 }) {
		return false
	}
	return match.Retype(r, op.Op(), Cast, func() {
		s.Write(op.Op())
		op.Result().SetType(withStrides(t, s.Sizes.Static(), s.Strides.Static(), s.Offsets[0].N))
	})
}
