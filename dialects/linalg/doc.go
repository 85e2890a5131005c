// Package linalg is MLIR's linalg dialect: structured operations on tensors and
// memrefs, each a nest of loops around a scalar body.
//
// An indexing map for each operand says which element the body gets at each point
// of the loops. An output that is a memref is updated, and one that is a tensor
// gives a result. [Nest] and [Pointwise] create a linalg.generic from a Go
// function. A named op, such as [Matmul], implies its maps and its body.
// [AsStructured] asks any of them for its loops.
package linalg

//go:generate go run ../../cmd/gomlir-gen -dialect linalg -docs https://mlir.llvm.org/docs/Dialects/Linalg/ mlir/Dialect/Linalg/IR/LinalgOps.td mlir/Dialect/Linalg/IR/LinalgRelayoutOps.td mlir/Dialect/Linalg/IR/LinalgStructuredOps.td
