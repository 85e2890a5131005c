package kernel

import (
	"github.com/gomlir/gomlir/internal/base/floats"
)

// Convert adds the value of another type that is nearest to x. A boolean is true for
// all but zero, an integer wraps around, a float saturates an integer, and a complex
// number loses its imaginary part.
func (f *Formula) Convert(x Term, to Element) Term {
	from := f.Element(x)
	switch {
	case from == to:
		return x
	case from.IsComplex() && !to.IsComplex():
		return f.Convert(f.Apply("real", x), to)
	case to.IsComplex() && !from.IsComplex():
		x, from = f.Convert(x, to.part()), to.part()
	}
	return f.compute("convert "+to.String(), to, conversion(from, to), x)
}

// conversion returns the step that converts. Only a float or a complex number becomes complex.
func conversion(from, to Element) step {
	switch from.class() {
	case complexes:
		return to.rounded(func(n int, z, x, _, _ lanes) { complexes.copy(z, x, n) })
	case singles:
		return to.rounded(floatConversion[float32](to))
	case doubles:
		return to.rounded(floatConversion[float64](to))
	default:
		return to.rounded(integerConversion(from, to))
	}
}

func cast[X, Z float | int64 | uint64](n int, z, x, _, _ lanes) {
	results := row[Z](z, n)
	for i, v := range row[X](x, n) {
		results[i] = Z(v)
	}
}

func floatConversion[T float](to Element) step {
	switch {
	case to.kind == boolean:
		return unary(func(x T) int64 { return truth(x != 0) })
	case to.class() == ints:
		saturate := saturation(to)
		return unary(func(x T) int64 { return saturate(float64(x)) })
	case to.IsComplex():
		return unary(func(x T) complex128 { return complex(float64(x), 0) })
	case to.format == floats.F64:
		return cast[T, float64]
	case to.format == floats.F32:
		return cast[T, float32]
	}
	return unary(func(x T) float32 { return toOdd(float64(x)) })
}

func integerConversion(from, to Element) step {
	switch w := to.wrap(); {
	case to.kind == boolean:
		return unary(func(x int64) int64 { return truth(x != 0) })
	case to.class() == ints:
		return unary(w.of)
	case to.format == floats.F64 && from.kind == unsigned:
		return cast[uint64, float64]
	case to.format == floats.F64:
		return cast[int64, float64]
	case to.format == floats.F32 && from.width <= 32:
		return cast[int64, float32]
	}
	return unary(func(x int64) float32 {
		v := wholeToOdd(uint64(x))
		if x < 0 && from.kind == signed {
			v = -wholeToOdd(uint64(-x))
		}
		if to.format == floats.F32 {
			return float32(v)
		}
		return toOdd(v)
	})
}

// Bitcast adds the bits of x as another type, of which [CanBitcast] is true.
func (f *Formula) Bitcast(x Term, to Element) Term {
	from, w := f.Element(x), to.wrap()
	s := unary(w.of)
	switch {
	case from == to:
		return x
	case from.IsFloat() && from.width == 32:
		s = unary(func(b uint32) int64 { return w.of(int64(b)) })
	case to.IsFloat() && to.width == 32:
		s = unary(func(b int64) uint32 { return uint32(b) })
	}
	return f.compute("bitcast "+to.String(), to, s, x)
}

// CanBitcast reports whether two types have one width, and lanes that keep all their bits.
func CanBitcast(from, to Element) bool {
	exact := func(e Element) bool { return e.class() == ints || e.IsFloat() && e.native() }
	return from.width == to.width && exact(from) && exact(to)
}

// Quantize adds the integer, within two limits, that stores x. The scale and the zero
// point are of x's type.
func (f *Formula) Quantize(x, scale, zero Term, least, greatest int64, to Element) Term {
	bound := func(v float64) Term { return f.Constant(Scalar(doubles.element(), v)) }
	// The clamp is in float64, since a narrow float cannot hold every limit.
	wide := f.Convert(f.Apply("add", f.Apply("divide", x, scale), zero), doubles.element())
	return f.Convert(f.Apply("round_nearest_even", f.Apply("clamp", bound(float64(least)), wide, bound(float64(greatest)))), to)
}

// Dequantize adds the number that an integer stores. The zero point is an i64.
func (f *Formula) Dequantize(x, scale, zero Term) Term {
	return f.Apply("multiply", f.Convert(f.Apply("subtract", f.Convert(x, ints.element()), zero), f.Element(scale)), scale)
}
