package linalg

import (
	"slices"

	"github.com/gomlir/gomlir/affinemap"
	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/dialects/internal/destination"
	"github.com/gomlir/gomlir/dialects/internal/match"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/types"
)

// filledWith returns the value of every element of v and the tensor that was filled, if a fill gives v.
func filledWith(v *ir.Value) (value, dest *ir.Value) {
	if fill, ok := match.Def[FillOp](v); ok && fill.Op().NumOperands() == 2 && fill.Op().Operand(0).Type() == elementOf(v) {
		return fill.Op().Operand(0), fill.Op().Operand(1)
	}
	return nil, nil
}

func fill(b *ir.Builder, value, dest *ir.Value) *ir.Value {
	return Fill(b, []*ir.Value{value}, dest).Op().Result(0)
}

func sameValue(a, b *ir.Value) bool {
	return a != nil && b != nil && (a == b || match.Splat(a) != nil && match.Splat(a) == match.Splat(b))
}

func fillPatterns() []rewrite.Pattern {
	return slices.Concat(
		match.Each("fill the result", "tensor", "expand_shape collapse_shape concat", func(r *rewrite.Rewriter, op *ir.Operation) bool {
			value, _ := filledWith(op.Operand(0))
			if value == nil {
				return false
			}
			operands := op.Operands()
			for i, v := range operands {
				if own, dest := filledWith(v); sameValue(own, value) {
					operands[i] = dest
				} else if destination.IsTensor(v.Type()) {
					return false
				}
			}
			r.Replace(op, fill(r.Builder, value, match.Remake(r, op, operands, op.ResultTypes()).Result(0)))
			return true
		}),
		match.Each("fill the result", "linalg", "copy transpose pack", func(r *rewrite.Rewriter, op *ir.Operation) bool {
			value, _ := filledWith(op.Operand(0))
			if pack, ok := ir.As[PackOp](op); value == nil || op.NumResults() != 1 || value.Type() != elementOf(op.Result(0)) ||
				ok && (pack.PaddingValue() != nil && !sameValue(pack.PaddingValue(), value) || !pack.Dest().HasOneUse()) {
				return false
			}
			r.Replace(op, fill(r.Builder, value, op.Operand(1)))
			return true
		}),
		[]rewrite.Pattern{
			match.Rule("drop what is overwritten", func(r *rewrite.Rewriter, op CopyOp) *ir.Value {
				if _, dest := filledWith(op.Op().Operand(op.Op().NumOperands() - 1)); dest != nil {
					return match.SetOperand(r, op.Op(), op.Op().NumOperands()-1, dest)
				}
				return nil
			}),
			match.Rule("find an element", func(_ *rewrite.Rewriter, op tensor.ExtractOp) *ir.Value {
				value, _ := filledWith(op.Tensor())
				return value
			}),
		},
		match.Guarded("affine", []rewrite.Pattern{match.Rule("fill the result", fillPadded), match.Rule("insert what is padded", insertPadded)}))
}

// sum creates the sum of the terms, or returns it as a number.
func sum(b *ir.Builder, terms ...match.Index) match.Index {
	ctx := b.Context()
	total, inputs := affinemap.Constant(ctx, 0), []*ir.Value(nil)
	for _, term := range terms {
		if term = term.Folded(); term.Value == nil {
			total = total.Add(affinemap.Constant(ctx, term.N))
		} else {
			total, inputs = total.Add(affinemap.Symbol(ctx, len(inputs))), append(inputs, term.Value)
		}
	}
	if inputs == nil {
		return match.Number(total.Value())
	}
	return match.IndexOf(affine.ComposedApply(b, affinemap.MapOf(ctx, 0, len(inputs), total), inputs...))
}

func fillPadded(r *rewrite.Rewriter, op tensor.PadOp) *ir.Value {
	value, _ := filledWith(op.Source())
	if value == nil || op.PaddingValue() != value {
		return nil
	}
	sizes, low, high := match.ListOf(shapeOf(op.Result()), nil), match.ListOf(op.StaticLow(), op.Low()), match.ListOf(op.StaticHigh(), op.High())
	for i, size := range sizesOf(r.Builder, op.Source()) {
		if sizes[i].N == types.Dynamic {
			sizes[i] = sum(r.Builder, size, low[i], high[i])
		}
	}
	empty := tensor.Empty(r.Builder, op.Result().Type().(*types.Tensor).WithShape(sizes.Static()...), sizes.Values()...)
	return match.Cast(tensor.Cast).To(r.Builder, op.Result().Type(), fill(r.Builder, value, empty))
}

// insertPadded inserts just the source of a padding where its value is there already.
func insertPadded(r *rewrite.Rewriter, op tensor.InsertSliceOp) *ir.Value {
	pad, ok := match.Def[tensor.PadOp](op.Source())
	s, dest := match.SliceOf(op.Op()), op.Dest()
	if !ok || len(shapeOf(op.Source())) != len(s.Sizes) || !s.Strides.Are(1) {
		return nil
	}
	for range match.Reach {
		if earlier, ok := match.Def[tensor.InsertSliceOp](dest); ok && areApart(s, match.SliceOf(earlier.Op())) {
			dest = earlier.Dest()
		}
	}
	if value, _ := filledWith(dest); value == nil || value != pad.PaddingValue() {
		return nil
	}
	for i, low := range match.ListOf(pad.StaticLow(), pad.Low()) {
		s.Offsets[i] = sum(r.Builder, low, s.Offsets[i])
	}
	s.Sizes = sizesOf(r.Builder, pad.Source())
	s.Write(op.Op())
	return match.SetOperand(r, op.Op(), 0, pad.Source())
}

func areApart(s, t match.Slice) bool {
	for i := range s.Offsets {
		if all := (match.List{s.Offsets[i], s.Sizes[i], t.Offsets[i], t.Sizes[i]}); all.Values() == nil && s.Strides[i].Is(1) && t.Strides[i].Is(1) &&
			(all[0].N+all[1].N <= all[2].N || all[2].N+all[3].N <= all[0].N) {
			return true
		}
	}
	return false
}
