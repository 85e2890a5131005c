package special

import (
	"math"
	"math/cmplx"
)

// Log1p returns log(1 + z), without loss near zero.
func Log1p(z complex128) complex128 {
	x, y := real(z), imag(z)
	if math.Abs(x) > 0.5 || math.Abs(y) > 0.5 {
		return cmplx.Log(complex(1+x, y))
	}
	return complex(math.Log1p(x*(2+x)+y*y)/2, math.Atan2(y, 1+x))
}

// Expm1 returns exp(z) - 1, without loss near zero.
func Expm1(z complex128) complex128 {
	x, y := real(z), imag(z)
	if y == 0 {
		return complex(math.Expm1(x), y)
	}
	half := math.Sin(y / 2)
	return complex(math.Expm1(x)*math.Cos(y)-2*half*half, math.Exp(x)*math.Sin(y))
}

// Sign returns the number of magnitude 1 in the direction of z, or z if that is zero.
func Sign(z complex128) complex128 {
	if z == 0 {
		return z
	}
	r := cmplx.Abs(z)
	return complex(real(z)/r, imag(z)/r)
}

// Rsqrt returns the reciprocal of the square root.
func Rsqrt(z complex128) complex128 { return 1 / cmplx.Sqrt(z) }

// Pow returns x to the power y.
func Pow(x, y complex128) complex128 {
	switch {
	case y == 0 || x == 1:
		return 1
	case x == 0 && (math.IsNaN(real(y)) || math.IsNaN(imag(y)) || real(y) == 0):
		return cmplx.NaN()
	}
	return cmplx.Pow(x, y)
}

// Tanh returns the hyperbolic tangent, also where the hyperbolic sine overflows.
func Tanh(z complex128) complex128 {
	if x, y := real(z), imag(z); math.Abs(x) > 20 && !cmplx.IsInf(z) {
		return complex(math.Copysign(1, x), 2*math.Sin(2*y)*math.Exp(-2*math.Abs(x)))
	}
	return cmplx.Tanh(z)
}

// Tan returns the tangent.
func Tan(z complex128) complex128 { return unturn(Tanh(turn(z))) }

// turn multiplies by i, and unturn divides, with the signs of zeros kept.
func turn(z complex128) complex128   { return complex(-imag(z), real(z)) }
func unturn(z complex128) complex128 { return complex(imag(z), -real(z)) }

// Atan2 returns the angle of the point (x, y), continued to complex coordinates.
func Atan2(y, x complex128) complex128 {
	return unturn(cmplx.Log((x + turn(y)) / cmplx.Sqrt(x*x+y*y)))
}

// ArcKernel returns what the inverse sine and cosine of z share: the side that is
// adjacent to the one's real part, and the magnitude of their imaginary parts. The
// formula is Kahan's, which loses nothing near the cuts.
func ArcKernel(z complex128) complex128 {
	s, t := cmplx.Sqrt(complex(1-real(z), -imag(z))), cmplx.Sqrt(complex(1+real(z), imag(z)))
	return complex(real(s)*real(t)-imag(s)*imag(t), math.Abs(math.Asinh(real(s)*imag(t)-imag(s)*real(t))))
}

// Asin returns the inverse sine.
func Asin(z complex128) complex128 {
	w := ArcKernel(z)
	return complex(math.Atan2(real(z), real(w)), math.Copysign(imag(w), imag(z)))
}

// Acos returns the inverse cosine.
func Acos(z complex128) complex128 {
	w := ArcKernel(z)
	return complex(math.Atan2(real(w), real(z)), -math.Copysign(imag(w), imag(z)))
}

// Asinh returns the inverse hyperbolic sine.
func Asinh(z complex128) complex128 { return unturn(Asin(turn(z))) }

// Acosh returns the inverse hyperbolic cosine.
func Acosh(z complex128) complex128 {
	w := Acos(z)
	return complex(math.Abs(imag(w)), math.Copysign(real(w), imag(z)))
}

// Atanh returns the inverse hyperbolic tangent.
func Atanh(z complex128) complex128 {
	d := Log1p(z) - Log1p(-z)
	return complex(real(d)/2, imag(d)/2)
}

// Atan returns the inverse tangent.
func Atan(z complex128) complex128 { return unturn(Atanh(turn(z))) }
