// Package scf is MLIR's scf dialect: structured control flow, which is loops and
// conditions with regions.
//
// Values enter a region as its block's arguments, and leave it through its
// terminator. [Loop], [LoopWith], [LoopWhile], [When] and [IfElse] write both for
// you: each takes Go functions that are given the arguments, create the body, and
// return what it yields.
package scf

//go:generate go run ../../cmd/gomlir-gen -dialect scf -docs https://mlir.llvm.org/docs/Dialects/SCFDialect/ mlir/Dialect/SCF/IR/SCFOps.td
