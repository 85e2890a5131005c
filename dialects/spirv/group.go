package spirv

import (
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
)

func scopeOf(op *ir.Operation) Scope { return stored.Wrapped[Scope](op.Property("execution_scope")) }

func relationExecutionScopeAttrIs() define.Trait {
	return define.Holds("the execution scope Subgroup", func(op *ir.Operation) bool { return scopeOf(op) == ScopeSubgroup })
}

var (
	verifyGroupFAdd                    = verifyScope
	verifyGroupFMax                    = verifyScope
	verifyGroupFMin                    = verifyScope
	verifyGroupIAdd                    = verifyScope
	verifyGroupSMax                    = verifyScope
	verifyGroupSMin                    = verifyScope
	verifyGroupUMax                    = verifyScope
	verifyGroupUMin                    = verifyScope
	verifyKHRGroupFMul                 = verifyScope
	verifyKHRGroupIMul                 = verifyScope
	verifyGroupNonUniformBallot        = verifyScope
	verifyGroupNonUniformBallotFindLSB = verifyScope
	verifyGroupNonUniformBallotFindMSB = verifyScope
	verifyGroupNonUniformElect         = verifyScope
)

func verifyScope(op *ir.Operation) error {
	if scope := scopeOf(op); scope != ScopeWorkgroup && scope != ScopeSubgroup {
		return op.Errorf("expected the execution scope Workgroup or Subgroup, found %v", scope)
	}
	return nil
}

func verifyGroupBroadcast(op *ir.Operation) error {
	if id := op.Operand(1).Type(); lengthOf(id) > 3 {
		return op.Errorf("expected a local ID of at most 3 components, found %v", id)
	}
	return verifyScope(op)
}

func verifyGroupNonUniformBroadcast(op *ir.Operation) error {
	if versionFor(op) < VersionV1_5 && !definedBy(op.Operand(1), "spirv.Constant", "spirv.mlir.referenceof") {
		return op.Errorf("expected a constant as the ID, before SPIR-V 1.5")
	}
	return verifyScope(op)
}

var (
	verifyGroupNonUniformShuffleDown = verifyGroupNonUniformShuffle
	verifyGroupNonUniformShuffleUp   = verifyGroupNonUniformShuffle
	verifyGroupNonUniformShuffleXor  = verifyGroupNonUniformShuffle
)

func verifyGroupNonUniformShuffle(op *ir.Operation) error {
	if t := op.Operand(1).Type(); is.SignedInteger().Holds(t) {
		return op.Errorf("expected a signless or unsigned second operand, found %v", t)
	}
	return verifyScope(op)
}

var (
	verifyGroupNonUniformBitwiseAnd = verifyClusters
	verifyGroupNonUniformBitwiseOr  = verifyClusters
	verifyGroupNonUniformBitwiseXor = verifyClusters
	verifyGroupNonUniformFAdd       = verifyClusters
	verifyGroupNonUniformFMax       = verifyClusters
	verifyGroupNonUniformFMin       = verifyClusters
	verifyGroupNonUniformFMul       = verifyClusters
	verifyGroupNonUniformIAdd       = verifyClusters
	verifyGroupNonUniformIMul       = verifyClusters
	verifyGroupNonUniformLogicalAnd = verifyClusters
	verifyGroupNonUniformLogicalOr  = verifyClusters
	verifyGroupNonUniformLogicalXor = verifyClusters
	verifyGroupNonUniformRotateKHR  = verifyClusters
	verifyGroupNonUniformSMax       = verifyClusters
	verifyGroupNonUniformSMin       = verifyClusters
	verifyGroupNonUniformUMax       = verifyClusters
	verifyGroupNonUniformUMin       = verifyClusters
)

func verifyClusters(op *ir.Operation) error {
	if size := define.Operand(op, "cluster_size"); size != nil {
		if n, constant := constantInteger(size); !constant || !is.PowerOfTwo.Holds(int64(uint32(n))) {
			return op.Errorf("expected a spirv.Constant that is a power of two as the cluster size")
		}
	} else if stored.Wrapped[GroupOperation](op.Property("group_operation")) == GroupOperationClusteredReduce {
		return op.Errorf("expected a cluster size with ClusteredReduce")
	}
	return verifyScope(op)
}
