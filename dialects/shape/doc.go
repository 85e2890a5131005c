// Package shape is MLIR's shape dialect: computing with shapes, and stating
// constraints on them.
//
// A shape is a tensor of extents, or a [ShapeType]; an extent is an index, or a
// [SizeType]. The dialect's own types can also hold an error, which ops pass on. A
// [WitnessType] stands for a constraint that has been checked. [Fold] loops over a
// shape.
package shape

//go:generate go run ../../cmd/gomlir-gen -dialect shape -docs https://mlir.llvm.org/docs/Dialects/ShapeDialect/ mlir/Dialect/Shape/IR/ShapeOps.td
