// Package omp is MLIR's omp dialect: the constructs and clauses of OpenMP.
package omp

//go:generate go run ../../cmd/gomlir-gen -dialect omp -docs https://mlir.llvm.org/docs/Dialects/OpenMPDialect/ mlir/Dialect/OpenMP/OpenMPOps.td
