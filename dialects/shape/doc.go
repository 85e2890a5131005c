// Package shape is MLIR's shape dialect: computing with shapes, and stating
// constraints on them.
package shape

//go:generate go run ../../cmd/gomlir-gen -dialect shape -docs https://mlir.llvm.org/docs/Dialects/ShapeDialect/ mlir/Dialect/Shape/IR/ShapeOps.td
