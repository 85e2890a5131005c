package arith

import (
	"math"
	"math/big"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/internal/fold"
	"github.com/gomlir/gomlir/internal/base/floats"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/rewrite"
)

// computedFloat folds a binary op on floats: to its left operand if the right is
// the identity, and otherwise by f.
func computedFloat(op *ir.Operation, identity func(floats.Value) bool, f func(x, y floats.Value) (floats.Value, bool)) []define.Folded {
	if identity != nil && floatIs(op.Operand(1), identity) {
		return define.FoldTo(op.Operand(0))
	}
	return computed(op, func(x []fold.Number) *big.Int { return fold.FloatBits(f(x[0].Float(), x[1].Float())) })
}

func floatIs(v *ir.Value, holds func(floats.Value) bool) bool {
	c, ok := fold.Uniform(v)
	return ok && holds(c.Float())
}

// exactly returns the test for a number, which tells the two zeros apart.
func exactly(want float64) func(floats.Value) bool {
	return func(v floats.Value) bool {
		return !v.IsNaN() && v.Big().Cmp(big.NewFloat(want)) == 0 && v.Big().Signbit() == math.Signbit(want)
	}
}

func foldAddF(op *ir.Operation) []define.Folded {
	return computedFloat(op, exactly(math.Copysign(0, -1)), floats.Value.Add)
}

func foldSubF(op *ir.Operation) []define.Folded {
	return computedFloat(op, exactly(0), floats.Value.Sub)
}
func foldDivF(op *ir.Operation) []define.Folded {
	return computedFloat(op, exactly(1), floats.Value.Div)
}
func foldRemF(op *ir.Operation) []define.Folded { return computedFloat(op, nil, floats.Value.Mod) }

func foldMulF(op MulFOp) []define.Folded {
	const loose = FastMathNnan | FastMathNsz
	if floatIs(op.Rhs(), func(v floats.Value) bool { return !v.IsNaN() && v.Big().Sign() == 0 }) && op.Fastmath()&loose == loose {
		return define.FoldTo(op.Rhs())
	}
	return computedFloat(op.Op(), exactly(1), floats.Value.Mul)
}

func foldNegF(op *ir.Operation) []define.Folded {
	if inner, ok := fold.Source[NegFOp](op, op.Operand(0)); ok {
		return define.FoldTo(inner.Operand())
	}
	return computed(op, func(x []fold.Number) *big.Int { return fold.FloatBits(x[0].Float().Neg()) })
}

func foldMaximumF(op *ir.Operation) []define.Folded { return foldFloatExtreme(op, 1, true) }
func foldMinimumF(op *ir.Operation) []define.Folded { return foldFloatExtreme(op, -1, true) }
func foldMaxNumF(op *ir.Operation) []define.Folded  { return foldFloatExtreme(op, 1, false) }
func foldMinNumF(op *ir.Operation) []define.Folded  { return foldFloatExtreme(op, -1, false) }

// foldFloatExtreme folds a maximum, for the sign 1, or a minimum. In both, -0 is below +0.
func foldFloatExtreme(op *ir.Operation, sign int, nanWins bool) []define.Folded {
	if op.Operand(0) == op.Operand(1) {
		return define.FoldTo(op.Operand(0))
	}
	identity := floats.Value.IsNaN
	if nanWins {
		identity = exactly(math.Inf(-sign))
	}
	return computedFloat(op, identity, func(x, y floats.Value) (floats.Value, bool) {
		switch {
		case x.IsNaN() && (nanWins || x != x.Quiet()):
			return x.Quiet(), true
		case y.IsNaN() && (nanWins || y != y.Quiet()):
			return y.Quiet(), true
		case x.IsNaN():
			return y, true
		case y.IsNaN():
			return x, true
		}
		if order := x.Big().Cmp(y.Big()); order == sign || order == 0 && x.Big().Signbit() == (sign < 0) {
			return x, true
		}
		return y, true
	})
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
