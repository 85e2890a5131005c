// Package fn is MLIR's func dialect: functions, calls and returns.
//
// A function is a symbol whose one region is its body, and which uses no value
// from outside. [Define] creates one and fills it, [Declare] names one that is
// defined elsewhere, and [CallFunc] calls either. The package is not named func
// because that is a keyword.
package fn

//go:generate go run ../../cmd/gomlir-gen -dialect func -docs https://mlir.llvm.org/docs/Dialects/Func/ mlir/Dialect/Func/IR/FuncOps.td
