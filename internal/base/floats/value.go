package floats

import (
	"math"
	"math/big"
)

// A Value is a number in some format. Its arithmetic is that of IEEE 754, rounded
// to nearest with ties to even. An operation gives false where the format has no
// pattern for the result, as for a NaN in [F4E2M1FN].
type Value struct {
	Format Format
	Bits   Bits
}

// IsNaN reports whether v is not a number.
func (v Value) IsNaN() bool { return v.Format.IsNaN(v.Bits) }

// Big returns v exactly. It must not be a NaN.
func (v Value) Big() *big.Float {
	n, x := v.Format.decode(v.Bits), new(big.Float)
	switch {
	case n.class == infinite:
		return x.SetInf(n.negative)
	case v.Format == F80:
		x.SetMantExp(x.SetUint64(v.Bits.Lo), n.exponent-1)
	case v.Format == F128:
		significand := new(big.Int).SetUint64(v.Bits.Hi&ones(48) | n.significand>>62<<48)
		significand.Lsh(significand, 64).Or(significand, new(big.Int).SetUint64(v.Bits.Lo))
		x.SetMantExp(x.SetInt(significand), n.exponent-50)
	default:
		x.SetMantExp(x.SetUint64(n.significand), n.exponent)
	}
	if n.negative {
		x.Neg(x)
	}
	return x
}

// Round returns the value of the format that is nearest to x, as [Format.FromFloat64] does.
func (f Format) Round(x *big.Float) Value {
	if x.IsInf() || x.Sign() == 0 {
		special, _ := x.Float64()
		return Value{f, f.FromFloat64(special)}
	}
	if f < F80 {
		exponent := x.MantExp(nil) - 62
		cut, exact := scaled(x, -exponent)
		n := number{significand: cut.Uint64(), exponent: exponent, negative: x.Signbit()}
		if !exact {
			n.significand |= 1
		}
		return Value{f, Bits{Lo: layouts[f].encode(n)}}
	}
	biased, point := max(x.MantExp(nil)-1+wideBias, 1), f.Precision()-1
	significand, exact := scaled(x, point+1+wideBias-biased) // with one bit to round by
	half := significand.Bit(0) == 1
	if significand.Rsh(significand, 1); half && (!exact || significand.Bit(0) == 1) {
		significand.Add(significand, big.NewInt(1))
	}
	// The leading one, and any carry out of rounding, adds to the exponent.
	if biased += int(new(big.Int).Rsh(significand, uint(point)).Int64()) - 1; biased >= wideTop {
		return Value{f, f.FromFloat64(math.Inf(x.Sign()))}
	}
	low := new(big.Int).And(significand, new(big.Int).SetUint64(math.MaxUint64)).Uint64()
	head := uint64(biased)
	if x.Signbit() {
		head |= 1 << 15
	}
	if f == F80 {
		return Value{f, Bits{Lo: low&ones(63) | uint64(min(biased, 1))<<63, Hi: head}}
	}
	return Value{f, Bits{Lo: low, Hi: head<<48 | significand.Rsh(significand, 64).Uint64()&ones(48)}}
}

// scaled returns the whole part of |x| × 2^shift, and whether there is no other.
func scaled(x *big.Float, shift int) (*big.Int, bool) {
	whole, accuracy := new(big.Float).SetMantExp(x, shift).Int(nil)
	return whole.Abs(whole), accuracy == big.Exact
}

// Convert returns v in another format, and whether that holds it exactly.
func (v Value) Convert(to Format) (Value, bool) {
	if !v.IsNaN() {
		x := v.Big()
		out := to.Round(x)
		return out, !out.IsNaN() && out.Big().Cmp(x) == 0 && out.Big().Signbit() == x.Signbit()
	}
	from := v.Format.decode(v.Bits)
	out := Value{to, to.FromFloat64(v.Format.Float64(v.Bits))}
	if layouts[v.Format].family != ieee {
		return out, out.IsNaN() && layouts[to].family != ieee
	}
	n := to.decode(out.Bits)
	return out, n.class == nan && n.significand == from.significand
}

// Holds reports whether f has every number that other has.
func (f Format) Holds(other Format) bool {
	a, b := &layouts[f], &layouts[other]
	return f == other || a.family == ieee && a.precision >= b.precision && a.bias >= b.bias && a.top() >= b.top()
}

// top returns the exponent of the largest number.
func (l *layout) top() int {
	if l.family == ieee || l.family == powerOfTwo {
		return 1<<l.exponent - 2 - l.bias
	}
	return 1<<l.exponent - 1 - l.bias
}

// Neg returns v with the other sign.
func (v Value) Neg() (Value, bool) {
	l := &layouts[v.Format]
	switch sign := l.width - 1; {
	case l.family == powerOfTwo:
		return v, false
	case l.family == nanMinusZero && v.Bits.Lo&ones(sign) == 0: // its zero and its NaN have no sign
	case sign >= 64:
		v.Bits.Hi ^= 1 << (sign - 64)
	default:
		v.Bits.Lo ^= 1 << sign
	}
	return v, true
}

// Add returns v + w.
func (v Value) Add(w Value) (Value, bool) {
	return v.combine(w, (*big.Float).Add, func(x, y *big.Float) bool { return x.IsInf() && y.IsInf() && x.Sign() != y.Sign() })
}

// Sub returns v - w.
func (v Value) Sub(w Value) (Value, bool) {
	return v.combine(w, (*big.Float).Sub, func(x, y *big.Float) bool { return x.IsInf() && y.IsInf() && x.Sign() == y.Sign() })
}

// Mul returns v × w.
func (v Value) Mul(w Value) (Value, bool) {
	return v.combine(w, (*big.Float).Mul, func(x, y *big.Float) bool { return x.IsInf() && y.Sign() == 0 || y.IsInf() && x.Sign() == 0 })
}

// Div returns v / w.
func (v Value) Div(w Value) (Value, bool) {
	return v.combine(w, (*big.Float).Quo, func(x, y *big.Float) bool { return x.IsInf() && y.IsInf() || x.Sign() == 0 && y.Sign() == 0 })
}

// Mod returns the remainder of v / w that has the sign of v.
func (v Value) Mod(w Value) (Value, bool) {
	return v.combine(w, remainder, func(x, y *big.Float) bool { return x.IsInf() || y.Sign() == 0 })
}

func remainder(z, x, y *big.Float) *big.Float {
	if y.IsInf() || x.Sign() == 0 {
		return z.Set(x)
	}
	shift := workingBits - min(x.MantExp(nil), y.MantExp(nil)) // that makes both whole
	a, _ := scaled(x, shift)
	b, _ := scaled(y, shift)
	if z.SetMantExp(z.SetInt(a.Rem(a, b)), -shift); x.Signbit() {
		z.Neg(z)
	}
	return z
}

// workingBits is more than twice the precision of any format, plus two. So a sum,
// product or quotient that is rounded to it, and then to the format, is rounded right.
const workingBits = 256

func (v Value) combine(w Value, op func(z, x, y *big.Float) *big.Float, invalid func(x, y *big.Float) bool) (Value, bool) {
	f := v.Format
	switch {
	case layouts[f].family == powerOfTwo:
		return v, false
	case v.IsNaN():
		return v.Quiet(), true
	case w.IsNaN():
		return w.Quiet(), true
	}
	x, y := v.Big(), w.Big()
	if invalid(x, y) {
		result := Value{f, f.FromFloat64(math.Float64frombits(0x7FF8 << 48))}
		return result, result.IsNaN()
	}
	z := op(new(big.Float).SetPrec(workingBits), x, y)
	return f.Round(z), !z.IsInf() || layouts[f].family != finiteOnly
}

// Quiet returns the NaN v as one that does not signal.
func (v Value) Quiet() Value {
	switch l := &layouts[v.Format]; {
	case v.Format == F128:
		v.Bits.Hi |= 1 << 47
	case l.family == ieee:
		v.Bits.Lo |= 1 << (l.precision - 2)
	}
	return v
}
