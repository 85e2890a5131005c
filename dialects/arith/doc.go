// Package arith is MLIR's arith dialect: arithmetic, comparisons and casts on
// integers and floats, and on vectors and tensors of them.
//
// Integers have no sign: the op decides, as [DivSI] and [DivUI] do. The operands
// and the result of an op have one type, so only a cast is told its result's.
// [ConstantIndex], [ConstantInt], [ConstantFloat], [ConstantBool] and
// [ConstantDense] make constants from Go values.
package arith

//go:generate go run ../../cmd/gomlir-gen -dialect arith -docs https://mlir.llvm.org/docs/Dialects/ArithOps/ mlir/Dialect/Arith/IR/ArithOps.td
