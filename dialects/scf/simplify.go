package scf

import (
	"slices"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/cf"
	"github.com/gomlir/gomlir/dialects/internal/destination"
	"github.com/gomlir/gomlir/dialects/internal/flow"
	"github.com/gomlir/gomlir/dialects/internal/match"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/function"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/rewrite"
)

// CanonicalPatterns implements [rewrite.Canonicalizer].
func (dialect) CanonicalPatterns() []rewrite.Pattern {
	const passing = "for if while index_switch execute_region"
	return match.Guarded("arith cf tensor",
		[]rewrite.Pattern{
			rewrite.For("inline a region", inlineRegion),
			rewrite.For("drop a loop of at most one step", unrollShort),
			rewrite.For("drop an empty loop", dropEmptyLoop),
			rewrite.For("carry what is not cast", carryUncast),
			rewrite.For("decide a constant switch", decideSwitch),
		},
		conditionalPatterns(), whilePatterns(), parallelPatterns(),
		match.Each("forward values", "scf", passing, forwardValues),
		match.Each("drop unused values", "scf", passing, dropUnused))
}

func inlineRegion(r *rewrite.Rewriter, op ExecuteRegionOp) bool {
	region, parent := op.Region(), op.Op().Parent()
	if _, _, returns := define.PassedOn(region.Entry().Last()); op.NoInline() || region.HasOneBlock() && !returns {
		return false
	} else if region.HasOneBlock() {
		return match.Inline(r, op.Op(), region)
	}
	if _, inFunction := function.Of(parent); !inFunction && parent.OpName() != op.Op().OpName() || parent.Has(ir.SingleBlock) || op.Op().Next() == nil {
		return false
	}
	before := op.Op().Block()
	after := r.Split(op.Op())
	results := flow.Receive(r.Builder, after, op.Op().ResultTypes()...)
	r.AtEnd(before)
	cf.Br(r.Builder, region.Entry())
	for b := range region.Blocks() {
		if end := b.Last(); end.Name() == yield {
			r.Before(end)
			cf.Br(r.Builder, after, end.Operands()...)
			r.Erase(end)
		}
	}
	r.InlineRegion(region, after)
	r.Replace(op.Op(), results...)
	return true
}

func decideSwitch(r *rewrite.Rewriter, op IndexSwitchOp) bool {
	c, ok := match.Int(op.Arg())
	return ok && match.Inline(r, op.Op(), op.Op().Region(slices.Index(op.Cases(), c)+1))
}

// stepsOf is steps, but also knows a loop whose upper bound is the lower plus a constant,
// where that cannot overflow.
func stepsOf(op ForOp) (int, bool) {
	if n, ok := steps(op, define.ConstantOf); ok {
		return n, true
	}
	sum, isSum := match.Def[arith.AddIOp](op.UpperBound())
	if !isSum || sum.Lhs() != op.LowerBound() || sum.OverflowFlags()&arith.OverflowNSW == 0 || op.UnsignedCmp() {
		return 0, false
	}
	length, constant := match.Int(sum.Rhs())
	step, known := match.Int(op.Step())
	switch {
	case constant && length <= 0:
		return 0, true
	case constant && known && length <= step:
		return 1, true
	}
	return 2, constant && known && step > 0
}

func unrollShort(r *rewrite.Rewriter, op ForOp) bool {
	switch n, known := stepsOf(op); {
	case !known || n > 1:
		return false
	case n == 0:
		r.Replace(op.Op(), op.InitArgs()...)
		return true
	}
	return match.Inline(r, op.Op(), op.Region(), append([]*ir.Value{op.LowerBound()}, op.InitArgs()...)...)
}

// dropEmptyLoop replaces a loop that only yields what it was given, or, if it is
// known to run, values from outside.
func dropEmptyLoop(r *rewrite.Rewriter, op ForOp) bool {
	body := op.Region().Entry()
	if body.First() != body.Last() {
		return false
	}
	n, known := stepsOf(op)
	results, initial := body.Last().Operands(), op.InitArgs()
	for i, v := range results {
		switch {
		case v == body.Arg(i+1) || v == initial[i]:
			results[i] = initial[i]
		case v.Block() == body || !known || n == 0:
			return false
		}
	}
	r.Replace(op.Op(), results...)
	return true
}

// carryUncast makes a loop carry the tensor of which its initial value is a cast, where
// its result is cast back to that type.
func carryUncast(r *rewrite.Rewriter, op ForOp) bool {
	body := op.Region().Entry()
	for i, initial := range op.InitArgs() {
		sharp, result := match.Sharpen(initial), op.Op().Result(i)
		user := match.OnlyUser(result)
		if sharp.Type() == initial.Type() || user == nil || !keepsShape(body.Last().Operand(i), body.Arg(i+1)) {
			continue
		}
		r.Modify(op.Op(), func() { op.Op().SetOperand(op.Op().NumOperands()-op.Op().NumResults()+i, sharp) })
		r.Before(body.Last())
		match.SetOperand(r, body.Last(), i, tensor.Cast(r.Builder, sharp.Type(), body.Last().Operand(i)))
		body.Arg(i + 1).SetType(sharp.Type())
		r.AtStart(body)
		match.CastBack(r, body.Arg(i+1), initial.Type(), tensor.Cast)
		result.SetType(sharp.Type())
		r.After(op.Op())
		match.CastBack(r, result, initial.Type(), tensor.Cast)
		return true
	}
	return false
}

// keepsShape reports whether v is known to have the shape of carried: it comes from that
// by casts, insertions, loops and ops that write into a destination.
func keepsShape(v, carried *ir.Value) bool {
	for range match.Reach {
		op := v.DefiningOp()
		if v == carried || op == nil {
			break
		}
		loop, isLoop := ir.As[ForOp](op)
		switch destinations := destination.Of(op); {
		case op.Name() == (tensor.CastOp{}).OpName():
			v = op.Operand(0)
		case v.Index() < len(destinations):
			v = destinations[v.Index()]
		case isLoop && keepsShape(loop.Region().Entry().Last().Operand(v.Index()), loop.Region().Entry().Arg(v.Index()+1)):
			v = loop.InitArgs()[v.Index()]
		default:
			return false
		}
	}
	return v == carried
}
