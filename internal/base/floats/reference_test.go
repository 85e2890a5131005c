package floats

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/gomlir/gomlir/internal/testing/llvmtest"
)

var samples = flag.Int("samples", 500, "random values of each kind, for each format")

func eachFormat(t *testing.T, test func(*testing.T, Format)) {
	t.Helper()
	for f := range Format(Count) {
		t.Run(f.String(), func(t *testing.T) { test(t, f) })
	}
}

// doubles returns values at and around those where f rounds one way or the
// other, powers of ten, short decimals and integers.
func doubles(f Format) []float64 {
	r := rand.New(rand.NewPCG(1, uint64(f)))
	xs := []float64{0, math.Copysign(0, -1), math.MaxFloat64, -math.MaxFloat64}
	around := func(x float64) {
		if r.IntN(2) == 0 {
			x = -x
		}
		if !math.IsInf(x, 0) {
			xs = append(xs, x, math.Nextafter(x, 0), math.Nextafter(x, math.Copysign(math.MaxFloat64, x)))
		}
	}
	reach := min(layouts[f].bias+f.Precision()+4, 1075)
	for e := -reach; e <= reach; e++ {
		if f >= F80 && e%16 != 0 {
			continue // they round nothing, and mlir-opt is slow on them
		}
		around(math.Ldexp(1, e))
		around(math.Ldexp(1.5, e))
		around(math.Ldexp(2-math.Ldexp(1, -f.Precision()), e))
		around(math.Ldexp(2-math.Ldexp(3, -f.Precision()), e))
		around(math.Pow10(e * 3 / 10))
	}
	for range *samples {
		e := r.IntN(2*reach) - reach
		precision := min(f.Precision(), 52)
		around(math.Ldexp(float64(r.Uint64N(2<<precision)), e-precision))
		short, _ := strconv.ParseFloat(fmt.Sprintf("%de%d", r.IntN(1e7)>>r.IntN(20), e*3/10-6), 64)
		around(short)
		around(float64(r.IntN(1e6)) * math.Pow10(r.IntN(30)-8))
		xs = append(xs, float64(r.Uint64()>>r.IntN(64)), r.NormFloat64())
	}
	return xs
}

// patterns returns every pattern of a small format, and a sample of a large one.
func patterns(f Format) []Bits {
	var all []Bits
	if f.Width() <= 16 {
		for i := range uint64(1) << f.Width() {
			all = append(all, Bits{Lo: i})
		}
		return all
	}
	for _, x := range append(doubles(f), math.NaN(), math.Inf(1), math.Inf(-1)) {
		all = append(all, f.FromFloat64(x))
	}
	r := rand.New(rand.NewPCG(2, uint64(f)))
	count := *samples
	if f >= F80 {
		count /= 20 // mlir-opt is slow on their huge exponents
	}
	for range count {
		all = append(all, Bits{r.Uint64() & ones(f.Width()), r.Uint64() & ones(max(f.Width()-64, 0))})
	}
	return all
}

// reprint returns what mlir-opt prints for each literal, as a value of f.
func reprint(t *testing.T, f Format, literals []string) []string {
	t.Helper()
	suffix := " : " + f.String()
	input := `"demo.x"() {a = [` + strings.Join(literals, suffix+",\n") + suffix + "]} : () -> ()"
	out, err := llvmtest.Opt(t, input, "--allow-unregistered-dialect")
	if err != nil {
		t.Fatal(err)
	}
	list := out[strings.Index(out, "[")+1 : strings.Index(out, "]")]
	printed := strings.Split(strings.ReplaceAll(list, suffix, ""), ", ")
	if len(printed) != len(literals) {
		t.Fatalf("mlir-opt printed %d values for %d", len(printed), len(literals))
	}
	return printed
}

func text(f Format, b Bits) string {
	out, _ := f.Append(nil, b)
	return string(out)
}

func readsAs(f Format, literal string, b Bits) bool {
	x, err := strconv.ParseFloat(literal, 64)
	return err == nil && f.FromFloat64(x) == b
}

func TestAppendAgreesWithMLIR(t *testing.T) {
	eachFormat(t, func(t *testing.T, f Format) {
		t.Helper()
		all := patterns(f)
		literals := make([]string, len(all))
		for i, b := range all {
			literals[i] = fmt.Sprintf("0x%X", b.Lo)
			if b.Hi != 0 {
				literals[i] = fmt.Sprintf("0x%X%016X", b.Hi, b.Lo)
			}
		}
		for i, want := range reprint(t, f, literals) {
			if f >= F80 && !strings.HasPrefix(want, "0x") && !readsAs(f, want, all[i]) {
				want = literals[i]
			}
			if got := text(f, all[i]); got != want {
				t.Fatalf("%s prints as %s, want %s", literals[i], got, want)
			}
		}
	})
}

func TestFromFloat64AgreesWithMLIR(t *testing.T) {
	eachFormat(t, func(t *testing.T, f Format) {
		t.Helper()
		var xs []float64
		var literals []string
		for _, x := range doubles(f) {
			if f == F8E8M0FNU {
				x = math.Abs(x) // mlir-opt keeps a sign that the format cannot hold
			}
			xs, literals = append(xs, x), append(literals, strconv.FormatFloat(x, 'e', 17, 64))
		}
		for i, want := range reprint(t, f, literals) {
			if got := text(f, f.FromFloat64(xs[i])); got != want {
				t.Fatalf("%s becomes %s, want %s", literals[i], got, want)
			}
		}
	})
}
