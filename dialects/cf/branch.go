package cf

import (
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/internal/flow"
	"github.com/gomlir/gomlir/ir"
)

func verifyCondBr(op CondBrOp) error {
	switch weights := op.BranchWeights(); {
	case len(weights) == 0:
	case len(weights) != 2:
		return op.Op().Errorf("expected a weight for each of 2 successors, found %d", len(weights))
	case weights[0] == 0 && weights[1] == 0:
		return op.Op().Errorf("expected a weight other than zero, found %v", weights)
	}
	return nil
}

// accessesAssert gives an assertion an effect, since it may end the program.
func accessesAssert(*ir.Operation) []define.Access { return []define.Access{{Effect: define.Write}} }

var chooseCondBr, chooseSwitch = flow.ChooseByCondition, flow.ChooseByCase
