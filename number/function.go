package number

import "math"

// A Function is an operation on one to three floats of one format.
type Function struct {
	Arity int
	// Apply ignores the operands beyond the arity. It has no result where the format
	// has no pattern for that.
	Apply func(x, y, z Float) (Float, bool)
}

// FunctionNamed returns the function that C's math.h has under a name, such as "sin"
// or "fma", or else "rsqrt", and false if there is none. The ops of the math dialect
// and LLVM's intrinsics mean these. The roundings, "fabs", "copysign", "fmin", "fmax",
// "fmod", "sqrt" and "fma" are exact. The rest are computed in float64.
func FunctionNamed(name string) (Function, bool) {
	if f := approximation(name); f != nil {
		return Function{1, func(x, _, _ Float) (Float, bool) { return x.Approximate(f) }}, true
	}
	whole := func(r Rounding) (Function, bool) {
		return Function{1, func(x, _, _ Float) (Float, bool) { return x.Whole(r), true }}, true
	}
	exact := func(f func(x, y Float) Float) (Function, bool) {
		return Function{2, func(x, y, _ Float) (Float, bool) { return f(x, y), true }}, true
	}
	approximate := func(f func(x, y float64) float64) (Function, bool) {
		return Function{2, func(x, y, _ Float) (Float, bool) {
			return x.Approximate(func(v float64) float64 { return f(v, y.Float64()) })
		}}, true
	}
	switch name {
	case "floor":
		return whole(Downward)
	case "ceil":
		return whole(Upward)
	case "trunc":
		return whole(TowardZero)
	case "round":
		return whole(ToNearestAway)
	case "roundeven", "rint", "nearbyint":
		return whole(ToNearestEven)
	case "fabs":
		return Function{1, func(x, _, _ Float) (Float, bool) { return x.Abs(), true }}, true
	case "sqrt":
		return Function{1, func(x, _, _ Float) (Float, bool) { return x.Sqrt() }}, true
	case "copysign":
		return exact(Float.CopySign)
	case "fmin":
		return exact(Float.MinNum)
	case "fmax":
		return exact(Float.MaxNum)
	case "fmod":
		return Function{2, func(x, y, _ Float) (Float, bool) { return x.Rem(y) }}, true
	case "pow":
		return approximate(math.Pow)
	case "atan2":
		return approximate(math.Atan2)
	case "hypot":
		return approximate(math.Hypot)
	case "fma":
		return Function{3, Float.FMA}, true
	}
	return Function{}, false
}

func approximation(name string) func(float64) float64 {
	return map[string]func(float64) float64{
		"sin": math.Sin, "cos": math.Cos, "tan": math.Tan, "asin": math.Asin, "acos": math.Acos, "atan": math.Atan,
		"sinh": math.Sinh, "cosh": math.Cosh, "tanh": math.Tanh, "asinh": math.Asinh, "acosh": math.Acosh, "atanh": math.Atanh,
		"exp": math.Exp, "exp2": math.Exp2, "expm1": math.Expm1, "log": math.Log, "log2": math.Log2, "log10": math.Log10, "log1p": math.Log1p,
		"erf": math.Erf, "erfc": math.Erfc, "cbrt": math.Cbrt,
		"exp10": func(x float64) float64 { return math.Pow(10, x) },
		"rsqrt": func(x float64) float64 { return 1 / math.Sqrt(x) },
	}[name]
}
