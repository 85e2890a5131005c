package lower

import (
	"maps"
	"slices"

	"github.com/gomlir/gomlir/convert"
	"github.com/gomlir/gomlir/ir"
)

// A step is a conversion that changes no types. Several can run as one.
type step struct {
	target   convert.Target
	patterns []convert.Pattern
	backward bool
}

// always returns the step that must remove every op that it has a pattern for.
func always(patterns ...convert.Pattern) step { return unless(convert.Illegal, patterns...) }

// unless is like always, but leaves the ops that legal accepts.
func unless(legal convert.Legality, patterns ...convert.Pattern) step {
	s := step{target: make(convert.Target), patterns: patterns}
	for _, p := range patterns {
		s.target[p.Op] = legal
	}
	return s
}

// onlyIf is like always, but only for the ops that needs accepts.
func onlyIf(needs func(*ir.Operation) bool, patterns ...convert.Pattern) step {
	return unless(func(_ *convert.Types, op *ir.Operation) bool { return !needs(op) }, patterns...)
}

// and returns the step that does both. An op may stay if both let it.
func (s step) and(other step) step {
	target := maps.Clone(s.target)
	for key, second := range other.target {
		if target[key] = second; s.target[key] != nil {
			first := s.target[key]
			target[key] = func(t *convert.Types, op *ir.Operation) bool { return first(t, op) && second(t, op) }
		}
	}
	return step{target, slices.Concat(s.patterns, other.patterns), s.backward || other.backward}
}

func (s step) conversion() convert.Conversion {
	return convert.Conversion{Target: s.target, Patterns: s.patterns, Backward: s.backward}
}

// guarded returns the patterns of s for use with another target. Each applies only to the
// ops that s does not let stay.
func (s step) guarded() []convert.Pattern {
	patterns := slices.Clone(s.patterns)
	for i, p := range patterns {
		legal := s.target[p.Op]
		patterns[i].Convert = func(r *convert.Rewriter, op *ir.Operation) bool { return !legal(r.Types(), op) && p.Convert(r, op) }
	}
	return patterns
}

func together(steps ...step) convert.Conversion {
	all := always()
	for _, s := range steps {
		all = all.and(s)
	}
	return all.conversion()
}

// named returns a pattern for the ops with a full name.
func named(name, op string, lower func(r *convert.Rewriter, op *ir.Operation) bool) convert.Pattern {
	return convert.Pattern{Name: name, Op: op, Convert: lower}
}

// replace is [convert.Rewriter.Replace], and returns true for a pattern to return.
func replace(r *convert.Rewriter, op *ir.Operation, values ...*ir.Value) bool {
	r.Replace(op, values...)
	return true
}
