// Package amx is MLIR's amx dialect: Intel's Advanced Matrix Extensions, which
// multiply tiles.
package amx

//go:generate go run ../../cmd/gomlir-gen -dialect amx -docs https://mlir.llvm.org/docs/Dialects/AMX/ mlir/Dialect/AMX/AMX.td
