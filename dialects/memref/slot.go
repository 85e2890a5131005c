package memref

import (
	"github.com/gomlir/gomlir/define/slot"
	"github.com/gomlir/gomlir/dialects/ub"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// Slot implements [slot.Allocation], for a memref of one element.
func (op AllocaOp) Slot() (slot.Slot, bool) {
	t := op.Memref().Type().(*types.MemRef)
	n, static := types.NumElements(t)
	return slot.Slot{Pointer: op.Memref(), Element: t.Element()}, static && n == 1
}

// Unset implements [slot.Allocation].
func (AllocaOp) Unset(b *ir.Builder, s slot.Slot) *ir.Value { return ub.Poison(b, s.Element) }

// Accesses implements [slot.Access].
func (LoadOp) Accesses(slot.Slot) (loads, stores bool) { return true, false }

// Promote implements [slot.Access].
func (op LoadOp) Promote(_ *ir.Builder, _ slot.Slot, current func() *ir.Value) *ir.Value {
	op.Result().ReplaceAllUses(current())
	return nil
}

// Accesses implements [slot.Access].
func (op StoreOp) Accesses(s slot.Slot) (loads, stores bool) { return false, op.Value() != s.Pointer }

// Promote implements [slot.Access].
func (op StoreOp) Promote(*ir.Builder, slot.Slot, func() *ir.Value) *ir.Value { return op.Value() }
