package pass

import (
	"context"
	"flag"
	"io"
	"slices"

	"github.com/gomlir/gomlir/dataflow"
	"github.com/gomlir/gomlir/function"
	"github.com/gomlir/gomlir/ir"
)

// Inline returns the pass that replaces calls with the bodies of their callees, and
// erases the functions that nothing can then reach. It first runs the passes in simplify,
// if any, on each function, and again on each into which something was inlined.
//
// It leaves a call of a function that calls itself or the caller, one where the call or
// the callee has no_inline, and whatever a [function.InlineRule] or a dialect that is not
// [define.Dialect.Inlinable] forbids. Once the IR has grown by a million ops and twenty
// times its size, it copies no more.
//
// In text it takes the options of mlir-opt:
//
//	default-pipeline=text   the passes in simplify, from this package; canonicalize if not given
//	max-iterations=n        how often a function is simplified and inlined into; 4 if not given
//	inlining-threshold=n    leave a callee of more than n percent of the caller's size
func Inline(simplify ...Pass) Pass {
	defaults := inlineOptions{simplify: simplify, rounds: 4, threshold: -1}
	return Pass{Name: "inline", Summary: "replace calls with the bodies of their callees", Run: defaults.run, Options: func(flags *flag.FlagSet) Func {
		o := defaults
		flags.Func("default-pipeline", "the passes that simplify each function, such as canonicalize,cse", func(text string) error {
			p, err := Parse(anyOp+"("+text+")", Builtin(io.Discard))
			o.simplify = p.steps
			return err
		})
		flags.IntVar(&o.rounds, "max-iterations", o.rounds, "simplify a function and inline into it at most so often")
		flags.IntVar(&o.threshold, "inlining-threshold", o.threshold, "leave a callee of more than this percentage of the caller's size")
		return func(ctx context.Context, op *ir.Operation) error { return o.run(ctx, op) } //nolint:gocritic // o.run would copy o before its flags are set
	}}
}

type inlineOptions struct {
	simplify          []Pass
	rounds, threshold int
}

// An inliner is one run of the pass. It takes callees before their callers.
type inliner struct {
	inlineOptions
	graph     *dataflow.CallGraph
	functions map[*dataflow.Node]*inlinee
	rules     map[*ir.OpName]dialectRule
	b         *ir.Builder
	room      int // how many more ops may be copied
}

// An inlinee is what the inliner knows of a function.
type inlinee struct {
	*dataflow.Node
	uses int // the calls that name it
	// waits tells that its one caller is to take its body first, and then inline what that
	// calls. Were the callee first, each body in a chain of calls would be moved again and again.
	waits, recursive, erased bool
	survey                   *survey // nil if it is out of date
}

// A pendingCall is a call, and the functions by whose inlining it came to be there.
type pendingCall struct {
	function.Call
	callee *inlinee
	via    *trail
}

// A trail is a list of recursive functions, the latest first.
type trail struct {
	function *inlinee
	before   *trail
}

func (t *trail) has(f *inlinee) bool {
	for t != nil && t.function != f {
		t = t.before
	}
	return t != nil
}

func (o inlineOptions) run(ctx context.Context, root *ir.Operation) error {
	if !root.Has(ir.SymbolTable) {
		return root.Errorf("inline must run on a symbol table")
	}
	in := &inliner{inlineOptions: o, functions: make(map[*dataflow.Node]*inlinee), rules: make(map[*ir.OpName]dialectRule), b: ir.NewBuilder(root.Context())}
	in.graph, in.room = dataflow.NewCallGraph(root), 1_000_000+20*countOps(root)
	var order []*inlinee
	for _, group := range in.graph.Components() {
		for _, n := range slices.Backward(group) {
			f := &inlinee{Node: n, uses: len(n.Callers), recursive: len(group) > 1}
			f.waits = f.isLastUse() && !f.recursive && o.threshold < 0 && n.Callers[0].Caller != n &&
				n.Callers[0].Call.Op().Parent() == n.Callers[0].Caller.Function.Op()
			in.functions[n], order = f, append(order, f)
		}
	}
	for _, f := range order {
		if err := in.visit(ctx, f); err != nil {
			return err
		}
	}
	in.inlineAll(ctx, nil, in.callsIn(root, nil))
	for _, f := range slices.Backward(order) {
		if f.waits && !f.erased { // its caller could not take it
			f.waits = false
			if err := in.visit(ctx, f); err != nil {
				return err
			}
		}
	}
	for _, f := range slices.Backward(order) {
		in.eraseIfDead(f)
	}
	return context.Cause(ctx)
}

func (f *inlinee) isLastUse() bool { return f.uses == 1 && !f.Escapes }

func (in *inliner) visit(ctx context.Context, f *inlinee) error {
	if f.erased || f.Function.Op().Erased() || f.Function.Op().Region(0).Empty() {
		return nil
	}
	for round := range max(in.rounds, 1) {
		if err := in.tidy(ctx, f); err != nil || f.waits {
			return err
		}
		changed := in.inlineAll(ctx, f, in.callsIn(f.Function.Op(), nil))
		if changed && round == in.rounds-1 {
			return in.tidy(ctx, f)
		}
		if !changed || len(in.simplify) == 0 {
			break
		}
	}
	return nil
}

// tidy runs the passes on a function, which may then make other calls.
func (in *inliner) tidy(ctx context.Context, f *inlinee) error {
	op := f.Function.Op()
	if len(in.simplify) == 0 || !op.Has(ir.IsolatedFromAbove) {
		return nil
	}
	in.count(in.callsIn(op, nil), -1)
	err := Run(ctx, op, in.simplify, SkipVerify(), Serial())
	in.count(in.callsIn(op, nil), 1)
	f.survey = nil
	return err
}

func (in *inliner) count(calls []pendingCall, change int) {
	for _, c := range calls {
		c.callee.uses += change
	}
}

// callsIn lists the calls of known functions within op, but not within functions in it.
func (in *inliner) callsIn(holder *ir.Operation, calls []pendingCall) []pendingCall {
	holder.Inspect(func(op *ir.Operation) bool {
		if call, ok := function.CallOf(op); ok {
			if callee := in.functions[in.graph.Callee(call)]; callee != nil {
				calls = append(calls, pendingCall{Call: call, callee: callee})
			}
		}
		return op == holder || op.NumRegions() > 0 && in.graph.Node(op) == nil
	})
	return calls
}

// inlineAll inlines calls, and then those that came with their bodies.
func (in *inliner) inlineAll(ctx context.Context, caller *inlinee, calls []pendingCall) (changed bool) {
	for len(calls) > 0 && ctx.Err() == nil {
		calls = slices.DeleteFunc(calls, func(c pendingCall) bool { return !in.admits(caller, c) })
		rests := make([]*ir.Block, len(calls))
		for i, c := range slices.Backward(calls) { // in this order no op changes its block twice
			if !c.callee.survey.straight {
				rests[i] = c.Op().Block().Split(c.Op().Next())
			}
		}
		var next []pendingCall
		for i, c := range calls {
			next, changed = in.inline(c, rests[i], next), true
		}
		calls = next
	}
	if changed && caller != nil {
		caller.survey = nil
	}
	return changed
}

// inline inlines one call, and appends those that come with the body.
func (in *inliner) inline(c pendingCall, rest *ir.Block, next []pendingCall) []pendingCall {
	move, via, first := c.callee.isLastUse(), c.via, len(next)
	if c.callee.recursive {
		via = &trail{c.callee, via}
	}
	for _, op := range splice(in.b, function.Site{Call: c.Call, Callee: c.callee.Function}, rest, move) {
		next = in.callsIn(op, next)
	}
	for i := first; i < len(next); i++ {
		next[i].via = via
	}
	if c.callee.uses--; move {
		in.erase(c.callee)
	} else {
		in.count(next[first:], 1)
	}
	return next
}

func (in *inliner) eraseIfDead(f *inlinee) {
	if op := f.Function.Op(); !op.Erased() && f.uses == 0 && !f.Escapes && !op.Region(0).Empty() {
		in.count(in.callsIn(op, nil), -1)
		in.erase(f)
	}
}

func (in *inliner) erase(f *inlinee) {
	f.erased = true
	in.graph.Erase(f.Node)
}

func countOps(root *ir.Operation) (n int) {
	for range root.Walk() {
		n++
	}
	return n
}
