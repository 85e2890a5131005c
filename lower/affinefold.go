package lower

import (
	"context"
	"slices"

	"github.com/gomlir/gomlir/convert"
	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/pass"
)

// affinePass is lowerAffine, but first folds each op that is not of a dialect that it lowers to, as
// mlir-opt does. It goes backward, so that a fold finds the affine.apply of an operand still there.
func affinePass() pass.Pass {
	return pass.Pass{Name: "lower-affine", Summary: "make scf, arith, memref and vector of affine", Run: func(ctx context.Context, root *ir.Operation) error {
		c := lowerAffine().conversion()
		for _, dialect := range []string{"arith", "memref", "scf", "vector"} {
			c.Target[dialect] = convert.Legal
		}
		folds := []convert.Pattern{named("fold", "", func(r *convert.Rewriter, op *ir.Operation) bool { return r.Fold(op) })}
		for _, p := range affine.Adjustments() {
			folds = append(folds, convert.From(p))
		}
		c.Patterns, c.Backward = slices.Concat(folds, c.Patterns), true
		return c.Partial(ctx, root)
	}}
}
