package interp

import (
	"github.com/gomlir/gomlir/number"
	"github.com/gomlir/gomlir/run"
)

// wrapping returns an operation on integers that always has a result. Its flags can
// rule out what wraps tells, which may be nil.
func wrapping(op func(x, y number.Int) number.Int, wraps func(x, y number.Int) number.Wraps) operation {
	return func(s signature) kernel {
		width := s.in.width
		general := strict(func(f *frame, x, y, _ *value) value {
			a, b := x.int(width), y.int(width)
			switch {
			case s.noWrap != 0 && wraps(a, b)&s.noWrap != 0:
				return f.poison("the result overflows, which a flag rules out")
			case s.disjoint && !a.And(b).Is(0):
				return f.poison("the operands have a bit in common, which a flag rules out")
			}
			return intValue(op(a, b))
		})
		if width > 64 || s.noWrap != 0 || s.disjoint {
			return general
		}
		return func(f *frame, x, y, z *value) value {
			if x.ref != nil || y.ref != nil {
				return general(f, x, y, z)
			}
			return value{bits: op(number.IntOfUnsigned(x.bits, width), number.IntOfUnsigned(y.bits, width)).Uint64()}
		}
	}
}

func total(op func(x, y number.Int) number.Int) operation { return wrapping(op, nil) }

// A partial is an operation on integers that may have no result.
type partial func(x, y number.Int) (number.Int, bool)

// division returns an operation that is undefined where op has no result. With the flag
// exact, op must undo a product.
func division(op partial) operation {
	return func(s signature) kernel {
		width := s.in.width
		return func(f *frame, x, y, _ *value) value {
			f.observe(y)
			b := y.int(width)
			if b.Is(0) {
				f.fault(run.ErrDivision, "division by zero")
			}
			if x.isUndefined() {
				return *x
			}
			a := x.int(width)
			result, ok := op(a, b)
			switch {
			case !ok:
				f.fault(run.ErrDivision, "the quotient of %v and %v overflows", a, b)
			case s.exact && !result.Mul(b).Equal(a):
				return f.poison("the division leaves a remainder, which a flag rules out")
			}
			return intValue(result)
		}
	}
}

func shift(op partial) operation {
	return func(s signature) kernel {
		return strict(func(f *frame, x, y, _ *value) value {
			a, b := x.int(s.in.width), y.int(s.in.width)
			result, ok := op(a, b)
			switch {
			case !ok:
				return f.poison("the shift is not shorter than the width")
			case s.noWrap != 0 && a.ShlWraps(b)&s.noWrap != 0, s.exact && uint64(a.TrailingZeros()) < b.Uint64():
				return f.poison("the shift loses bits, which a flag rules out")
			}
			return intValue(result)
		})
	}
}

func compareIntegers(s signature) kernel {
	p, width := number.Predicate(s.predicate), s.in.width
	return strict(func(_ *frame, x, y, _ *value) value { return boolValue(p.Holds(x.int(width), y.int(width))) })
}

// overflows returns the operation that tells whether another wraps in some way.
func overflows(wraps func(x, y number.Int) number.Wraps, how number.Wraps) operation {
	return func(s signature) kernel {
		return strict(func(_ *frame, x, y, _ *value) value {
			return boolValue(wraps(x.int(s.in.width), y.int(s.in.width))&how != 0)
		})
	}
}

func resizing(resize func(x number.Int, width int) number.Int) operation {
	return func(s signature) kernel {
		return strict(func(f *frame, x, _, _ *value) value {
			a := x.int(s.in.width)
			if s.noWrap != 0 && a.ResizeWraps(s.out.width)&s.noWrap != 0 || s.nonNegative && a.IsNegative() {
				return f.poison("the cast changes the value, which a flag rules out")
			}
			return intValue(resize(a, s.out.width))
		})
	}
}

func counting(count func(number.Int) int) operation {
	return func(s signature) kernel {
		return strict(func(f *frame, x, _, _ *value) value {
			a := x.int(s.in.width)
			if s.zeroOrMinIsPoison && a.Is(0) {
				return f.poison("the operand is zero, which a flag rules out")
			}
			return intValue(number.IntOf(int64(count(a)), s.in.width))
		})
	}
}

func absoluteInteger(s signature) kernel {
	return strict(func(f *frame, x, _, _ *value) value {
		a := x.int(s.in.width)
		if s.zeroOrMinIsPoison && a.IsMin() {
			return f.poison("the operand is the least integer, which a flag rules out")
		}
		return intValue(a.Abs())
	})
}

// maxPowerWork is the most that the bits of an exponent times those of the base may be.
const maxPowerWork = 1 << 24

func integerPower(s signature) kernel {
	return strict(func(f *frame, x, y, _ *value) value {
		if exponent := y.int(s.in.width); exponent.Width()-exponent.Abs().LeadingZeros() > maxPowerWork/max(s.in.width, 1) {
			f.fault(run.ErrUnsupported, "so large a power would take too long to be stopped")
		}
		result, ok := x.int(s.in.width).PowS(y.int(s.in.width))
		if !ok {
			f.fault(run.ErrDivision, "zero has no negative power")
		}
		return intValue(result)
	})
}

func bitcast(s signature) kernel {
	return strict(func(_ *frame, x, _, _ *value) value { return s.out.ofBits(s.in.bitsOf(x)) })
}
