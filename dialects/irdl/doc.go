// Package irdl is MLIR's irdl dialect: definitions of dialects, written as IR.
package irdl

//go:generate go run ../../cmd/gomlir-gen -dialect irdl -docs https://mlir.llvm.org/docs/Dialects/IRDL/ mlir/Dialect/IRDL/IR/IRDLOps.td
