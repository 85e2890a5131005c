// Package reshape checks reshapes that split dimensions or merge them. Each group
// of a reassociation lists the dimensions of the expanded shape that make one of
// the collapsed shape.
package reshape

import (
	"slices"
	"strconv"

	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// Groups returns op's property reassociation.
func Groups(op *ir.Operation) [][]int64 {
	return stored.List(op.Property("reassociation"), func(group ir.Attribute) []int64 {
		return stored.List(group, stored.Int[int64])
	})
}

// Verify checks that op's reassociation groups the expanded dimensions in order,
// and that each group's sizes make the collapsed one.
func Verify(op *ir.Operation, expanded, collapsed []int64) error {
	groups := Groups(op)
	if len(expanded) < len(collapsed) {
		return op.Errorf("expected the expanded rank to be at least the collapsed one, %d, found %d", len(collapsed), len(expanded))
	}
	if len(groups) != len(collapsed) {
		return op.Errorf("expected a group for each of %d collapsed dimensions, found %d", len(collapsed), len(groups))
	}
	if !InOrder(groups, len(expanded)) {
		return op.Errorf("expected the groups to share out the %d expanded dimensions in order, found %v", len(expanded), groups)
	}
	for i, size := range Collapse(expanded, groups) {
		if size != collapsed[i] {
			return op.Errorf("expected collapsed dimension %d to have the size %s, found %s", i, format(size), format(collapsed[i]))
		}
	}
	return nil
}

// InOrder reports whether the groups share out the dimensions of a rank in order.
// No groups at all, which make a scalar, suit any rank.
func InOrder(groups [][]int64, rank int) bool {
	all := slices.Concat(groups...)
	for i, dim := range all {
		if dim != int64(i) {
			return false
		}
	}
	return len(groups) == 0 || len(all) == rank && !slices.ContainsFunc(groups, func(group []int64) bool { return len(group) == 0 })
}

// Collapse returns the product of the sizes in each group, which is dynamic if any is.
func Collapse(expanded []int64, groups [][]int64) []int64 {
	collapsed := make([]int64, len(groups))
	for i, group := range groups {
		collapsed[i] = 1
		for _, dim := range group {
			if expanded[dim] == types.Dynamic {
				collapsed[i] = types.Dynamic
				break
			}
			collapsed[i] *= expanded[dim]
		}
	}
	return collapsed
}

func format(size int64) string {
	if size == types.Dynamic {
		return "?"
	}
	return strconv.FormatInt(size, 10)
}

// VerifyDynamic checks a reshape whose second operand holds the new shape at run
// time: the elements stay, and a result with a rank has one dimension for each size.
func VerifyDynamic(op *ir.Operation) error {
	in, out := op.Operand(0).Type().(types.Shaped), op.Result(0).Type().(types.Shaped)
	if in.Element() != out.Element() {
		return op.Errorf("expected a result with the element type of %v, found %v", in, out)
	}
	if sizes := op.Operand(1).Type().(types.Shaped); out.HasRank() && sizes.Dim(0) != int64(out.Rank()) {
		return op.Errorf("expected a shape of %d sizes for %v, found %v", out.Rank(), out, sizes)
	}
	return nil
}
