package pass

import (
	"context"
	"errors"
	"flag"
	"slices"

	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/rewrite"
)

// Canonicalize returns the pass that folds ops and applies [rewrite.Canonical]
// until nothing changes. In text it takes region-simplify=disabled or aggressive,
// which mean [rewrite.KeepBlocks] and [rewrite.MergeBlocks].
func Canonicalize(options ...rewrite.Option) Pass {
	p := Pass{Name: "canonicalize", Summary: "fold constants, simplify ops and branches, and erase what is dead"}
	p.Run = func(ctx context.Context, op *ir.Operation) error {
		return rewrite.Apply(ctx, op, rewrite.Canonical(op.Context()), options...)
	}
	p.Options = func(flags *flag.FlagSet) Func {
		options := slices.Clone(options)
		flags.Func("region-simplify", "disabled, normal, or aggressive to merge blocks that do the same", func(level string) error {
			switch level {
			case "disabled":
				options = append(options, rewrite.KeepBlocks())
			case "aggressive":
				options = append(options, rewrite.MergeBlocks())
			case "normal":
			default:
				return errors.New("expected disabled, normal or aggressive")
			}
			return nil
		})
		return func(ctx context.Context, op *ir.Operation) error { return Canonicalize(options...).Run(ctx, op) }
	}
	return p
}
