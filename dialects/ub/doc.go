// Package ub is MLIR's ub dialect: poison values and unreachable code.
package ub

//go:generate go run ../../cmd/gomlir-gen -dialect ub -docs https://mlir.llvm.org/docs/Dialects/UBOps/ mlir/Dialect/UB/IR/UBOps.td
