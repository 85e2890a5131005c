// Package index is MLIR's index dialect: arithmetic on the index type, whatever
// its width.
package index

//go:generate go run ../../cmd/gomlir-gen -dialect index -docs https://mlir.llvm.org/docs/Dialects/IndexOps/ mlir/Dialect/Index/IR/IndexOps.td
