package xegpu

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

func verifyLayoutAttr(a *LayoutAttr) error {
	switch {
	case a.SgLayout() == nil && a.InstData() == nil && a.LaneLayout() == nil:
		return errors.New("expected sg_layout, inst_data or lane_layout")
	case a.SgData() != nil && a.SgLayout() == nil, a.LaneData() != nil && a.LaneLayout() == nil:
		return errors.New("expected sg_data only beside sg_layout, and lane_data only beside lane_layout")
	case a.Order() != nil && a.SgLayout() == nil && a.LaneLayout() == nil:
		return errors.New("expected order only beside sg_layout or lane_layout")
	}
	rank := tilingOf(a).rank
	for _, list := range [][]int32{a.SgLayout(), a.SgData(), a.InstData(), a.LaneLayout(), a.LaneData(), a.Order()} {
		if list != nil && len(list) != rank {
			return fmt.Errorf("expected %d numbers in each list, found %v", rank, list)
		}
	}
	return nil
}

func verifySliceAttr(a *SliceAttr) error {
	dims, rank := slices.Sorted(slices.Values(a.Dims())), tilingOf(a.Parent()).rank
	for i, dim := range dims {
		if dim < 0 || dim >= int64(rank) || i > 0 && dim == dims[i-1] {
			return fmt.Errorf("expected different dimensions below %d, found %v", rank, a.Dims())
		}
	}
	return nil
}

func verifyRangeAttr(a *RangeAttr) error {
	if a.Start().Int64() >= a.End().Int64() {
		return fmt.Errorf("expected an end after the start, found %d and %d", a.Start().Int64(), a.End().Int64())
	}
	return nil
}

// A tiling is how a layout, or a slice of one, shares out a shape: among
// subgroups, then among instructions, then among lanes.
type tiling struct {
	rank                          int
	subgroups, instruction, lanes level
}

// A level has so many takers in each dimension, each of which takes pieces of a shape. Either may be nil.
type level struct{ takers, piece []int32 }

func tilingOf(a ir.Attribute) (t tiling) {
	switch a := a.(type) {
	case *LayoutAttr:
		return tiling{
			rank:        cmp.Or(len(a.SgLayout()), len(a.InstData()), len(a.LaneLayout())),
			subgroups:   level{a.SgLayout(), a.SgData()},
			instruction: level{nil, a.InstData()},
			lanes:       level{a.LaneLayout(), a.LaneData()},
		}
	case *SliceAttr:
		t = tilingOf(a.Parent())
		for _, dim := range slices.Backward(slices.Sorted(slices.Values(a.Dims()))) {
			for _, list := range []*[]int32{&t.subgroups.takers, &t.subgroups.piece, &t.instruction.piece, &t.lanes.takers, &t.lanes.piece} {
				if dim >= 0 && dim < int64(len(*list)) {
					*list = slices.Delete(*list, int(dim), int(dim)+1)
				}
			}
			t.rank--
		}
	}
	return t
}

// fits reports whether the shape is shared out with nothing left over. Subgroups
// alone may take a piece that is larger than their share, and so overlap.
func (t tiling) fits(shape []int64) bool {
	shape = slices.Clone(shape)
	return t.subgroups.divide(shape, true) && t.instruction.divide(shape, false) && t.lanes.divide(shape, false)
}

// divide changes shape to that of one piece, and reports whether that goes evenly.
func (l level) divide(shape []int64, overlap bool) bool {
	if len(l.takers) > 0 && len(l.takers) != len(shape) || len(l.piece) > 0 && len(l.piece) != len(shape) {
		return false
	}
	for i, n := range l.takers {
		if n <= 0 || shape[i]%int64(n) != 0 {
			return false
		}
		shape[i] /= int64(n)
	}
	smaller, larger := true, overlap
	for i, n := range l.piece {
		size := int64(n)
		if size <= 0 {
			return false
		}
		smaller, larger, shape[i] = smaller && shape[i]%size == 0, larger && shape[i] != 0 && size%shape[i] == 0, size
	}
	return smaller || larger
}

func verifyConvertLayout(op ConvertLayoutOp) error {
	from, to, t := tilingOf(op.InputLayout()), tilingOf(op.TargetLayout()), op.Source().Type().(*types.Vector)
	if (from.subgroups.takers == nil) != (to.subgroups.takers == nil) {
		return op.Op().Errorf("expected both layouts to be for a workgroup, or both for a subgroup")
	}
	if !from.fits(t.Shape()) || !to.fits(t.Shape()) {
		return op.Op().Errorf("expected layouts that share out %v evenly", t)
	}
	return nil
}
