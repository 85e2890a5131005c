package pass

import (
	"context"
	"flag"
	"io"
	"strings"

	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/rewrite"
)

// A Func does the work of a pass on op. It may be running on several ops at once.
type Func func(ctx context.Context, op *ir.Operation) error

// A Pass is one step of a pipeline.
type Pass struct {
	// Name is the pass's name in a pipeline's text, and its flag: "symbol-dce".
	Name string
	// Summary says in a line what the pass does, for a tool's help.
	Summary string
	// On is the full name of the ops that the pass is for, or "" for any. Given an
	// op of another kind, the pass runs as if within [Nest].
	On string
	// Run does the work.
	Run Func
	// Options is for a pass that takes options in text, as in name{size=4}. It
	// declares them, and returns a Run that heeds them. It may be nil.
	Options func(*flag.FlagSet) Func

	steps  []Pass // of a pass that only runs others
	nested bool   // it is for the ops within the one that it is given
}

// Nest returns the pass that runs passes on each op with the full name that lies
// directly within the op that it is given. Such ops must be isolated from above.
// The name "any" means all that are.
func Nest(op string, passes ...Pass) Pass {
	return Pass{Name: op, On: op, steps: passes, nested: true}
}

const anyOp = "any"

// Builtin returns the passes of this package. The graph of view-op-graph goes to w.
func Builtin(w io.Writer) []Pass {
	return []Pass{Canonicalize(), CSE(), Inline(Canonicalize()), LICM(), Mem2Reg(), SCCP(), ReconcileCasts(), StripDebugInfo(), SymbolDCE(), ViewOpGraph(w)}
}

// Patterns returns the pass that calls [rewrite.Apply] with the patterns.
// Its Summary names them.
func Patterns(name string, patterns []rewrite.Pattern, options ...rewrite.Option) Pass {
	names := make([]string, len(patterns))
	for i, p := range patterns {
		names[i] = p.Name
	}
	return Pass{Name: name, Summary: "fold, and apply " + strings.Join(names, ", "), Run: func(ctx context.Context, op *ir.Operation) error {
		return rewrite.Apply(ctx, op, patterns, options...)
	}}
}

// StripDebugInfo returns the pass that makes every location unknown.
func StripDebugInfo() Pass {
	return Pass{Name: "strip-debuginfo", Summary: "make every location unknown", Run: func(_ context.Context, root *ir.Operation) error {
		for op := range root.Walk() {
			op.SetLoc(ir.Location{})
			for i := range op.NumRegions() {
				for b := range op.Region(i).Blocks() {
					for j := range b.NumArgs() {
						b.Arg(j).SetLoc(ir.Location{})
					}
				}
			}
		}
		return nil
	}}
}
