// Package xegpu is MLIR's xegpu dialect: the features of Intel's Xe GPUs, on
// memrefs and vectors.
package xegpu

//go:generate go run ../../cmd/gomlir-gen -dialect xegpu -docs https://mlir.llvm.org/docs/Dialects/XeGPU/ mlir/Dialect/XeGPU/IR/XeGPU.td
