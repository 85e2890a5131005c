// Package sparsetensor is MLIR's sparse_tensor dialect: the encodings of sparse
// tensors, and the ops on their storage.
package sparsetensor

//go:generate go run ../../cmd/gomlir-gen -dialect sparse_tensor -docs https://mlir.llvm.org/docs/Dialects/SparseTensorOps/ mlir/Dialect/SparseTensor/IR/SparseTensorOps.td
