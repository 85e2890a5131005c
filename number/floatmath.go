package number

import (
	"math"
	"math/big"

	"github.com/gomlir/gomlir/internal/base/floats"
)

// rounded returns the result of a basic operation on x and y, given that result in
// float64. A float64 has over twice the digits of any narrower format, so rounding
// to it first changes nothing. What is not a finite number there is left to exact.
func (x Float) rounded(y Float, z float64, exact func(x, y floats.Value) (floats.Value, bool)) (Float, bool) {
	switch {
	case z-z != 0 || x.isWide() || x.format == floats.F8E8M0FNU:
		v, ok := exact(x.value(), y.value())
		return floatOf(v), ok
	case x.format == floats.F64:
		return Float{low: math.Float64bits(z), format: floats.F64}, true
	}
	return FloatOf(z, x.Format()), true
}

// Add returns x + y. As for all of the arithmetic, there is no result where the
// format has no pattern for it, as for a NaN in f4E2M1FN.
func (x Float) Add(y Float) (Float, bool) {
	return x.rounded(y, x.Float64()+y.Float64(), floats.Value.Add)
}

// Sub returns x - y.
func (x Float) Sub(y Float) (Float, bool) {
	return x.rounded(y, x.Float64()-y.Float64(), floats.Value.Sub)
}

// Mul returns x × y.
func (x Float) Mul(y Float) (Float, bool) {
	return x.rounded(y, x.Float64()*y.Float64(), floats.Value.Mul)
}

// Div returns x / y.
func (x Float) Div(y Float) (Float, bool) {
	return x.rounded(y, x.Float64()/y.Float64(), floats.Value.Div)
}

// Rem returns the remainder of x / y that has the sign of x.
func (x Float) Rem(y Float) (Float, bool) {
	return x.rounded(y, math.Mod(x.Float64(), y.Float64()), floats.Value.Mod)
}

// Neg returns x with the other sign. There is none in a format with no sign.
func (x Float) Neg() (Float, bool) {
	v, ok := x.value().Neg()
	return floatOf(v), ok
}

// Abs returns x with no minus sign.
func (x Float) Abs() Float {
	if x.Signbit() {
		x, _ = x.Neg()
	}
	return x
}

// CopySign returns x with the sign of y.
func (x Float) CopySign(y Float) Float {
	if x.Signbit() != y.Signbit() {
		x, _ = x.Neg()
	}
	return x
}

// Approximate returns f of x, computed in float64 and rounded to x's format. It
// serves for such functions as the sine, of which MLIR promises no last digit.
func (x Float) Approximate(f func(float64) float64) (Float, bool) {
	z := f(x.Float64())
	result := FloatOf(z, x.Format())
	return result, !math.IsNaN(z) || result.IsNaN()
}

// FMA returns x × y + z, rounded once.
func (x Float) FMA(y, z Float) (Float, bool) {
	a, b, c := x.Float64(), y.Float64(), z.Float64()
	switch finite := x.IsFinite() && y.IsFinite(); {
	case finite && !z.IsFinite():
		return z.Add(z)
	case !finite:
		product, _ := x.Mul(y)
		return product.Add(z)
	case x.format == floats.F64:
		return FloatOf(math.FMA(a, b, c), x.Format()), true
	case x.isWide():
		const everyDigit = 1 << 16 // from the least product to the greatest
		exact := new(big.Float).SetPrec(everyDigit).Mul(x.Big(), y.Big())
		return FloatOfBig(exact.Add(exact, z.Big()), x.Format()), true
	}
	// The product is exact. The sum is rounded to odd, which a later rounding cannot misread.
	product := a * b
	sum := product + c
	share := sum - product
	if lost := product - (sum - share) + (c - share); lost != 0 && math.Float64bits(sum)&1 == 0 {
		sum = math.Nextafter(sum, math.Copysign(math.Inf(1), lost))
	}
	return FloatOf(sum, x.Format()), true
}

// Sqrt returns the square root of x.
func (x Float) Sqrt() (Float, bool) {
	switch {
	case !x.isWide() || !x.IsFinite() || x.IsZero():
		return x.Approximate(math.Sqrt)
	case x.Signbit():
		return FloatOf(math.NaN(), x.Format()), true
	}
	return FloatOfBig(new(big.Float).SetPrec(256).Sqrt(x.Big()), x.Format()), true
}

// A Rounding is a way to choose between the two neighbours of an exact result. The
// rounding modes of arith have the same numbers.
type Rounding uint8

// The roundings.
const (
	ToNearestEven Rounding = iota
	Downward
	Upward
	TowardZero
	ToNearestAway
)

// Whole returns x rounded to a whole number, with the sign of x.
func (x Float) Whole(r Rounding) Float {
	switch {
	case !x.IsFinite():
		return x
	case !x.isWide():
		whole := [...]func(float64) float64{math.RoundToEven, math.Floor, math.Ceil, math.Trunc, math.Round}[r]
		return FloatOf(whole(x.Float64()), x.Format())
	}
	exact := x.Abs().Big()
	whole, _ := exact.Int(nil)
	rest := exact.Sub(exact, new(big.Float).SetInt(whole))
	if rest.Sign() != 0 && r.away(x.Signbit(), rest.Cmp(big.NewFloat(0.5)), whole.Bit(0) == 1) {
		whole.Add(whole, big.NewInt(1))
	}
	return FloatOfBig(new(big.Float).SetInt(whole), x.Format()).CopySign(x)
}

// away reports whether an inexact number goes to its neighbour of greater magnitude.
// half is the side of the midpoint that the magnitude is on, and odd tells of the lesser.
func (r Rounding) away(negative bool, half int, odd bool) bool {
	return [...]bool{half > 0 || half == 0 && odd, negative, !negative, false, half >= 0}[r]
}

// Maximum returns the greater, or a NaN if either is one. Here -0 is below +0.
func (x Float) Maximum(y Float) Float { return x.extreme(y, Greater, true) }

// Minimum is like [Float.Maximum] for the lesser.
func (x Float) Minimum(y Float) Float { return x.extreme(y, Less, true) }

// MaxNum is like [Float.Maximum], but a number wins against a quiet NaN.
func (x Float) MaxNum(y Float) Float { return x.extreme(y, Greater, false) }

// MinNum is like [Float.MaxNum] for the lesser.
func (x Float) MinNum(y Float) Float { return x.extreme(y, Less, false) }

func (x Float) extreme(y Float, want Order, nanWins bool) Float {
	switch order := x.Compare(y); {
	case order == want, order == Equal && x.Signbit() == (want == Less):
		return x
	case order != Unordered:
		return y
	}
	for _, v := range [...]Float{x, y} {
		if quiet := floatOf(v.value().Quiet()); v.IsNaN() && (nanWins || v != quiet) {
			return quiet
		}
	}
	if x.IsNaN() {
		return y
	}
	return x
}
