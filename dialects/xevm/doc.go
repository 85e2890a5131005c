// Package xevm is MLIR's xevm dialect: the intrinsics for Intel's Xe GPUs.
package xevm

//go:generate go run ../../cmd/gomlir-gen -dialect xevm -docs https://mlir.llvm.org/docs/Dialects/XeVMDialect/ mlir/Dialect/LLVMIR/XeVMOps.td mlir/Dialect/LLVMIR/LLVMTypes.td
