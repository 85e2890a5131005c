package number

import (
	"math"
	"math/big"

	"github.com/gomlir/gomlir/internal/base/floats"
	"github.com/gomlir/gomlir/types"
)

// Bitcast returns the float that has the bits of x, whose width must be the format's.
func (x Int) Bitcast(format types.FloatFormat) Float {
	if x.wide == nil {
		return FloatOfBits(x.low, 0, format)
	}
	return FloatOfBits(x.low, new(big.Int).Rsh(x.wide, 64).Uint64(), format)
}

// Bitcast returns the integer that has the bits of x.
func (x Float) Bitcast() Int {
	if !x.isWide() {
		return Int{low: x.low, width: x.format.Width()}
	}
	bits := new(big.Int).SetUint64(x.high)
	return IntOfBig(bits.Lsh(bits, 64).Or(bits, new(big.Int).SetUint64(x.low)), x.format.Width())
}

// exactInFloat64 is the magnitude up to which a float64 has every integer.
const exactInFloat64 = 1 << 53

// FloatS returns the float that is nearest to x, read as signed.
func (x Int) FloatS(format types.FloatFormat) Float {
	if v := x.Int64(); x.wide == nil && (format == types.FormatF64 || -exactInFloat64 <= v && v <= exactInFloat64) {
		return FloatOf(float64(v), format)
	}
	return FloatOfBig(new(big.Float).SetInt(x.Signed()), format)
}

// FloatU returns the float that is nearest to x, read as unsigned.
func (x Int) FloatU(format types.FloatFormat) Float {
	if x.wide == nil && (format == types.FormatF64 || x.low <= exactInFloat64) {
		return FloatOf(float64(x.low), format)
	}
	return FloatOfBig(new(big.Float).SetInt(x.Unsigned()), format)
}

// IntS returns x less its fraction, if a signed integer of the width has room for that.
func (x Float) IntS(width int) (Int, bool) {
	whole, ok := x.whole(width)
	return whole.ResizeS(width), ok && whole.ResizeWraps(width)&WrapsSigned == 0
}

// IntU is like [Float.IntS] for an unsigned integer.
func (x Float) IntU(width int) (Int, bool) {
	whole, ok := x.whole(width)
	return whole.ResizeU(width), ok && !whole.IsNegative() && whole.ResizeWraps(width)&WrapsUnsigned == 0
}

// whole returns x less its fraction, as a signed integer of at least the width.
func (x Float) whole(width int) (Int, bool) {
	if v := x.Float64(); !x.isWide() && math.Abs(v) < 1<<63 {
		return IntOf(int64(v), max(width, 64)), true
	}
	if !x.IsFinite() {
		return IntOf(0, width), false
	}
	whole, _ := x.Big().Int(nil)
	return IntOfBig(whole, max(width, whole.BitLen()+1)), true
}

// Convert returns the number of another format that is nearest to x, as [FloatOf]
// does, and whether that is x exactly.
func (x Float) Convert(format types.FloatFormat) (Float, bool) {
	if v := x.Float64(); !x.isWide() && !math.IsNaN(v) {
		y := FloatOf(v, format)
		return y, y.Is(v)
	}
	y, exact := x.value().Convert(floats.Format(format))
	return floatOf(y), exact
}

// ConvertRounding is like [Float.Convert] with a choice of rounding, for a narrower format.
func (x Float) ConvertRounding(format types.FloatFormat, r Rounding) Float {
	nearest, exact := x.Convert(format)
	if exact || r == ToNearestEven || !x.IsFinite() || format == types.FormatF8E8M0FNU && (x.Signbit() || x.IsZero()) {
		return nearest
	}
	magnitude := x.Abs().Big()
	lesser := FloatOfBig(magnitude, format)
	if !lesser.IsFinite() || lesser.Big().Cmp(magnitude) > 0 {
		lesser = lesser.step(-1)
	}
	greater := lesser.step(1)
	if greater.Signbit() && !greater.IsNaN() { // the format ends at a number
		greater = lesser
	}
	if r == ToNearestAway && !greater.IsFinite() {
		return nearest
	}
	half := 0
	if greater.IsFinite() {
		middle := new(big.Float).SetPrec(256).Add(lesser.Big(), greater.Big())
		half = magnitude.Cmp(middle.SetMantExp(middle, -1))
	}
	if r.away(x.Signbit(), half, false) {
		lesser = greater
	}
	if x.Signbit() {
		lesser, _ = lesser.Neg()
	}
	return lesser
}

// step returns the neighbour of x, which has no sign, above for 1 or below for -1.
func (x Float) step(direction int64) Float {
	bits := x.Bitcast()
	if direction < 0 && bits.Is(0) {
		return x
	}
	y := bits.Add(IntOf(direction, bits.width)).Bitcast(x.Format())
	if x.format == floats.F80 { // whose leading one is stored, and takes no carry
		fraction := x.low<<1 + uint64(direction)<<1
		if y.high = x.high; direction > 0 && fraction == 0 || direction < 0 && x.low<<1 == 0 {
			y.high += uint64(direction)
		}
		y.low = min(y.high, 1)<<63 | fraction>>1
	}
	return y
}
