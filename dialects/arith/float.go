package arith

import (
	"math"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/internal/fold"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/number"
	"github.com/gomlir/gomlir/rewrite"
)

// computedFloat folds a binary op on floats: to its left operand if the right is
// the identity, and otherwise by f.
func computedFloat(op *ir.Operation, identity func(number.Float) bool, f func(x, y number.Float) (number.Float, bool)) []define.Folded {
	if identity != nil && floatIs(op.Operand(1), identity) {
		return define.FoldTo(op.Operand(0))
	}
	format := fold.Format(op.Result(0).Type())
	return computed(op, func(x fold.Operands) (number.Int, bool) {
		return fold.Bits(f(x[0].Bitcast(format), x[1].Bitcast(format)))
	})
}

func floatIs(v *ir.Value, holds func(number.Float) bool) bool {
	c, ok := fold.UniformFloat(v)
	return ok && holds(c)
}

// exactly returns the test for a number, which tells the two zeros apart.
func exactly(want float64) func(number.Float) bool {
	return func(v number.Float) bool { return v.Is(want) }
}

func foldAddF(op *ir.Operation) []define.Folded {
	return computedFloat(op, exactly(math.Copysign(0, -1)), number.Float.Add)
}

func foldSubF(op *ir.Operation) []define.Folded {
	return computedFloat(op, exactly(0), number.Float.Sub)
}
func foldDivF(op *ir.Operation) []define.Folded {
	return computedFloat(op, exactly(1), number.Float.Div)
}
func foldRemF(op *ir.Operation) []define.Folded { return computedFloat(op, nil, number.Float.Rem) }

func foldMulF(op MulFOp) []define.Folded {
	const loose = FastMathNnan | FastMathNsz
	if floatIs(op.Rhs(), number.Float.IsZero) && op.Fastmath()&loose == loose {
		return define.FoldTo(op.Rhs())
	}
	return computedFloat(op.Op(), exactly(1), number.Float.Mul)
}

func foldNegF(op *ir.Operation) []define.Folded {
	if inner, ok := fold.Source[NegFOp](op, op.Operand(0)); ok {
		return define.FoldTo(inner.Operand())
	}
	return computed(op, func(x fold.Operands) (number.Int, bool) { return fold.Bits(floatIn(op, x).Neg()) })
}

func foldMaximumF(op *ir.Operation) []define.Folded {
	return foldFloatExtreme(op, exactly(math.Inf(-1)), number.Float.Maximum)
}

func foldMinimumF(op *ir.Operation) []define.Folded {
	return foldFloatExtreme(op, exactly(math.Inf(1)), number.Float.Minimum)
}

func foldMaxNumF(op *ir.Operation) []define.Folded {
	return foldFloatExtreme(op, number.Float.IsNaN, number.Float.MaxNum)
}

func foldMinNumF(op *ir.Operation) []define.Folded {
	return foldFloatExtreme(op, number.Float.IsNaN, number.Float.MinNum)
}

func foldFloatExtreme(op *ir.Operation, identity func(number.Float) bool, f func(x, y number.Float) number.Float) []define.Folded {
	if op.Operand(0) == op.Operand(1) {
		return define.FoldTo(op.Operand(0))
	}
	return computedFloat(op, identity, func(x, y number.Float) (number.Float, bool) { return f(x, y), true })
}

func floatPatterns() []rewrite.Pattern {
	return []rewrite.Pattern{on("mulf", "cancel signs", cancelSigns), on("divf", "cancel signs", cancelSigns)}
}

// -a * -b is a * b.
func cancelSigns(r *rewrite.Rewriter, op *ir.Operation) bool {
	x, left := ir.As[NegFOp](op.Operand(0).DefiningOp())
	y, right := ir.As[NegFOp](op.Operand(1).DefiningOp())
	if !left || !right {
		return false
	}
	plain := like(r, op, op.Result(0).Type(), x.Operand(), y.Operand())
	plain.DefiningOp().SetProperty("fastmath", op.Property("fastmath"))
	return replace(r, op, plain)
}
