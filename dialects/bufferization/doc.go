// Package bufferization is MLIR's bufferization dialect: the ops that stand
// between tensors and memrefs while one is turned into the other.
package bufferization

//go:generate go run ../../cmd/gomlir-gen -dialect bufferization -docs https://mlir.llvm.org/docs/Dialects/BufferizationOps/ mlir/Dialect/Bufferization/IR/BufferizationOps.td
