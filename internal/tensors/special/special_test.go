package special

import (
	"math"
	"math/cmplx"
	"testing"
)

func TestKnownValues(t *testing.T) {
	const euler, pi2 = 0.57721566490153286, math.Pi * math.Pi
	for i, test := range [][2]float64{
		{Digamma(1), -euler},
		{Digamma(-0.5), 2 - euler - 2*math.Ln2},
		{Polygamma(1, 0.5), pi2 / 2},
		{Polygamma(2, 1), -2 * 1.2020569031595943},
		{Zeta(4, 1), pi2 * pi2 / 90},
		{Zeta(2, -1.5), pi2/2 + 4 + 4.0/9},
		{Zeta(3, -0.5), Zeta(3, 0.5) - 8},
		{BesselI1e(-1), -0.56515910399248503 / math.E},
		{BesselI1e(25), BesselI1e(math.Nextafter(25, 0))},
		{Logistic(-700), math.Exp(-700)},
	} {
		if got, want := test[0], test[1]; !(math.Abs(got/want-1) < 1e-13) {
			t.Errorf("case %d: got %v, want %v", i, got, want)
		}
	}
}

func TestInverses(t *testing.T) {
	for name, f := range map[string][2]func(complex128) complex128{
		"asin": {Asin, cmplx.Sin}, "acos": {Acos, cmplx.Cos}, "atan": {Atan, Tan},
		"asinh": {Asinh, cmplx.Sinh}, "acosh": {Acosh, cmplx.Cosh}, "atanh": {Atanh, Tanh}, "log1p": {Log1p, Expm1},
	} {
		for _, z := range []complex128{0.3 + 0.1i, -2 + 0.5i, 3 - 4i, -0.2 - 7i, 2} {
			if back := f[1](f[0](z)); !(cmplx.Abs(back/z-1) < 1e-13) {
				t.Errorf("%s of %v is %v, which leads back to %v", name, z, f[0](z), back)
			}
		}
	}
}
