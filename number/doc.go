// Package number is the arithmetic of MLIR's integers and floats. The folds of the
// dialects and the interpreter both compute with it, so they cannot disagree, and a
// user's folds and evaluators can do the same.
//
// An [Int] is a row of bits with no sign of its own, as an i32 is: each operation
// says how it reads them, and wraps around. A [Float] is a bit pattern in one of the
// builtin formats, and its operations round once, to nearest with ties to even.
//
// Both are small immutable values. An operation that is not defined everywhere, such
// as a division, also returns whether it has a result. Up to 64 bits nothing is
// allocated for finite numbers; above that math/big does the work.
package number
