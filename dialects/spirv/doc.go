// Package spirv is MLIR's spirv dialect: SPIR-V, the language of shaders and
// kernels for Vulkan and OpenCL.
package spirv

//go:generate go run ../../cmd/gomlir-gen -dialect spirv -docs https://mlir.llvm.org/docs/Dialects/SPIR-V/ mlir/Dialect/SPIRV/IR/SPIRVOps.td
