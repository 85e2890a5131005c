// Package arith is MLIR's arith dialect: arithmetic, comparisons and casts on
// integers and floats, and on vectors and tensors of them.
package arith

//go:generate go run ../../cmd/gomlir-gen -dialect arith -docs https://mlir.llvm.org/docs/Dialects/ArithOps/ mlir/Dialect/Arith/IR/ArithOps.td
