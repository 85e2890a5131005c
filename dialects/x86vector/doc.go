// Package x86vector is MLIR's x86vector dialect: some of x86's AVX instructions.
package x86vector

//go:generate go run ../../cmd/gomlir-gen -dialect x86vector -docs https://mlir.llvm.org/docs/Dialects/X86Vector/ mlir/Dialect/X86Vector/X86Vector.td
