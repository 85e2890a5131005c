// Package acc is MLIR's acc dialect: the constructs and data clauses of OpenACC.
package acc

//go:generate go run ../../cmd/gomlir-gen -dialect acc -docs https://mlir.llvm.org/docs/Dialects/OpenACCDialect/ mlir/Dialect/OpenACC/OpenACCOps.td
