// Package armsve is MLIR's arm_sve dialect: Arm's Scalable Vector Extension, as
// ops on vectors and as intrinsics.
package armsve

//go:generate go run ../../cmd/gomlir-gen -dialect arm_sve -docs https://mlir.llvm.org/docs/Dialects/ArmSVE/ mlir/Dialect/ArmSVE/IR/ArmSVE.td
