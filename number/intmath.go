package number

import (
	"math/big"
	"math/bits"
)

func (x Int) widely(op func(z, x, y *big.Int) *big.Int, y Int) Int {
	return IntOfBig(op(new(big.Int), x.wide, y.wide), x.width)
}

// Add returns x + y.
func (x Int) Add(y Int) Int {
	if x.wide != nil {
		return x.widely((*big.Int).Add, y)
	}
	return x.with(x.low + y.low)
}

// Sub returns x - y.
func (x Int) Sub(y Int) Int {
	if x.wide != nil {
		return x.widely((*big.Int).Sub, y)
	}
	return x.with(x.low - y.low)
}

// Mul returns x × y.
func (x Int) Mul(y Int) Int {
	if x.wide != nil {
		return x.widely((*big.Int).Mul, y)
	}
	return x.with(x.low * y.low)
}

// And returns the bits that both have.
func (x Int) And(y Int) Int {
	if x.wide != nil {
		return x.widely((*big.Int).And, y)
	}
	return x.with(x.low & y.low)
}

// Or returns the bits that either has.
func (x Int) Or(y Int) Int {
	if x.wide != nil {
		return x.widely((*big.Int).Or, y)
	}
	return x.with(x.low | y.low)
}

// Xor returns the bits that differ.
func (x Int) Xor(y Int) Int {
	if x.wide != nil {
		return x.widely((*big.Int).Xor, y)
	}
	return x.with(x.low ^ y.low)
}

// Not returns x with every bit inverted.
func (x Int) Not() Int { return x.Xor(IntOf(-1, x.width)) }

// Neg returns -x.
func (x Int) Neg() Int { return IntOf(0, x.width).Sub(x) }

// Abs returns the magnitude of x, to be read as unsigned.
func (x Int) Abs() Int {
	if x.IsNegative() {
		return x.Neg()
	}
	return x
}

// MulHighU returns the upper half of the unsigned product that is twice as wide.
func (x Int) MulHighU(y Int) Int {
	if x.wide != nil {
		product := new(big.Int).Mul(x.wide, y.wide)
		return IntOfBig(product.Rsh(product, uint(x.width)), x.width)
	}
	high, low := bits.Mul64(x.low, y.low)
	return x.with(high<<(64-x.width) | low>>x.width)
}

// MulHighS returns the upper half of the signed product that is twice as wide.
func (x Int) MulHighS(y Int) Int {
	high := x.MulHighU(y)
	if x.IsNegative() {
		high = high.Sub(y)
	}
	if y.IsNegative() {
		high = high.Sub(x)
	}
	return high
}

// divideU returns the unsigned quotient and remainder, unless y is zero.
func (x Int) divideU(y Int) (quotient, remainder Int, ok bool) {
	switch {
	case x.wide == nil && y.low != 0:
		return x.with(x.low / y.low), x.with(x.low % y.low), true
	case y.Is(0):
		return y, y, false
	}
	return x.widely((*big.Int).Quo, y), x.widely((*big.Int).Rem, y), true
}

// divideS rounds the signed quotient toward zero, or toward the infinity of a sign.
func (x Int) divideS(y Int, toward int) (Int, bool) {
	q, r, ok := x.Abs().divideU(y.Abs())
	negative := x.IsNegative() != y.IsNegative()
	if toward != 0 && negative == (toward < 0) && !r.Is(0) {
		q = q.Add(IntOf(1, x.width))
	}
	if negative {
		return q.Neg(), ok
	}
	return q, ok && !q.IsNegative()
}

// DivS returns the signed quotient, rounded toward zero. There is none if y is
// zero, nor for the least integer divided by -1.
func (x Int) DivS(y Int) (Int, bool) { return x.divideS(y, 0) }

// CeilDivS is [Int.DivS], rounded up.
func (x Int) CeilDivS(y Int) (Int, bool) { return x.divideS(y, 1) }

// FloorDivS is [Int.DivS], rounded down.
func (x Int) FloorDivS(y Int) (Int, bool) { return x.divideS(y, -1) }

// DivU returns the unsigned quotient, rounded down. There is none if y is zero.
func (x Int) DivU(y Int) (Int, bool) {
	q, _, ok := x.divideU(y)
	return q, ok
}

// CeilDivU is [Int.DivU], rounded up.
func (x Int) CeilDivU(y Int) (Int, bool) {
	q, r, ok := x.divideU(y)
	if !r.Is(0) {
		q = q.Add(IntOf(1, x.width))
	}
	return q, ok
}

// RemS returns the signed remainder, which has the sign of x. There is none if y is zero.
func (x Int) RemS(y Int) (Int, bool) {
	_, r, ok := x.Abs().divideU(y.Abs())
	if x.IsNegative() {
		r = r.Neg()
	}
	return r, ok
}

// RemU returns the unsigned remainder. There is none if y is zero.
func (x Int) RemU(y Int) (Int, bool) {
	_, r, ok := x.divideU(y)
	return r, ok
}

// count returns x as the length of a shift, and whether that is below the width.
func (x Int) count() (uint, bool) {
	return uint(x.low), x.low < uint64(x.width) && (x.wide == nil || x.wide.IsUint64())
}

// Shl shifts x to the left. No shift has a result unless y is below the width.
func (x Int) Shl(y Int) (Int, bool) {
	switch n, ok := y.count(); {
	case !ok:
		return x, false
	case x.wide != nil:
		return IntOfBig(new(big.Int).Lsh(x.wide, n), x.width), true
	default:
		return x.with(x.low << n), true
	}
}

// ShrU shifts x to the right, and brings in zeros.
func (x Int) ShrU(y Int) (Int, bool) {
	switch n, ok := y.count(); {
	case !ok:
		return x, false
	case x.wide != nil:
		return IntOfBig(new(big.Int).Rsh(x.wide, n), x.width), true
	default:
		return x.with(x.low >> n), true
	}
}

// ShrS shifts x to the right, and keeps the sign.
func (x Int) ShrS(y Int) (Int, bool) {
	if !x.IsNegative() {
		return x.ShrU(y)
	}
	inverse, ok := x.Not().ShrU(y)
	return inverse.Not(), ok
}

// PowS returns x to the power y, with both read as signed. A negative power is
// rounded toward zero, and there is none of zero.
func (x Int) PowS(y Int) (Int, bool) {
	if y.IsNegative() && !x.Is(1) && !x.Is(-1) {
		return IntOf(0, x.width), !x.Is(0)
	}
	y = y.Abs() // 1 and -1 are their own inverses
	result := IntOf(1, x.width)
	if x.wide != nil {
		return IntOfBig(new(big.Int).Exp(x.wide, y.wide, power(x.width)), x.width), true
	}
	for n := y.low; n != 0; n, x = n>>1, x.Mul(x) {
		if n&1 != 0 {
			result = result.Mul(x)
		}
	}
	return result, true
}

// MaxS returns the greater, as signed.
func (x Int) MaxS(y Int) Int { return choose(Sgt, x, y) }

// MaxU returns the greater, as unsigned.
func (x Int) MaxU(y Int) Int { return choose(Ugt, x, y) }

// MinS returns the lesser, as signed.
func (x Int) MinS(y Int) Int { return choose(Slt, x, y) }

// MinU returns the lesser, as unsigned.
func (x Int) MinU(y Int) Int { return choose(Ult, x, y) }

func choose(p Predicate, x, y Int) Int {
	if p.Holds(x, y) {
		return x
	}
	return y
}

// Wraps is a set of the ways in which an operation's exact result has no room. The
// overflow flags of arith and of llvm have the same numbers.
type Wraps uint8

// The two readings of an integer.
const (
	WrapsSigned   Wraps = 1 << iota // which the flag nsw rules out
	WrapsUnsigned                   // which nuw rules out
)

func wraps(signed, unsigned bool) Wraps {
	return WrapsSigned*Wraps(Bool(signed).low) | WrapsUnsigned*Wraps(Bool(unsigned).low)
}

// AddWraps tells how x + y wraps around.
func (x Int) AddWraps(y Int) Wraps {
	sum := x.Add(y)
	return wraps(x.IsNegative() == y.IsNegative() && sum.IsNegative() != x.IsNegative(), sum.CompareU(x) < 0)
}

// SubWraps tells how x - y wraps around.
func (x Int) SubWraps(y Int) Wraps {
	return wraps(x.IsNegative() != y.IsNegative() && x.Sub(y).IsNegative() != x.IsNegative(), x.CompareU(y) < 0)
}

// MulWraps tells how x × y wraps around.
func (x Int) MulWraps(y Int) Wraps {
	return wraps(!x.MulHighS(y).Is(Bool(x.Mul(y).IsNegative()).Int64()), !x.MulHighU(y).Is(0))
}

// ShlWraps tells how x shifted left by y loses bits.
func (x Int) ShlWraps(y Int) Wraps {
	shifted, _ := x.Shl(y)
	signed, _ := shifted.ShrS(y)
	unsigned, _ := shifted.ShrU(y)
	return wraps(!signed.Equal(x), !unsigned.Equal(x))
}

// ResizeWraps tells how x changes its value when it is cut to a width.
func (x Int) ResizeWraps(width int) Wraps {
	return wraps(!x.ResizeS(width).ResizeS(x.width).Equal(x), !x.ResizeU(width).ResizeU(x.width).Equal(x))
}
