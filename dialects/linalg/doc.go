// Package linalg is MLIR's linalg dialect: structured operations on tensors and
// memrefs, each a nest of loops around a scalar body.
package linalg

//go:generate go run ../../cmd/gomlir-gen -dialect linalg -docs https://mlir.llvm.org/docs/Dialects/Linalg/ mlir/Dialect/Linalg/IR/LinalgOps.td mlir/Dialect/Linalg/IR/LinalgRelayoutOps.td mlir/Dialect/Linalg/IR/LinalgStructuredOps.td
