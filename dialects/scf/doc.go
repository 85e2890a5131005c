// Package scf is MLIR's scf dialect: structured control flow, which is loops and
// conditions with regions.
package scf

//go:generate go run ../../cmd/gomlir-gen -dialect scf -docs https://mlir.llvm.org/docs/Dialects/SCFDialect/ mlir/Dialect/SCF/IR/SCFOps.td
