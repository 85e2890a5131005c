package interp

import (
	"math"

	"github.com/gomlir/gomlir/number"
	"github.com/gomlir/gomlir/types"
)

// promising returns k, with poison where a NaN or an infinity breaks a promise of the flags.
func (s signature) promising(k kernel) kernel {
	if !s.noNaN && !s.noInf {
		return k
	}
	breaks := func(v *value, l *layout) bool {
		if !l.element.IsFloat() || l.form == complexForm || v.isUndefined() {
			return false
		}
		return s.noNaN && v.float(l.format).IsNaN() || s.noInf && v.float(l.format).IsInf()
	}
	return func(f *frame, x, y, z *value) value {
		result := k(f, x, y, z)
		if breaks(x, s.in) || breaks(y, s.second) || breaks(z, s.second) || breaks(&result, s.out) {
			return f.poison("there is a NaN or an infinity, which a flag rules out")
		}
		return result
	}
}

func (f *frame) floatResult(x number.Float, ok bool) value {
	if !ok {
		return f.poison("the format cannot hold the result")
	}
	return floatValue(x)
}

// arithmetic returns an operation on two floats.
func arithmetic(op func(x, y number.Float) (number.Float, bool)) operation {
	return func(s signature) kernel {
		format := s.in.format
		return s.promising(func(f *frame, x, y, _ *value) value {
			switch {
			case x.ref != nil:
				return *x
			case y.ref != nil:
				return *y
			}
			return f.floatResult(op(x.float(format), y.float(format)))
		})
	}
}

func extreme(op func(x, y number.Float) number.Float) operation {
	return arithmetic(func(x, y number.Float) (number.Float, bool) { return op(x, y), true })
}

func negation(s signature) kernel {
	return arithmetic(func(x, _ number.Float) (number.Float, bool) { return x.Neg() })(s)
}

// named returns the operation that is a function of C.
func named(name string) operation {
	return func(s signature) kernel {
		function, _ := number.FunctionNamed(name)
		format := s.in.format
		return s.promising(strict(func(f *frame, x, y, z *value) value {
			return f.floatResult(function.Apply(x.float(format), y.float(format), z.float(format)))
		}))
	}
}

func compareFloats(s signature) kernel {
	p, format := number.FloatPredicate(s.predicate), s.in.format
	return s.promising(strict(func(_ *frame, x, y, _ *value) value { return boolValue(p.Holds(x.float(format), y.float(format))) }))
}

func classifying(is func(number.Float) bool) operation {
	return func(s signature) kernel {
		return s.promising(strict(func(_ *frame, x, _, _ *value) value { return boolValue(is(x.float(s.in.format))) }))
	}
}

func clampFloat(s signature) kernel {
	return s.promising(strict(func(f *frame, x, y, z *value) value {
		low, high := y.float(s.in.format), z.float(s.in.format)
		if low.Compare(high) == number.Greater {
			return f.poison("the lower bound is above the upper")
		}
		return floatValue(x.float(s.in.format).Minimum(high).Maximum(low))
	}))
}

// withInteger returns an operation on a float and a signed integer.
func withInteger(op func(x float64, n number.Int) float64) operation {
	return func(s signature) kernel {
		return s.promising(strict(func(f *frame, x, y, _ *value) value {
			return f.floatResult(x.float(s.in.format).Approximate(func(v float64) float64 { return op(v, y.int(s.second.width)) }))
		}))
	}
}

func powerOfInteger(x float64, n number.Int) float64 {
	magnitude := math.Pow(math.Abs(x), n.FloatS(types.FormatF64).Float64())
	if n.Uint64()&1 != 0 { // which a large n loses as a float
		return math.Copysign(magnitude, x)
	}
	return magnitude
}

func convertFloat(s signature) kernel {
	return s.promising(strict(func(_ *frame, x, _, _ *value) value { return floatValue(s.converted(x.float(s.in.format))) }))
}

func (s signature) converted(x number.Float) number.Float {
	if s.out.format == types.FormatF8E8M0FNU { // a scale, which has no sign
		x = x.Abs()
	}
	return x.ConvertRounding(s.out.format, s.rounding)
}

// scaling returns the operation that converts a float, and multiplies or divides it by
// the power of two in a scale.
func scaling(op func(x, y number.Float) (number.Float, bool)) operation {
	return func(s signature) kernel {
		wide := s.out.format
		if s.in.width > s.out.width {
			wide = s.in.format
		}
		return s.promising(strict(func(f *frame, x, y, _ *value) value {
			a, _ := x.float(s.in.format).Convert(wide)
			scale, _ := y.float(s.second.format).Abs().ConvertRounding(types.FormatF8E8M0FNU, number.TowardZero).Convert(wide)
			result, ok := op(a, scale)
			return f.floatResult(s.converted(result), ok)
		}))
	}
}

func toFloat(convert func(number.Int, types.FloatFormat) number.Float) operation {
	return func(s signature) kernel {
		return strict(func(f *frame, x, _, _ *value) value {
			a := x.int(s.in.width)
			if s.nonNegative && a.IsNegative() {
				return f.poison("the operand is negative, which a flag rules out")
			}
			return floatValue(convert(a, s.out.format))
		})
	}
}

func toInteger(convert func(number.Float, int) (number.Int, bool)) operation {
	return func(s signature) kernel {
		return strict(func(f *frame, x, _, _ *value) value {
			result, ok := convert(x.float(s.in.format), s.out.width)
			if !ok {
				return f.poison("the integer has no room for the float")
			}
			return intValue(result)
		})
	}
}
