// Package pass runs transformations of IR in sequence, and has the ones that suit
// every dialect.
//
// A [Pass] is a named function on an op. [Run] runs passes on an op, and verifies
// it after each:
//
//	err := pass.Run(ctx, module, []pass.Pass{
//		pass.Nest("func.func", pass.Canonicalize(), pass.CSE()),
//		pass.SymbolDCE(),
//	})
//
// [Nest] runs its passes on the ops of one kind directly within that op. Those are
// isolated from above, so they are done in parallel. In return a pass may change
// only what lies within the op that it is given, and that op's attributes, and must
// not read the ops beside it.
//
// [Parse] makes a pass from MLIR's text for a pipeline, in which the above is
//
//	builtin.module(func.func(canonicalize,cse),symbol-dce)
package pass
