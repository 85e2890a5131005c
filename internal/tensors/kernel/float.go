package kernel

import (
	"fmt"
	"math"
	"math/cmplx"

	"github.com/gomlir/gomlir/internal/base/floats"
	"github.com/gomlir/gomlir/internal/tensors/simd"
	"github.com/gomlir/gomlir/internal/tensors/special"
)

type float interface{ float32 | float64 }

// singleStep returns an operation on float32, in vectors if it can, or nil.
func singleStep(name string, e Element) step {
	if loop := map[string]func(z, x, y []float32){
		"add": simd.Add, "subtract": simd.Subtract, "multiply": simd.Multiply, "divide": simd.Divide, "maximum": simd.Maximum, "minimum": simd.Minimum,
	}[name]; loop != nil {
		return rows(loop)
	}
	if loop := map[string]func(z, x []float32){
		"exponential": simd.Exp, "tanh": simd.Tanh, "logistic": simd.Logistic, "erfc": simd.Erfc, "sqrt": simd.Sqrt, "rsqrt": simd.Rsqrt, "abs": simd.Abs,
	}[name]; loop != nil {
		return func(n int, z, x, _, _ lanes) { loop(row[float32](z, n), row[float32](x, n)) }
	}
	return floatStep[float32](name, e)
}

// arithmeticStep returns an operation that Go has an operator for, or nil.
func arithmeticStep[T float | complex128](name string) step {
	switch name {
	case "add":
		return rows(func(z, x, y []T) {
			for i := range z {
				z[i] = x[i] + y[i]
			}
		})
	case "subtract":
		return rows(func(z, x, y []T) {
			for i := range z {
				z[i] = x[i] - y[i]
			}
		})
	case "multiply":
		return rows(func(z, x, y []T) {
			for i := range z {
				z[i] = x[i] * y[i]
			}
		})
	case "divide":
		return rows(func(z, x, y []T) {
			for i := range z {
				z[i] = x[i] / y[i]
			}
		})
	case "negate":
		return func(n int, z, x, _, _ lanes) {
			results := row[T](z, n)
			for i, v := range row[T](x, n) {
				results[i] = -v
			}
		}
	}
	return nil
}

// floatStep returns an operation on floats, or nil. A function is computed in float64.
func floatStep[T float](name string, e Element) step {
	if s := arithmeticStep[T](name); s != nil {
		return s
	}
	if f := realFunction(name); f != nil {
		return func(n int, z, x, _, _ lanes) {
			results := row[T](z, n)
			for i, v := range row[T](x, n) {
				results[i] = T(f(float64(v)))
			}
		}
	}
	f := map[string]func(x, y float64) float64{
		"maximum": simd.Greater[float64], "minimum": simd.Lesser[float64], "remainder": math.Mod, "power": math.Pow, "atan2": math.Atan2,
		"polygamma": special.Polygamma, "zeta": special.Zeta, "next_after": func(x, y float64) float64 { return nextAfter(x, y, e.format) },
	}[name]
	if f == nil {
		return nil
	}
	return binary(func(x, y T) T { return T(f(float64(x), float64(y))) })
}

func realFunction(name string) func(float64) float64 {
	return map[string]func(float64) float64{
		"abs": math.Abs, "ceil": math.Ceil, "floor": math.Floor, "round_nearest_afz": math.Round, "round_nearest_even": math.RoundToEven,
		"sqrt": math.Sqrt, "cbrt": math.Cbrt, "rsqrt": func(x float64) float64 { return 1 / math.Sqrt(x) },
		"exponential": math.Exp, "exponential_minus_one": math.Expm1, "log": math.Log, "log_plus_one": math.Log1p, "logistic": special.Logistic,
		"sine": math.Sin, "cosine": math.Cos, "tan": math.Tan, "asin": math.Asin, "acos": math.Acos, "atan": math.Atan,
		"sinh": math.Sinh, "cosh": math.Cosh, "tanh": math.Tanh, "asinh": math.Asinh, "acosh": math.Acosh, "atanh": math.Atanh,
		"erf": math.Erf, "erfc": math.Erfc, "erf_inv": math.Erfinv,
		"lgamma": special.LogGamma, "digamma": special.Digamma, "bessel_i1e": special.BesselI1e,
		"imag": func(float64) float64 { return 0 },
		"sign": func(x float64) float64 {
			if x == 0 || math.IsNaN(x) {
				return x
			}
			return math.Copysign(1, x)
		},
	}[name]
}

// nextAfter returns the neighbour of x in a format, on the side of y.
func nextAfter(x, y float64, format floats.Format) float64 {
	switch {
	case math.IsNaN(x) || math.IsNaN(y):
		return x + y
	case x == y:
		return y
	case x == 0:
		return math.Copysign(format.Float64(floats.Bits{Lo: 1}), y)
	}
	b := format.FromFloat64(math.Abs(x)).Lo - 1
	if x < y == (x > 0) {
		b += 2
	}
	return math.Copysign(format.Float64(floats.Bits{Lo: b}), x)
}

// before orders complex numbers by their real parts, and then by the imaginary ones.
func before(x, y complex128) bool {
	return real(x) < real(y) || real(x) == real(y) && imag(x) < imag(y)
}

func complexStep(name string) step {
	if s := arithmeticStep[complex128](name); s != nil {
		return s
	}
	if f := map[string]func(complex128) complex128{
		"conj": cmplx.Conj, "sign": special.Sign, "sqrt": cmplx.Sqrt, "rsqrt": special.Rsqrt,
		"cbrt":        func(z complex128) complex128 { return cmplx.Rect(math.Cbrt(cmplx.Abs(z)), cmplx.Phase(z)/3) },
		"logistic":    func(z complex128) complex128 { return 1 / (1 + cmplx.Exp(-z)) },
		"exponential": cmplx.Exp, "exponential_minus_one": special.Expm1, "log": cmplx.Log, "log_plus_one": special.Log1p,
		"sine": cmplx.Sin, "cosine": cmplx.Cos, "tan": special.Tan, "asin": special.Asin, "acos": special.Acos, "atan": special.Atan,
		"sinh": cmplx.Sinh, "cosh": cmplx.Cosh, "tanh": special.Tanh, "asinh": special.Asinh, "acosh": special.Acosh, "atanh": special.Atanh,
		"_asin_acos_kernel": special.ArcKernel,
	}[name]; f != nil {
		return unary(f)
	}
	choose := func(second func(x, y complex128) bool) step {
		return binary(func(x, y complex128) complex128 {
			if second(x, y) || cmplx.IsNaN(y) && !cmplx.IsNaN(x) {
				return y
			}
			return x
		})
	}
	switch name {
	case "maximum":
		return choose(before)
	case "minimum":
		return choose(func(x, y complex128) bool { return before(y, x) })
	case "power":
		return binary(special.Pow)
	case "atan2":
		return binary(special.Atan2)
	}
	return nil
}

// ReducePrecision adds the rounding of x to a float with so many bits of exponent and
// of mantissa. If that narrows the exponent, it has no subnormal numbers, and with no
// mantissa it has no NaN.
func (f *Formula) ReducePrecision(x Term, exponent, mantissa int) Term {
	e := f.Element(x)
	if !e.IsFloat() || exponent < 1 || mantissa < 0 {
		Fail(ErrRule, "%v cannot be reduced to e%dm%d", e, exponent, mantissa)
	}
	stored := e.format.Precision() - 1
	dropped, least, above := stored-mantissa, 0.0, math.Inf(1)
	if exponent < int(e.width)-1-stored {
		least, above = math.Ldexp(1, 2-1<<(exponent-1)), math.Ldexp(1, 1<<(exponent-1))
	}
	reduce := func(x float64) float64 {
		z := math.Abs(x)
		if dropped > 0 && z <= math.MaxFloat64 {
			b := e.format.FromFloat64(z).Lo
			b = (b + 1<<(dropped-1) - 1 + b>>dropped&1) >> dropped << dropped
			if z = e.format.Float64(floats.Bits{Lo: b}); b>>(e.width-1) != 0 { // a format with no infinity carries into its sign
				z = math.Inf(1)
			}
		}
		if z >= above || mantissa == 0 && math.IsNaN(z) {
			z = math.Inf(1)
		} else if z < least {
			z = 0
		}
		return math.Copysign(z, x)
	}
	s := unary(reduce)
	if e.class() == singles {
		s = unary(func(x float32) float32 { return float32(reduce(float64(x))) })
	}
	return f.compute(fmt.Sprint("reduce_precision ", exponent, mantissa), e, e.rounded(s), x)
}
