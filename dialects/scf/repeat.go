package scf

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/internal/flow"
	"github.com/gomlir/gomlir/dialects/internal/match"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/number"
	"github.com/gomlir/gomlir/rewrite"
)

func whilePatterns() []rewrite.Pattern {
	return []rewrite.Pattern{
		rewrite.For("pass on the condition", passOnCondition),
		rewrite.For("move a conditional into the body", sinkConditional),
		rewrite.For("pass values in order", alignPassed),
	}
}

// passOnCondition uses, in the body, that the condition held: as a value that is passed
// there, or as a comparison that is made again.
func passOnCondition(r *rewrite.Rewriter, op WhileOp) (changed bool) {
	end, body := endOf(op.Before()), op.After().Entry()
	condition := end.Operand(0)
	comparison, isComparison := match.Def[arith.CmpIOp](condition)
	for i, arg := range body.Args() {
		passed := end.Operand(i + 1)
		if passed == condition && arg.HasUses() {
			r.ReplaceUses(arg, arith.ConstantBool(r.Builder, true))
			changed = true
		}
		for use := range arg.Uses() {
			again, ok := ir.As[arith.CmpIOp](use.Owner())
			if !ok || !isComparison || comparison.Op().Operand(use.Index()) != passed || again.Op().Operand(1-use.Index()) != comparison.Op().Operand(1-use.Index()) {
				continue
			}
			if was, is := number.Predicate(comparison.Predicate()), number.Predicate(again.Predicate()); is == was || is == was.Not() {
				r.Replace(again.Op(), arith.ConstantBool(r.Builder, is == was))
				changed = true
			}
		}
	}
	return changed
}

// sinkConditional moves into the body what is done just before it on the same condition.
func sinkConditional(r *rewrite.Rewriter, op WhileOp) bool {
	end, body := endOf(op.Before()), op.After().Entry()
	branch, ok := ir.As[IfOp](end.Prev())
	if !ok || branch.Condition() != end.Operand(0) || !onlyYields(branch.ElseRegion()) {
		return false
	}
	then := endOf(branch.ThenRegion())
	for i, v := range end.Operands()[1:] {
		if v.DefiningOp() == branch.Op() {
			r.ReplaceUses(body.Arg(i), then.Operand(v.Index()))
			match.SetOperand(r, end, i+1, endOf(branch.ElseRegion()).Operand(v.Index()))
		}
	}
	arguments := make(map[*ir.Value]*ir.Value) // for the values of the first region that are now needed in the second
	for _, region := range []*ir.Region{branch.ThenRegion(), op.After()} {
		for inner := range region.Walk() {
			for i, v := range inner.Operands() {
				if v.Block() == end.Block() {
					if arguments[v] == nil {
						arguments[v] = body.AddArg(v.Type(), v.Loc())
						end.SetOperands(append(end.Operands(), v)...)
					}
					inner.SetOperand(i, arguments[v])
				}
			}
		}
	}
	r.Inline(branch.ThenRegion().Entry(), body.First())
	r.Erase(then)
	r.Erase(branch.Op())
	r.Replace(op.Op(), match.Remake(r, op.Op(), op.Inits(), body.ArgTypes()).Results()[:op.Op().NumResults()]...)
	return true
}

// alignPassed makes a loop that passes on just its arguments, in another order, pass them in theirs.
func alignPassed(r *rewrite.Rewriter, op WhileOp) bool {
	end, body := endOf(op.Before()), op.After().Entry()
	passed, args := end.Operands()[1:], end.Block().Args()
	sorted := slices.SortedFunc(slices.Values(passed), func(a, b *ir.Value) int { return a.Index() - b.Index() })
	if slices.Equal(passed, args) || !slices.Equal(sorted, args) {
		return false
	}
	r.Modify(end, func() { end.SetOperands(append(end.Operands()[:1], args...)...) })
	fresh := flow.Receive(r.Builder, body, ir.TypesOf(args)...)
	for i, v := range slices.Backward(passed) {
		r.ReplaceUses(body.Arg(i), fresh[v.Index()])
		body.EraseArg(i)
	}
	loop := match.Remake(r, op.Op(), op.Inits(), ir.TypesOf(args))
	r.Replace(op.Op(), match.Map(passed, func(v *ir.Value) *ir.Value { return loop.Result(v.Index()) })...)
	return true
}
