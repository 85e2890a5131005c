// Package async is MLIR's async dialect: asynchronous tasks, their tokens and
// values, and the coroutines and runtime calls beneath them.
package async

//go:generate go run ../../cmd/gomlir-gen -dialect async -docs https://mlir.llvm.org/docs/Dialects/AsyncDialect/ mlir/Dialect/Async/IR/AsyncOps.td
