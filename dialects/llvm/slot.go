package llvm

import (
	"bytes"
	"math/big"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/datalayout"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/slot"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// Slot implements [slot.Allocation], for an alloca in an entry block.
func (op AllocaOp) Slot() (slot.Slot, bool) {
	return slot.Slot{Pointer: op.Res(), Element: op.ElemType()}, op.Op().Block().IsEntry()
}

// Unset implements [slot.Allocation].
func (AllocaOp) Unset(b *ir.Builder, s slot.Slot) *ir.Value { return MlirUndef(b, s.Element) }

// Accesses implements [slot.Access]. A load may be of another type, or of the first bytes.
func (op LoadOp) Accesses(s slot.Slot) (loads, stores bool) {
	return !op.Volatile() && isPartOf(op.Op(), op.Res().Type(), s.Element), false
}

// Promote implements [slot.Access].
func (op LoadOp) Promote(b *ir.Builder, _ slot.Slot, current func() *ir.Value) *ir.Value {
	op.Res().ReplaceAllUses(bitsAt(b, op.Op()).extract(current(), op.Res().Type()))
	return nil
}

// Accesses implements [slot.Access]. A store may be of another type, or to the first bytes,
// and then keeps the others.
func (op StoreOp) Accesses(s slot.Slot) (loads, stores bool) {
	t, r := op.Value().Type(), bitsAt(nil, op.Op())
	stores = !op.Volatile() && op.Value() != s.Pointer && isPartOf(op.Op(), t, s.Element)
	return stores && t != s.Element && r.integerLike(t) != r.integerLike(s.Element), stores
}

// Promote implements [slot.Access].
func (op StoreOp) Promote(b *ir.Builder, s slot.Slot, current func() *ir.Value) *ir.Value {
	return bitsAt(b, op.Op()).insert(op.Value(), s.Element, current)
}

// coversSlot reports whether an intrinsic on memory is not volatile, and is of as many
// bytes as the slot has.
func coversSlot(op *ir.Operation, s slot.Slot) bool {
	length := op.Property("len")
	if length == nil {
		length = define.ConstantOf(op.Operand(2))
	}
	n, constant := length.(*attr.Integer)
	size, sized := datalayout.At(op).SizeOf(s.Element)
	return constant && sized && n.IsInt64() && n.Int64() == size.Bytes() && !stored.Bool(op.Property("isVolatile"))
}

func fillAccesses(op *ir.Operation, s slot.Slot) (loads, stores bool) {
	width, isNumber := types.Width(s.Element)
	return false, isNumber && width > 0 && width%8 == 0 && coversSlot(op, s)
}

func promoteFill(b *ir.Builder, op *ir.Operation, s slot.Slot) *ir.Value {
	width, _ := types.Width(s.Element)
	t, value := types.IntegerOf(b.Context(), width, types.Signless), op.Operand(1)
	if c, ok := define.ConstantOf(value).(*attr.Integer); ok {
		repeated := new(big.Int).SetBytes(bytes.Repeat([]byte{byte(c.Uint64())}, width/8))
		value = MlirConstant(b, t, attr.BigIntegerOf(t, repeated))
	} else if width > 8 {
		value = ZExt(b, t, value)
		for covered := int64(8); covered < int64(width); covered *= 2 {
			value = Or(b, value, Shl(b, value, MlirConstant(b, t, attr.IntegerOf(t, covered))))
		}
	}
	return bitsAt(b, op).fromInteger(value, s.Element)
}

func copyAccesses(op *ir.Operation, s slot.Slot) (loads, stores bool) {
	to, from := op.Operand(0), op.Operand(1)
	ok := to != from && isLoadableType(s.Element) && coversSlot(op, s)
	return ok && from == s.Pointer, ok && to == s.Pointer
}

func promoteCopy(b *ir.Builder, op *ir.Operation, s slot.Slot, current func() *ir.Value) *ir.Value {
	if op.Operand(0) == s.Pointer {
		return Load(b, s.Element, op.Operand(1))
	}
	Store(b, current(), op.Operand(0))
	return nil
}

// Accesses implements [slot.Access].
func (op IntrMemsetOp) Accesses(s slot.Slot) (loads, stores bool) { return fillAccesses(op.Op(), s) }

// Promote implements [slot.Access].
func (op IntrMemsetOp) Promote(b *ir.Builder, s slot.Slot, _ func() *ir.Value) *ir.Value {
	return promoteFill(b, op.Op(), s)
}

// Accesses implements [slot.Access].
func (op IntrMemsetInlineOp) Accesses(s slot.Slot) (loads, stores bool) {
	return fillAccesses(op.Op(), s)
}

// Promote implements [slot.Access].
func (op IntrMemsetInlineOp) Promote(b *ir.Builder, s slot.Slot, _ func() *ir.Value) *ir.Value {
	return promoteFill(b, op.Op(), s)
}

// Accesses implements [slot.Access].
func (op IntrMemcpyOp) Accesses(s slot.Slot) (loads, stores bool) { return copyAccesses(op.Op(), s) }

// Promote implements [slot.Access].
func (op IntrMemcpyOp) Promote(b *ir.Builder, s slot.Slot, current func() *ir.Value) *ir.Value {
	return promoteCopy(b, op.Op(), s, current)
}

// Accesses implements [slot.Access].
func (op IntrMemcpyInlineOp) Accesses(s slot.Slot) (loads, stores bool) {
	return copyAccesses(op.Op(), s)
}

// Promote implements [slot.Access].
func (op IntrMemcpyInlineOp) Promote(b *ir.Builder, s slot.Slot, current func() *ir.Value) *ir.Value {
	return promoteCopy(b, op.Op(), s, current)
}

// Accesses implements [slot.Access].
func (op IntrMemmoveOp) Accesses(s slot.Slot) (loads, stores bool) { return copyAccesses(op.Op(), s) }

// Promote implements [slot.Access].
func (op IntrMemmoveOp) Promote(b *ir.Builder, s slot.Slot, current func() *ir.Value) *ir.Value {
	return promoteCopy(b, op.Op(), s, current)
}
