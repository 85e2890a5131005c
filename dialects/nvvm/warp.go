package nvvm

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// verifyFlagged checks that op gives a t, or with flagged set, a struct of that and an i1.
func verifyFlagged(op *ir.Operation, t ir.Type, flagged bool) error {
	if !flagged {
		return verifyResult(op, t)
	}
	if pair, ok := op.Result(0).Type().(*llvm.StructType); !ok || !slices.Equal(pair.Members(), []ir.Type{t, types.I1(op.Context())}) {
		return op.Errorf("expected a struct of %v and i1 as the result, found %v", t, op.Result(0).Type())
	}
	return nil
}

func verifyShflSync(op ShflSyncOp) error {
	return verifyFlagged(op.Op(), op.Val().Type(), op.ReturnValueAndIsValid())
}

func verifyMatchSync(op MatchSyncOp) error {
	return verifyFlagged(op.Op(), types.I32(op.Op().Context()), op.Kind() == MatchSyncAll)
}

func verifyVoteSync(op VoteSyncOp) error { return verifyAnswer(op.Op(), op.Kind() != VoteSyncBallot) }

func verifyClusterLaunchControlQueryCancel(op ClusterLaunchControlQueryCancelOp) error {
	return verifyAnswer(op.Op(), op.QueryType() == ClusterLaunchControlQueryTypeIsCanceled)
}

// verifyAnswer checks that op gives an i1 if it answers yes or no, and otherwise an i32.
func verifyAnswer(op *ir.Operation, yesOrNo bool) error {
	if yesOrNo {
		return verifyResult(op, types.I1(op.Context()))
	}
	return verifyResult(op, types.I32(op.Context()))
}

func verifyReduxSync(op ReduxSyncOp) error {
	if op.Kind() == ReduxFmin || op.Kind() == ReduxFmax {
		return verifyResult(op.Op(), types.F32(op.Op().Context()))
	}
	if op.Abs() || op.Nan() {
		return op.Op().Errorf("expected abs and nan only with fmin and fmax, found %v", op.Kind())
	}
	return verifyResult(op.Op(), types.I32(op.Op().Context()))
}
