package amdgpu

import (
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/dialects/internal/device"
	"github.com/gomlir/gomlir/ir"
)

func verifyPackedScaledTrunc(op *ir.Operation) error   { return verifyExisting(op) }
func verifyPackedStochRoundFp8(op *ir.Operation) error { return verifyExisting(op) }
func verifyPackedTrunc2xFp8(op *ir.Operation) error    { return verifyExisting(op) }

// verifyExisting checks the vector that a truncated value is packed into.
func verifyExisting(op *ir.Operation) error {
	if existing := define.Operand(op, "existing"); existing != nil && existing.Type() != op.Result(0).Type() {
		return op.Errorf("expected the existing values to be %v, as the result is, found %v", op.Result(0).Type(), existing.Type())
	}
	return nil
}

func verifyScaledExtPackedMatrix(op ScaledExtPackedMatrixOp) error {
	var bytes is.Number
	switch narrow := device.Bits(op.Source().Type()) < 8; {
	case narrow && op.BlockSize() == 16:
		bytes = is.Equal(0, 1)
	case narrow:
		bytes = is.Equal(0, 2)
	case op.BlockSize() == 16:
		bytes = is.Equal(int64(op.FirstScaleLane()) / 8)
	}
	return device.VerifyNumber(op.Op(), "firstScaleByte", int64(op.FirstScaleByte()), bytes)
}
