// Package complexops is MLIR's complex dialect: arithmetic and elementary
// functions on complex numbers.
package complexops

//go:generate go run ../../cmd/gomlir-gen -dialect complex -docs https://mlir.llvm.org/docs/Dialects/ComplexOps/ mlir/Dialect/Complex/IR/ComplexAttributes.td mlir/Dialect/Complex/IR/ComplexOps.td
