// Package gpu is MLIR's gpu dialect: kernels, their launches and their memory, for
// any vendor.
//
// A kernel is either the body of a gpu.launch, or a gpu.func in a gpu.module that
// gpu.launch_func names; [DefineKernel] creates one. An op that is async gives an
// [AsyncTokenType] at once, for others to wait on.
//
// An attribute of your own may be the target of a module if it has the marker method
// IsGPUTarget. If it also has VerifyModule(*ir.Operation) error, that checks the module.
package gpu

//go:generate go run ../../cmd/gomlir-gen -dialect gpu -docs https://mlir.llvm.org/docs/Dialects/GPU/ mlir/Dialect/GPU/IR/GPUOps.td
