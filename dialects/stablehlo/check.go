package stablehlo

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// These are the rules for lists of dimensions and of sizes that many ops share.

// checkDimensions checks that the lists name dimensions of a tensor of the rank,
// and between them none twice.
func checkDimensions(what string, rank int, lists ...[]int64) error {
	seen := make([]bool, max(rank, 0))
	for _, d := range slices.Concat(lists...) {
		if d < 0 || d >= int64(rank) {
			return fmt.Errorf("expected dimensions from 0 and below %d as %s, found %d", rank, what, d)
		}
		if seen[d] {
			return fmt.Errorf("expected different dimensions as %s, found %d twice", what, d)
		}
		seen[d] = true
	}
	return nil
}

func checkSorted(what string, dimensions []int64) error {
	if !slices.IsSorted(dimensions) {
		return fmt.Errorf("expected %s in rising order, found %v", what, dimensions)
	}
	return nil
}

// checkLength checks that a list has an item for each of n dimensions.
func checkLength(what string, found, n int) error {
	if found != n {
		return fmt.Errorf("expected an entry in %s for each of %d dimensions, found %d", what, n, found)
	}
	return nil
}

// first returns the first of the errors that is not nil, as a diagnostic on op.
func first(op *ir.Operation, errs ...error) error {
	if err := cmp.Or(errs...); err != nil {
		return op.Errorf("%v", err)
	}
	return nil
}

// verifyDimension checks that the named property is a dimension of t.
func verifyDimension(op *ir.Operation, name string, t *types.Tensor) error {
	return first(op, checkDimensions(name, t.Rank(), []int64{integer(op, name)}))
}

// constantAt returns the integers of an operand that is a small constant.
func constantAt(op *ir.Operation, i int) (numbers []int64, ok bool) {
	value, ok := define.ConstantOf(op.Operand(i)).(*attr.Dense)
	if !ok || value.Len() > 2*maxRank || value.Type() != op.Operand(i).Type() {
		return nil, false
	}
	numbers, err := attr.Values[int64](value)
	return numbers, err == nil
}

// shapeAt returns the dimensions that an operand gives: its numbers if it is a
// constant, and otherwise dynamic ones.
func shapeAt(op *ir.Operation, i int) ([]dim, error) {
	sizes, ok := constantAt(op, i)
	if !ok {
		return dynamicDims(int(tensorAt(op, i).Dim(0))), nil
	}
	return sizedDims(sizes), verifySizes(op, "the shape", sizes)
}

// verifyStatedShape checks the result's shape against an operand that gives it, if
// that is a constant. Otherwise jaxlib does not compare even the rank.
func verifyStatedShape(op *ir.Operation, i int) error {
	sizes, known := constantAt(op, i)
	if t := resultTensor(op); known && !slices.EqualFunc(sizedDims(sizes), dimsOf(t), dim.compatible) {
		return op.Errorf("expected a result of the shape %v, found %v", sizes, t)
	}
	return verifySizes(op, "the shape", sizes)
}

func verifySizes(op *ir.Operation, what string, sizes []int64) error {
	if len(sizes) > 0 && slices.Min(sizes) < 0 {
		return op.Errorf("expected no negative number in %s, found %v", what, sizes)
	}
	return nil
}
