// Package armsme is MLIR's arm_sme dialect: Arm's Scalable Matrix Extension, as
// ops on tiles and as intrinsics.
package armsme

//go:generate go run ../../cmd/gomlir-gen -dialect arm_sme -docs https://mlir.llvm.org/docs/Dialects/ArmSME/ mlir/Dialect/ArmSME/IR/ArmSMEIntrinsicOps.td mlir/Dialect/ArmSME/IR/ArmSMEOps.td mlir/Dialect/LLVMIR/LLVMTypes.td
