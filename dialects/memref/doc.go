// Package memref is MLIR's memref dialect: allocating, accessing and reshaping
// memory.
//
// A memref refers to memory, and its type says where each element lies: in row-
// major order, or at an offset with a stride for each dimension. A view of part of
// one therefore has a layout, which [Slice] works out from a [Range] for each
// dimension.
package memref

//go:generate go run ../../cmd/gomlir-gen -dialect memref -docs https://mlir.llvm.org/docs/Dialects/MemRef/ mlir/Dialect/MemRef/IR/MemRefOps.td
