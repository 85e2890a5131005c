package kernel

import (
	"fmt"
	"math"
	"math/cmplx"
)

// Elementwise lists the ops of StableHLO that [Formula.Apply] knows by their names.
const Elementwise = `abs add and atan2 cbrt ceil clamp complex cosine count_leading_zeros divide exponential
	exponential_minus_one floor imag is_finite log log_plus_one logistic maximum minimum multiply negate not or popcnt
	power real remainder round_nearest_afz round_nearest_even rsqrt select shift_left shift_right_arithmetic
	shift_right_logical sign sine sqrt subtract tan tanh xor`

// Apply adds an elementwise operation, which has the name of its op in StableHLO or
// CHLO. It faults if there is none for such operands.
func (f *Formula) Apply(name string, args ...Term) Term {
	e := f.Element(args[len(args)-1])
	for i, arg := range args {
		want := e
		if name == "select" && i == 0 {
			want = Bool()
		}
		if f.Element(arg) != want {
			Fail(ErrRule, "expected an operand of %v, found one of %v", want, f.Element(arg))
		}
	}
	switch name {
	case "clamp":
		return f.Apply("minimum", f.Apply("maximum", args[1], args[0]), args[2])
	case "square":
		return f.Apply("multiply", args[0], args[0])
	case "select":
		return f.compute(name, e, selection(e.class()), args...)
	case "real", "conj":
		if !e.IsComplex() {
			return args[0]
		}
	}
	result, s := mixedStep(name, e)
	if s == nil {
		switch result = e; e.class() {
		case ints:
			s = integerStep(name, e)
		case singles:
			s = singleStep(name, e)
		case doubles:
			s = floatStep[float64](name, e)
		case complexes:
			s = complexStep(name)
		}
	}
	if s == nil {
		Fail(ErrUnsupported, "%s has no meaning for %v", name, e)
	}
	if name != "maximum" && name != "minimum" {
		s = result.rounded(s)
	}
	return f.compute(name, result, s, args...)
}

// mixedStep returns an operation whose result is of another type than its operands, or nil.
func mixedStep(name string, e Element) (Element, step) {
	if e.IsComplex() {
		part := map[string]func(complex128) float64{
			"real": func(z complex128) float64 { return real(z) }, "imag": func(z complex128) float64 { return imag(z) }, "abs": cmplx.Abs,
		}[name]
		switch {
		case part == nil:
			return e, nil
		case e.native():
			return e.part(), unary(part)
		}
		return e.part(), unary(func(z complex128) float32 { return float32(part(z)) })
	}
	if e.class() == singles {
		return mixedFloatStep[float32](name, e)
	} else if e.class() == doubles {
		return mixedFloatStep[float64](name, e)
	}
	return e, nil
}

func mixedFloatStep[T float](name string, e Element) (Element, step) {
	test := func(holds func(float64) bool) (Element, step) {
		return Bool(), unary(func(x T) int64 { return truth(holds(float64(x))) })
	}
	switch name {
	case "is_finite":
		return test(func(x float64) bool { return math.Abs(x) <= math.MaxFloat64 })
	case "is_inf":
		return test(func(x float64) bool { return math.IsInf(x, 0) })
	case "is_pos_inf":
		return test(func(x float64) bool { return math.IsInf(x, 1) })
	case "is_neg_inf":
		return test(func(x float64) bool { return math.IsInf(x, -1) })
	case "complex":
		if e.native() {
			return e.complex(), binary(func(x, y T) complex128 { return complex(float64(x), float64(y)) })
		}
	}
	return e, nil
}

func truth(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

func unary[X, Z any](f func(X) Z) step {
	return func(n int, z, x, _, _ lanes) {
		results := row[Z](z, n)
		for i, v := range row[X](x, n) {
			results[i] = f(v)
		}
	}
}

func binary[X, Z any](f func(X, X) Z) step {
	return func(n int, z, x, y, _ lanes) {
		results, others := row[Z](z, n), row[X](y, n)
		for i, v := range row[X](x, n) {
			results[i] = f(v, others[i])
		}
	}
}

// rows makes a step of a whole loop, for the operations that are too short for a call.
func rows[X, Z any](loop func(z []Z, x, y []X)) step {
	return func(n int, z, x, y, _ lanes) { loop(row[Z](z, n), row[X](x, n), row[X](y, n)) }
}

func selection(c class) step {
	switch c.size() {
	case 4:
		return selectBits[uint32]
	case 8:
		return selectBits[uint64]
	}
	return func(n int, z, x, y, w lanes) {
		results, choices := row[complex128](z, n), [...][]complex128{row[complex128](w, n), row[complex128](y, n)}
		for i, holds := range row[int64](x, n) {
			results[i] = choices[holds&1][i]
		}
	}
}

// selectBits has no branch, which the data would make hard to predict.
func selectBits[T uint32 | uint64](n int, z, x, y, w lanes) {
	results, yes, no := row[T](z, n), row[T](y, n), row[T](w, n)
	for i, holds := range row[int64](x, n) {
		results[i] = no[i] ^ (yes[i]^no[i])&T(-holds)
	}
}

// A Direction is a comparison, numbered as in StableHLO.
type Direction uint32

// The directions.
const (
	Equal Direction = iota
	NotEqual
	AtLeast
	Greater
	AtMost
	Less
)

// A Comparison says how a comparison reads its operands, numbered as in StableHLO.
type Comparison uint32

const (
	unstated Comparison = iota
	ofFloats
	total
	ofSigned
	ofUnsigned
)

func (c Comparison) suits(e Element) bool {
	return [...]bool{
		unstated: true, ofFloats: e.IsFloat() || e.IsComplex(), total: e.IsFloat(), ofSigned: e.kind == signed, ofUnsigned: e.kind == unsigned || e.kind == boolean,
	}[c]
}

// Compare adds a comparison. Complex numbers are ordered by their real parts first. In
// the total order of floats, -NaN is least, -0 is below +0, and NaN is greatest.
func (f *Formula) Compare(d Direction, c Comparison, x, y Term) Term {
	e := f.Element(x)
	if !c.suits(e) {
		Fail(ErrRule, "the type of comparison does not suit %v", e)
	}
	if f.Element(y) != e {
		Fail(ErrRule, "expected an operand of %v, found one of %v", e, f.Element(y))
	}
	if d == AtLeast || d == Greater {
		d, x, y = d+AtMost-AtLeast, y, x
	}
	if c == total {
		x, y, e = f.ordinal(x), f.ordinal(y), ints.element()
	}
	var s step
	switch {
	case e.IsComplex():
		s = binary(func(x, y complex128) int64 {
			return truth([...]bool{Equal: x == y, NotEqual: x != y, AtMost: x == y || before(x, y), Less: before(x, y)}[d])
		})
	case e.class() == singles:
		s = comparison[float32](d)
	case e.class() == doubles:
		s = comparison[float64](d)
	case e.kind == unsigned:
		s = comparison[uint64](d)
	default:
		s = comparison[int64](d)
	}
	return f.compute(d.name(), Bool(), s, x, y)
}

func (d Direction) name() string { return fmt.Sprint("compare ", uint32(d)) }

// ordinal adds the integer that has a float's place in the total order.
func (f *Formula) ordinal(x Term) Term {
	s := unary(func(b int64) int64 { return b ^ b>>63&math.MaxInt64 })
	if f.Element(x).class() == singles {
		s = unary(func(b int32) int64 { return int64(b ^ b>>31&math.MaxInt32) })
	}
	return f.compute("ordinal", ints.element(), s, x)
}

func comparison[T float | int64 | uint64](d Direction) step {
	return func(n int, z, x, y, _ lanes) { compare(d, row[int64](z, n), row[T](x, n), row[T](y, n)) }
}

func compare[T float | int64 | uint64](d Direction, z []int64, x, y []T) {
	switch x, y = x[:len(z)], y[:len(z)]; d {
	case Equal:
		for i := range z {
			z[i] = truth(x[i] == y[i])
		}
	case NotEqual:
		for i := range z {
			z[i] = truth(x[i] != y[i])
		}
	case AtMost:
		for i := range z {
			z[i] = truth(x[i] <= y[i])
		}
	default:
		for i := range z {
			z[i] = truth(x[i] < y[i])
		}
	}
}
