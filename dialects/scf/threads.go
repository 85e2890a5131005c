package scf

import (
	"math"
	"slices"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/internal/flow"
	"github.com/gomlir/gomlir/dialects/internal/match"
	"github.com/gomlir/gomlir/dialects/internal/slicing"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/types"
)

func parallelPatterns() []rewrite.Pattern {
	return []rewrite.Pattern{
		rewrite.For("drop dimensions of at most one step", trimParallel),
		rewrite.For("join nested loops", joinParallel),
		rewrite.For("share what is not cast", shareUncast),
		rewrite.For("take in constant bounds", func(r *rewrite.Rewriter, op ForallOp) bool {
			old := boundsOf(op)
			folded := bounds{old.lower.Folded(math.MinInt64), old.upper.Folded(math.MinInt64), old.step.Folded(1)}
			return len(folded.values()) < len(old.values()) && match.Try(r, op.Op(), func() { folded.write(op) })
		}),
		rewrite.For("drop outputs that are not written", dropUnwritten),
		rewrite.For("drop dimensions of at most one step", trimForall),
	}
}

// bounds are those of each dimension of a parallel loop.
type bounds struct{ lower, upper, step match.List }

func boundsOf(loop ForallOp) bounds {
	op := loop.Op()
	return bounds{match.Read(op, "staticLowerBound", "dynamicLowerBound"), match.Read(op, "staticUpperBound", "dynamicUpperBound"), match.Read(op, "staticStep", "dynamicStep")}
}

func (b bounds) write(loop ForallOp) {
	b.lower.Write(loop.Op(), "staticLowerBound", "dynamicLowerBound")
	b.upper.Write(loop.Op(), "staticUpperBound", "dynamicUpperBound")
	b.step.Write(loop.Op(), "staticStep", "dynamicStep")
}

func (b bounds) values() []*ir.Value {
	return slices.Concat(b.lower.Values(), b.upper.Values(), b.step.Values())
}

func (b bounds) without(drop []bool) bounds {
	return bounds{match.Without(b.lower, drop), match.Without(b.upper, drop), match.Without(b.step, drop)}
}

// short reports which dimensions have one step, and whether any has none.
func (b bounds) short() (once []bool, never bool) {
	once = make([]bool, len(b.lower))
	for i := range once {
		from, to, step := b.lower[i].Folded(), b.upper[i].Folded(), b.step[i].Folded()
		known := from.Value == nil && to.Value == nil
		never = never || from == to || known && to.N <= from.N
		once[i] = known && step.Value == nil && step.N > 0 && to.N > from.N && uint64(to.N-from.N) <= uint64(step.N)
	}
	return once, never
}

// fixCounters replaces the counters of the chosen dimensions with their first values.
func (b bounds) fixCounters(r *rewrite.Rewriter, body *ir.Block, chosen []bool) (changed bool) {
	for i, fixed := range chosen {
		if fixed && body.Arg(i).HasUses() {
			r.ReplaceUses(body.Arg(i), b.lower[i].Create(r.Builder))
			changed = true
		}
	}
	return changed
}

func eraseArgs(body *ir.Block, from int, drop []bool) {
	for i, gone := range slices.Backward(drop) {
		if gone {
			body.EraseArg(from + i)
		}
	}
}

func trimParallel(r *rewrite.Rewriter, loop ParallelOp) bool {
	list := func(values []*ir.Value) match.List {
		return match.Map(values, func(v *ir.Value) match.Index { return match.Index{N: types.Dynamic, Value: v} })
	}
	op, body, b := loop.Op(), loop.Region().Entry(), bounds{list(loop.LowerBound()), list(loop.UpperBound()), list(loop.Step())}
	once, never := b.short()
	switch {
	case never:
		r.Replace(op, loop.InitVals()...)
	case match.All(once, true):
		reduce, results := body.Last(), loop.InitVals()
		r.Inline(body, op, loop.LowerBound()...)
		for i, region := range reduce.Regions() {
			end := endOf(region)
			r.Inline(region.Entry(), op, results[i], reduce.Operand(i))
			results[i] = end.Operand(0)
			r.Erase(end)
		}
		r.Erase(reduce)
		r.Replace(op, results...)
	case slices.Contains(once, true):
		b.fixCounters(r, body, once)
		eraseArgs(body, 0, once)
		setParallelBounds(r, op, b.without(once).lower.Values(), b.without(once).upper.Values(), b.without(once).step.Values())
	default:
		return false
	}
	return true
}

func setParallelBounds(r *rewrite.Rewriter, op *ir.Operation, lower, upper, step []*ir.Value) {
	r.Modify(op, func() {
		define.SetOperands(op, "lowerBound", lower...)
		define.SetOperands(op, "upperBound", upper...)
		define.SetOperands(op, "step", step...)
	})
}

func joinParallel(r *rewrite.Rewriter, outer ParallelOp) bool {
	body := outer.Region().Entry()
	inner, ok := ir.As[ParallelOp](body.First())
	if !ok || inner.Op().Next() != body.Last() || outer.Op().NumResults()+inner.Op().NumResults() > 0 ||
		slices.ContainsFunc(inner.Op().Operands(), func(v *ir.Value) bool { return v.Block() == body }) {
		return false
	}
	setParallelBounds(r, outer.Op(), append(outer.LowerBound(), inner.LowerBound()...), append(outer.UpperBound(), inner.UpperBound()...), append(outer.Step(), inner.Step()...))
	innerBody := inner.Region().Entry()
	r.Erase(innerBody.Last())
	r.Inline(innerBody, inner.Op(), flow.Receive(r.Builder, body, innerBody.ArgTypes()...)...)
	r.Erase(inner.Op())
	return true
}

// combining returns the ops with which the threads write their results.
func combining(loop ForallOp) []*ir.Operation {
	return slices.Collect(endOf(loop.Region()).Region(0).Entry().Ops())
}

func trimForall(r *rewrite.Rewriter, loop ForallOp) bool {
	op, body, b := loop.Op(), loop.Region().Entry(), boundsOf(loop)
	once, never := b.short()
	foreign := slices.ContainsFunc(combining(loop), func(op *ir.Operation) bool { return op.Name() != tensor.ParallelInsertSliceOp{}.OpName() })
	switch {
	case len(loop.Mapping()) > 0 || foreign: // the dimensions stand for processors
		return b.fixCounters(r, body, once)
	case never:
		r.Replace(op, loop.Outputs()...)
	case match.All(once, true):
		results, writes, end := loop.Outputs(), combining(loop), body.Last()
		written := match.Map(writes, func(write *ir.Operation) int { return write.Operand(1).Index() - len(once) })
		r.Inline(body, op, append(match.Map(b.lower, func(x match.Index) *ir.Value { return x.Create(r.Builder) }), results...)...)
		for i, write := range writes {
			s := match.SliceOf(write)
			results[written[i]] = tensor.InsertSlice(r.Builder, write.Operand(0), results[written[i]],
				s.Offsets.Values(), s.Sizes.Values(), s.Strides.Values(), s.Offsets.Static(), s.Sizes.Static(), s.Strides.Static())
		}
		r.Erase(end)
		r.Replace(op, results...)
	case slices.Contains(once, true):
		b.fixCounters(r, body, once)
		eraseArgs(body, 0, once)
		r.Modify(op, func() { b.without(once).write(loop) })
	default:
		return false
	}
	return true
}

// dropUnwritten drops the shared outputs that no thread writes, or whose results are not used.
func dropUnwritten(r *rewrite.Rewriter, loop ForallOp) bool {
	initial, shared := loop.CarriedValues()
	written := make(map[*ir.Value]bool)
	for _, write := range combining(loop) {
		if write.NumOperands() < 2 {
			return false
		}
		written[write.Operand(1)] = true
	}
	drop := match.Map(loop.Results(), func(v *ir.Value) bool { return !v.HasUses() || !written[shared[v.Index()]] })
	if !slices.Contains(drop, true) {
		return false
	}
	body := loop.Region().Entry()
	counters := body.NumArgs() - len(shared)
	for _, write := range combining(loop) {
		if drop[write.Operand(1).Index()-counters] {
			r.Erase(write)
		}
	}
	for i, gone := range drop {
		if gone {
			r.ReplaceUses(shared[i], initial[i])
			r.ReplaceUses(loop.Op().Result(i), initial[i])
		}
	}
	eraseArgs(body, counters, drop)
	r.Modify(loop.Op(), func() { define.SetOperands(loop.Op(), "outputs", match.Without(initial, drop)...) })
	keepResults(r, loop.Op(), match.Without(loop.Results(), drop))
	return true
}

func shareUncast(r *rewrite.Rewriter, loop ForallOp) bool {
	initial, shared := loop.CarriedValues()
	for i, v := range initial {
		sharp, result := match.Sharpen(v), loop.Op().Result(i)
		if sharp.Type() == v.Type() {
			continue
		}
		writes := slices.DeleteFunc(combining(loop), func(write *ir.Operation) bool { return write.NumOperands() < 2 || write.Operand(1) != shared[i] })
		if slices.ContainsFunc(writes, func(write *ir.Operation) bool {
			return write.Name() != tensor.ParallelInsertSliceOp{}.OpName() || slicing.VerifyBounds(write, match.Shape(sharp)) != nil
		}) {
			continue
		}
		match.SetOperand(r, loop.Op(), loop.Op().NumOperands()-len(initial)+i, sharp)
		shared[i].SetType(sharp.Type())
		r.AtStart(loop.Region().Entry())
		match.CastBack(r, shared[i], v.Type(), tensor.Cast)
		for _, write := range writes {
			write.SetOperand(1, shared[i])
		}
		result.SetType(sharp.Type())
		r.After(loop.Op())
		match.CastBack(r, result, v.Type(), tensor.Cast)
		return true
	}
	return false
}
