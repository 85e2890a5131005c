package simd

import "math"

// Add sets z to x + y. In each of these functions z may be x or y.
func Add(z, x, y []float32) {
	for i := binary(opAdd, z, x, y); i < len(z); i++ {
		z[i] = x[i] + y[i]
	}
}

// Subtract sets z to x - y.
func Subtract(z, x, y []float32) {
	for i := binary(opSubtract, z, x, y); i < len(z); i++ {
		z[i] = x[i] - y[i]
	}
}

// Multiply sets z to x × y.
func Multiply(z, x, y []float32) {
	for i := binary(opMultiply, z, x, y); i < len(z); i++ {
		z[i] = x[i] * y[i]
	}
}

// Divide sets z to x / y.
func Divide(z, x, y []float32) {
	for i := binary(opDivide, z, x, y); i < len(z); i++ {
		z[i] = x[i] / y[i]
	}
}

// Maximum sets z to the greater of x and y, or to a NaN if either is one. Here -0 is below +0.
func Maximum(z, x, y []float32) {
	for i := binary(opMaximum, z, x, y); i < len(z); i++ {
		z[i] = Greater(x[i], y[i])
	}
}

// Minimum is like [Maximum] for the lesser.
func Minimum(z, x, y []float32) {
	for i := binary(opMinimum, z, x, y); i < len(z); i++ {
		z[i] = Lesser(x[i], y[i])
	}
}

// Greater is max, but keeps the sign of a NaN, which a total order sees.
func Greater[T float32 | float64](x, y T) T {
	if z := max(x, y); z == z { //nolint:gocritic // a test for NaN
		return z
	}
	return x + y
}

// Lesser is like [Greater] for min.
func Lesser[T float32 | float64](x, y T) T {
	if z := min(x, y); z == z { //nolint:gocritic // a test for NaN
		return z
	}
	return x + y
}

// Exp sets z to e to the power x. Like the functions below, it computes in float64
// and rounds once, so the loops differ only where the result is all but a tie.
func Exp(z, x []float32) {
	for i := unary(opExp, z, x); i < len(z); i++ {
		z[i] = float32(math.Exp(float64(x[i])))
	}
}

// Tanh sets z to the hyperbolic tangent of x.
func Tanh(z, x []float32) {
	for i := unary(opTanh, z, x); i < len(z); i++ {
		z[i] = float32(math.Tanh(float64(x[i])))
	}
}

// Logistic sets z to 1 / (1 + exp(-x)).
func Logistic(z, x []float32) {
	for i := unary(opLogistic, z, x); i < len(z); i++ {
		z[i] = float32(1 / (1 + math.Exp(-float64(x[i]))))
	}
}

// Erfc sets z to the complementary error function of x.
func Erfc(z, x []float32) {
	for i := unary(opErfc, z, x); i < len(z); i++ {
		z[i] = float32(math.Erfc(float64(x[i])))
	}
}

// Rsqrt sets z to 1 / √x.
func Rsqrt(z, x []float32) {
	for i := unary(opRsqrt, z, x); i < len(z); i++ {
		z[i] = float32(1 / math.Sqrt(float64(x[i])))
	}
}

// Sqrt sets z to √x.
func Sqrt(z, x []float32) {
	for i := unary(opSqrt, z, x); i < len(z); i++ {
		z[i] = float32(math.Sqrt(float64(x[i])))
	}
}

// Abs sets z to x with no sign.
func Abs(z, x []float32) {
	for i, v := range x[:len(z)] {
		z[i] = math.Float32frombits(math.Float32bits(v) &^ (1 << 31))
	}
}

// An operation names a loop for binary or unary, which return how many elements they have done.
type operation uint8

const (
	opAdd operation = iota
	opSubtract
	opMultiply
	opDivide
	opMaximum
	opMinimum
	opExp
	opTanh
	opLogistic
	opErfc
	opRsqrt
	opSqrt
)
