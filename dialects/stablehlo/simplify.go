package stablehlo

import (
	"math"
	"slices"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/dialects/internal/match"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/number"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/types"
)

// CanonicalPatterns implements [rewrite.Canonicalizer]. Each holds for every value, so
// x + 0.0, which changes -0.0, stays.
func (dialect) CanonicalPatterns() []rewrite.Pattern {
	operand := func(op *ir.Operation) *ir.Value { return op.Operand(0) }
	return match.Guarded("", foldPatterns(),
		identity("drop a neutral operand", "add subtract multiply divide and or xor shift_left shift_right_arithmetic shift_right_logical", unchanged),
		identity("take an absorbing operand", "multiply and or", absorbing),
		identity("take one of two alike", "and or maximum minimum", func(op *ir.Operation) *ir.Value { return when(op.Operand(0) == op.Operand(1), op.Operand(0)) }),
		identity("undo", "negate not", func(op *ir.Operation) *ir.Value {
			if inner := op.Operand(0).DefiningOp(); inner != nil && inner.Name() == op.Name() {
				return inner.Operand(0)
			}
			return nil
		}),
		identity("drop what changes nothing", "convert bitcast_convert reshape", operand),
		identity("drop what changes nothing", "slice dynamic_slice dynamic_reshape", func(op *ir.Operation) *ir.Value {
			return when(types.HasStaticShape(op.Result(0).Type().(types.Shaped)), op.Operand(0))
		}),
		identity("drop what changes nothing", "concatenate", func(op *ir.Operation) *ir.Value { return when(op.NumOperands() == 1, op.Operand(0)) }),
		[]rewrite.Pattern{
			keeps(func(op TransposeOp) bool { return slices.IsSorted(op.Permutation()) }),
			keeps(func(op BroadcastInDimOp) bool { return slices.IsSorted(op.BroadcastDimensions()) }),
			keeps(func(op ReverseOp) bool { return len(op.Dimensions()) == 0 }),
			keeps(func(op PadOp) bool {
				return !slices.ContainsFunc(slices.Concat(op.EdgePaddingLow(), op.EdgePaddingHigh(), op.InteriorPadding()), func(n int64) bool { return n != 0 })
			}),
			match.Rule("choose", func(_ *rewrite.Rewriter, op SelectOp) *ir.Value {
				if op.OnTrue() == op.OnFalse() || isAll(op.Pred(), 1) {
					return ifTyped(op.Op(), op.OnTrue())
				}
				return ifTyped(op.Op(), when(isAll(op.Pred(), 0), op.OnFalse()))
			}),
			match.Rule("find a member", func(_ *rewrite.Rewriter, op GetTupleElementOp) *ir.Value {
				if tuple, ok := match.Def[TupleOp](op.Operand()); ok && tuple.Val()[op.Index()].Type() == op.Result().Type() {
					return tuple.Val()[op.Index()]
				}
				return nil
			}),
			match.Rule("find a size", func(r *rewrite.Rewriter, op GetDimensionSizeOp) *ir.Value {
				if shape := match.Shape(op.Operand()); shape != nil && shape[op.Dimension()] >= 0 && shape[op.Dimension()] <= math.MaxInt32 {
					return Constant(r.Builder, attr.DenseOf(op.Result().Type().(types.Shaped), []int32{int32(shape[op.Dimension()])}))
				}
				return nil
			}),
			match.Rule("join reshapes", func(r *rewrite.Rewriter, op ReshapeOp) *ir.Value {
				if inner, ok := match.Def[ReshapeOp](op.Operand()); ok && isPlain(op.Result()) {
					return match.SetOperand(r, op.Op(), 0, inner.Operand())
				}
				return nil
			}),
			match.Rule("join transpositions", func(r *rewrite.Rewriter, op TransposeOp) *ir.Value {
				if inner, ok := match.Def[TransposeOp](op.Operand()); ok && isPlain(op.Result()) && isPlain(inner.Operand()) {
					return Transpose(r.Builder, inner.Operand(), composed(inner.Permutation(), op.Permutation()))
				}
				return nil
			}),
			match.Rule("join broadcasts", func(r *rewrite.Rewriter, op BroadcastInDimOp) *ir.Value {
				if inner, ok := match.Def[BroadcastInDimOp](op.Operand()); ok && isPlain(op.Result()) && isPlain(inner.Operand()) {
					return BroadcastTo(r.Builder, inner.Operand(), match.Shape(op.Result()), composed(op.BroadcastDimensions(), inner.BroadcastDimensions())...)
				}
				return nil
			}),
		})
}

func when(holds bool, v *ir.Value) *ir.Value {
	if holds {
		return v
	}
	return nil
}

// ifTyped returns v if it can stand for the result of op, or nil. Arithmetic on quantized
// numbers rounds, so no identity holds of those.
func ifTyped(op *ir.Operation, v *ir.Value) *ir.Value {
	return when(v != nil && v.Type() == op.Result(0).Type() && !isQuantized(types.ElementOf(v.Type())), v)
}

// isPlain reports whether v's type is just a static shape and an element that is not quantized.
func isPlain(v *ir.Value) bool {
	t, ok := v.Type().(*types.Tensor)
	return ok && types.HasStaticShape(t) && t.Encoding() == nil && !isQuantized(t.Element())
}

// identity returns patterns that replace ops by a value that is there already.
func identity(name, ops string, find func(op *ir.Operation) *ir.Value) []rewrite.Pattern {
	return match.Each(name, "stablehlo", ops, func(r *rewrite.Rewriter, op *ir.Operation) bool {
		v := ifTyped(op, find(op))
		if v != nil {
			r.Replace(op, v)
		}
		return v != nil
	})
}

// keeps returns the pattern that replaces an op by its first operand, where a condition holds.
func keeps[V ir.Viewer](holds func(op V) bool) rewrite.Pattern {
	var view V
	return identity("drop what changes nothing", view.OpName()[len("stablehlo."):], func(op *ir.Operation) *ir.Value {
		view, _ := ir.As[V](op)
		return when(holds(view), op.Operand(0))
	})[0]
}

func composed(outer, inner []int64) []int64 {
	dims := make([]int64, len(inner))
	for i, d := range inner {
		dims[i] = outer[d]
	}
	return dims
}

// isAll reports whether each element of v is an integer with the bits of n, or a float that is just n.
func isAll(v *ir.Value, n float64) bool {
	value := match.Dense(v)
	if value == nil || !value.IsSplat() || value.Len() == 0 || value.Type() != v.Type() {
		return false
	}
	switch a := value.At(0).(type) {
	case *attr.Integer:
		return number.IntOfAttribute(a).Is(int64(n))
	case *attr.Float:
		return number.FloatOfAttribute(a).Is(n)
	}
	return false
}

func unchanged(op *ir.Operation) *ir.Value {
	neutral, commutes := 0.0, true
	switch op.Name() {
	case "stablehlo.add":
		neutral = math.Copysign(0, -1)
	case "stablehlo.multiply":
		neutral = 1
	case "stablehlo.and":
		neutral = -1
	case "stablehlo.divide":
		neutral, commutes = 1, false
	case "stablehlo.or", "stablehlo.xor":
	default:
		commutes = false
	}
	if commutes && isAll(op.Operand(0), neutral) {
		return op.Operand(1)
	}
	return when(isAll(op.Operand(1), neutral), op.Operand(0))
}

func absorbing(op *ir.Operation) *ir.Value {
	element := 0.0
	if op.Name() == "stablehlo.or" {
		element = -1
	}
	_, whole := types.ElementOf(op.Result(0).Type()).(*types.Integer)
	if i := slices.IndexFunc(op.Operands(), func(v *ir.Value) bool { return isAll(v, element) }); whole && i >= 0 {
		return op.Operand(i)
	}
	return nil
}
