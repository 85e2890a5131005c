package tensor

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/internal/slicing"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

func verifyExtract(op *ir.Operation) error {
	return slicing.VerifyIndices(op, op.Operand(0), op.NumOperands()-1)
}

func verifyInsert(op *ir.Operation) error {
	return slicing.VerifyIndices(op, op.Operand(1), op.NumOperands()-2)
}

func verifyGather(op GatherOp) error {
	return verifyGathered(op.Op(), ranked(op.Result()), ranked(op.Source()), ranked(op.Indices()), op.GatherDims())
}

func verifyScatter(op ScatterOp) error {
	if !op.Unique() {
		return op.Op().Errorf("expected the promise that the indices are unique, found none")
	}
	return verifyGathered(op.Op(), ranked(op.Source()), ranked(op.Dest()), ranked(op.Indices()), op.ScatterDims())
}

// verifyGathered checks that parts holds a slice of whole for each row of indices,
// which gives coordinates along dims.
func verifyGathered(op *ir.Operation, parts, whole, indices *types.Tensor, dims []int64) error {
	valid := len(dims) > 0
	for i, dim := range dims {
		valid = valid && dim >= 0 && dim < int64(whole.Rank()) && (i == 0 || dim > dims[i-1])
	}
	if !valid {
		return op.Errorf("expected some of the %d dimensions in increasing order, found %v", whole.Rank(), dims)
	}
	rows := indices.Rank() - 1
	if rows < 0 || indices.Dim(rows) != int64(len(dims)) {
		return op.Errorf("expected indices whose last size is %d, found %v", len(dims), indices)
	}
	full, reduced := slices.Clone(indices.Shape()[:rows]), slices.Clone(indices.Shape()[:rows])
	for i, size := range whole.Shape() {
		if slices.Contains(dims, int64(i)) {
			full = append(full, 1)
		} else {
			full, reduced = append(full, size), append(reduced, size)
		}
	}
	if a, b := whole.WithShape(full...), whole.WithShape(reduced...); parts != a && parts != b {
		return op.Errorf("expected slices of type %v or %v, found %v", a, b, parts)
	}
	return nil
}

func impliedScatterResult(dest *ir.Value) ir.Type { return dest.Type() }
