package number

import (
	"cmp"
	"math"
	"math/big"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/internal/base/floats"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// A Float is a number in one of the builtin formats. Two are == if they have the same
// format and bits. The operands of one operation must have the same format.
type Float struct {
	low, high uint64
	format    floats.Format
}

func floatOf(v floats.Value) Float { return Float{v.Bits.Lo, v.Bits.Hi, v.Format} }

func (x Float) value() floats.Value {
	return floats.Value{Format: x.format, Bits: floats.Bits{Lo: x.low, Hi: x.high}}
}

// FloatOf returns the number of the format that is nearest to v. One that is too
// large becomes an infinity; failing that, a NaN; failing that, the largest.
func FloatOf(v float64, format types.FloatFormat) Float {
	f := floats.Format(format)
	bits := f.FromFloat64(v)
	return Float{bits.Lo, bits.Hi, f}
}

// FloatOfBig is like [FloatOf] for any precision.
func FloatOfBig(v *big.Float, format types.FloatFormat) Float {
	return floatOf(floats.Format(format).Round(v))
}

// FloatOfBits returns the number with the given encoding, which must have no bits
// above the format's width. Only f80 and f128 use the high word.
func FloatOfBits(low, high uint64, format types.FloatFormat) Float {
	return Float{low, high, floats.Format(format)}
}

// FloatOfAttribute returns the value of a.
func FloatOfAttribute(a *attr.Float) Float {
	low, high := a.Bits()
	if t, ok := a.Type().(*types.Float); ok {
		return FloatOfBits(low, high, t.Format())
	}
	return FloatOfBits(low, high, types.FormatF64)
}

// Attribute returns x as an attribute of the float type of its format.
func (x Float) Attribute(ctx *ir.Context) *attr.Float {
	return attr.FloatOfBits(types.FloatOf(ctx, x.Format()), x.low, x.high)
}

// Format returns the format of x.
func (x Float) Format() types.FloatFormat { return types.FloatFormat(x.format) }

// Bits returns the encoding of x.
func (x Float) Bits() (low, high uint64) { return x.low, x.high }

// Float64 returns the float64 nearest to x. Only f80 and f128 need rounding.
func (x Float) Float64() float64 {
	switch x.format {
	case floats.F64:
		return math.Float64frombits(x.low)
	case floats.F32:
		return float64(math.Float32frombits(uint32(x.low)))
	}
	return x.format.Float64(x.value().Bits)
}

// Big returns x exactly. It must not be a NaN.
func (x Float) Big() *big.Float { return x.value().Big() }

// String returns x as MLIR writes it.
func (x Float) String() string {
	text, _ := x.format.Append(nil, x.value().Bits)
	return string(text)
}

// isWide reports whether the format has numbers that a float64 lacks.
func (x Float) isWide() bool { return x.format >= floats.F80 }

// IsNaN reports whether x is not a number.
func (x Float) IsNaN() bool { return x.value().IsNaN() }

// IsInf reports whether x is an infinity of either sign.
func (x Float) IsInf() bool { return x.format.IsInf(x.value().Bits) }

// IsFinite reports whether x is neither an infinity nor a NaN.
func (x Float) IsFinite() bool { return !x.IsNaN() && !x.IsInf() }

// IsZero reports whether x is a zero of either sign.
func (x Float) IsZero() bool {
	return x.format != floats.F8E8M0FNU && x.Abs() == Float{format: x.format}
}

// IsNormal reports whether x is finite, and neither zero nor subnormal.
func (x Float) IsNormal() bool {
	stored := x.format.Precision() - 1
	if x.format == floats.F80 {
		stored++
	}
	bits := x.Abs().Bitcast()
	return x.IsFinite() && (x.format == floats.F8E8M0FNU || bits.width-bits.LeadingZeros() > stored)
}

// Signbit reports whether x has a minus sign.
func (x Float) Signbit() bool { return math.Signbit(x.Float64()) }

// Is reports whether x is exactly v. It tells the two zeros apart, and no NaN is v.
func (x Float) Is(v float64) bool {
	return x.Float64() == v && x.Signbit() == math.Signbit(v) && (!x.isWide() || x == FloatOf(v, x.Format()))
}

// Compare returns the order of x and y. The two zeros are equal.
func (x Float) Compare(y Float) Order {
	switch a, b := x.Float64(), y.Float64(); {
	case math.IsNaN(a) || math.IsNaN(b):
		return Unordered
	case x.isWide():
		return Order(x.Big().Cmp(y.Big()))
	default:
		return Order(cmp.Compare(a, b))
	}
}

// Precision returns the number of bits in a format's significand, the hidden one included.
func Precision(format types.FloatFormat) int { return floats.Format(format).Precision() }

// Includes reports whether a format has every number that another has.
func Includes(format, other types.FloatFormat) bool {
	return floats.Format(format).Holds(floats.Format(other))
}
