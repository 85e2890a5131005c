package arith

import (
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/internal/fold"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/number"
	"github.com/gomlir/gomlir/rewrite"
)

// isNot reports whether v, an operand of op, is x with every bit inverted.
func isNot(op *ir.Operation, v, x *ir.Value) bool {
	xor, ok := fold.Source[XOrIOp](op, v)
	return ok && xor.Lhs() == x && fold.Is(xor.Rhs(), -1)
}

func foldAndI(op *ir.Operation) []define.Folded {
	x, y := op.Operand(0), op.Operand(1)
	switch {
	case fold.Is(y, 0):
		return define.FoldTo(y)
	case fold.Is(y, -1):
		return define.FoldTo(x)
	case isNot(op, y, x) || isNot(op, x, y):
		return uniform(op, 0)
	}
	for i := range 2 { // (a & b) & b
		if and, ok := fold.Source[AndIOp](op, op.Operand(i)); ok && other(and.Op(), op.Operand(1-i)) != nil {
			return define.FoldTo(op.Operand(i))
		}
	}
	return computed(op, fold.Binary(fold.And).Elements)
}

func foldOrI(op *ir.Operation) []define.Folded {
	x, y := op.Operand(0), op.Operand(1)
	if fold.Is(y, -1) || !fold.Is(y, 0) && (isNot(op, y, x) || isNot(op, x, y)) {
		return uniform(op, -1)
	}
	return foldUnless(op, 0, fold.Or)
}

func foldXOrI(op *ir.Operation) []define.Folded {
	if fold.Is(op.Operand(1), 0) {
		return define.FoldTo(op.Operand(0))
	}
	if op.Operand(0) == op.Operand(1) {
		return uniform(op, 0)
	}
	for i := range 2 { // (a ^ b) ^ b
		if xor, ok := fold.Source[XOrIOp](op, op.Operand(i)); ok && other(xor.Op(), op.Operand(1-i)) != nil {
			return define.FoldTo(other(xor.Op(), op.Operand(1-i)))
		}
	}
	return computed(op, fold.Binary(fold.Xor).Elements)
}

func foldShLI(op *ir.Operation) []define.Folded  { return foldShift(op, number.Int.Shl) }
func foldShRSI(op *ir.Operation) []define.Folded { return foldShift(op, number.Int.ShrS) }
func foldShRUI(op *ir.Operation) []define.Folded { return foldShift(op, number.Int.ShrU) }

func foldShift(op *ir.Operation, f fold.Binary) []define.Folded {
	if fold.Is(op.Operand(1), 0) {
		return define.FoldTo(op.Operand(0))
	}
	return computedStrictly(op, f.Elements)
}

func bitwisePatterns() []rewrite.Pattern {
	return []rewrite.Pattern{
		rewrite.For("invert a comparison", invertComparison),
		on("andi", "extend afterwards", extendAfterwards),
		on("ori", "extend afterwards", extendAfterwards),
		on("xori", "extend afterwards", extendAfterwards),
	}
}

func invertComparison(r *rewrite.Rewriter, op XOrIOp) bool {
	compare, ok := fold.Source[CmpIOp](op.Op(), op.Lhs())
	return ok && isScalar(op.Rhs()) && fold.Is(op.Rhs(), 1) &&
		replace(r, op.Op(), CmpI(r.Builder, CmpIPredicate(number.Predicate(compare.Predicate()).Not()), compare.Lhs(), compare.Rhs()))
}

// ext(a) & ext(b) is ext(a & b).
func extendAfterwards(r *rewrite.Rewriter, op *ir.Operation) bool {
	x, y := extendedAlike(op)
	if x == nil {
		return false
	}
	narrow := like(r, op, x.Operand(0).Type(), x.Operand(0), y.Operand(0))
	return replace(r, op, like(r, x, op.Result(0).Type(), narrow))
}

// extendedAlike returns the ops that define op's two operands, if both extend
// integers in the same way from the same type.
func extendedAlike(op *ir.Operation) (x, y *ir.Operation) {
	x, y = op.Operand(0).DefiningOp(), op.Operand(1).DefiningOp()
	if !isExtension(x) || y == nil || x.OpName() != y.OpName() || x.Operand(0).Type() != y.Operand(0).Type() {
		return nil, nil
	}
	return x, y
}

func isExtension(op *ir.Operation) bool {
	_, signed := ir.As[ExtSIOp](op)
	_, unsigned := ir.As[ExtUIOp](op)
	return signed || unsigned
}
