// Package amdgpu is MLIR's amdgpu dialect: the features of AMD's GPUs, on memrefs
// and vectors.
package amdgpu

//go:generate go run ../../cmd/gomlir-gen -dialect amdgpu -docs https://mlir.llvm.org/docs/Dialects/AMDGPU/ mlir/Dialect/AMDGPU/IR/AMDGPU.td
