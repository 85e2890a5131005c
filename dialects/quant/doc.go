// Package quant is MLIR's quant dialect: quantized types, and casts to and from
// them.
package quant

//go:generate go run ../../cmd/gomlir-gen -dialect quant -docs https://mlir.llvm.org/docs/Dialects/QuantDialect/ mlir/Dialect/Quant/IR/QuantOps.td
