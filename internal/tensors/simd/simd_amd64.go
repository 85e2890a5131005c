//go:build !purego

package simd

import "golang.org/x/sys/cpu"

func hasAVX2() bool { return cpu.X86.HasAVX2 && cpu.X86.HasFMA }

// usable returns those of the loops for AVX-512, AVX2 and any processor that this one can run.
func usable[T Number](all ...Products[T]) []Products[T] {
	switch {
	case !hasAVX2():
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

func binary(op operation, z, x, y []float32) int {
	n := len(z) &^ (step - 1)
	if n == 0 || !hasAVX2() {
		return 0
	}
	loops := [...]func(n int, z, x, y *float32){
		opAdd: add, opSubtract: subtract, opMultiply: multiply, opDivide: divide, opMaximum: maximum, opMinimum: minimum,
	}
	loops[op](n, &z[0], &x[:n][0], &y[:n][0])
	return n
}

func unary(op operation, z, x []float32) int {
	n := len(z) &^ (step - 1)
	if n == 0 || !hasAVX2() {
		return 0
	}
	loops := [...]func(n int, z, x *float32){opExp: exp, opTanh: tanh, opLogistic: logistic}
	loops[op](n, &z[0], &x[:n][0])
	return n
}

func tile32AVX512(k int, a [Rows]*float32, b, c *float32, stride int, add bool)
func tile64AVX512(k int, a [Rows]*float64, b, c *float64, stride int, add bool)
func tile32AVX2(k int, a [Rows]*float32, b, c *float32, stride int, add bool)
func tile64AVX2(k int, a [Rows]*float64, b, c *float64, stride int, add bool)
func combine32(n int, z *float32, factors [Lines]float32, lines [Lines]*float32)
func combine64(n int, z *float64, factors [Lines]float64, lines [Lines]*float64)
func dots32(n int, x *float32, lines [Lines]*float32) (sums [Lines]float32)
func dots64(n int, x *float64, lines [Lines]*float64) (sums [Lines]float64)

func add(n int, z, x, y *float32)
func subtract(n int, z, x, y *float32)
func multiply(n int, z, x, y *float32)
func divide(n int, z, x, y *float32)
func maximum(n int, z, x, y *float32)
func minimum(n int, z, x, y *float32)
func exp(n int, z, x *float32)
func tanh(n int, z, x *float32)
func logistic(n int, z, x *float32)
