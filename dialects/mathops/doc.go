// Package mathops is MLIR's math dialect: elementary functions and bit counts.
package mathops

//go:generate go run ../../cmd/gomlir-gen -dialect math -docs https://mlir.llvm.org/docs/Dialects/MathOps/ mlir/Dialect/Math/IR/MathOps.td
