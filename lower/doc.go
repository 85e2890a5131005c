// Package lower takes the standard dialects down to llvm, with nothing but Go.
//
// [ToLLVM] goes the whole way, in these stages:
//
//  1. Ops that exist only on tensors, such as linalg.pack, become simpler ones, and tensors become buffers.
//  2. Structured and rare ops are expanded: linalg and affine become loops of scf, contractions
//     become products and sums, and complex arithmetic becomes that of floats.
//  3. The regions of scf become blocks and branches.
//  4. What is left of func, arith, index, math, cf, memref, vector, complex and ub becomes llvm.
//
// Each step of a stage is also a pass, which [Passes] lists under the flags of mlir-opt. A pass
// that converts only one dialect to llvm leaves casts at its edges, for the others to undo.
//
// The result links with code that MLIR has lowered: a memref is MLIR's descriptor, and
// llvm.emit_c_interface gives a function the same twin for C. Each new op has the location of
// the one that it came from.
package lower
