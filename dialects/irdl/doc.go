// Package irdl is MLIR's irdl dialect: definitions of dialects, written as IR.
//
// [LoadFile] and [Load] make dialects of such definitions while the program runs:
//
//	dialects, err := irdl.LoadFile("cmath.irdl")
//	…
//	module, err := parser.ParseFile(ir.NewContext(dialects...), "input.mlir")
//
// Their ops have the generic form alone, and no traits. Their types and attributes are
// written as !cmath.complex<f32>; define.NewType makes one, and define.ParameterOf takes
// it apart. Each constraint is a variable: where one is used twice within an op, a type or
// an attribute, it stands for the same thing.
//
// # Definitions from ODS
//
// LLVM's tblgen-to-irdl leaves out much that a dialect's ODS says, such as which ops are
// terminators and what parameters a type has, and leaves many constraints as C++. A file is
// taken to be such a sketch if it has an irdl.c_pred, a definition whose name begins with !
// or #, or the base "!builtin.string"; mlir-opt can use none of those. Nothing that a sketch
// leaves out is held against the input:
//
//   - C++ is not checked, nor is a base of a dialect that is not known.
//   - The values of one variadic field may differ in type.
//   - Attributes may be written as properties, and there may be others.
//   - An op may end a block, have successors and hold graph regions, as an unregistered one may.
//   - Types and attributes are kept as text.
package irdl

//go:generate go run ../../cmd/gomlir-gen -dialect irdl -docs https://mlir.llvm.org/docs/Dialects/IRDL/ mlir/Dialect/IRDL/IR/IRDLOps.td
