package number

import (
	"cmp"
	"math"
	"math/big"
	"math/bits"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// An Int is an integer of a fixed width, in two's complement. The operands of one
// operation must have the same width. The zero Int has no bits.
type Int struct {
	low   uint64   // the low 64 bits, with zeros above the width
	wide  *big.Int // all the bits, as unsigned, if there are over 64; never changed
	width int
}

// IntOf returns the low width bits of v.
func IntOf(v int64, width int) Int {
	if width > 64 {
		return IntOfBig(big.NewInt(v), width)
	}
	return Int{width: width}.with(uint64(v))
}

// IntOfUnsigned is like [IntOf], but any bits above the first 64 are zeros.
func IntOfUnsigned(v uint64, width int) Int {
	if width > 64 {
		return IntOfBig(new(big.Int).SetUint64(v), width)
	}
	return Int{width: width}.with(v)
}

// IntOfBig returns the low width bits of v.
func IntOfBig(v *big.Int, width int) Int {
	all := power(width)
	all.And(all.Sub(all, big.NewInt(1)), v)
	if width <= 64 {
		return Int{low: all.Uint64(), width: width}
	}
	return Int{low: new(big.Int).And(all, new(big.Int).SetUint64(math.MaxUint64)).Uint64(), wide: all, width: width}
}

// IntOfAttribute returns the bits of a, of which an index has 64.
func IntOfAttribute(a *attr.Integer) Int {
	width := 64
	if t, ok := a.Type().(*types.Integer); ok {
		width = t.Width()
	}
	if width <= 64 {
		return IntOf(a.Int64(), width)
	}
	return IntOfBig(a.Big(), width)
}

// Bool returns the Int of one bit that is set if v is true.
func Bool(v bool) Int {
	if v {
		return Int{low: 1, width: 1}
	}
	return Int{width: 1}
}

func power(n int) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(n)) }

// with returns the Int of x's width, which is at most 64, that has the low bits of v.
func (x Int) with(v uint64) Int {
	return Int{low: v &^ (math.MaxUint64 << uint(x.width)), width: x.width}
}

// Attribute returns x as an attribute of t, an integer or index type of x's width.
func (x Int) Attribute(t ir.Type) *attr.Integer {
	if x.wide != nil {
		return attr.BigIntegerOf(t, x.wide)
	}
	return attr.IntegerOf(t, x.Int64())
}

// Width returns the number of bits in x.
func (x Int) Width() int { return x.width }

// Int64 returns x read as signed, or its low 64 bits.
func (x Int) Int64() int64 {
	spare := uint(max(64-x.width, 0))
	return int64(x.low<<spare) >> spare
}

// Uint64 returns x read as unsigned, or its low 64 bits.
func (x Int) Uint64() uint64 { return x.low }

// Signed returns x read as signed, in a new big.Int.
func (x Int) Signed() *big.Int {
	switch {
	case x.wide == nil:
		return big.NewInt(x.Int64())
	case x.IsNegative():
		return new(big.Int).Sub(x.wide, power(x.width))
	}
	return x.Unsigned()
}

// Unsigned returns x read as unsigned, in a new big.Int.
func (x Int) Unsigned() *big.Int {
	if x.wide == nil {
		return new(big.Int).SetUint64(x.low)
	}
	return new(big.Int).Set(x.wide)
}

// String returns x in decimal, read as signed.
func (x Int) String() string { return x.Signed().String() }

// ResizeS returns x at another width: cut, or extended with its sign.
func (x Int) ResizeS(width int) Int {
	if x.wide == nil || width <= 64 {
		return IntOf(x.Int64(), width)
	}
	return IntOfBig(x.Signed(), width)
}

// ResizeU returns x at another width: cut, or extended with zeros.
func (x Int) ResizeU(width int) Int {
	if x.wide == nil || width <= 64 {
		return IntOfUnsigned(x.low, width)
	}
	return IntOfBig(x.wide, width)
}

// Equal reports whether x and y have the same bits.
func (x Int) Equal(y Int) bool { return x.width == y.width && x.CompareU(y) == 0 }

// Is reports whether x has the bits of v, which is cut to x's width.
func (x Int) Is(v int64) bool { return x.Equal(IntOf(v, x.width)) }

// IsNegative reports whether the top bit of x is set.
func (x Int) IsNegative() bool {
	if x.wide != nil {
		return x.wide.Bit(x.width-1) == 1
	}
	return x.Int64() < 0
}

// IsMin reports whether x is the least signed integer of its width.
func (x Int) IsMin() bool { return x.width > 0 && x.TrailingZeros() == x.width-1 }

// IsMax reports whether x is the greatest signed integer of its width.
func (x Int) IsMax() bool { return x.Not().IsMin() }

// CompareS returns the sign of x - y, with both read as signed.
func (x Int) CompareS(y Int) int {
	if x.wide != nil {
		return x.Signed().Cmp(y.Signed())
	}
	return cmp.Compare(x.Int64(), y.Int64())
}

// CompareU returns the sign of x - y, with both read as unsigned.
func (x Int) CompareU(y Int) int {
	if x.wide != nil {
		return x.wide.Cmp(y.wide)
	}
	return cmp.Compare(x.low, y.low)
}

// LeadingZeros counts the zeros above the highest bit that is set.
func (x Int) LeadingZeros() int {
	if x.wide != nil {
		return x.width - x.wide.BitLen()
	}
	return x.width - bits.Len64(x.low)
}

// TrailingZeros counts the zeros below the lowest bit that is set.
func (x Int) TrailingZeros() int {
	switch {
	case x.wide == nil:
		return min(bits.TrailingZeros64(x.low), x.width)
	case x.wide.Sign() == 0:
		return x.width
	}
	return int(x.wide.TrailingZeroBits())
}

// OnesCount counts the bits that are set.
func (x Int) OnesCount() int {
	if x.wide == nil {
		return bits.OnesCount64(x.low)
	}
	n := 0
	for _, word := range x.wide.Bits() {
		n += bits.OnesCount(uint(word))
	}
	return n
}
