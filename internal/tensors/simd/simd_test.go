package simd

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// whole returns small whole numbers, whose products are exact in any order.
func whole[T float32 | float64](r *rand.Rand, n int) []T {
	x := make([]T, n)
	for i := range x {
		x[i] = T(r.IntN(19) - 9)
	}
	return x
}

func TestProducts(t *testing.T) {
	for _, p := range products32() {
		checkProducts(t, p)
	}
	for _, p := range products64() {
		checkProducts(t, p)
	}
}

func checkProducts[T float32 | float64](t *testing.T, p Products[T]) {
	r := rand.New(rand.NewPCG(1, 2))
	for k := 1; k < 40; k++ {
		var a [Rows][]T
		for i := range a {
			a[i] = whole[T](r, k)
		}
		stride, add := p.Columns+k%3, k%2 == 0
		b, got := whole[T](r, k*p.Columns), whole[T](r, Rows*stride)
		want := slices.Clone(got)
		for i := range Rows {
			for j := range p.Columns {
				if !add {
					want[i*stride+j] = 0
				}
				for l := range k {
					want[i*stride+j] += a[i][l] * b[l*p.Columns+j]
				}
			}
		}
		if p.Tile(k, &a, b, got, stride, add); !slices.Equal(got, want) {
			t.Errorf("%T, %d columns: a tile of depth %d is %v, want %v", want, p.Columns, k, got, want)
		}

		lines, factors, x := [Lines][]T(a[:]), [Lines]T(whole[T](r, Lines)), a[Lines]
		var sums [Lines]T
		want = slices.Clone(x)
		for i, line := range lines {
			for j, v := range line {
				sums[i] += v * x[j]
				want[j] += v * factors[i]
			}
		}
		if got := p.Dots(x, &lines); got != sums {
			t.Errorf("%T: the inner products of length %d are %v, want %v", want, k, got, sums)
		}
		if p.Combine(x, &factors, &lines); !slices.Equal(x, want) {
			t.Errorf("%T: the combination of length %d is %v, want %v", want, k, x, want)
		}
	}
}

// TestArithmetic compares whole vectors with single elements, which Go computes.
func TestArithmetic(t *testing.T) {
	inf, r := float32(math.Inf(1)), rand.New(rand.NewPCG(3, 4))
	edges := []float32{0, float32(math.Copysign(0, -1)), 1, -1, inf, -inf, float32(math.NaN()), 1e-45, -1e-30, 88.7, 89, -103, -105, 3e38, -3e38}
	var x, y []float32
	for _, a := range edges {
		for _, b := range edges {
			x, y = append(x, a), append(y, b)
		}
	}
	for range 20_000 {
		x, y = append(x, float32(math.Ldexp(r.NormFloat64(), r.IntN(16)-10))), append(y, float32(r.NormFloat64()))
	}
	first := func(f func(z, x []float32)) func(z, x, y []float32) { return func(z, x, _ []float32) { f(z, x) } }
	for name, f := range map[string]func(z, x, y []float32){
		"add": Add, "subtract": Subtract, "multiply": Multiply, "divide": Divide, "maximum": Maximum, "minimum": Minimum,
		"exp": first(Exp), "tanh": first(Tanh), "logistic": first(Logistic),
	} {
		z, want := make([]float32, len(x)), make([]float32, 1)
		f(z, x, y)
		for i, got := range z {
			f(want, x[i:], y[i:])
			if math.Float32bits(got) != math.Float32bits(want[0]) && (!math.IsNaN(float64(got)) || !math.IsNaN(float64(want[0]))) {
				t.Errorf("%s of %v and %v is %v, want %v", name, x[i], y[i], got, want[0])
			}
		}
	}
}
