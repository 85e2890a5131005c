// Package ptr is MLIR's ptr dialect: pointers, and the loads, stores and
// arithmetic on them.
package ptr

//go:generate go run ../../cmd/gomlir-gen -dialect ptr -docs https://mlir.llvm.org/docs/Dialects/PtrOps/ mlir/Dialect/Ptr/IR/PtrOps.td
