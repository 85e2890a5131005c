// Package floats implements the floating-point formats of MLIR's builtin types.
//
// A value is a bit pattern ([Bits]) read according to a [Format]. The package
// converts patterns to and from float64, which is how MLIR reads decimal literals,
// and writes them with the digits that MLIR prints. A [Value] is a pattern with its
// format, and has exact arithmetic.
package floats

import "math/bits"

// A Format is the layout of a floating-point type.
type Format uint8

// The formats, named after their types.
const (
	F4E2M1FN Format = iota
	F6E2M3FN
	F6E3M2FN
	F8E5M2
	F8E4M3
	F8E4M3FN
	F8E5M2FNUZ
	F8E4M3FNUZ
	F8E4M3B11FNUZ
	F8E3M4
	F8E8M0FNU
	BF16
	F16
	TF32
	F32
	F64
	F80
	F128
)

// Count is the number of formats.
const Count = 18

// Bits is the bit pattern of a value, in its low [Format.Width] bits.
type Bits struct{ Lo, Hi uint64 }

// A family tells which patterns of a format are not finite numbers.
type family uint8

const (
	ieee         family = iota // the top exponent holds the infinities and NaNs
	finiteOnly                 // every pattern is a number
	nanAllOnes                 // no infinity; the largest magnitude is NaN
	nanMinusZero               // no infinity; the pattern of -0 is NaN
	powerOfTwo                 // an exponent alone: no sign, no zero; all ones is NaN
)

// A layout gives the sizes of a format's fields: from the top, the sign, the
// biased exponent and the stored significand.
type layout struct {
	keyword   string
	width     int
	exponent  int // bits
	stored    int // bits of the significand in the pattern
	precision int // stored+1, except that f80 stores its leading one
	bias      int
	family    family
}

var layouts = [Count]layout{
	F4E2M1FN:      {"f4E2M1FN", 4, 2, 1, 2, 1, finiteOnly},
	F6E2M3FN:      {"f6E2M3FN", 6, 2, 3, 4, 1, finiteOnly},
	F6E3M2FN:      {"f6E3M2FN", 6, 3, 2, 3, 3, finiteOnly},
	F8E5M2:        {"f8E5M2", 8, 5, 2, 3, 15, ieee},
	F8E4M3:        {"f8E4M3", 8, 4, 3, 4, 7, ieee},
	F8E4M3FN:      {"f8E4M3FN", 8, 4, 3, 4, 7, nanAllOnes},
	F8E5M2FNUZ:    {"f8E5M2FNUZ", 8, 5, 2, 3, 16, nanMinusZero},
	F8E4M3FNUZ:    {"f8E4M3FNUZ", 8, 4, 3, 4, 8, nanMinusZero},
	F8E4M3B11FNUZ: {"f8E4M3B11FNUZ", 8, 4, 3, 4, 11, nanMinusZero},
	F8E3M4:        {"f8E3M4", 8, 3, 4, 5, 3, ieee},
	F8E8M0FNU:     {"f8E8M0FNU", 8, 8, 0, 1, 127, powerOfTwo},
	BF16:          {"bf16", 16, 8, 7, 8, 127, ieee},
	F16:           {"f16", 16, 5, 10, 11, 15, ieee},
	TF32:          {"tf32", 19, 8, 10, 11, 127, ieee},
	F32:           {"f32", 32, 8, 23, 24, 127, ieee},
	F64:           {"f64", 64, 11, 52, 53, 1023, ieee},
	F80:           {"f80", 80, 15, 64, 64, 16383, ieee},
	F128:          {"f128", 128, 15, 112, 113, 16383, ieee},
}

// Named returns the format of the type spelled keyword, such as "bf16".
func Named(keyword string) (Format, bool) {
	for f := Format(Count); f > 0; f-- { // the common formats are last
		if layouts[f-1].keyword == keyword {
			return f - 1, true
		}
	}
	return 0, false
}

// String returns the keyword of the format's type.
func (f Format) String() string { return layouts[f].keyword }

// Width returns the number of bits in a pattern.
func (f Format) Width() int { return layouts[f].width }

// Precision returns the number of bits in the significand, with the hidden one.
func (f Format) Precision() int { return layouts[f].precision }

// IsNaN reports whether b is not a number.
func (f Format) IsNaN(b Bits) bool { return f.decode(b).class == nan }

// IsInf reports whether b is an infinity of either sign.
func (f Format) IsInf(b Bits) bool { return f.decode(b).class == infinite }

type class uint8

const (
	finite class = iota
	infinite
	nan
)

// A number is a decoded pattern. If finite, it is ±significand × 2^exponent.
//
// The significand of a format wider than 64 bits is cut to its top 63 bits, the
// last of which is set if any below it was. That is enough to round to float64.
// For a NaN, it holds the payload, aligned to the top bit.
type number struct {
	significand uint64
	exponent    int
	class       class
	negative    bool
}

func (f Format) decode(b Bits) number {
	if f >= F80 {
		return f.decodeWide(b)
	}
	l := &layouts[f]
	magnitude := b.Lo & ones(l.exponent+l.stored)
	n := number{negative: b.Lo>>(l.exponent+l.stored)&1 != 0}
	biased, fraction := int(magnitude>>l.stored), magnitude&ones(l.stored)
	switch {
	case l.family == ieee && uint64(biased) == ones(l.exponent):
		return nonFinite(n.negative, fraction<<(64-l.stored))
	case (l.family == nanAllOnes || l.family == powerOfTwo) && magnitude == ones(l.exponent+l.stored),
		l.family == nanMinusZero && n.negative && magnitude == 0:
		n.class = nan
	case biased == 0 && l.family != powerOfTwo:
		n.significand, n.exponent = fraction, 1-l.bias-l.stored
	default:
		n.significand, n.exponent = fraction|1<<l.stored, biased-l.bias-l.stored
	}
	return n
}

// The two wide formats have the same exponent field.
const (
	wideBias = 16383
	wideTop  = 0x7FFF
)

func (f Format) decodeWide(b Bits) number {
	var head, fraction, rest uint64 // head is the sign and the exponent
	if f == F80 {
		head, fraction = b.Hi, b.Lo<<1
	} else {
		head, fraction, rest = b.Hi>>48, b.Hi<<16|b.Lo>>48, b.Lo<<16
	}
	negative, biased := head>>15&1 != 0, int(head&wideTop)
	var leading uint64
	switch {
	case f == F80 && biased != 0 && b.Lo>>63 == 0: // the stored leading one is missing
		return number{class: nan, negative: negative, significand: fraction}
	case biased == wideTop:
		return nonFinite(negative, fraction|min(rest, 1))
	case biased != 0:
		leading = 1
	case f == F80:
		leading = b.Lo >> 63
	}
	return number{
		significand: leading<<62 | fraction>>2 | min(fraction&3|rest, 1),
		exponent:    max(biased, 1) - wideBias - 62,
		negative:    negative,
	}
}

// nonFinite returns the infinity or NaN that the top exponent stands for.
func nonFinite(negative bool, payload uint64) number {
	if payload == 0 {
		return number{class: infinite, negative: negative}
	}
	return number{class: nan, negative: negative, significand: payload}
}

// log2 returns the position of the leading one of a finite, non-zero number.
func (n number) log2() int { return n.exponent + bits.Len64(n.significand) - 1 }

// ones returns a mask of the low n bits.
func ones(n int) uint64 { return 1<<n - 1 }
