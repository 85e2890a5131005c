package xevm

import (
	"cmp"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/dialects/internal/device"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// A tile is the part of a matrix that an op moves: so many blocks side by side.
type tile struct {
	op                          *ir.Operation
	bits, width, height, blocks int64
}

func tileOf(op *ir.Operation) tile {
	number := func(name string) int64 { return int64(stored.Int[uint32](op.Property(name))) }
	t := tile{op, number("elem_size_in_bits"), number("tile_width"), number("tile_height"), 1}
	if op.Property("v_blocks") != nil {
		t.blocks = number("v_blocks")
	}
	return t
}

// within checks the tile's sizes.
func (t tile) within(width, height, blocks is.Number) error {
	return cmp.Or(
		device.VerifyNumber(t.op, "tile_width", t.width, width),
		device.VerifyNumber(t.op, "tile_height", t.height, height),
		device.VerifyNumber(t.op, "v_blocks", t.blocks, blocks))
}

func (t tile) ofBits(bits ...int64) error {
	return device.VerifyNumber(t.op, "elem_size_in_bits", t.bits, is.Equal(bits...))
}

// verify checks what holds of every tile.
func (t tile) verify() error {
	width, constantWidth := define.ConstantOf(define.Operand(t.op, "base_width")).(*attr.Integer)
	pitch, constantPitch := define.ConstantOf(define.Operand(t.op, "base_pitch")).(*attr.Integer)
	if constantWidth && constantPitch && pitch.Int64() < width.Int64() {
		return t.op.Errorf("expected a pitch of at least the width, %d, found %d", width.Int64(), pitch.Int64())
	}
	return cmp.Or(t.ofBits(8, 16, 32), t.within(is.Number{}, is.Equal(1, 2, 4, 8, 16, 32), is.Equal(1, 2, 4, 8)))
}

func verifyBlockLoad2d(op BlockLoad2dOp) error {
	t, result := tileOf(op.Op()), op.Res().Type()
	if err := t.verify(); err != nil {
		return err
	}
	const lanes = 16
	if expected, found := t.bits*t.width*t.height*t.blocks/lanes, device.Count(result)*device.Bits(result); expected != found {
		return t.op.Errorf("expected a result of %d bits, which is one lane's share of the tile, found %d", expected, found)
	}
	if (t.bits == 32 || op.PackRegister()) && device.Bits(result) != 32 {
		return t.op.Errorf("expected a result with elements of 32 bits, found %v", result)
	}
	row := 512 / t.bits
	switch {
	case op.Transpose() && op.PackRegister():
		return t.op.Errorf("expected transpose or pack_register, found both")
	case op.Transpose():
		return cmp.Or(t.ofBits(32), t.within(device.Between(1, 8), is.Number{}, is.Equal(1)))
	case op.PackRegister():
		return cmp.Or(t.ofBits(8, 16), t.within(is.Equal(lanes), is.AtLeast(32/t.bits), is.AtMost(row/lanes)))
	}
	return t.within(device.Between(32/t.bits, row/t.blocks), is.Number{}, is.AtMost(min(4, 64/t.bits)))
}

func verifyBlockStore2d(op *ir.Operation) error {
	t, width := tileOf(op), is.Equal(16)
	if t.bits == 8 {
		width = is.Equal(16, 32)
	}
	return cmp.Or(t.verify(), t.within(width, is.AtMost(8), is.Number{}))
}

func verifyBlockPrefetch2d(op *ir.Operation) error {
	t, width := tileOf(op), is.Equal(16)
	switch t.bits {
	case 8:
		width = is.Equal(16, 32)
	case 32:
		width = is.Equal(8, 16)
	}
	return cmp.Or(t.verify(), t.within(width, is.Number{}, is.Number{}))
}

func verifyBlockLoad(op *ir.Operation) error  { return verifyRow(op, op.Result(0).Type()) }
func verifyBlockStore(op *ir.Operation) error { return verifyRow(op, op.Operand(1).Type()) }

func verifyRow(op *ir.Operation, t ir.Type) error {
	if _, ok := t.(*types.Vector); !ok {
		return nil
	}
	lengths := []int64{2, 4, 8}
	if device.Bits(t) == 8 {
		lengths = append(lengths, 16)
	}
	return device.VerifyNumber(op, "the length of the vector", device.Count(t), is.Equal(lengths...))
}

func verifyMMA(op MMAOp) error {
	if op.C() != nil && op.C().Type() != op.D().Type() {
		return op.Op().Errorf("expected the accumulator to have the result's type, %v, found %v", op.D().Type(), op.C().Type())
	}
	return nil
}
