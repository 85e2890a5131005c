package linalg

import (
	"slices"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/internal/destination"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

func impliedSoftmaxResult(output *ir.Value) []ir.Type { return impliedResult(output) }

func verifySoftmax(op SoftmaxOp) error {
	in, out := op.Input().Type().(types.Shaped), op.Output().Type().(types.Shaped)
	if !types.CompatibleDims(in.Shape(), out.Shape()) {
		return op.Op().Errorf("expected an output with the shape of %v, found %v", in, out)
	}
	if dim := op.Dimension(); dim < 0 || dim >= int64(len(in.Shape())) {
		return op.Op().Errorf("expected a dimension of %v, found %d", in, dim)
	}
	return nil
}

func accessesSoftmax(op SoftmaxOp) []define.Access {
	accesses := []define.Access{{Effect: define.Read, Value: op.Input()}, {Effect: define.Read | define.Write, Value: op.Output()}}
	return slices.DeleteFunc(accesses, func(a define.Access) bool { return !destination.IsMemRef(a.Value.Type()) })
}
