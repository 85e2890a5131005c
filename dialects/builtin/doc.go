// Package builtin is MLIR's builtin dialect: the module, and a cast that stands
// in during a conversion. Its types and attributes are in packages types and attr.
package builtin

//go:generate go run ../../cmd/gomlir-gen -dialect builtin -docs https://mlir.llvm.org/docs/Dialects/Builtin/ mlir/IR/BuiltinOps.td
