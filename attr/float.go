package attr

import (
	"fmt"

	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/internal/base/floats"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// A Float is a floating-point number with its type, such as 1.5 : f32. It is
// exact to the bit: 0.0 and -0.0 differ, and a NaN equals one with the same bits.
type Float struct {
	base
	typ  ir.Type
	bits floats.Bits
}

// FloatOf returns v, rounded to the nearest value of the float type t.
func FloatOf(t ir.Type, v float64) *Float { return internFloat(t, formatOf(t).FromFloat64(v)) }

// FloatOfBits returns the value of the float type t that has the given bits.
// Only f80 and f128 use the high word.
func FloatOfBits(t ir.Type, low, high uint64) *Float {
	return internFloat(t, masked(floats.Bits{Lo: low, Hi: high}, formatOf(t).Width()))
}

// F32 returns v : f32.
func F32(ctx *ir.Context, v float32) *Float { return FloatOf(types.F32(ctx), float64(v)) }

// F64 returns v : f64.
func F64(ctx *ir.Context, v float64) *Float { return FloatOf(types.F64(ctx), v) }

func internFloat(t ir.Type, bits floats.Bits) *Float {
	k := core.KeyOf(t)
	k.Uint(bits.Lo)
	k.Uint(bits.Hi)
	return core.Intern(&k, &syntax,
		func(a *Float) bool { return a.bits == bits && a.typ == t },
		func() *Float { return &Float{typ: t, bits: bits} })
}

func formatOf(t ir.Type) floats.Format {
	if f, ok := t.(*types.Float); ok {
		return floats.Format(f.Format())
	}
	return floats.F64
}

func masked(bits floats.Bits, width int) floats.Bits {
	return floats.Bits{
		Lo: uint64(extend(bits.Lo, min(width, 64), true)),
		Hi: uint64(extend(bits.Hi, max(width-64, 0), true)),
	}
}

// Type returns the attribute's type.
func (a *Float) Type() ir.Type { return a.typ }

// Float64 returns the value, which is exact but for f80 and f128.
func (a *Float) Float64() float64 { return formatOf(a.typ).Float64(a.bits) }

// Bits returns the value's encoding. Only f80 and f128 use the high word.
func (a *Float) Bits() (low, high uint64) { return a.bits.Lo, a.bits.Hi }

func (a *Float) write(w *core.Writer) {
	var hex bool
	w.Buf, hex = formatOf(a.typ).Append(w.Buf, a.bits)
	if hex || w.Elision != core.WithoutDefault || !types.IsFloat(a.typ, types.FormatF64) {
		writeType(w, a.typ)
	}
}

func (a *Float) check() error {
	if _, ok := a.typ.(*types.Float); !ok {
		return fmt.Errorf("expected a float type for a floating-point number, found %v", a.typ)
	}
	return nil
}
