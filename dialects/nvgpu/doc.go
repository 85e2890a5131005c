// Package nvgpu is MLIR's nvgpu dialect: the features of NVIDIA's GPUs, on memrefs
// and vectors.
package nvgpu

//go:generate go run ../../cmd/gomlir-gen -dialect nvgpu -docs https://mlir.llvm.org/docs/Dialects/NVGPU/ mlir/Dialect/NVGPU/IR/NVGPUOps.td
