package interp

import (
	"math/cmplx"

	"github.com/gomlir/gomlir/internal/tensors/special"
	"github.com/gomlir/gomlir/number"
	"github.com/gomlir/gomlir/types"
)

// Sums and products of complex numbers are computed in the format of the parts, and
// all else in complex128.
func addComplex(t table) {
	all := operations()
	for name, o := range map[string]operation{
		"create": func(s signature) kernel {
			return func(_ *frame, x, y, _ *value) value { return s.out.complexOf(*x, *y) }
		},
		"re":      complexPart(0),
		"im":      complexPart(1),
		"add":     partwise(all["addf"], all["addf"]),
		"sub":     partwise(all["subf"], all["subf"]),
		"neg":     partwise(negation, negation),
		"conj":    partwise(func(signature) kernel { return replacement }, negation),
		"mul":     complexProduct,
		"eq":      complexEquality(true),
		"neq":     complexEquality(false),
		"bitcast": complexBitcast,
		"abs":     approximately(func(x, _ complex128) complex128 { return complex(cmplx.Abs(x), 0) }),
		"angle":   approximately(func(x, _ complex128) complex128 { return complex(cmplx.Phase(x), 0) }),
		"div":     approximately(func(x, y complex128) complex128 { return x / y }),
		"pow":     approximately(special.Pow),
		"powi":    approximately(special.Pow),
		"atan2":   approximately(special.Atan2),
	} {
		t["complex."+name] = elementwise(o)
	}
	for name, f := range map[string]func(complex128) complex128{
		"cos": cmplx.Cos, "sin": cmplx.Sin, "tan": cmplx.Tan, "tanh": cmplx.Tanh, "exp": cmplx.Exp, "log": cmplx.Log, "sqrt": cmplx.Sqrt,
		"expm1": special.Expm1, "log1p": special.Log1p, "rsqrt": special.Rsqrt, "sign": special.Sign,
	} {
		t["complex."+name] = elementwise(approximately(func(x, _ complex128) complex128 { return f(x) }))
	}
}

func complexPart(i int) operation {
	return func(s signature) kernel {
		return func(_ *frame, x, _, _ *value) value {
			re, im := s.in.partsOf(x)
			return [...]value{re, im}[i]
		}
	}
}

func partwise(re, im operation) operation {
	return func(s signature) kernel {
		onReal, onImaginary := plain(re, s.in.inner), plain(im, s.in.inner)
		return func(f *frame, x, y, _ *value) value {
			a, b := s.in.partsOf(x)
			c, d := s.in.partsOf(y)
			return s.out.complexOf(onReal(f, &a, &c, &c), onImaginary(f, &b, &d, &d))
		}
	}
}

// floatParts returns the parts of a defined complex number.
func (l *layout) floatParts(z *value) (re, im number.Float) {
	a, b := l.partsOf(z)
	return a.float(l.format), b.float(l.format)
}

func complexProduct(s signature) kernel {
	return strict(func(f *frame, x, y, _ *value) value {
		a, b := s.in.floatParts(x)
		c, d := s.in.floatParts(y)
		times := func(x, y number.Float) number.Float {
			product, _ := x.Mul(y)
			return product
		}
		return s.out.complexOf(f.floatResult(times(a, c).Sub(times(b, d))), f.floatResult(times(b, c).Add(times(a, d))))
	})
}

func complexEquality(want bool) operation {
	return func(s signature) kernel {
		return strict(func(_ *frame, x, y, _ *value) value {
			a, b := s.in.floatParts(x)
			c, d := s.in.floatParts(y)
			return boolValue(want == (a.Compare(c) == number.Equal && b.Compare(d) == number.Equal))
		})
	}
}

func complexBitcast(s signature) kernel {
	if s.in.form != complexForm && s.out.form != complexForm {
		return bitcast(s)
	}
	return func(f *frame, x, _, _ *value) value {
		if s.in.form != complexForm {
			parts := f.recast([]value{*x}, s.in, s.out.inner, 2)
			return s.out.complexOf(parts[0], parts[1])
		}
		re, im := s.in.partsOf(x)
		if s.out.form == complexForm {
			return *x
		}
		return f.recast([]value{re, im}, s.in.inner, s.out, 1)[0]
	}
}

// approximately returns the operation that computes in complex128. An operand may be
// an integer, and the result may be just the real part.
func approximately(op func(x, y complex128) complex128) operation {
	widen := func(l *layout, z *value) complex128 {
		if l.form != complexForm {
			return complex(z.int(l.width).FloatS(types.FormatF64).Float64(), 0)
		}
		re, im := l.floatParts(z)
		return complex(re.Float64(), im.Float64())
	}
	return func(s signature) kernel {
		return strict(func(_ *frame, x, y, _ *value) value {
			z := op(widen(s.in, x), widen(s.second, y))
			re, im := floatValue(number.FloatOf(real(z), s.out.format)), floatValue(number.FloatOf(imag(z), s.out.format))
			if s.out.form != complexForm {
				return re
			}
			return s.out.complexOf(re, im)
		})
	}
}
