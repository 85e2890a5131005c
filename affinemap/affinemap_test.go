package affinemap_test

import (
	"fmt"
	"math"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gomlir/gomlir/affinemap"
	"github.com/gomlir/gomlir/ir"
)

// leaves returns a new context with d0, d1 and s0, and a maker of its constants.
func leaves() (ctx *ir.Context, d0, d1, s0 *affinemap.Expr, c func(int64) *affinemap.Expr) {
	ctx = ir.NewContext()
	c = func(v int64) *affinemap.Expr { return affinemap.Constant(ctx, v) }
	return ctx, affinemap.Dim(ctx, 0), affinemap.Dim(ctx, 1), affinemap.Symbol(ctx, 0), c
}

func TestText(t *testing.T) {
	ctx, d0, d1, s0, c := leaves()
	swap := affinemap.Permutation(ctx, 1, 0)
	shift := affinemap.MapOf(ctx, 2, 1, d0.Add(s0), d1)
	inverse, _ := affinemap.MapOf(ctx, 2, 0, d1, d0.Add(d1), d0, d1).InversePermutation()
	for _, test := range []struct {
		got  fmt.Stringer
		want string
	}{
		{c(2).Add(s0).Add(d1).Add(d0), "d1 + s0 + 2 + d0"},
		{d1.Add(d0), "d0 + d1"},
		{d0.Add(d0).Mul(c(3)), "d0 * 6"},
		{d0.Sub(d0), "0"},
		{d0.Sub(d1.Add(c(1))), "d0 - (d1 + 1)"},
		{d0.Neg().Sub(d1.Mul(c(2))).Sub(c(1)), "-d0 - d1 * 2 - 1"},
		{d0.Sub(d0.FloorDiv(c(4)).Mul(c(4))), "d0 mod 4"},
		{d0.Sub(d0.FloorDiv(s0).Mul(s0)), "d0 mod s0"},
		{d0.Mul(c(8)).Add(d1).FloorDiv(c(4)), "d0 * 2 + d1 floordiv 4"},
		{d0.Mul(c(8)).Add(d1).CeilDiv(c(4)), "(d0 * 8 + d1) ceildiv 4"},
		{d0.Mul(c(8)).Add(d1).Mod(c(4)), "d1 mod 4"},
		{c(-7).FloorDiv(c(2)), "-4"},
		{c(-7).CeilDiv(c(2)), "-3"},
		{c(-7).Mod(c(2)), "1"},
		{c(7).FloorDiv(c(0)), "7 floordiv 0"},
		{c(math.MaxInt64).Add(c(1)), "9223372036854775807 + 1"},
		{d0.Add(c(math.MinInt64)), "d0 + (-9223372036854775807 - 1)"},
		{affinemap.Binary(affinemap.KindAdd, c(1), c(2)), "1 + 2"},
		{d0.Add(d1).Sub(d0).Simplify(), "d1"},
		{d0.Mul(c(2)).FloorDiv(c(4)).Simplify(), "d0 floordiv 2"},
		{d0.Mul(s0).Add(d1).Add(s0.Mul(d0)).Simplify(), "d1 + (d0 * s0) * 2"},
		{d0.Add(d1).Add(d0).FloorDiv(c(0)).Simplify(), "(d0 + d1 + d0) floordiv 0"},
		{d0.Add(d1).Mul(c(math.MaxInt64)).Add(d0).Simplify(), "(d0 + d1) * 9223372036854775807 + d0"},
		{d0.Add(d1).Add(s0).Replace([]*affinemap.Expr{c(1)}, []*affinemap.Expr{c(2)}), "d1 + 3"},
		{affinemap.MapOf(ctx, 0, 0), "affine_map<() -> ()>"},
		{affinemap.MinorIdentity(ctx, 3, 2), "affine_map<(d0, d1, d2) -> (d1, d2)>"},
		{swap.Compose(shift), "affine_map<(d0, d1)[s0] -> (d1, d0 + s0)>"},
		{shift.Compose(shift), "affine_map<(d0, d1)[s0, s1] -> (d0 + s1 + s0, d1)>"},
		{inverse, "affine_map<(d0, d1, d2, d3) -> (d2, d0)>"},
		{affinemap.SetOf(ctx, 1, 0), "affine_set<(d0) : (0 == 0)>"},
		{affinemap.SetOf(ctx, 1, 1, affinemap.Constraint{Expr: d0.Sub(s0)}), "affine_set<(d0)[s0] : (d0 - s0 >= 0)>"},
	} {
		if got := test.got.String(); got != test.want {
			t.Errorf("got %s, want %s", got, test.want)
		}
	}
}

func TestQueries(t *testing.T) {
	_, d0, d1, s0, c := leaves()
	type facts struct {
		Symbolic, Pure, UsesD0 bool
		Depth                  int
		Walk                   string
	}
	for e, want := range map[*affinemap.Expr]facts{
		c(3):                 {true, true, false, 1, "3;"},
		s0.Mod(c(2)):         {true, true, false, 2, "s0;2;s0 mod 2;"},
		d1.FloorDiv(s0):      {false, false, false, 2, "d1;s0;d1 floordiv s0;"},
		d0.Mul(s0).Add(c(1)): {false, false, true, 3, "d0;s0;d0 * s0;1;d0 * s0 + 1;"},
	} {
		got := facts{e.IsSymbolic(), e.IsPureAffine(), e.Contains(d0), e.Depth(), ""}
		for sub := range e.Walk() {
			got.Walk += sub.String() + ";"
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%v (-want +got):\n%s", e, diff)
		}
	}
}

func TestMapShapes(t *testing.T) {
	ctx, d0, d1, _, c := leaves()
	type shape struct{ Identity, Minor, Permutation, Projected, WithZeros, Invertible bool }
	for m, want := range map[*affinemap.Map]shape{
		affinemap.Identity(ctx, 2):           {true, true, true, true, true, true},
		affinemap.MapOf(ctx, 2, 1, d0, d1):   {Identity: true},
		affinemap.MapOf(ctx, 2, 0, d1):       {Minor: true, Projected: true, WithZeros: true},
		affinemap.MapOf(ctx, 2, 0, d1, d0):   {Permutation: true, Projected: true, WithZeros: true, Invertible: true},
		affinemap.MapOf(ctx, 2, 0, c(0), d0): {WithZeros: true},
		affinemap.MapOf(ctx, 2, 0, d0, d0):   {},
		affinemap.MapOf(ctx, 1, 0, d0, d0):   {Invertible: true},
	} {
		_, invertible := m.InversePermutation()
		got := shape{
			m.IsIdentity(), m.IsMinorIdentity(), m.IsPermutation(),
			m.IsProjectedPermutation(), m.IsProjectedPermutationWithZeros(), invertible,
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%v (-want +got):\n%s", m, diff)
		}
	}
}

func TestEvalErrors(t *testing.T) {
	ctx, d0, d1, s0, c := leaves()
	_, wrongCount := affinemap.Identity(ctx, 2).Eval([]int64{1}, nil)
	errorOf := func(e *affinemap.Expr) error {
		_, err := e.Eval([]int64{math.MaxInt64}, []int64{0})
		return err
	}
	for want, err := range map[string]error{
		"no value for the dimension d1":                                          errorOf(d0.Add(d1)),
		"in 4 mod s0: 4 mod 0 is undefined":                                      errorOf(c(4).Mod(s0)),
		"in d0 * 2: 9223372036854775807 * 2 overflows 64 bits":                   errorOf(d0.Mul(c(2))),
		"expected values for (d0, d1), found 1 for dimensions and 0 for symbols": wrongCount,
	} {
		if err == nil || err.Error() != want {
			t.Errorf("got error %v, want %s", err, want)
		}
	}
}

func TestMisusePanics(t *testing.T) {
	ctx, d0, d1, _, c := leaves()
	for want, misuse := range map[string]func(){
		"nil expression":              func() { d0.Sub(nil) },
		"another Context":             func() { d0.Add(affinemap.Dim(ir.NewContext(), 0)) },
		"not among (d0)":              func() { affinemap.MapOf(ctx, 1, 0, d1) },
		"not a permutation":           func() { affinemap.Permutation(ctx, 0, 0) },
		"not the position":            func() { affinemap.Symbol(ctx, -1) },
		"not a constant":              func() { d0.Value() },
		"not a dimension or symbol":   func() { c(1).Position() },
		"needs an operator":           func() { affinemap.Binary(affinemap.KindDim, d0, d1) },
		"a result for each dimension": func() { affinemap.Identity(ctx, 2).Compose(affinemap.Identity(ctx, 1)) },
	} {
		t.Run(want, func(t *testing.T) {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("got panic %s", got)
				}
			}()
			misuse()
		})
	}
}

func TestInterning(t *testing.T) {
	ctx, d0, d1, _, _ := leaves()
	var maps [4]*affinemap.Map
	var sets [4]*affinemap.Set
	var group sync.WaitGroup
	for i := range maps {
		group.Go(func() {
			results := []*affinemap.Expr{d0.Add(d1)}
			constraints := []affinemap.Constraint{{Expr: d1.Add(d0)}}
			maps[i], sets[i] = affinemap.MapOf(ctx, 2, 0, results...), affinemap.SetOf(ctx, 2, 0, constraints...)
			clear(results) // the caller keeps its slices
			clear(constraints)
		})
	}
	group.Wait()
	sum := d0.Add(d1)
	for i := range maps {
		if maps[i] != maps[0] || sets[i] != sets[0] || maps[i].Result(0) != sum || sets[i].Constraint(0).Expr != sum {
			t.Errorf("goroutine %d got its own %v or %v", i, maps[i], sets[i])
		}
	}
	if maps[0] == affinemap.MapOf(ctx, 2, 1, sum) || maps[0] == affinemap.MapOf(ctx, 3, 0, sum) {
		t.Error("maps over different variables are equal")
	}
	if sets[0] == affinemap.SetOf(ctx, 2, 0, affinemap.Constraint{Expr: sum, Equality: true}) {
		t.Error("an equality and an inequality are the same set")
	}
}

func BenchmarkMapOf(b *testing.B) {
	ctx, d0, d1, s0, c := leaves()
	b.ReportAllocs()
	for b.Loop() {
		affinemap.MapOf(ctx, 2, 1, d0.Mul(c(4)).Add(s0), d1)
	}
}
