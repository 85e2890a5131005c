package simd

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gomlir/gomlir/internal/base/floats"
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
	t.Helper()
	r := rand.New(rand.NewPCG(1, 2))
	for k := 1; k < 40; k++ {
		var a [Rows][]T
		all, starts := whole[T](r, 3*k), [Rows]int{}
		for i := range a {
			starts[i] = r.IntN(2*k + 1)
			a[i] = slices.Clone(all[starts[i]:][:k])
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
		if p.Tile(k, all, &starts, b, got, stride, add); !slices.Equal(got, want) {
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
		"exp": first(Exp), "tanh": first(Tanh), "logistic": first(Logistic), "erfc": first(Erfc), "sqrt": first(Sqrt), "rsqrt": first(Rsqrt),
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

// TestHalves tries every half float, and the numbers around each tie, against the exact conversions.
func TestHalves(t *testing.T) {
	all, wide, back := make([]uint16, 1<<16), make([]float32, 1<<16), make([]uint16, 1<<16)
	for i := range all {
		all[i] = uint16(i)
	}
	for _, format := range []floats.Format{floats.F16, floats.BF16} {
		FromHalves(wide, all, format)
		for i, got := range wide {
			if want := format.Float64(floats.Bits{Lo: uint64(i)}); float64(got) != want && !(math.IsNaN(float64(got)) && math.IsNaN(want)) {
				t.Fatalf("%v: %#x is read as %v, want %v", format, i, got, want)
			}
		}
		for _, nudge := range []int32{-1, 0, 1} {
			ties := slices.Clone(wide)
			for i := range ties[1:] {
				ties[i] = math.Float32frombits(math.Float32bits(wide[i]/2+wide[i+1]/2) + uint32(nudge))
			}
			ToHalves(back, ties, format)
			for i, got := range back {
				if want := format.FromFloat64(float64(ties[i])).Lo; uint64(got) != want {
					t.Fatalf("%v: %v is rounded to %#x, want %#x", format, ties[i], got, want)
				}
			}
		}
	}
}

func TestFromInt8(t *testing.T) {
	z := make([]float32, 9)
	if FromInt8(z, []int8{-128, 127, 0, -1, 1, 2, 3, 4, -5}); !slices.Equal(z, []float32{-128, 127, 0, -1, 1, 2, 3, 4, -5}) {
		t.Errorf("got %v", z)
	}
}
