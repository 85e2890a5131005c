// Package gpu is MLIR's gpu dialect: kernels, their launches and their memory, for
// any vendor.
package gpu

//go:generate go run ../../cmd/gomlir-gen -dialect gpu -docs https://mlir.llvm.org/docs/Dialects/GPU/ mlir/Dialect/GPU/IR/GPUOps.td
