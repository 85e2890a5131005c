//go:build !purego

package simd

import (
	"golang.org/x/sys/cpu"

	"github.com/gomlir/gomlir/internal/base/floats"
)

// hasVectors reports whether the processor has AVX2.
func hasVectors() bool { return cpu.X86.HasAVX2 && cpu.X86.HasFMA }

// usable returns those of the loops for AVX-512, AVX2 and any processor that this one can run.
func usable[T Number](all ...Products[T]) []Products[T] {
	switch {
	case !hasVectors():
		return all[2:]
	case !cpu.X86.HasAVX512F:
		return all[1:]
	}
	return all
}

func products32() []Products[float32] {
	return usable(Products[float32]{64, tile32AVX512, combine32, dots32}, Products[float32]{16, tile32AVX2, combine32, dots32}, Portable[float32]())
}

func products64() []Products[float64] {
	return usable(Products[float64]{32, tile64AVX512, combine64, dots64}, Products[float64]{8, tile64AVX2, combine64, dots64}, Portable[float64]())
}

func unary(op operation, z, x []float32) int {
	n := inVectors(len(z))
	if n > 0 {
		loops := [...]func(n int, z, x *float32){opExp: exp, opTanh: tanh, opLogistic: logistic, opErfc: erfc, opRsqrt: rsqrt, opSqrt: sqrt}
		loops[op](n, &z[0], &x[:n][0])
	}
	return n
}

func widenBytes(z []float32, x []int8) int {
	n := inVectors(len(z))
	if n > 0 {
		fromInt8(n, &z[0], &x[:n][0])
	}
	return n
}

func widenHalves(z []float32, x []uint16, format floats.Format) int {
	n := inVectors(len(z))
	if n > 0 && format == floats.BF16 {
		fromBF16(n, &z[0], &x[:n][0])
	} else if n > 0 {
		fromF16(n, &z[0], &x[:n][0]) // every processor with AVX2 has F16C
	}
	return n
}

func narrowToHalves(z []uint16, x []float32, format floats.Format) int {
	n := inVectors(len(z))
	if n > 0 && format == floats.BF16 {
		toBF16(n, &z[0], &x[:n][0])
	} else if n > 0 {
		toF16(n, &z[0], &x[:n][0])
	}
	return n
}

func tile32AVX512(k int, a *float32, starts *[Rows]int, b, c *float32, stride int, add bool)
func tile64AVX512(k int, a *float64, starts *[Rows]int, b, c *float64, stride int, add bool)
func tile32AVX2(k int, a *float32, starts *[Rows]int, b, c *float32, stride int, add bool)
func tile64AVX2(k int, a *float64, starts *[Rows]int, b, c *float64, stride int, add bool)

func exp(n int, z, x *float32)
func tanh(n int, z, x *float32)
func logistic(n int, z, x *float32)
func erfc(n int, z, x *float32)
func rsqrt(n int, z, x *float32)
func sqrt(n int, z, x *float32)

func fromInt8(n int, z *float32, x *int8)

//go:noescape
func fromF16(n int, z *float32, x *uint16)

//go:noescape
func fromBF16(n int, z *float32, x *uint16)

//go:noescape
func toF16(n int, z *uint16, x *float32)

//go:noescape
func toBF16(n int, z *uint16, x *float32)
