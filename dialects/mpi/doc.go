// Package mpi is MLIR's mpi dialect: calls of the Message Passing Interface.
package mpi

//go:generate go run ../../cmd/gomlir-gen -dialect mpi -docs https://mlir.llvm.org/docs/Dialects/MPI/ mlir/Dialect/MPI/IR/MPIOps.td
