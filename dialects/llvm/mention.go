package llvm

import (
	"slices"

	"github.com/gomlir/gomlir/ir"
)

// These ops only mention a slot's pointer, and go with it when mem2reg promotes the slot.

// CanRelease implements [slot.User].
func (op GetElementPtrOp) CanRelease(*ir.Value) bool {
	return !slices.ContainsFunc(op.RawConstantIndices(), func(i int32) bool { return i != 0 })
}

// Release implements [slot.User].
func (op GetElementPtrOp) Release(*ir.Builder, *ir.Value) { op.Op().Erase() }

// CanRelease implements [slot.User].
func (BitcastOp) CanRelease(*ir.Value) bool { return true }

// Release implements [slot.User].
func (op BitcastOp) Release(*ir.Builder, *ir.Value) { op.Op().Erase() }

// CanRelease implements [slot.User].
func (AddrSpaceCastOp) CanRelease(*ir.Value) bool { return true }

// Release implements [slot.User].
func (op AddrSpaceCastOp) Release(*ir.Builder, *ir.Value) { op.Op().Erase() }

// CanRelease implements [slot.User].
func (IntrLifetimeStartOp) CanRelease(*ir.Value) bool { return true }

// Release implements [slot.User].
func (op IntrLifetimeStartOp) Release(*ir.Builder, *ir.Value) { op.Op().Erase() }

// CanRelease implements [slot.User].
func (IntrLifetimeEndOp) CanRelease(*ir.Value) bool { return true }

// Release implements [slot.User].
func (op IntrLifetimeEndOp) Release(*ir.Builder, *ir.Value) { op.Op().Erase() }

// CanRelease implements [slot.User].
func (IntrInvariantStartOp) CanRelease(*ir.Value) bool { return true }

// Release implements [slot.User].
func (op IntrInvariantStartOp) Release(*ir.Builder, *ir.Value) { op.Op().Erase() }

// CanRelease implements [slot.User].
func (IntrInvariantEndOp) CanRelease(*ir.Value) bool { return true }

// Release implements [slot.User].
func (op IntrInvariantEndOp) Release(*ir.Builder, *ir.Value) { op.Op().Erase() }

// CanRelease implements [slot.User].
func (IntrLaunderInvariantGroupOp) CanRelease(*ir.Value) bool { return true }

// Release implements [slot.User].
func (op IntrLaunderInvariantGroupOp) Release(*ir.Builder, *ir.Value) { op.Op().Erase() }

// CanRelease implements [slot.User].
func (IntrStripInvariantGroupOp) CanRelease(*ir.Value) bool { return true }

// Release implements [slot.User].
func (op IntrStripInvariantGroupOp) Release(*ir.Builder, *ir.Value) { op.Op().Erase() }

// CanRelease implements [slot.User].
func (IntrDbgDeclareOp) CanRelease(*ir.Value) bool { return true }

// Release implements [slot.User].
func (op IntrDbgDeclareOp) Release(*ir.Builder, *ir.Value) { op.Op().Erase() }

// Observe implements [slot.Observer]: a debugger is told of each value of the variable.
func (op IntrDbgDeclareOp) Observe(b *ir.Builder, value *ir.Value) {
	b.SetLoc(op.Op().Loc())
	IntrDbgValue(b, value, op.VarInfo()).Op().SetProperty("locationExpr", op.LocationExpr())
}

// CanRelease implements [slot.User].
func (IntrDbgValueOp) CanRelease(*ir.Value) bool { return true }

// Release implements [slot.User]: the variable stays, and has no value.
func (op IntrDbgValueOp) Release(b *ir.Builder, pointer *ir.Value) {
	op.Op().SetOperand(0, MlirUndef(b, pointer.Type()))
}
