package convert

import (
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/rewrite"
)

// A Pattern converts one kind of op. [For] makes one from a function on a typed view. The
// patterns of an op are tried in the order given.
type Pattern struct {
	// Name stands for the pattern in errors.
	Name string
	// Op is the full name of the ops that the pattern is for, or the name of their dialect,
	// or "" for all.
	Op string
	// Convert replaces, erases or modifies op, and returns true. Or it changes nothing and
	// returns false, best by way of [Rewriter.Decline] or [rewrite.Rewriter.Fail]. It is called
	// with r inserting before op, at op's location, and only if op's types can be converted.
	Convert func(r *Rewriter, op *ir.Operation) bool
}

// For returns the pattern that calls convert on the ops that V views.
func For[V ir.Viewer](name string, convert func(r *Rewriter, op V) bool) Pattern {
	var kind V
	return Pattern{Name: name, Op: kind.OpName(), Convert: func(r *Rewriter, op *ir.Operation) bool {
		view, ok := ir.As[V](op)
		return ok && convert(r, view)
	}}
}

// From returns a pattern of package rewrite as one for a conversion. It knows nothing of
// converted types, so it must replace values with others of the same types.
func From(p rewrite.Pattern) Pattern {
	return Pattern{Name: p.Name, Op: p.Op, Convert: func(r *Rewriter, op *ir.Operation) bool { return p.Rewrite(r.Rewriter, op) }}
}
