// Package mlprogram is MLIR's ml_program dialect: the globals and functions of a
// machine-learning program.
package mlprogram

//go:generate go run ../../cmd/gomlir-gen -dialect ml_program -docs https://mlir.llvm.org/docs/Dialects/MLProgramOps/ mlir/Dialect/MLProgram/IR/MLProgramOps.td
