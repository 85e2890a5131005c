package armsme

import (
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

func widens(factor int, description string) define.Trait {
	return define.Holds(description, func(op *ir.Operation) bool {
		tile, _ := types.Width(types.ElementOf(op.Result(0).Type()))
		input, _ := types.Width(types.ElementOf(op.Operand(0).Type()))
		return tile == input*factor
	})
}

func relationFMopa2Way() define.Trait {
	return widens(2, "a tile of elements twice as wide as the inputs'")
}

func relationSMopa4Way() define.Trait {
	return widens(4, "a tile of elements four times as wide as the inputs'")
}

// sliceOf returns the type of one row of a tile.
func sliceOf(tile ir.Type) ir.Type {
	v, ok := tile.(*types.Vector)
	if !ok || v.Rank() == 0 {
		return nil
	}
	return types.ScalableVectorOf(v.Element(), v.Shape()[1:], v.ScalableDims()[1:])
}

var deriveExtractTileSliceResult, deriveInsertTileSliceVector = sliceOf, sliceOf

func deriveLoadTileSliceMask(tile ir.Type) ir.Type {
	return sliceOf(types.WithElement(tile, types.I1(tile.Context())))
}

func deriveOuterProductResult(t ir.Type) ir.Type {
	v, ok := t.(*types.Vector)
	if !ok || v.Rank() == 0 {
		return nil
	}
	return types.ScalableVectorOf(v.Element(), []int64{v.Dim(0), v.Dim(0)}, []bool{true, true})
}

func traitArmSMETile() define.Trait {
	return define.Trait{Name: "ArmSMETile", Verify: func(op *ir.Operation) error {
		if id, ok := op.Attribute("tile_id").(*attr.Integer); ok && !types.IsSignless(id.Type(), 32) {
			return op.Errorf("expected an i32 as tile_id, found %v", id)
		}
		return nil
	}}
}
