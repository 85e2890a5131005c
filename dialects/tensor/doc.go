// Package tensor is MLIR's tensor dialect: creating, slicing and reshaping
// tensors.
package tensor

//go:generate go run ../../cmd/gomlir-gen -dialect tensor -docs https://mlir.llvm.org/docs/Dialects/TensorOps/ mlir/Dialect/Tensor/IR/TensorOps.td
