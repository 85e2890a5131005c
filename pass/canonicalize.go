package pass

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/rewrite"
)

// Canonicalize returns the pass that folds ops and applies [rewrite.Canonical]
// until nothing changes. In text it takes the options of mlir-opt:
//
//	region-simplify=disabled    rewrite.KeepBlocks
//	region-simplify=aggressive  rewrite.MergeBlocks
//	top-down=false              rewrite.BottomUp
//	max-iterations=n            rewrite.MaxRounds
//	max-num-rewrites=n          rewrite.RewritesPerRound
//	test-convergence            rewrite.MustSettle
//	enable-patterns=a,b         only the patterns with these names, or for these ops
//	disable-patterns=a,b        all but those
func Canonicalize(options ...rewrite.Option) Pass {
	return Pass{
		Name:    "canonicalize",
		Summary: "fold constants, simplify ops and branches, and erase what is dead",
		Run: func(ctx context.Context, op *ir.Operation) error {
			return rewrite.Apply(ctx, op, rewrite.Canonical(op.Context()), options...)
		},
		Options: func(flags *flag.FlagSet) Func {
			c := &canonicalizer{given: options}
			c.declare(flags)
			return c.run
		},
	}
}

// A canonicalizer holds the options that the pass is given in text.
type canonicalizer struct {
	given               []rewrite.Option
	regions             []rewrite.Option
	topDown, mustSettle bool
	rounds, rewrites    *int // nil if not given, and negative for no limit
	enabled, disabled   []string
}

func (c *canonicalizer) declare(flags *flag.FlagSet) {
	flags.Func("region-simplify", "disabled, normal, or aggressive to merge blocks that do the same", func(level string) error {
		options, ok := map[string][]rewrite.Option{"disabled": {rewrite.KeepBlocks()}, "normal": nil, "aggressive": {rewrite.MergeBlocks()}}[level]
		if c.regions = options; !ok {
			return errors.New("expected disabled, normal or aggressive")
		}
		return nil
	})
	flags.BoolVar(&c.topDown, "top-down", true, "go from the first op to the last, unless false")
	flags.BoolVar(&c.mustSettle, "test-convergence", false, "fail if the last round that is allowed changes the IR")
	limit := func(name, usage string, to **int) {
		flags.Func(name, usage+"; -1 means no limit", func(text string) error {
			n, err := strconv.Atoi(text)
			if *to = &n; err != nil || n < -1 {
				return errors.New("expected a whole number, -1 or more")
			}
			return nil
		})
	}
	limit("max-iterations", "stop after this many rounds", &c.rounds)
	limit("max-num-rewrites", "end a round once patterns have applied this many times", &c.rewrites)
	list := func(name, usage string, to *[]string) {
		flags.Func(name, usage, func(text string) error {
			for label := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' }) {
				*to = append(*to, strings.TrimSpace(label))
			}
			return nil
		})
	}
	list("enable-patterns", "apply only the patterns with these names, or for these ops", &c.enabled)
	list("disable-patterns", "leave out the patterns with these names, or for these ops", &c.disabled)
}

func (c *canonicalizer) run(ctx context.Context, op *ir.Operation) error {
	patterns, err := c.choose(rewrite.Canonical(op.Context()))
	if err != nil {
		return err
	}
	options := slices.Concat(c.given, c.regions)
	if !c.topDown {
		options = append(options, rewrite.BottomUp())
	}
	if c.mustSettle {
		options = append(options, rewrite.MustSettle())
	}
	if c.rewrites != nil && *c.rewrites >= 0 {
		options = append(options, rewrite.RewritesPerRound(*c.rewrites))
		if c.rounds == nil {
			options = append(options, rewrite.MaxRounds(referenceRounds)) // or it would limit nothing
		}
	}
	if c.rounds != nil && *c.rounds >= 0 {
		options = append(options, rewrite.MaxRounds(*c.rounds))
	}
	return rewrite.Apply(ctx, op, patterns, options...)
}

// referenceRounds is where mlir-opt stops.
const referenceRounds = 10

// choose returns the patterns that the options leave.
func (c *canonicalizer) choose(all []rewrite.Pattern) ([]rewrite.Pattern, error) {
	among := func(p rewrite.Pattern, labels ...string) bool {
		return slices.Contains(labels, p.Name) || slices.Contains(labels, p.Op)
	}
	for _, label := range slices.Concat(c.enabled, c.disabled) {
		if !slices.ContainsFunc(all, func(p rewrite.Pattern) bool { return among(p, label) }) {
			var names []string
			for _, p := range all {
				names = append(names, p.Name)
			}
			slices.Sort(names)
			return nil, fmt.Errorf("no pattern is named %q, or is for such an op; the names are: %s", label, strings.Join(slices.Compact(names), ", "))
		}
	}
	return slices.DeleteFunc(all, func(p rewrite.Pattern) bool {
		return among(p, c.disabled...) || len(c.enabled) > 0 && !among(p, c.enabled...)
	}), nil
}
