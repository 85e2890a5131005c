// Package vector is MLIR's vector dialect: operations on vectors of any rank, and
// moving them to and from memory.
package vector

//go:generate go run ../../cmd/gomlir-gen -dialect vector -docs https://mlir.llvm.org/docs/Dialects/Vector/ mlir/Dialect/Vector/IR/VectorOps.td
