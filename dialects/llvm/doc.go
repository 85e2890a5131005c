// Package llvm is MLIR's llvm dialect: the instructions, intrinsics, types and
// metadata of LLVM IR.
package llvm

//go:generate go run ../../cmd/gomlir-gen -dialect llvm -docs https://mlir.llvm.org/docs/Dialects/LLVM/ mlir/Dialect/LLVMIR/LLVMIntrinsicOps.td mlir/Dialect/LLVMIR/LLVMOps.td mlir/Dialect/LLVMIR/LLVMTypes.td
