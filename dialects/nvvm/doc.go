// Package nvvm is MLIR's nvvm dialect: the intrinsics of LLVM for NVIDIA's GPUs.
package nvvm

//go:generate go run ../../cmd/gomlir-gen -dialect nvvm -docs https://mlir.llvm.org/docs/Dialects/NVVMDialect/ mlir/Dialect/LLVMIR/NVVMOps.td
