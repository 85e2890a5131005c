package floats

import (
	"math"
	"math/bits"
)

// FromFloat64 returns the value of the format that is nearest to x, with ties
// to even. A magnitude that is too large becomes an infinity; failing that, a
// NaN; failing that, the largest number. In a format with no NaN, NaN becomes
// zero. [F8E8M0FNU] has no sign and no zero: a negative number becomes NaN, and
// zero its smallest value.
func (f Format) FromFloat64(x float64) Bits {
	b := Bits{Lo: math.Float64bits(x)}
	switch {
	case f == F64:
		return b
	case f == F32 && math.Abs(x) <= math.MaxFloat32:
		return Bits{Lo: uint64(math.Float32bits(float32(x)))}
	case f >= F80:
		return f.encodeWide(F64.decode(b))
	}
	return Bits{Lo: layouts[f].encode(F64.decode(b))}
}

// Float64 returns the float64 nearest to b. Only [F80] and [F128] need rounding.
func (f Format) Float64(b Bits) float64 {
	if f == F64 {
		return math.Float64frombits(b.Lo)
	}
	return math.Float64frombits(layouts[F64].encode(f.decode(b)))
}

// encode rounds n to a format of at most 64 bits.
func (l *layout) encode(n number) uint64 {
	signBit := uint64(1) << (l.exponent + l.stored)
	var sign uint64
	if n.negative {
		sign = signBit
	}
	magnitude := uint64(math.MaxUint64)
	if n.class == finite {
		magnitude = l.round(n)
	}
	switch l.family {
	case ieee:
		infinity := ones(l.exponent) << l.stored
		if n.class == nan {
			return sign | infinity | (n.significand|1<<63)>>(64-l.stored) // quiet
		}
		return sign | min(magnitude, infinity)
	case nanMinusZero:
		if magnitude >= signBit {
			return signBit
		}
		if magnitude == 0 {
			return 0
		}
	case finiteOnly:
		if n.class == nan {
			return 0
		}
	case powerOfTwo:
		if n.negative && n.significand != 0 {
			return signBit - 1
		}
		sign = 0
	case nanAllOnes: // overflow saturates to NaN
	}
	return sign | min(magnitude, signBit-1)
}

// round returns the exponent and significand fields nearest to a finite n. On
// overflow the result is above those of every number of the format.
func (l *layout) round(n number) uint64 {
	if n.significand == 0 {
		return 0
	}
	lowest := 1 // the biased exponent of the smallest normal number
	if l.family == powerOfTwo {
		lowest = 0
	}
	biased := max(n.log2()+l.bias, lowest)
	if biased >= 1<<l.exponent {
		return math.MaxUint64
	}
	significand := shiftToNearest(n.significand, biased-l.bias-l.stored-n.exponent)
	// The leading one, and any carry out of rounding, adds to the exponent.
	return uint64(max(int64(biased-1)<<l.stored+int64(significand), 0))
}

// shiftToNearest returns m / 2^shift, with ties to even. m is below 2^63.
func shiftToNearest(m uint64, shift int) uint64 {
	switch {
	case shift <= 0:
		return m << -shift
	case shift >= 64:
		return 0
	}
	return (m + ones(shift-1) + m>>shift&1) >> shift
}

// encodeWide encodes a float64 as f80 or f128, in which it is exact and normal.
func (f Format) encodeWide(n number) Bits {
	var head, fraction uint64 // head is the sign and the exponent
	switch {
	case n.class == nan:
		head, fraction = wideTop, n.significand|1<<63
	case n.class == infinite:
		head = wideTop
	case n.significand != 0:
		head, fraction = uint64(n.log2()+wideBias), n.significand<<(bits.LeadingZeros64(n.significand)+1)
	}
	leading := min(head, 1)
	if n.negative {
		head |= 1 << 15
	}
	if f == F80 {
		return Bits{Lo: leading<<63 | fraction>>1, Hi: head}
	}
	return Bits{Lo: fraction << 48, Hi: head<<48 | fraction>>16}
}
