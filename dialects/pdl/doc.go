// Package pdl is MLIR's pdl dialect: rewrite patterns, written as IR.
package pdl

//go:generate go run ../../cmd/gomlir-gen -dialect pdl -docs https://mlir.llvm.org/docs/Dialects/PDLOps/ mlir/Dialect/PDL/IR/PDLOps.td
