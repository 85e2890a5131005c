// Package cf is MLIR's cf dialect: branches between blocks, and assertions.
package cf

//go:generate go run ../../cmd/gomlir-gen -dialect cf -docs https://mlir.llvm.org/docs/Dialects/ControlFlowDialect/ mlir/Dialect/ControlFlow/IR/ControlFlowOps.td
