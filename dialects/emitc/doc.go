// Package emitc is MLIR's emitc dialect: a model of C and C++ source, from which
// that can be written.
package emitc

//go:generate go run ../../cmd/gomlir-gen -dialect emitc -docs https://mlir.llvm.org/docs/Dialects/EmitC/ mlir/Dialect/EmitC/IR/EmitC.td
