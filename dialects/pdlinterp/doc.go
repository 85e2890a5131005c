// Package pdlinterp is MLIR's pdl_interp dialect: the steps of a machine that
// matches and rewrites IR.
package pdlinterp

//go:generate go run ../../cmd/gomlir-gen -dialect pdl_interp -docs https://mlir.llvm.org/docs/Dialects/PDLInterpOps/ mlir/Dialect/PDLInterp/IR/PDLInterpOps.td
