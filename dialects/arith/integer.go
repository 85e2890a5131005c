package arith

import (
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/internal/fold"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/number"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/types"
)

// foldUnless folds a binary op: to its left operand if the right is the identity,
// and otherwise by f.
func foldUnless(op *ir.Operation, identity int64, f fold.Binary) []define.Folded {
	y, scalar := fold.Integer(op.Operand(1))
	if scalar && y.Is(identity) || !scalar && fold.Is(op.Operand(1), identity) {
		return define.FoldTo(op.Operand(0))
	}
	if x, ok := fold.Integer(op.Operand(0)); ok && scalar { // the commonest case, with each operand read once
		if z, ok := f(x, y); ok {
			return define.FoldToConstant(z.Attribute(op.Result(0).Type()))
		}
	}
	return computed(op, f.Elements)
}

func foldAddI(op *ir.Operation) []define.Folded {
	if folded := foldUnless(op, 0, fold.Add); folded != nil {
		return folded
	}
	for i := range 2 { // (a - b) + b
		if sub, ok := fold.Source[SubIOp](op, op.Operand(i)); ok && sub.Rhs() == op.Operand(1-i) {
			return define.FoldTo(sub.Lhs())
		}
	}
	return nil
}

func foldSubI(op *ir.Operation) []define.Folded {
	x, y := op.Operand(0), op.Operand(1)
	if x == y {
		return uniform(op, 0)
	}
	if add, ok := fold.Source[AddIOp](op, x); ok && other(add.Op(), y) != nil && !fold.Is(y, 0) { // (a + b) - b
		return define.FoldTo(other(add.Op(), y))
	}
	return foldUnless(op, 0, fold.Sub)
}

func foldMulI(op *ir.Operation) []define.Folded {
	if fold.Is(op.Operand(1), 0) {
		return define.FoldTo(op.Operand(1))
	}
	return foldUnless(op, 1, fold.Mul)
}

func foldDivSI(op *ir.Operation) []define.Folded {
	return foldQuotient(op, OverflowNSW, number.Int.DivS)
}
func foldDivUI(op *ir.Operation) []define.Folded {
	return foldQuotient(op, OverflowNUW, number.Int.DivU)
}

// foldQuotient also undoes a product that has the flag which rules out overflow.
func foldQuotient(op *ir.Operation, exact IntegerOverflowFlags, f fold.Binary) []define.Folded {
	if mul, ok := fold.Source[MulIOp](op, op.Operand(0)); ok && mul.OverflowFlags()&exact != 0 && !fold.Is(op.Operand(1), 1) {
		if factor := other(mul.Op(), op.Operand(1)); factor != nil {
			return define.FoldTo(factor)
		}
	}
	return foldUnless(op, 1, f)
}

func foldCeilDivSI(op *ir.Operation) []define.Folded  { return foldUnless(op, 1, number.Int.CeilDivS) }
func foldCeilDivUI(op *ir.Operation) []define.Folded  { return foldUnless(op, 1, number.Int.CeilDivU) }
func foldFloorDivSI(op *ir.Operation) []define.Folded { return foldUnless(op, 1, number.Int.FloorDivS) }
func foldRemSI(op *ir.Operation) []define.Folded      { return foldRemainder(op, number.Int.RemS) }
func foldRemUI(op *ir.Operation) []define.Folded      { return foldRemainder(op, number.Int.RemU) }

func foldRemainder(op *ir.Operation, f fold.Binary) []define.Folded {
	if fold.Is(op.Operand(1), 1) {
		return uniform(op, 0)
	}
	return computed(op, f.Elements)
}

func foldMaxSI(op *ir.Operation) []define.Folded {
	return foldExtreme(op, fold.MaxS, number.Int.IsMin, number.Int.IsMax)
}

func foldMinSI(op *ir.Operation) []define.Folded {
	return foldExtreme(op, fold.MinS, number.Int.IsMax, number.Int.IsMin)
}

func foldMaxUI(op *ir.Operation) []define.Folded { return foldExtreme(op, fold.MaxU, isZero, isOnes) }
func foldMinUI(op *ir.Operation) []define.Folded { return foldExtreme(op, fold.MinU, isOnes, isZero) }

func isZero(n number.Int) bool { return n.Is(0) }
func isOnes(n number.Int) bool { return n.Is(-1) }

// foldExtreme folds a maximum or a minimum, given the constants that never and always win.
func foldExtreme(op *ir.Operation, f fold.Binary, loses, wins func(number.Int) bool) []define.Folded {
	x, y := op.Operand(0), op.Operand(1)
	switch c, constant := fold.Uniform(y); {
	case x == y, constant && wins(c):
		return define.FoldTo(y)
	case constant && loses(c):
		return define.FoldTo(x)
	}
	return computed(op, f.Elements)
}

// foldBoth folds an op of two results whose operands are constant.
func foldBoth(op *ir.Operation, first, second fold.Binary) []define.Folded {
	if poison := poisonIn(op); poison != nil {
		return []define.Folded{{Constant: poison}, {Constant: poison}}
	}
	a := fold.Map(op.Result(0).Type(), first.Elements, op.Operand(0), op.Operand(1))
	if a == nil {
		return nil
	}
	return []define.Folded{{Constant: a}, {Constant: fold.Map(op.Result(1).Type(), second.Elements, op.Operand(0), op.Operand(1))}}
}

// withZero folds an op of two results to its left operand and zero.
func withZero(op *ir.Operation) []define.Folded {
	return []define.Folded{{Value: op.Operand(0)}, {Constant: fold.Splat(op.Result(1).Type(), number.Int{})}}
}

func foldAddUIExtended(op *ir.Operation) []define.Folded {
	if fold.Is(op.Operand(1), 0) {
		return withZero(op)
	}
	return foldBoth(op, fold.Add, func(x, y number.Int) (number.Int, bool) {
		return number.Bool(x.AddWraps(y)&number.WrapsUnsigned != 0), true
	})
}

func foldMulSIExtended(op *ir.Operation) []define.Folded {
	return foldWideProduct(op, fold.MulHighS)
}

func foldMulUIExtended(op *ir.Operation) []define.Folded {
	if fold.Is(op.Operand(1), 1) {
		return withZero(op)
	}
	return foldWideProduct(op, fold.MulHighU)
}

func foldWideProduct(op *ir.Operation, upper fold.Binary) []define.Folded {
	if y := op.Operand(1); fold.Is(y, 0) {
		return []define.Folded{{Constant: define.ConstantOf(y)}, {Constant: define.ConstantOf(y)}}
	}
	return foldBoth(op, fold.Mul, upper)
}

func integerPatterns() []rewrite.Pattern {
	return []rewrite.Pattern{
		on("addi", "gather constants", gatherTerms),
		on("subi", "gather constants", gatherTerms),
		rewrite.For("add a negation", addNegation),
		rewrite.For("subtract the minuend", subtractMinuend),
		rewrite.For("gather constants", gatherFactors),
		on("addui_extended", "drop the unused result", lowOnly(AddI)),
		on("mulsi_extended", "drop the unused result", lowOnly(MulI)),
		on("mului_extended", "drop the unused result", lowOnly(MulI)),
		rewrite.For("multiply by one", extendSign),
	}
}

// x + y * -1 is x - y.
func addNegation(r *rewrite.Rewriter, op AddIOp) bool {
	for i := range 2 {
		if mul, ok := fold.Source[MulIOp](op.Op(), op.Op().Operand(1-i)); ok && fold.Is(mul.Rhs(), -1) {
			return replace(r, op.Op(), SubI(r.Builder, op.Op().Operand(i), mul.Lhs()))
		}
	}
	return false
}

// (a - b) - a is 0 - b.
func subtractMinuend(r *rewrite.Rewriter, op SubIOp) bool {
	inner, ok := fold.Source[SubIOp](op.Op(), op.Lhs())
	if !ok || inner.Lhs() != op.Rhs() {
		return false
	}
	t := op.Result().Type()
	zero := materializeConstant(r.Builder, fold.Splat(t, number.Int{}), t)
	flags := op.OverflowFlags() & inner.OverflowFlags()
	return zero != nil && replace(r, op.Op(), BuildSubI(r.Builder).Lhs(zero).Rhs(inner.Rhs()).OverflowFlags(flags).Build().Result())
}

// lowOnly replaces an op whose second result has no uses with the plain one.
func lowOnly(plain func(b *ir.Builder, x, y *ir.Value) *ir.Value) func(*rewrite.Rewriter, *ir.Operation) bool {
	return func(r *rewrite.Rewriter, op *ir.Operation) bool {
		if op.Result(1).HasUses() {
			return false
		}
		r.ReplaceUses(op.Result(0), plain(r.Builder, op.Operand(0), op.Operand(1)))
		r.Erase(op)
		return true
	}
}

// The high half of x * 1 is the sign of x.
func extendSign(r *rewrite.Rewriter, op MulSIExtendedOp) bool {
	x := op.Lhs()
	if !fold.Is(op.Rhs(), 1) || fold.Width(x.Type()) == 1 || isIndex(x.Type()) { // 1 is -1 in an i1, and nothing extends to an index
		return false
	}
	negative := CmpI(r.Builder, CmpISlt, x, ConstantInt(r.Builder, x.Type(), 0))
	r.Replace(op.Op(), x, ExtSI(r.Builder, x.Type(), negative))
	return true
}

func impliedAddUIExtendedSum(lhs *ir.Value) ir.Type { return lhs.Type() }

func impliedAddUIExtendedOverflow(ctx *ir.Context, lhs *ir.Value) ir.Type {
	return types.WithElement(lhs.Type(), types.I1(ctx))
}
