package simd

import (
	"math"
	"slices"

	"github.com/gomlir/gomlir/internal/base/floats"
)

// FromInt8 sets z to x.
func FromInt8(z []float32, x []int8) {
	for i := widenBytes(z, x); i < len(z); i++ {
		z[i] = float32(x[i])
	}
}

// FromHalves sets z to the numbers that x has the bits of, in f16 or bf16.
func FromHalves(z []float32, x []uint16, format floats.Format) {
	done := widenHalves(z, x, format)
	if z, x = z[done:], x[done:len(z)]; format == floats.BF16 {
		for i, h := range x {
			z[i] = math.Float32frombits(uint32(h) << 16)
		}
		return
	}
	for i, h := range x {
		z[i] = math.Float32frombits(floats.FromF16(uint32(h)))
	}
}

// ToHalves undoes [FromHalves], rounding to nearest.
func ToHalves(z []uint16, x []float32, format floats.Format) {
	done := narrowToHalves(z, x, format)
	if z, x = z[done:], x[done:len(z)]; format == floats.BF16 {
		for i, v := range x {
			z[i] = floats.ToBF16(math.Float32bits(v))
		}
		return
	}
	for i, v := range x {
		z[i] = floats.ToF16(math.Float32bits(v))
	}
}

// RoundToHalves changes each number to the nearest in f16 or bf16.
func RoundToHalves(z []float32, format floats.Format) {
	var halves [256]uint16
	for part := range slices.Chunk(z, len(halves)) {
		ToHalves(halves[:len(part)], part, format)
		FromHalves(part, halves[:len(part)], format)
	}
}
