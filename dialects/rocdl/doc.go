// Package rocdl is MLIR's rocdl dialect: the intrinsics of LLVM for AMD's GPUs.
package rocdl

//go:generate go run ../../cmd/gomlir-gen -dialect rocdl -docs https://mlir.llvm.org/docs/Dialects/ROCDLDialect/ mlir/Dialect/LLVMIR/ROCDLOps.td mlir/Dialect/LLVMIR/LLVMTypes.td
