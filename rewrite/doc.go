// Package rewrite changes IR by local rules, applied until none applies.
//
// A [Pattern] is a Go function that looks at one op and either leaves all as it
// was and returns false, or changes the IR and returns true:
//
//	double := rewrite.For("double", func(r *rewrite.Rewriter, add arith.AddIOp) bool {
//		if add.Lhs() != add.Rhs() {
//			return false
//		}
//		one := arith.ConstantInt(r.Builder, add.Lhs().Type(), 1)
//		r.Replace(add.Op(), arith.ShLI(r.Builder, add.Lhs(), one))
//		return true
//	})
//
// It makes its changes through a [Rewriter], which tells the driver what to look
// at again.
//
// [Apply] is the driver. It goes through the ops from the top, and for each it does
// the first of these that it can: erases the op if it is dead; folds it, as its
// declaration says; or runs its patterns, those of the most benefit first. Between
// rounds it gathers each distinct constant at the start of its function, and erases
// unreachable blocks, and ops and block arguments that only feed each other.
//
// Which of two patterns meets an op first is otherwise not promised, so each must
// be right on its own, and must bring the IR nearer to some end. Patterns that undo
// each other make Apply fail with an error that names them.
package rewrite
