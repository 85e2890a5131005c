package amdgpu

import (
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/dialects/internal/device"
)

func verifyDPP(view DPPOp) error {
	op, argument := view.Op(), view.PermArgument()
	if bits := device.Bits(view.Src().Type()); bits > 64 {
		return op.Errorf("expected a type of at most 64 bits, found %v", view.Src().Type())
	}
	switch view.Kind() {
	case DPPPermQuadPerm:
		lanes := is.AllOf(is.ArrayAttr(is.AllOf(is.IntegerAttr(is.AnyType), is.Value(device.Between(0, 3)))), is.Length(is.Equal(4)))
		if argument == nil || !lanes.Holds(argument) {
			return op.Errorf("expected four lanes from 0 to 3 as the argument of quad_perm")
		}
	case DPPPermRowShl, DPPPermRowShr, DPPPermRowRor:
		if shift, ok := argument.(*attr.Integer); argument == nil || ok && !device.Between(1, 15).Holds(shift.Int64()) {
			return op.Errorf("expected a distance from 1 to 15 as the argument of %v", view.Kind())
		}
	default:
		if argument != nil && !is.UnitAttr.Holds(argument) {
			return op.Errorf("expected no argument for %v, found %v", view.Kind(), argument)
		}
	}
	return nil
}

func verifyPermlaneSwap(op PermlaneSwapOp) error {
	return device.VerifyNumber(op.Op(), "row_length", int64(op.RowLength()), is.Equal(16, 32))
}
