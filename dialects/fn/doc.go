// Package fn is MLIR's func dialect: functions, calls and returns.
package fn

//go:generate go run ../../cmd/gomlir-gen -dialect func -docs https://mlir.llvm.org/docs/Dialects/Func/ mlir/Dialect/Func/IR/FuncOps.td
