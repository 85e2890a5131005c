package arith

import (
	"math/big"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/internal/fold"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/number"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/types"
)

func truth(op *ir.Operation, holds bool) []define.Folded {
	return uniform(op, number.Bool(holds).Int64())
}

func foldCmpI(op CmpIOp) []define.Folded {
	x, y, p := op.Lhs(), op.Rhs(), number.Predicate(op.Predicate())
	if x == y {
		return truth(op.Op(), p.Admits(0))
	}
	if inner := x.DefiningOp(); p == number.Ne && isExtension(inner) && inner.Operand(0).Type() == op.Result().Type() && fold.Is(y, 0) {
		return define.FoldTo(inner.Operand(0))
	}
	if x.Type() == op.Result().Type() && (p == number.Ne && fold.Is(y, 0) || p == number.Eq && fold.Is(y, 1)) {
		return define.FoldTo(x)
	}
	return computedStrictly(op.Op(), func(x fold.Operands) (number.Int, bool) { return number.Bool(p.Holds(x[0], x[1])), true })
}

// A floatPredicate is the outcomes for which a comparison of floats is true.
type floatPredicate struct{ less, equal, greater, unordered bool }

func outcomesOf(predicate CmpFPredicate) floatPredicate {
	p := number.FloatPredicate(predicate)
	return floatPredicate{p.Admits(number.Less), p.Admits(number.Equal), p.Admits(number.Greater), p.Admits(number.Unordered)}
}

// admits reports whether p holds of two numbers whose difference has the sign.
func (p floatPredicate) admits(sign int) bool { return [...]bool{p.less, p.equal, p.greater}[sign+1] }

// scalarFloat returns the value of v if it is a constant, and not a vector or a tensor.
func scalarFloat(v *ir.Value) (number.Float, bool) {
	if _, ok := fold.ValueOf(v).(*attr.Float); !ok {
		return number.Float{}, false
	}
	return fold.UniformFloat(v)
}

func foldCmpF(op CmpFOp) []define.Folded {
	x, left := scalarFloat(op.Lhs())
	y, right := scalarFloat(op.Rhs())
	switch {
	case left && x.IsNaN() || right && y.IsNaN():
		return truth(op.Op(), outcomesOf(op.Predicate()).unordered)
	case left && right:
		return truth(op.Op(), number.FloatPredicate(op.Predicate()).Holds(x, y))
	}
	return nil
}

func comparePatterns() []rewrite.Pattern {
	return []rewrite.Pattern{
		rewrite.For("put the constant last", swapComparison),
		rewrite.For("compare before extending", compareNarrow),
		rewrite.For("compare as integers", compareAsIntegers),
	}
}

func swapComparison(r *rewrite.Rewriter, op CmpIOp) bool {
	x, y := op.Lhs(), op.Rhs()
	if define.ConstantOf(x) == nil || define.ConstantOf(y) != nil {
		return false
	}
	op.Op().SetProperty("predicate", attr.I64(r.Context(), int64(number.Predicate(op.Predicate()).Swapped())))
	return setOperands(r, op.Op(), y, x)
}

func compareNarrow(r *rewrite.Rewriter, op CmpIOp) bool {
	x, y := extendedAlike(op.Op())
	return x != nil && (op.Predicate() == CmpIEq || op.Predicate() == CmpINe) &&
		replace(r, op.Op(), CmpI(r.Builder, op.Predicate(), x.Operand(0), y.Operand(0)))
}

// compareAsIntegers compares an integer with a constant without making a float of it.
func compareAsIntegers(r *rewrite.Rewriter, op CmpFOp) bool {
	conversion := op.Lhs().DefiningOp()
	_, isSigned := ir.As[SIToFPOp](conversion)
	_, isUnsigned := ir.As[UIToFPOp](conversion)
	constant, ok := scalarFloat(op.Rhs())
	if !isSigned && !isUnsigned || !ok || constant.IsNaN() {
		return false
	}
	x, c, p := conversion.Operand(0), constant.Big(), outcomesOf(op.Predicate())
	width := fold.Width(x.Type())
	if width == 0 || width > fold.MaxWidth {
		return false
	}
	least, most := reading{isSigned, width}.bounds()
	side := func(bound *big.Int) int {
		rounded := number.FloatOfBig(new(big.Float).SetInt(bound), constant.Format())
		if rounded.IsNaN() {
			return 0
		}
		return rounded.Big().Cmp(c)
	}
	known := func(holds bool) bool { return replace(r, op.Op(), ConstantBool(r.Builder, holds)) }
	overflowsToInfinity := constant.Format() >= types.FormatBF16 // a smaller one may give NaN
	switch {
	case p.less == p.equal && p.equal == p.greater && (p.equal == p.unordered || overflowsToInfinity || convertsExactly(conversion)):
		return known(p.equal)
	case !overflowsToInfinity:
		return false
	case side(most) < 0:
		return known(p.less)
	case side(least) > 0:
		return known(p.greater)
	case c.IsInf() || !convertsExactly(conversion) && c.MantExp(nil) > number.Precision(constant.Format()):
		return false // several integers may round to c
	}
	whole, accuracy := c.Int(nil)
	if accuracy != big.Exact { // then no integer equals c, and whole is on one side of it
		if p.less == p.greater {
			return known(p.less)
		}
		p.equal = p.admits(int(accuracy))
	}
	for q := range number.Uge + 1 {
		if q.Admits(-1) == p.less && q.Admits(0) == p.equal && q.Admits(1) == p.greater && (q <= number.Ne || q.IsUnsigned() == isUnsigned) {
			return replace(r, op.Op(), CmpI(r.Builder, CmpIPredicate(q), x, Constant(r.Builder, attr.BigIntegerOf(x.Type(), whole))))
		}
	}
	return false
}
