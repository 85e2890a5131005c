// Package fold computes with constants, for the dialects of arithmetic. It is
// exact up to [MaxWidth], and treats a vector or tensor element by element.
package fold

import (
	"math"
	"math/big"

	"github.com/gomlir/gomlir/internal/base/floats"
	"github.com/gomlir/gomlir/internal/base/scalar"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// A Number is one element of a constant: an integer, or the bits of a float.
type Number struct {
	Signed *big.Int // the bits, in two's complement; never changed
	Width  int
	format floats.Format
}

// Wrap returns the Number that is the low width bits of v.
func Wrap(v *big.Int, width int) Number {
	if v.BitLen() >= width {
		modulus := power(width)
		if v = new(big.Int).Mod(v, modulus); width > 0 && v.Bit(width-1) == 1 {
			v.Sub(v, modulus)
		}
	}
	return Number{Signed: v, Width: width}
}

func power(n int) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(n)) }

// Unsigned returns the bits of n, read as unsigned.
func (n Number) Unsigned() *big.Int {
	if n.Signed.Sign() >= 0 {
		return n.Signed
	}
	return new(big.Int).Add(n.Signed, power(n.Width))
}

// Is reports whether n has the bits of v, which is cut to n's width.
func (n Number) Is(v int64) bool {
	return n.Signed.IsInt64() && n.Signed.Int64() == cut(v, n.Width)
}

func cut(v int64, width int) int64 {
	spare := max(64-width, 0)
	return v << spare >> spare
}

// IsMin reports whether n is the least signed integer of its width.
func (n Number) IsMin() bool { return n.Signed.Sign() < 0 && n.Signed.BitLen() == n.Width }

// IsMax reports whether n is the greatest signed integer of its width.
func (n Number) IsMax() bool {
	return Number{Signed: new(big.Int).Not(n.Signed), Width: n.Width}.IsMin()
}

// Float returns n, an element of a float type, as a float.
func (n Number) Float() floats.Value {
	return floats.Value{Format: n.format, Bits: bitsOf(n.Unsigned())}
}

func bitsOf(v *big.Int) floats.Bits {
	word := new(big.Int).SetUint64(math.MaxUint64)
	return floats.Bits{Lo: new(big.Int).And(v, word).Uint64(), Hi: word.And(word, new(big.Int).Rsh(v, 64)).Uint64()}
}

// FloatBits returns the bits of v, or nil unless ok.
func FloatBits(v floats.Value, ok bool) *big.Int {
	if !ok {
		return nil
	}
	bits := new(big.Int).SetUint64(v.Bits.Hi)
	return bits.Lsh(bits, 64).Or(bits, new(big.Int).SetUint64(v.Bits.Lo))
}

// Bool returns 1 or 0.
func Bool(v bool) *big.Int {
	if v {
		return big.NewInt(1)
	}
	return new(big.Int)
}

// Width returns the bits in each element of t, of which an index has 64.
func Width(t ir.Type) int {
	if integer, ok := t.(*types.Integer); ok {
		return integer.Width()
	}
	layout, _ := scalar.Of(types.ElementOf(t))
	return layout.Width
}

// Format returns the format of the elements of t, if they are floats.
func Format(t ir.Type) floats.Format {
	if f, ok := types.ElementOf(t).(*types.Float); ok {
		return floats.Format(f.Format())
	}
	return floats.F64
}
