package rewrite

import (
	"slices"
	"sync"

	"github.com/gomlir/gomlir/ir"
)

// A Pattern is one rule. [For] makes one from a function on a typed view.
type Pattern struct {
	// Name stands for the pattern in errors.
	Name string
	// Op is the full name of the ops that the pattern is for, or "" for all.
	Op string
	// Benefit orders the patterns of one op: the highest is tried first, and
	// equal ones in the order given.
	Benefit int
	// Rewrite reports whether it changed the IR. If not, it must have created
	// nothing. It is called with r inserting before op, at op's location. To end
	// the work with an error, it returns [Rewriter.Fail].
	Rewrite func(r *Rewriter, op *ir.Operation) bool

	checked string // an Op that is known to exist, so that its dialect need not be built
}

// For returns the pattern that calls rewrite on the ops that V views.
func For[V ir.Viewer](name string, rewrite func(r *Rewriter, op V) bool) Pattern {
	var kind V
	return Pattern{Name: name, Op: kind.OpName(), checked: kind.OpName(), Rewrite: func(r *Rewriter, op *ir.Operation) bool {
		view, ok := ir.As[V](op)
		return ok && rewrite(r, view)
	}}
}

// WithBenefit returns p with another benefit.
func (p Pattern) WithBenefit(benefit int) Pattern {
	p.Benefit = benefit
	return p
}

// A Canonicalizer is a dialect whose ops have simpler forms than folding can give.
type Canonicalizer interface {
	ir.Dialect
	// CanonicalPatterns returns the patterns that bring its ops to those forms.
	CanonicalPatterns() []Pattern
}

// Canonical returns the patterns of each dialect of ctx that is a [Canonicalizer].
func Canonical(ctx *ir.Context) []Pattern {
	dialects, c := ctx.Dialects(), ir.Local[canonical](ctx)
	c.Lock()
	defer c.Unlock()
	if c.dialects != len(dialects) {
		c.dialects, c.patterns = len(dialects), nil
		for _, d := range dialects {
			if d, ok := d.(Canonicalizer); ok {
				c.patterns = append(c.patterns, d.CanonicalPatterns()...)
			}
		}
		for i := range c.patterns {
			if p := &c.patterns[i]; p.checked != p.Op && ctx.RegisteredOpName(p.Op) != nil {
				p.checked = p.Op
			}
		}
	}
	return slices.Clone(c.patterns)
}

// canonical keeps a Context's patterns, of which there are too many to make for each function.
type canonical struct {
	sync.Mutex
	dialects int // how many it had then
	patterns []Pattern
}
