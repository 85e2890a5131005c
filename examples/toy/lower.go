package toy

import (
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/rewrite"
)

// Lower returns the pass that says each op of the dialect in arith.
func Lower() pass.Pass {
	square := rewrite.For("square-to-muli", func(r *rewrite.Rewriter, op SquareOp) bool {
		r.Replace(op.Op(), arith.MulI(r.Builder, op.Input(), op.Input()))
		return true
	})
	return pass.Patterns("lower-toy", []rewrite.Pattern{square})
}
