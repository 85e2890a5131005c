package affinemap_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/gomlir/gomlir/affinemap"
	"github.com/gomlir/gomlir/internal/testing/llvmtest"
	"github.com/gomlir/gomlir/ir"
)

var samples = flag.Int("samples", 3000, "random expressions in each comparison")

const (
	variableList = "(d0, d1, d2)[s0, s1]"
	smallest     = "(-9223372036854775807 - 1)"
)

// A sample is an expression both as text and as built through the API. raw is
// the same tree with nothing simplified.
type sample struct {
	text      string
	expr, raw *affinemap.Expr
}

// A generator makes random expressions that the parser accepts.
type generator struct {
	*rand.Rand
	ctx  *ir.Context
	huge bool // use constants that overflow
	pure bool // multiply and divide only by constants, and divide only by positive ones
}

func newGenerator(seed uint64) *generator {
	return &generator{Rand: rand.New(rand.NewPCG(seed, 0)), ctx: ir.NewContext()}
}

func leaf(e *affinemap.Expr) sample { return sample{e.String(), e, e} }

func (g *generator) constant() sample {
	values := []int64{-8, -4, -3, -2, -1, -1, 0, 1, 2, 2, 3, 4, 4, 6, 8, 12}
	if g.huge && g.IntN(2) == 0 {
		values = []int64{math.MaxInt64, -math.MaxInt64, math.MinInt64, 1 << 62, -1 << 62, 3 << 61, 1 << 32, 1 << 31}
	}
	return leaf(affinemap.Constant(g.ctx, values[g.IntN(len(values))]))
}

// operand returns something to multiply or divide by.
func (g *generator) operand(depth int, divisor bool) sample {
	for {
		s := g.constant()
		if !g.pure && g.IntN(4) == 0 {
			s = g.expr(depth)
		}
		if g.huge && divisor && s.expr == affinemap.Constant(g.ctx, -1) {
			continue // mlir-opt crashes on the smallest coefficient divided by -1
		}
		if s.expr.IsSymbolic() && (!g.pure || !divisor || s.expr.Value() > 0) {
			return s
		}
	}
}

func combine(a sample, op string, b sample) sample {
	s := sample{text: "(" + a.text + " " + op + " " + b.text + ")"}
	kind, rhs := affinemap.KindAdd, b.raw
	switch op {
	case "+":
		s.expr = a.expr.Add(b.expr)
	case "-":
		s.expr = a.expr.Sub(b.expr)
		rhs = affinemap.Binary(affinemap.KindMul, rhs, affinemap.Constant(rhs.Context(), -1))
	case "*":
		s.expr, kind = a.expr.Mul(b.expr), affinemap.KindMul
	case "floordiv":
		s.expr, kind = a.expr.FloorDiv(b.expr), affinemap.KindFloorDiv
	case "ceildiv":
		s.expr, kind = a.expr.CeilDiv(b.expr), affinemap.KindCeilDiv
	case "mod":
		s.expr, kind = a.expr.Mod(b.expr), affinemap.KindMod
	}
	s.raw = affinemap.Binary(kind, a.raw, rhs)
	return s
}

func (g *generator) expr(depth int) sample {
	if depth == 0 || g.IntN(8) == 0 {
		switch n := g.IntN(6); {
		case n < 3:
			return leaf(affinemap.Dim(g.ctx, n))
		case n < 5:
			return leaf(affinemap.Symbol(g.ctx, n-3))
		}
		return g.constant()
	}
	depth--
	x := g.expr(depth)
	switch g.IntN(12) {
	case 0, 1, 2:
		return combine(x, "+", g.expr(depth))
	case 3:
		return combine(x, "-", g.expr(depth))
	case 4:
		return combine(x, "*", g.operand(depth, false))
	case 5:
		return combine(g.operand(depth, false), "*", x)
	case 6:
		return combine(x, "floordiv", g.operand(depth, true))
	case 7:
		return combine(x, "ceildiv", g.operand(depth, true))
	case 8:
		return combine(x, "mod", g.operand(depth, true))
	case 9:
		return combine(x, "+", g.constant())
	}
	return g.repeated(x, depth)
}

// repeated returns a sum that has x twice, which chance alone would seldom give.
func (g *generator) repeated(x sample, depth int) sample {
	q := g.operand(depth, true)
	first, second := x, combine(x, "floordiv", q)
	switch g.IntN(6) {
	case 0:
		second = x
	case 1:
		first = combine(x, "*", g.constant())
	case 2:
		first = second
	}
	switch g.IntN(4) {
	case 0:
		first = combine(g.expr(depth), "+", first)
	case 1:
		first = combine(first, "+", g.expr(0))
	}
	if g.IntN(4) == 0 {
		q = g.operand(depth, false)
	}
	return combine(first, "-", combine(second, "*", q))
}

var attributeText = regexp.MustCompile(`\{a = (.*)\}`)

// reprint returns what mlir-opt prints for each attribute.
func reprint(t *testing.T, attributes []string, flags ...string) []string {
	t.Helper()
	var input strings.Builder
	for _, a := range attributes {
		fmt.Fprintf(&input, "\"demo.x\"() {a = %s} : () -> ()\n", a)
	}
	out, err := llvmtest.Opt(t, "func.func @f() {\n"+input.String()+"return\n}",
		append(flags, "--allow-unregistered-dialect", "--mlir-print-local-scope")...)
	if err != nil {
		t.Fatal(err)
	}
	var printed []string
	for _, match := range attributeText.FindAllStringSubmatch(out, -1) {
		printed = append(printed, match[1])
	}
	if len(printed) != len(attributes) {
		t.Fatalf("mlir-opt printed %d attributes for %d", len(printed), len(attributes))
	}
	return printed
}

// compare checks the text of each random expression, after finish, against what
// mlir-opt prints with the flags.
func (g *generator) compare(t *testing.T, finish func(*affinemap.Map) *affinemap.Map, flags ...string) {
	t.Helper()
	var inputs, got []string
	for i := range *samples {
		s := g.expr(1 + i%4)
		inputs = append(inputs, "affine_map<"+variableList+" -> ("+s.text+")>")
		got = append(got, finish(affinemap.MapOf(g.ctx, 3, 2, s.expr)).String())
	}
	failures := 0
	for i, want := range reprint(t, inputs, flags...) {
		ours := strings.ReplaceAll(got[i], smallest, strconv.FormatInt(math.MinInt64, 10))
		if ours != got[i] { // mlir-opt subtracts the smallest constant where it means to add it
			ours, want = strings.ReplaceAll(ours, " - ", " + "), strings.ReplaceAll(want, " - ", " + ")
		}
		if ours != want {
			t.Errorf("%s\n got %s\nwant %s", inputs[i], got[i], want)
			if failures++; failures == 5 {
				return
			}
		}
	}
}

func unchanged(m *affinemap.Map) *affinemap.Map { return m }

func TestConstructionAgreesWithMLIR(t *testing.T) {
	newGenerator(1).compare(t, unchanged)
}

func TestOverflowAgreesWithMLIR(t *testing.T) {
	g := newGenerator(2)
	g.huge = true
	g.compare(t, unchanged)
}

func TestSmallestConstantReadsBack(t *testing.T) {
	ctx := ir.NewContext()
	d0, d1, c := affinemap.Dim(ctx, 0), affinemap.Dim(ctx, 1), affinemap.Constant(ctx, math.MinInt64)
	m := affinemap.MapOf(ctx, 2, 0, c, d0.Add(c), d0.Add(d1.Mul(c)), d0.Sub(c), d0.FloorDiv(c))
	const c64 = "-9223372036854775808" // mlir-opt's text for those very expressions
	want := "affine_map<(d0, d1) -> (" + c64 + ", d0 - " + c64 + ", d0 - d1 * " + c64 + ", d0 - " + c64 + ", d0 floordiv " + c64 + ")>"
	if got := reprint(t, []string{m.String()})[0]; got != want {
		t.Errorf("mlir-opt reads %v as\n%s, want\n%s", m, got, want)
	}
}

func TestSimplifyAgreesWithMLIR(t *testing.T) {
	g := newGenerator(3)
	g.pure = true
	g.compare(t, (*affinemap.Map).Simplify, "--affine-simplify-structures")
}

func TestSetAgreesWithMLIR(t *testing.T) {
	g := newGenerator(4)
	var inputs, got []string
	for i := range 100 {
		var texts []string
		var constraints []affinemap.Constraint
		for range i % 4 {
			s, relation := g.expr(2), g.IntN(2)
			texts = append(texts, s.text+[]string{" >= 0", " == 0"}[relation])
			constraints = append(constraints, affinemap.Constraint{Expr: s.expr, Equality: relation == 1})
		}
		inputs = append(inputs, "affine_set<"+variableList+" : ("+strings.Join(texts, ", ")+")>")
		got = append(got, affinemap.SetOf(g.ctx, 3, 2, constraints...).String())
	}
	for i, want := range reprint(t, inputs) {
		if got[i] != want {
			t.Errorf("%s\n got %s\nwant %s", inputs[i], got[i], want)
		}
	}
}

func TestSimplificationKeepsValues(t *testing.T) {
	g := newGenerator(5)
	point := func() int64 { return g.Int64N(41) - 20 }
	compared := 0
	for i := range *samples {
		s := g.expr(1 + i%4)
		dims, symbols := []int64{point(), point(), point()}, []int64{abs(point()), abs(point())}
		want, err := s.raw.Eval(dims, symbols)
		if err != nil {
			continue
		}
		for _, e := range []*affinemap.Expr{s.expr, s.expr.Simplify(), s.raw.Simplify()} {
			// A difference may become a mod, which a negative divisor leaves undefined.
			if got, err := e.Eval(dims, symbols); err == nil {
				if compared++; got != want {
					t.Fatalf("at %v%v, %s is %d, but %v is %d", dims, symbols, s.text, want, e, got)
				}
			}
		}
	}
	if compared < *samples {
		t.Errorf("only %d values could be compared", compared)
	}
}

func abs(v int64) int64 { return max(v, -v) }
