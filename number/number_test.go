package number_test

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/gomlir/gomlir/internal/base/floats"
	"github.com/gomlir/gomlir/number"
	"github.com/gomlir/gomlir/types"
)

func Example() {
	x, y := number.IntOf(100, 8), number.IntOf(56, 8)
	fmt.Println(x.Add(y), x.AddWraps(y) == number.WrapsSigned)

	third, _ := number.FloatOf(1, types.FormatBF16).Div(number.FloatOf(3, types.FormatBF16))
	fmt.Println(third.Float64())
	// Output:
	// -100 true
	// 0.333984375
}

// samples returns the integers at the edges of a width, and some others.
func samples(width int) []number.Int {
	random := rand.New(rand.NewPCG(1, uint64(width)))
	top := number.IntOfBig(new(big.Int).Lsh(big.NewInt(1), uint(width-1)), width)
	list := []number.Int{top, top.Not()}
	for _, v := range []int64{0, 1, -1, 2, -2, 3, -7, int64(width), int64(width - 1)} {
		list = append(list, number.IntOf(v, width))
	}
	for range 8 {
		list = append(list, number.IntOfBig(new(big.Int).Lsh(big.NewInt(random.Int64()), random.UintN(uint(width))), width))
	}
	return list
}

func TestIntsAgreeWithExactArithmetic(t *testing.T) {
	for _, width := range []int{1, 3, 8, 33, 63, 64, 65, 128, 200} {
		wrap := func(v *big.Int) number.Int { return number.IntOfBig(v, width) }
		for _, x := range samples(width) {
			for _, y := range samples(width) {
				check := func(name string, got number.Int, ok bool, want *big.Int) {
					if ok != (want != nil) || ok && !got.Equal(wrap(want)) {
						t.Errorf("i%d: %s(%v, %v) = %v, %v; want %v", width, name, x, y, got, ok, want)
					}
				}
				exact := func(name string, got number.Int, wraps number.Wraps, op func(z, x, y *big.Int) *big.Int) {
					signed, unsigned := op(new(big.Int), x.Signed(), y.Signed()), op(new(big.Int), x.Unsigned(), y.Unsigned())
					check(name, got, true, signed)
					if wraps&number.WrapsSigned == 0 != (got.Signed().Cmp(signed) == 0) || wraps&number.WrapsUnsigned == 0 != (got.Unsigned().Cmp(unsigned) == 0) {
						t.Errorf("i%d: %s(%v, %v) wraps as %d", width, name, x, y, wraps)
					}
				}
				exact("Add", x.Add(y), x.AddWraps(y), (*big.Int).Add)
				exact("Sub", x.Sub(y), x.SubWraps(y), (*big.Int).Sub)
				exact("Mul", x.Mul(y), x.MulWraps(y), (*big.Int).Mul)
				high := func(a, b *big.Int) *big.Int { return a.Rsh(a.Mul(a, b), uint(width)) }
				check("MulHighS", x.MulHighS(y), true, high(x.Signed(), y.Signed()))
				check("MulHighU", x.MulHighU(y), true, high(x.Unsigned(), y.Unsigned()))

				divide := func(name string, f func(y number.Int) (number.Int, bool), a, b *big.Int, toward int) {
					var want *big.Int
					if b.Sign() != 0 && (b.Sign() > 0 || !x.IsMin() || !y.Is(-1)) {
						want, a = new(big.Int).QuoRem(a, b, new(big.Int))
						if a.Sign()*b.Sign() == toward {
							want.Add(want, big.NewInt(int64(toward)))
						}
					}
					got, ok := f(y)
					check(name, got, ok, want)
				}
				divide("DivS", x.DivS, x.Signed(), y.Signed(), 0)
				divide("CeilDivS", x.CeilDivS, x.Signed(), y.Signed(), 1)
				divide("FloorDivS", x.FloorDivS, x.Signed(), y.Signed(), -1)
				divide("DivU", x.DivU, x.Unsigned(), y.Unsigned(), 0)
				divide("CeilDivU", x.CeilDivU, x.Unsigned(), y.Unsigned(), 1)
				if got, ok := x.RemS(y); !y.Is(0) {
					check("RemS", got, ok, new(big.Int).Rem(x.Signed(), y.Signed()))
				}

				var left, right *big.Int
				if y.Unsigned().Cmp(big.NewInt(int64(width))) < 0 {
					left, right = new(big.Int).Lsh(x.Signed(), uint(y.Uint64())), new(big.Int).Rsh(x.Signed(), uint(y.Uint64()))
				}
				got, ok := x.Shl(y)
				check("Shl", got, ok, left)
				got, ok = x.ShrS(y)
				check("ShrS", got, ok, right)
			}
		}
	}
}

func TestFastFloatsAgreeWithExactOnes(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 3))
	for format := range floats.F80 {
		for range 3000 {
			var v [3]floats.Value
			var x [3]number.Float
			for i := range v {
				v[i] = floats.Value{Format: format, Bits: floats.Bits{Lo: random.Uint64() >> (64 - format.Width())}}
				x[i] = number.FloatOfBits(v[i].Bits.Lo, 0, types.FloatFormat(format))
			}
			check := func(name string, fast func(number.Float) (number.Float, bool), exact func(floats.Value) (floats.Value, bool)) {
				got, ok := fast(x[1])
				want, wantOK := exact(v[1])
				if bits, _ := got.Bits(); ok != wantOK || ok && bits != want.Bits.Lo {
					t.Fatalf("%v: %s(%v, %v) = %v, %v; want %#x, %v", format, name, x[0], x[1], got, ok, want.Bits.Lo, wantOK)
				}
			}
			check("Add", x[0].Add, v[0].Add)
			check("Sub", x[0].Sub, v[0].Sub)
			check("Mul", x[0].Mul, v[0].Mul)
			check("Div", x[0].Div, v[0].Div)
			check("Rem", x[0].Rem, v[0].Mod)
			if x[0].IsFinite() && x[1].IsFinite() && x[2].IsFinite() {
				exact := new(big.Float).SetPrec(8192).Mul(x[0].Big(), x[1].Big())
				want := number.FloatOfBig(exact.Add(exact, x[2].Big()), x[0].Format())
				if got, _ := x[0].FMA(x[1], x[2]); got != want {
					t.Fatalf("%v: FMA%v = %v, want %v", format, x, got, want)
				}
			}
		}
	}
}

func TestRoundings(t *testing.T) {
	const step = 1.0 / 128 // of bf16, above 1
	for v, want := range map[float64][5]float64{
		1 + step/2:  {1, 1, 1 + step, 1, 1 + step},
		-1 - step/4: {-1, -1 - step, -1, -1, -1},
		1e39:        {math.Inf(1), 0x1.FEp127, math.Inf(1), 0x1.FEp127, math.Inf(1)},
	} {
		for r, want := range want {
			if got := number.FloatOf(v, types.FormatF64).ConvertRounding(types.FormatBF16, number.Rounding(r)); !got.Is(want) {
				t.Errorf("%v with rounding %d is %v, want %v", v, r, got, want)
			}
		}
	}
	for _, v := range []float64{2.5, -2.5, 3.5, -0.25, 7} {
		for r := range number.ToNearestAway + 1 {
			if got, want := number.FloatOf(v, types.FormatF128).Whole(r), number.FloatOf(v, types.FormatF64).Whole(r); !got.Is(want.Float64()) {
				t.Errorf("%v made whole with rounding %d is %v in f128, and %v in f64", v, r, got, want)
			}
		}
	}
}

func TestFloatsBecomeIntegersThatHaveRoom(t *testing.T) {
	for _, test := range []struct {
		v                float64
		width            int
		signed, unsigned bool
	}{
		{127.9, 8, true, true}, {128, 8, false, true}, {-128.9, 8, true, false}, {-0.5, 8, true, true}, {256, 8, false, false},
		{1 << 63, 64, false, true}, {-1 << 63, 64, true, false}, {-1, 64, true, false}, {1e30, 128, true, true}, {math.NaN(), 32, false, false},
	} {
		x := number.FloatOf(test.v, types.FormatF64)
		s, signed := x.IntS(test.width)
		u, unsigned := x.IntU(test.width)
		if signed != test.signed || unsigned != test.unsigned ||
			signed && s.FloatS(types.FormatF64).Float64() != math.Trunc(test.v) || unsigned && u.FloatU(types.FormatF64).Float64() != math.Trunc(test.v) {
			t.Errorf("%v in i%d: %v, %v as signed and %v, %v as unsigned", test.v, test.width, s, signed, u, unsigned)
		}
	}
}

func TestSmallNumbersAreNotAllocated(t *testing.T) {
	x, y := number.IntOf(-77, 33), number.FloatOf(1.5, types.FormatF16)
	if n := testing.AllocsPerRun(10, func() {
		x.Mul(x).FloorDivS(x)
		x.MulWraps(x)
		z, _ := y.Div(x.FloatS(y.Format()))
		z.IntS(8)
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}
