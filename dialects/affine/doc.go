// Package affine is MLIR's affine dialect: loops, conditions and memory accesses
// whose bounds and indices are affine expressions.
//
// An expression's inputs are symbols, which are fixed throughout the function, and
// dimensions, which may also follow from the counters of affine loops. The
// verifier refuses any other value. [Loop] and [LoopWith] create loops. The indices
// of [Load] and [Store] are simply values; [BuildLoad] and [BuildStore] take a map too.
package affine

//go:generate go run ../../cmd/gomlir-gen -dialect affine -docs https://mlir.llvm.org/docs/Dialects/Affine/ mlir/Dialect/Affine/IR/AffineOps.td
