// Package wasmssa is MLIR's wasmssa dialect: WebAssembly, with values in place of
// its stack.
package wasmssa

//go:generate go run ../../cmd/gomlir-gen -dialect wasmssa -docs https://mlir.llvm.org/docs/Dialects/WasmSSAOps/ mlir/Dialect/WasmSSA/IR/WasmSSAOps.td
