package floats

import (
	"math"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestNamed(t *testing.T) {
	for f := range Format(Count) {
		if got, ok := Named(f.String()); !ok || got != f {
			t.Errorf("Named(%q) = %v, %v", f, got, ok)
		}
	}
	if f, ok := Named("f8"); ok {
		t.Errorf(`Named("f8") = %v`, f)
	}
}

func TestConvertAndPrint(t *testing.T) {
	for _, test := range []struct {
		format Format
		x      float64
		want   string
	}{
		{F32, 1.5, "1.500000e+00"},
		{F32, math.Copysign(0, -1), "-0.000000e+00"},
		{F32, math.Pi, "3.14159274"},
		{F32, 0x1p-126, "1.17549435E-38"},
		{F32, 1 << 24, "0x4B800000"},
		{F32, 1e39, "0x7F800000"},
		{F32, math.NaN(), "0x7FC00000"},
		{F64, math.Pi, "3.1415926535897931"},
		{F64, math.MaxFloat64, "1.7976931348623157E+308"},
		{F16, 65519, "6.550400e+04"},
		{F16, 65520, "0x7C00"},
		{F4E2M1FN, -100, "-6.000000e+00"},
		{F4E2M1FN, math.NaN(), "0.000000e+00"},
		{F8E4M3FN, 464, "4.480000e+02"},
		{F8E4M3FN, 465, "0x7F"},
		{F8E5M2FNUZ, -1e-30, "0.000000e+00"},
		{F8E5M2FNUZ, math.Inf(1), "0x80"},
		{F8E8M0FNU, 0, "5.877470e-39"},
		{F8E8M0FNU, -2, "0xFF"},
		{F80, 0.1, "0.100000000000000005551"},
		{F128, math.Inf(-1), "0xFFFF0000000000000000000000000000"},
	} {
		out, hex := test.format.Append([]byte("="), test.format.FromFloat64(test.x))
		if string(out) != "="+test.want || hex != strings.HasPrefix(test.want, "0x") {
			t.Errorf("%v as %v prints as %s (hex: %v), want =%s", test.x, test.format, out, hex, test.want)
		}
	}
}

func TestDecimalTextReadsBack(t *testing.T) {
	eachFormat(t, func(t *testing.T, f Format) {
		t.Helper()
		for _, b := range patterns(f) {
			if out, hex := f.Append(nil, b); !hex && !readsAs(f, string(out), b) {
				t.Fatalf("%#x prints as %s, which is another value", b, out)
			}
		}
	})
}

func TestFloat64IsExactUpTo64Bits(t *testing.T) {
	eachFormat(t, func(t *testing.T, f Format) {
		t.Helper()
		for _, b := range patterns(f) {
			x := f.Float64(b)
			if math.IsNaN(x) != f.IsNaN(b) {
				t.Fatalf("%#x is %v, but IsNaN is %v", b, x, f.IsNaN(b))
			}
			if f <= F64 && !f.IsNaN(b) && (f.FromFloat64(x) != b || math.IsInf(x, 0) != f.IsInf(b)) {
				t.Fatalf("%#x is %v, which is %#x; IsInf is %v", b, x, f.FromFloat64(x), f.IsInf(b))
			}
		}
	})
}

func TestWideValuesRoundToEven(t *testing.T) {
	const next = 1 + 0x1p-52
	for _, test := range []struct {
		format Format
		bits   Bits
		want   float64
	}{
		{F80, Bits{0x8000000000000400, 0x3FFF}, 1},
		{F80, Bits{0x8000000000000401, 0x3FFF}, next},
		{F80, Bits{1 << 63, 0xFFFE}, math.Inf(-1)},
		{F128, Bits{1 << 59, 0x3FFF << 48}, 1},
		{F128, Bits{1<<59 | 1, 0x3FFF << 48}, next},
		{F128, Bits{1, 0}, 0},
	} {
		if got := test.format.Float64(test.bits); got != test.want {
			t.Errorf("%#x of %v is %v, want %v", test.bits, test.format, got, test.want)
		}
		if out, hex := test.format.Append(nil, test.bits); !hex {
			t.Errorf("%#x of %v prints as %s, which loses bits", test.bits, test.format, out)
		}
	}
}

func TestScaleAgreesWithBigIntegers(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for range 20000 {
		m, fives := r.Uint64()>>(11+r.IntN(53))|1, (minPower+r.IntN(-2*minPower))>>r.IntN(8)
		twos := 3 + r.IntN(58) - int(math.Log2(float64(m))+float64(fives)*math.Log2(5))
		want, wantExact := scaleBig(m, twos, fives)
		if got, exact := scale(m, twos, fives); want.Cmp(new(big.Int).SetUint64(got)) != 0 || exact != wantExact {
			t.Fatalf("scale(%d, %d, %d) = %d, %v, want %d, %v", m, twos, fives, got, exact, want, wantExact)
		}
	}
}

func TestAppendDoesNotAllocate(t *testing.T) {
	buf := make([]byte, 64)
	for f := range F80 {
		all := patterns(f)
		if allocs := testing.AllocsPerRun(1, func() {
			for _, b := range all {
				f.Append(buf[:0], b)
			}
		}); allocs != 0 {
			t.Errorf("printing %d values of %v allocates %v times", len(all), f, allocs)
		}
	}
}

func BenchmarkAppend(b *testing.B) {
	for _, f := range []Format{BF16, F32, F64} {
		b.Run(f.String(), func(b *testing.B) {
			r := rand.New(rand.NewPCG(5, 6))
			var weights [1024]Bits
			for i := range weights {
				weights[i] = f.FromFloat64(r.NormFloat64())
			}
			var buf []byte
			for i := 0; b.Loop(); i++ {
				buf, _ = f.Append(buf[:0], weights[i%len(weights)])
			}
		})
	}
}
