package llvm

import (
	"math/big"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/datalayout"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// isPartOf reports whether a value of type part can be got from, or put in, the first
// bytes of one of type whole, with casts and shifts.
func isPartOf(op *ir.Operation, part, whole ir.Type) bool {
	if part == whole {
		return true
	}
	l := datalayout.At(op)
	a, partOK := l.SizeOf(part)
	b, wholeOK := l.SizeOf(whole)
	if !partOK || !wholeOK || !isPlainBits(part, a) || !isPlainBits(whole, b) {
		return false
	}
	return a.Bits == b.Bits || a.Bits < b.Bits && (!isa[*PtrType](part) || !isa[*PtrType](whole))
}

// isPlainBits reports whether t can be cast to an integer of its size.
func isPlainBits(t ir.Type, size datalayout.Size) bool {
	if v, ok := t.(*types.Vector); ok {
		n, _ := types.NumElements(v)
		width, isNumber := types.Width(v.Element())
		return isNumber && v.Rank() == 1 && n*int64(width) == size.Bits
	}
	_, isNumber := types.Width(t)
	return isNumber || isa[*PtrType](t)
}

// A reinterpreter creates the ops that read a value as memory would.
type reinterpreter struct {
	b      *ir.Builder
	layout datalayout.Layout
}

func bitsAt(b *ir.Builder, op *ir.Operation) reinterpreter {
	return reinterpreter{b, datalayout.At(op)}
}

func (r reinterpreter) integerLike(t ir.Type) *types.Integer {
	size, _ := r.layout.SizeOf(t)
	return types.IntegerOf(t.Context(), int(size.Bits), types.Signless)
}

func (r reinterpreter) toInteger(v *ir.Value) *ir.Value {
	switch t := r.integerLike(v.Type()); {
	case v.Type() == ir.Type(t):
		return v
	case isa[*PtrType](v.Type()):
		return PtrToInt(r.b, t, v)
	default:
		return Bitcast(r.b, t, v)
	}
}

func (r reinterpreter) fromInteger(v *ir.Value, t ir.Type) *ir.Value {
	switch {
	case v.Type() == t:
		return v
	case isa[*PtrType](t):
		return IntToPtr(r.b, t, v)
	}
	return Bitcast(r.b, t, v)
}

// cast converts between types of one size.
func (r reinterpreter) cast(v *ir.Value, t ir.Type) *ir.Value {
	switch from, to := isa[*PtrType](v.Type()), isa[*PtrType](t); {
	case v.Type() == t:
		return v
	case from && to:
		return AddrSpaceCast(r.b, t, v)
	case !from && !to:
		if earlier, ok := ir.As[BitcastOp](v.DefiningOp()); ok {
			return r.cast(earlier.Arg(), t)
		}
		return Bitcast(r.b, t, v)
	}
	return r.fromInteger(r.toInteger(v), t)
}

// offset returns how many bits lie below a value's first bytes.
func (r reinterpreter) offset(part, whole *types.Integer) int {
	if !r.layout.BigEndian() {
		return 0
	}
	return (whole.Width()+7)/8*8 - (part.Width()+7)/8*8
}

func (r reinterpreter) constant(t ir.Type, v *big.Int) *ir.Value {
	return MlirConstant(r.b, t, attr.BigIntegerOf(t, v))
}

// extract returns the first bytes of v, as a t.
func (r reinterpreter) extract(v *ir.Value, t ir.Type) *ir.Value {
	if v.Type() == t || r.integerLike(t) == r.integerLike(v.Type()) {
		return r.cast(v, t)
	}
	part, whole := r.integerLike(t), r.integerLike(v.Type())
	v = r.toInteger(v)
	if offset := r.offset(part, whole); offset > 0 {
		v = LShr(r.b, v, r.constant(whole, big.NewInt(int64(offset))))
	}
	return r.fromInteger(Trunc(r.b, part, v), t)
}

// insert returns the current value, of type t, with v as its first bytes.
func (r reinterpreter) insert(v *ir.Value, t ir.Type, current func() *ir.Value) *ir.Value {
	if v.Type() == t || r.integerLike(t) == r.integerLike(v.Type()) {
		return r.cast(v, t)
	}
	part, whole := r.integerLike(v.Type()), r.integerLike(t)
	old, offset := r.toInteger(current()), r.offset(part, whole)
	v = ZExt(r.b, whole, r.toInteger(v))
	if offset > 0 {
		v = Shl(r.b, v, r.constant(whole, big.NewInt(int64(offset))))
	}
	mask := new(big.Int).Lsh(big.NewInt(1), uint(part.Width()))
	mask.Not(mask.Lsh(mask.Sub(mask, big.NewInt(1)), uint(offset)))
	return r.fromInteger(Or(r.b, And(r.b, old, r.constant(whole, mask)), v), t)
}
