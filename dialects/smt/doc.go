// Package smt is MLIR's smt dialect: formulas and commands for SMT solvers.
package smt

//go:generate go run ../../cmd/gomlir-gen -dialect smt -docs https://mlir.llvm.org/docs/Dialects/SMT/ mlir/Dialect/SMT/IR/SMT.td
