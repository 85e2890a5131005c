package kernel

import (
	"math"
	"math/bits"
	"sync/atomic"

	"github.com/gomlir/gomlir/internal/base/floats"
	"github.com/gomlir/gomlir/internal/tensors/simd"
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

// encode returns the bits of the number of a narrow format that is nearest to x.
func encode(x float32, format floats.Format) uint32 {
	switch format {
	case floats.BF16:
		return uint32(floats.ToBF16(math.Float32bits(x)))
	case floats.F16:
		return uint32(floats.ToF16(math.Float32bits(x)))
	default:
		return uint32(format.FromFloat64(float64(x)).Lo)
	}
}

func decode(b uint32, format floats.Format) float32 {
	switch format {
	case floats.BF16:
		return math.Float32frombits(b << 16)
	case floats.F16:
		return math.Float32frombits(floats.FromF16(b))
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
		roundAll(row[float32](z, n), e.format)
	}
}

func roundAll(z []float32, format floats.Format) {
	if len(z) >= 8 && format.IsHalf() {
		simd.RoundToHalves(z, format)
		return
	}
	for i, v := range z {
		z[i] = decode(encode(v, format), format)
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
