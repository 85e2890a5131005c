//go:build (amd64 || arm64) && !purego

package simd

// inVectors returns how many of n elements an assembly loop takes.
func inVectors(n int) int {
	if !hasVectors() {
		return 0
	}
	return n &^ (step - 1)
}

func binary(op operation, z, x, y []float32) int {
	n := inVectors(len(z))
	if n == 0 {
		return 0
	}
	loops := [...]func(n int, z, x, y *float32){
		opAdd: add, opSubtract: subtract, opMultiply: multiply, opDivide: divide, opMaximum: maximum, opMinimum: minimum,
	}
	loops[op](n, &z[0], &x[:n][0], &y[:n][0])
	return n
}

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
