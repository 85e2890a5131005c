// Package memref is MLIR's memref dialect: allocating, accessing and reshaping
// memory.
package memref

//go:generate go run ../../cmd/gomlir-gen -dialect memref -docs https://mlir.llvm.org/docs/Dialects/MemRef/ mlir/Dialect/MemRef/IR/MemRefOps.td
