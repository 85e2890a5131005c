// Package tensor is MLIR's tensor dialect: creating, slicing and reshaping
// tensors.
//
// A tensor is a value, so an op that changes one yields another. A slice has an
// offset, a size and a stride in each dimension, any of which is a constant or a
// value: give [Slice] and [SetSlice] a [Range] for each.
package tensor

//go:generate go run ../../cmd/gomlir-gen -dialect tensor -docs https://mlir.llvm.org/docs/Dialects/TensorOps/ mlir/Dialect/Tensor/IR/TensorOps.td
