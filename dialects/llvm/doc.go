// Package llvm is MLIR's llvm dialect: the instructions, intrinsics, types and
// metadata of LLVM IR.
//
// Integers, floats and vectors of one dimension are the builtin types; the others,
// such as [PtrType] and [StructType], are here. [IsCompatibleType] tells whether
// LLVM has a type. Where LLVM IR has phi nodes, blocks have arguments, and constants
// and the addresses of globals are the results of ops.
//
// [Define], [Declare], [CallFunc], [DefineGlobal], [DefineString] and [AddressOf]
// make a program's functions and globals.
package llvm

//go:generate go run ../../cmd/gomlir-gen -dialect llvm -docs https://mlir.llvm.org/docs/Dialects/LLVM/ mlir/Dialect/LLVMIR/LLVMIntrinsicOps.td mlir/Dialect/LLVMIR/LLVMOps.td mlir/Dialect/LLVMIR/LLVMTypes.td
