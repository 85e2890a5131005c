package kernel

import (
	"math"
	"math/bits"
	"sync/atomic"

	"github.com/gomlir/gomlir/internal/base/floats"
)

// The floats of fewer than 32 bits are computed in float32. That has more than twice
// their digits, so a sum, product, quotient or root that is rounded twice is still exact.

var smallTables [floats.BF16]atomic.Pointer[[256]float32]

// smallFloats returns the value of each byte, in a format of at most 8 bits.
func smallFloats(format floats.Format) *[256]float32 {
	table := smallTables[format].Load()
	if table == nil {
		table = new([256]float32)
		for i := range table {
			table[i] = float32(format.Float64(floats.Bits{Lo: uint64(i) & (1<<format.Width() - 1)}))
		}
		smallTables[format].Store(table)
	}
	return table
}

const (
	signBit  = 1 << 31
	infinity = 0x7F800000
)

func fromHalf(h uint16) float32 {
	sign, magnitude := uint32(h>>15)<<31, uint32(h&0x7FFF)
	switch {
	case magnitude >= 0x7C00:
		return math.Float32frombits(sign | infinity | magnitude<<13)
	case magnitude < 0x400:
		return math.Float32frombits(sign | math.Float32bits(float32(magnitude)*0x1p-24))
	}
	return math.Float32frombits(sign | (magnitude<<13 + (127-15)<<23))
}

// dropBits returns b less its n low bits, rounded to nearest with ties to even.
func dropBits(b uint32, n int) uint32 { return (b + 1<<(n-1) - 1 + b>>n&1) >> n }

// encode returns the bits of the number of a format that is nearest to x. A NaN keeps
// what it can of its payload.
func encode(x float32, format floats.Format) uint32 {
	b := math.Float32bits(x)
	sign, magnitude := b>>31<<15, b&^signBit
	switch {
	case format == floats.BF16 && magnitude <= infinity:
		return dropBits(b, 16)
	case format == floats.BF16 && magnitude>>16 == infinity>>16:
		return sign | 0x7FC0
	case format == floats.BF16:
		return b >> 16
	case format == floats.F32:
		return b
	case format != floats.F16:
		return uint32(format.FromFloat64(float64(x)).Lo)
	case magnitude > infinity && magnitude>>13 == infinity>>13:
		return sign | 0x7E00
	case magnitude > infinity:
		return sign | magnitude>>13&0x7FFF
	case magnitude < (127-14)<<23: // the sum has the spacing of the subnormal numbers
		return sign | (math.Float32bits(math.Float32frombits(magnitude)+0.5) - math.Float32bits(0.5))
	}
	return sign | min(dropBits(magnitude-(127-15)<<23, 13), 0x7C00)
}

func decode(b uint32, format floats.Format) float32 {
	switch format {
	case floats.F32:
		return math.Float32frombits(b)
	case floats.BF16:
		return math.Float32frombits(b << 16)
	case floats.F16:
		return fromHalf(uint16(b))
	default:
		return smallFloats(format)[uint8(b)]
	}
}

// rounded returns the step that also rounds the result of s to e.
func (e Element) rounded(s step) step {
	switch {
	case e.native() || e.class() == ints:
		return s
	case e.IsComplex():
		return func(n int, z, x, y, w lanes) {
			s(n, z, x, y, w)
			parts := row[float64](z, 2*n)
			for i, v := range parts {
				parts[i] = float64(float32(v))
			}
		}
	}
	return func(n int, z, x, y, w lanes) {
		s(n, z, x, y, w)
		results := row[float32](z, n)
		for i, v := range results {
			results[i] = decode(encode(v, e.format), e.format)
		}
	}
}

// toOdd returns x as a float32 whose last bit is set if that is not exact, so that it
// rounds to a narrower format as x itself would.
func toOdd(x float64) float32 {
	z := float32(x)
	if b := math.Float32bits(z); b&1 == 0 {
		switch near, exact := math.Abs(float64(z)), math.Abs(x); {
		case near > exact:
			return math.Float32frombits(b - 1)
		case near < exact:
			return math.Float32frombits(b + 1)
		}
	}
	return z
}

// wholeToOdd is like toOdd, from an integer to a float64.
func wholeToOdd(x uint64) float64 {
	lost := uint64(1)<<max(bits.Len64(x)-53, 0) - 1
	if x&lost != 0 {
		x = x&^lost | (lost + 1)
	}
	return float64(x)
}
