package scf

import (
	"slices"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/internal/fold"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/rewrite"
)

// CanonicalPatterns implements [rewrite.Canonicalizer].
func (dialect) CanonicalPatterns() []rewrite.Pattern {
	return []rewrite.Pattern{
		rewrite.For("decide a constant condition", decideIf),
		rewrite.For("decide a constant switch", decideSwitch),
		rewrite.For("drop a loop of at most one step", unrollShort),
		rewrite.For("drop an empty loop", dropEmptyLoop),
		rewrite.For("drop a loop that never repeats", dropFalseWhile),
	}
}

// inline replaces op with one run of a region, which may be empty, and returns true.
// Op's results become the operands of the terminator, less the first skip.
func inline(r *rewrite.Rewriter, op *ir.Operation, region *ir.Region, skip int, args ...*ir.Value) bool {
	if region.Empty() {
		r.Erase(op)
		return true
	}
	end := region.Entry().Last()
	r.Inline(region.Entry(), op, args...)
	r.Replace(op, end.Operands()[skip:]...)
	r.Erase(end)
	return true
}

func decideIf(r *rewrite.Rewriter, op IfOp) bool {
	c, ok := fold.Uniform(op.Condition())
	if ok && c.Is(0) {
		return inline(r, op.Op(), op.ElseRegion(), 0)
	}
	return ok && inline(r, op.Op(), op.ThenRegion(), 0)
}

func decideSwitch(r *rewrite.Rewriter, op IndexSwitchOp) bool {
	c, ok := fold.Uniform(op.Arg())
	return ok && inline(r, op.Op(), op.Op().Region(slices.IndexFunc(op.Cases(), c.Is)+1), 0)
}

func unrollShort(r *rewrite.Rewriter, op ForOp) bool {
	switch n, known := steps(op, define.ConstantOf); {
	case !known || n > 1:
		return false
	case n == 0:
		r.Replace(op.Op(), op.InitArgs()...)
		return true
	}
	return inline(r, op.Op(), op.Region(), 0, append([]*ir.Value{op.LowerBound()}, op.InitArgs()...)...)
}

// dropEmptyLoop replaces a loop that only yields what it was given, or, if it is
// known to run, values from outside.
func dropEmptyLoop(r *rewrite.Rewriter, op ForOp) bool {
	body := op.Region().Entry()
	if body.First() != body.Last() {
		return false
	}
	n, _ := steps(op, define.ConstantOf)
	results, initial := body.Last().Operands(), op.InitArgs()
	for i, v := range results {
		switch {
		case v == body.Arg(i+1) || v == initial[i]:
			results[i] = initial[i]
		case v.Block() == body || n == 0:
			return false
		}
	}
	r.Replace(op.Op(), results...)
	return true
}

func dropFalseWhile(r *rewrite.Rewriter, op WhileOp) bool {
	return fold.Is(op.Before().Entry().Last().Operand(0), 0) && inline(r, op.Op(), op.Before(), 1, op.Inits()...)
}
