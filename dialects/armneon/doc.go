// Package armneon is MLIR's arm_neon dialect: some of Arm's Neon instructions.
package armneon

//go:generate go run ../../cmd/gomlir-gen -dialect arm_neon -docs https://mlir.llvm.org/docs/Dialects/ArmNeon/ mlir/Dialect/ArmNeon/ArmNeon.td
