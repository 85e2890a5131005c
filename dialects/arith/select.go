package arith

import (
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/internal/fold"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/number"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/types"
)

// %condition, %true, %false {…}? : (condition-type ,)? type
func parseSelect(p *asm.Parser, parts *ir.Parts) {
	operands := p.Operands()
	p.Attributes(parts)
	p.Expect(":")
	condition, t := ir.Type(types.I1(p.Context())), p.Type()
	if p.Accept(",") {
		condition, t = t, p.Type()
	}
	p.ResolveEach(parts, []ir.Type{condition, t, t}, operands)
	parts.Results = append(parts.Results, t)
}

func printSelect(p *asm.Printer, op SelectOp) {
	p.Print(" ", op.Op().Operands())
	p.Attributes(op.Op())
	p.Print(" : ")
	if t, ok := op.Condition().Type().(types.Shaped); ok {
		p.Print(t, ", ")
	}
	p.Print(op.Result().Type())
}

func relationBooleanConditionOrMatchingShape() define.Trait {
	return define.Holds("a condition of type i1, or of the result's shape", func(op *ir.Operation) bool {
		condition, t := op.Operand(0).Type(), op.Result(0).Type()
		return types.IsSignless(condition, 1) || condition == types.WithElement(t, types.I1(op.Context()))
	})
}

func foldSelect(op SelectOp) []define.Folded {
	condition, x, y := op.Condition(), op.TrueValue(), op.FalseValue()
	switch {
	case x == y, fold.Is(condition, 1):
		return define.FoldTo(x)
	case fold.Is(condition, 0), fold.IsPoison(x):
		return define.FoldTo(y)
	case fold.IsPoison(y):
		return define.FoldTo(x)
	case condition.Type() == x.Type() && isScalar(x) && fold.Is(x, 1) && fold.Is(y, 0):
		return define.FoldTo(condition)
	}
	if compare, ok := ir.As[CmpIOp](condition.DefiningOp()); ok && other(compare.Op(), x) == y { // a == b ? a : b
		if compare.Predicate() == CmpIEq {
			return define.FoldTo(y)
		} else if compare.Predicate() == CmpINe {
			return define.FoldTo(x)
		}
	}
	return computedStrictly(op.Op(), func(x fold.Operands) (number.Int, bool) {
		if x[0].Is(0) {
			return x[2], true
		}
		return x[1], true
	})
}

func selectPatterns() []rewrite.Pattern {
	return []rewrite.Pattern{rewrite.For("select once", selectOnce), rewrite.For("select a truth value", selectTruth)}
}

// selectOnce skips an inner select on the same condition, or the inversion of that.
func selectOnce(r *rewrite.Rewriter, op SelectOp) bool {
	condition, x, y := op.Condition(), op.TrueValue(), op.FalseValue()
	if inner, ok := fold.Source[SelectOp](op.Op(), y); ok && inner.Condition() == condition {
		return replace(r, op.Op(), Select(r.Builder, condition, x, inner.FalseValue()))
	}
	if inner, ok := fold.Source[SelectOp](op.Op(), x); ok && inner.Condition() == condition {
		return replace(r, op.Op(), Select(r.Builder, condition, inner.TrueValue(), y))
	}
	not, ok := ir.As[XOrIOp](condition.DefiningOp())
	return ok && not.Lhs() != condition && fold.Is(not.Rhs(), -1) && replace(r, op.Op(), Select(r.Builder, not.Lhs(), y, x))
}

// selectTruth computes a choice between 1 and 0 from the condition.
func selectTruth(r *rewrite.Rewriter, op SelectOp) bool {
	condition, x, y, t := op.Condition(), op.TrueValue(), op.FalseValue(), op.Result().Type()
	if integer, ok := t.(*types.Integer); !ok || integer.Signedness() != types.Signless {
		return false
	}
	switch {
	case fold.Is(x, 1) && fold.Is(y, 0):
	case fold.Is(x, 0) && fold.Is(y, 1):
		condition = XOrI(r.Builder, condition, ConstantBool(r.Builder, true))
	default:
		return false
	}
	if t != condition.Type() {
		condition = ExtUI(r.Builder, t, condition)
	}
	return replace(r, op.Op(), condition)
}
