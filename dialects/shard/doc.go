// Package shard is MLIR's shard dialect: dividing tensors among a grid of devices,
// and the communication between those.
package shard

//go:generate go run ../../cmd/gomlir-gen -dialect shard -docs https://mlir.llvm.org/docs/Dialects/Shard/ mlir/Dialect/Shard/IR/ShardOps.td
