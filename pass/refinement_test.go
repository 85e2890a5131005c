package pass_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/irtest"
	"github.com/gomlir/gomlir/pass"
)

var overflows = []string{"", "overflow<nsw>", "overflow<nuw>", "overflow<nsw, nuw>"}

// checkRefinement runs the passes on functions, each given from its arguments on. For
// every input, poison too, a function must then give what it gave, unless that was
// poison or undefined.
func checkRefinement(t *testing.T, functions []string) {
	t.Helper()
	var text strings.Builder
	for i, f := range functions {
		fmt.Fprintf(&text, "func.func @f%d%s\n", i, f)
	}
	before := irtest.Parse(t, newContext(), text.String())
	after := before.Clone(nil)
	if err := pass.Run(t.Context(), after, []pass.Pass{pass.Canonicalize(), pass.CSE()}); err != nil {
		t.Fatal(err)
	}
	changed := 0
	for f, g := before.Region(0).Entry().First(), after.Region(0).Entry().First(); f != nil; f, g = f.Next(), g.Next() {
		if ir.Equal(f, g) {
			continue
		}
		changed++
		for _, args := range inputs(f.Region(0).Entry().ArgTypes()) {
			want, got := evaluate(f.Region(0).Entry(), args...), evaluate(g.Region(0).Entry(), args...)
			for i, n := range want {
				if got == nil || !n.poison && got[i] != n {
					t.Fatalf("for %+v,\n%v\ngives %+v, but\n%v\ngives %+v", args, f, want, g, got)
				}
			}
		}
	}
	if 2*changed < len(functions) {
		t.Errorf("only %d of %d functions changed", changed, len(functions))
	}
}

// inputs returns each list of values of the types.
func inputs(list []ir.Type) (all [][]number) {
	if len(list) == 0 {
		return [][]number{nil}
	}
	for _, rest := range inputs(list[1:]) {
		for v := int64(-1); v <= numberOf(-1, list[0]).bits; v++ {
			n := numberOf(v, list[0])
			n.poison = v < 0
			all = append(all, append([]number{n}, rest...))
		}
	}
	return all
}

func TestMergedConstantsRefine(t *testing.T) {
	var functions []string
	forms := []string{"addi %[1]s, %[2]s", "subi %[1]s, %[2]s", "subi %[2]s, %[1]s"}
	pairs := [][2]string{{"muli %[1]s, %[2]s", "muli %[1]s, %[2]s"}}
	for i := range len(forms) * len(forms) {
		pairs = append(pairs, [2]string{forms[i/len(forms)], forms[i%len(forms)]})
	}
	for _, pair := range pairs {
		for _, flags := range overflows[1:] {
			for i := range 64 {
				functions = append(functions, fmt.Sprintf(`(%%x: i3) -> i3 {
					%%a = arith.constant %d : i3  %%b = arith.constant %d : i3
					%%y = arith.%s %[5]s : i3  %%z = arith.%[4]s %[5]s : i3  return %%z : i3 }`,
					i/8, i%8, fmt.Sprintf(pair[0], "%x", "%a"), fmt.Sprintf(pair[1], "%y", "%b"), flags))
			}
		}
	}
	checkRefinement(t, functions)
}

func TestMergedCastsRefine(t *testing.T) {
	cast := func(in string, from, to int) (forms []string) {
		if from < to {
			return []string{fmt.Sprintf("extsi %s : i%d to i%d", in, from, to), fmt.Sprintf("extui %s : i%d to i%d", in, from, to)}
		}
		for _, flags := range overflows {
			forms = append(forms, fmt.Sprintf("trunci %s %s : i%d to i%d", in, flags, from, to))
		}
		return forms
	}
	var functions []string
	for _, w := range [][3]int{{5, 4, 2}, {3, 2, 1}, {4, 5, 2}, {2, 5, 4}, {3, 5, 3}, {1, 2, 4}, {4, 2, 4}} {
		for _, first := range cast("%x", w[0], w[1]) {
			for _, second := range cast("%y", w[1], w[2]) {
				functions = append(functions, fmt.Sprintf("(%%x: i%d) -> i%d { %%y = arith.%s  %%z = arith.%s  return %%z : i%[2]d }", w[0], w[2], first, second))
			}
		}
	}
	checkRefinement(t, functions)
}

func TestRandomArithmeticRefines(t *testing.T) {
	rng := rand.New(rand.NewPCG(*programSeed, 1))
	functions := make([]string, 5**programCount)
	for i := range functions {
		p := &program{rng: rng}
		width := 1 + rng.IntN(3)
		p.values = map[string][]string{integerType(width): {"%x", "%y"}}
		result := 1 + rng.IntN(3)
		v := p.small(result, 2+rng.IntN(2))
		functions[i] = fmt.Sprintf("(%%x: i%d, %%y: i%[1]d) -> i%d {\n%sreturn %s : i%[2]d }", width, result, &p.text, v)
	}
	checkRefinement(t, functions)
}

func integerType(width int) string { return fmt.Sprint("i", width) }

// small returns an integer of a few bits, which ops with any flags compute to some depth.
func (p *program) small(width, depth int) string {
	t := integerType(width)
	switch known, n := p.values[t], p.rng.IntN(30); {
	case n == 0:
		return p.emit("ub.poison : %s", t)
	case len(known) > 0 && (n < 5 || depth <= 0 && n < 20):
		return oneOf(p.rng, known...)
	case depth <= 0 && (n >= 20 || depth < -1):
		return p.emit("arith.constant %d : %s", p.rng.IntN(1<<width), t)
	}
	operand := func(width int) string { return p.small(width, depth-1-p.rng.IntN(2)*p.rng.IntN(2)) }
	other, flags := 1+p.rng.IntN(4), oneOf(p.rng, overflows...)
	var v string
	switch n := p.rng.IntN(12); {
	case (n < 2 || depth <= 0) && other > width:
		v = p.emit("arith.trunci %s %s : i%d to %s", operand(other), flags, other, t)
	case (n < 2 || depth <= 0) && other < width:
		v = p.emit("arith.%s %s : i%d to %s", oneOf(p.rng, "extsi", "extui"), operand(other), other, t)
	case n < 5 && width == 1:
		predicate := oneOf(p.rng, "eq", "ne", "eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge")
		v = p.emit("arith.cmpi %s, %s, %s : i%d", predicate, operand(other), operand(other), other)
	case n < 7:
		v = p.emit("arith.%s %s, %s %s : %s", oneOf(p.rng, "addi", "addi", "subi", "subi", "muli", "shli"), operand(width), operand(width), flags, t)
	case n == 7:
		v = p.emit("arith.select %s, %s, %s : %s", operand(1), operand(width), operand(width), t)
	case n == 8:
		v = p.emit("arith.%s %s, %s %s : %s", oneOf(p.rng, "divsi", "divui", "shrsi", "shrui"), operand(width), operand(width), oneOf(p.rng, "", "exact"), t)
	case n == 9:
		x, y, low, high := operand(width), operand(width), p.fresh("%"), p.fresh("%")
		fmt.Fprintf(&p.text, "%s, %s = arith.%s_extended %s, %s : %s\n", low, high, oneOf(p.rng, "mulsi", "mului"), x, y, t)
		v = oneOf(p.rng, low, high)
	default:
		op := oneOf(p.rng, "andi", "ori", "xori", "andi", "ori", "xori", "maxsi", "maxui", "minsi", "minui", "remsi", "remui", "ceildivsi", "ceildivui", "floordivsi")
		v = p.emit("arith.%s %s, %s : %s", op, operand(width), operand(width), t)
	}
	p.values[t] = append(p.values[t], v)
	return v
}
