// Package tosa is MLIR's tosa dialect: the Tensor Operator Set Architecture,
// whole-tensor ops for neural networks.
package tosa

//go:generate go run ../../cmd/gomlir-gen -dialect tosa -docs https://mlir.llvm.org/docs/Dialects/TOSA/ mlir/Dialect/Tosa/IR/TosaOps.td
