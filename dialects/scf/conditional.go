package scf

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/internal/fold"
	"github.com/gomlir/gomlir/dialects/internal/match"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/rewrite"
)

func conditionalPatterns() []rewrite.Pattern {
	return []rewrite.Pattern{
		rewrite.For("swap the branches of a negation", swapNegated),
		rewrite.For("join conditionals", joinConditionals),
		rewrite.For("join nested conditionals", joinNested),
		rewrite.For("pass on the condition", propagateCondition),
		rewrite.For("select what is yielded", selectYielded),
		rewrite.For("drop an empty branch", dropEmptyElse),
		rewrite.For("decide a constant condition", decideIf),
		rewrite.For("yield the condition", yieldCondition),
	}
}

// negated returns x if v is x xor true, and otherwise nil.
func negated(v *ir.Value) *ir.Value {
	if xor, ok := match.Def[arith.XOrIOp](v); ok && fold.Is(xor.Rhs(), 1) && xor.Lhs() != v {
		return xor.Lhs()
	}
	return nil
}

func endOf(r *ir.Region) *ir.Operation { return r.Entry().Last() }

// onlyYields reports whether r is empty or has nothing but its terminator.
func onlyYields(r *ir.Region) bool { return r.Empty() || r.Entry().First() == endOf(r) }

func swapNegated(r *rewrite.Rewriter, op IfOp) bool {
	condition := negated(op.Condition())
	if condition == nil || op.ElseRegion().Empty() {
		return false
	}
	then := op.ThenRegion().Entry()
	op.ThenRegion().TakeBlocks(op.ElseRegion())
	op.ElseRegion().Append(then)
	match.SetOperand(r, op.Op(), 0, condition)
	return true
}

func decideIf(r *rewrite.Rewriter, op IfOp) bool {
	c, ok := fold.Uniform(op.Condition())
	if ok && c.Is(0) {
		return match.Inline(r, op.Op(), op.ElseRegion())
	}
	return ok && match.Inline(r, op.Op(), op.ThenRegion())
}

func dropEmptyElse(r *rewrite.Rewriter, op IfOp) bool {
	drop := op.Op().NumResults() == 0 && !op.ElseRegion().Empty() && onlyYields(op.ElseRegion())
	if drop {
		r.Modify(op.Op(), op.ElseRegion().Clear)
	}
	return drop
}

// joinConditionals makes one of two in a row on the same condition, or on its negation.
func joinConditionals(r *rewrite.Rewriter, next IfOp) bool {
	first, ok := ir.As[IfOp](next.Op().Prev())
	if !ok || first.Op().HasUnknownProperties() {
		return false
	}
	later := next.Op().Regions()
	if negated(next.Condition()) == first.Condition() || negated(first.Condition()) == next.Condition() {
		slices.Reverse(later)
	} else if next.Condition() != first.Condition() {
		return false
	}
	for _, result := range first.Results() {
		for use := range result.Uses() {
			for i, region := range later {
				if region.Contains(use.Owner()) {
					match.SetOperand(r, use.Owner(), use.Index(), endOf(first.Op().Region(i)).Operand(result.Index()))
				}
			}
		}
	}
	joined := match.Remake(r, first.Op(), first.Op().Operands(), append(first.Op().ResultTypes(), next.Op().ResultTypes()...))
	for i, region := range later {
		if own := joined.Region(i); own.Empty() {
			own.TakeBlocks(region)
		} else if !region.Empty() {
			end, laterEnd := endOf(own), endOf(region)
			r.Inline(region.Entry(), end)
			r.Modify(end, func() { end.SetOperands(append(end.Operands(), laterEnd.Operands()...)...) })
			r.Erase(laterEnd)
		}
	}
	n := first.Op().NumResults()
	r.Replace(next.Op(), joined.Results()[n:]...)
	r.Replace(first.Op(), joined.Results()[:n]...)
	return true
}

// joinNested makes one conditional of one that is all that another does.
func joinNested(r *rewrite.Rewriter, outer IfOp) bool {
	op, end := outer.Op(), endOf(outer.ThenRegion())
	inner, ok := ir.As[IfOp](end.Prev())
	if !ok || inner.Op().Prev() != nil || !onlyYields(outer.ElseRegion()) || !onlyYields(inner.ElseRegion()) || mayMakePoison(inner.Condition()) {
		return false
	}
	yielded := end.Operands()
	for i, v := range yielded {
		if v.DefiningOp() == inner.Op() {
			if endOf(inner.ElseRegion()).Operand(v.Index()) != endOf(outer.ElseRegion()).Operand(i) {
				return false
			}
			yielded[i] = endOf(inner.ThenRegion()).Operand(v.Index())
		}
	}
	both := arith.AndI(r.Builder, outer.Condition(), inner.Condition())
	for i, v := range end.Operands() {
		if v.DefiningOp() != inner.Op() {
			r.ReplaceUses(op.Result(i), arith.Select(r.Builder, outer.Condition(), v, endOf(outer.ElseRegion()).Operand(i)))
		}
	}
	r.Modify(end, func() { end.SetOperands(yielded...) })
	innerEnd := endOf(inner.ThenRegion())
	r.Inline(inner.ThenRegion().Entry(), end)
	r.Erase(innerEnd)
	r.Erase(inner.Op())
	match.SetOperand(r, op, 0, both)
	return true
}

// mayMakePoison reports whether arithmetic that leads to v may give poison, as a shift that
// is too far does. The outer of two conditionals may be there to keep that from a branch.
func mayMakePoison(v *ir.Value) bool {
	pending := []*ir.Value{v}
	for i := 0; i < len(pending); i++ {
		op := pending[i].DefiningOp()
		if op == nil || slices.Index(pending, pending[i]) < i {
			continue
		}
		_, name, _ := strings.Cut(op.Name(), ".")
		if len(pending) > match.Reach || fold.IsPoison(pending[i]) || strings.HasPrefix(name, "sh") || strings.HasPrefix(name, "fpto") ||
			op.Property("isExact") != nil || stored.Wrapped[uint64](op.Property("overflowFlags"))|stored.Wrapped[uint64](op.Property("fastmath")) != 0 {
			return true
		}
		pending = append(pending, op.Operands()...)
	}
	return false
}

// propagateCondition replaces the condition, within each branch, with what it is there.
func propagateCondition(r *rewrite.Rewriter, op IfOp) (changed bool) {
	condition := op.Condition()
	if define.ConstantOf(condition) != nil {
		return false
	}
	var constants [2]*ir.Value
	for _, use := range usesWithin(condition, op.Op()) {
		i := 0
		if op.ElseRegion().Contains(use.Owner()) {
			i = 1
		}
		if constants[i] == nil {
			constants[i] = arith.ConstantBool(r.Builder, i == 0)
		}
		match.SetOperand(r, use.Owner(), use.Index(), constants[i])
		changed = true
	}
	return changed
}

// usesWithin returns the uses of v in op's regions. It looks through whichever are fewer:
// the uses, or the ops there.
func usesWithin(v *ir.Value, op *ir.Operation) (uses []*ir.Use) {
	n := 0
	for use := range v.Uses() {
		n++
		if n > match.Reach {
			uses = nil
			for inner := range op.Walk() {
				for i := 0; inner != op && i < inner.NumOperands(); i++ {
					if inner.Operand(i) == v {
						uses = append(uses, inner.OperandUse(i))
					}
				}
			}
			break
		}
		if use.Owner() != op && op.Contains(use.Owner()) {
			uses = append(uses, use)
		}
	}
	return uses
}

// selectYielded replaces with a select each result that both branches take from outside.
func selectYielded(r *rewrite.Rewriter, op IfOp) bool {
	if op.Op().NumResults() == 0 {
		return false
	}
	then, otherwise := endOf(op.ThenRegion()), endOf(op.ElseRegion())
	outside := match.Map(op.Results(), func(v *ir.Value) bool {
		return then.Operand(v.Index()).Block() != then.Block() && otherwise.Operand(v.Index()).Block() != otherwise.Block()
	})
	if !slices.Contains(outside, true) {
		return false
	}
	for i, result := range op.Results() {
		if v := then.Operand(i); outside[i] {
			if v != otherwise.Operand(i) {
				v = arith.Select(r.Builder, op.Condition(), v, otherwise.Operand(i))
			}
			r.ReplaceUses(result, v)
		}
	}
	for _, end := range []*ir.Operation{then, otherwise} {
		r.Modify(end, func() { end.SetOperands(match.Without(end.Operands(), outside)...) })
	}
	keepResults(r, op.Op(), match.Without(op.Results(), outside))
	return true
}

// yieldCondition replaces a result that is true in one branch and false in the other.
func yieldCondition(r *rewrite.Rewriter, op IfOp) (changed bool) {
	for i, result := range op.Results() {
		a, aOK := define.ConstantOf(endOf(op.ThenRegion()).Operand(i)).(*attr.Integer)
		b, bOK := define.ConstantOf(endOf(op.ElseRegion()).Operand(i)).(*attr.Integer)
		if aOK && bOK && a != b && result.Type() == op.Condition().Type() && result.HasUses() {
			v := op.Condition()
			if !a.Bool() {
				v = arith.XOrI(r.Builder, v, arith.ConstantBool(r.Builder, true))
			}
			r.ReplaceUses(result, v)
			changed = true
		}
	}
	return changed
}
