// Package affine is MLIR's affine dialect: loops, conditions and memory accesses
// whose bounds and indices are affine expressions.
package affine

//go:generate go run ../../cmd/gomlir-gen -dialect affine -docs https://mlir.llvm.org/docs/Dialects/Affine/ mlir/Dialect/Affine/IR/AffineOps.td
