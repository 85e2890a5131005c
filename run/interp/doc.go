// Package interp runs IR as it stands, and checks everything. It is the definition of
// what IR means, for tests and for debugging. Package run has its programs and options.
//
// It knows func, arith, index, math, complex, ub, cf, scf, affine, memref, tensor,
// linalg, vector and bufferization, and the arithmetic, memory and control flow of
// llvm. It runs StableHLO and CHLO on whole tensors, with all cores, and so is fit to serve
// a model. Any other op joins in as a [run.Evaluator].
//
// # What is checked
//
// Poison, and what is read from memory that nothing has written, pass through
// arithmetic and memory as values. They are an error once they are observed: printed,
// branched on, used as an index or a divisor, or given to Go. The error says where the
// value arose. An access out of bounds, a use after free, a division by zero and a
// failed assertion are errors at once.
//
// # The machine
//
// An index and a pointer have 64 bits, memory is laid out as on x86-64, and vscale is
// 1. The steps of a parallel loop run one after another. What a call allocates is given
// back when it ends, unless it is returned or a global refers to it. Globals keep their
// values from call to call, so the calls of a program that can change one take turns.
//
// # How it works
//
// [Load] turns each op into a closure, and gives each value a slot in its function's
// frame. A fault unwinds to the call with a private panic, so no closure passes errors on.
// A stretch of StableHLO is one closure, which runs a plan that is fused and reuses its memory.
package interp
