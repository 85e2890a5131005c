package pass_test

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/internal/testing/llvmtest"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

var (
	programSeed  = flag.Uint64("program-seed", 1, "the seed of the random programs")
	programCount = flag.Int("programs", 300, "how many random functions to run")
)

// TestProgramsKeepTheirResults runs random arithmetic as native code, before and
// after the passes.
func TestProgramsKeepTheirResults(t *testing.T) {
	rng := rand.New(rand.NewPCG(*programSeed, 0))
	var functions []string
	var main strings.Builder
	main.WriteString("func.func @main() {\n%x = arith.constant -77 : i64\n%y = arith.constant 6700417123 : i64\n")
	for i := range *programCount {
		functions = append(functions, randomFunction(rng, i))
		fmt.Fprintf(&main, "%%%d = call @f%[1]d(%%x, %%y) : (i64, i64) -> i64\ncall @show(%%%[1]d) : (i64) -> ()\n", i)
	}
	before := show + strings.Join(functions, "") + main.String() + "return\n}\n"
	want := execute(t, before)
	if len(want) != *programCount {
		t.Fatalf("got %d results of %d functions", len(want), *programCount)
	}
	for _, pipeline := range []string{"cse", "func.func(canonicalize,cse),symbol-dce", "canonicalize{region-simplify=aggressive}"} {
		after := transform(t, before, pipeline)
		if pipeline != "cse" && 3*strings.Count(after, "\n") > 2*strings.Count(before, "\n") {
			t.Errorf("%s removed less than a third", pipeline)
		}
		for i, got := range execute(t, after) {
			if got != want[i] {
				t.Fatalf("%s changed the result from %s to %s:\n%s\n%s", pipeline, want[i], got, functions[i], transform(t, functions[i], pipeline))
			}
		}
	}
}

// show prints a number as a word of sixteen letters.
const show = `
func.func private @putchar(i32) -> i32
func.func @show(%n: i64) {
  %from = arith.constant 0 : i64
  %to = arith.constant 64 : i64
  %step = arith.constant 4 : i64
  %a = arith.constant 97 : i32
  %newline = arith.constant 10 : i32
  scf.for %i = %from to %to step %step : i64 {
    %shifted = arith.shrui %n, %i : i64
    %digit = arith.trunci %shifted : i64 to i4
    %offset = arith.extui %digit : i4 to i32
    %letter = arith.addi %offset, %a : i32
    func.call @putchar(%letter) : (i32) -> i32
  }
  call @putchar(%newline) : (i32) -> i32
  return
}
`

func execute(t *testing.T, program string) []string {
	t.Helper()
	lowered, err := llvmtest.Opt(t, program, "--convert-arith-to-llvm", "--convert-scf-to-cf", "--convert-to-llvm", "--reconcile-unrealized-casts")
	if err != nil {
		t.Fatal(err)
	}
	runner := exec.CommandContext(t.Context(), llvmtest.Tool(t, "mlir-runner"), "--entry-point-result=void")
	runner.Stdin = strings.NewReader(lowered)
	out, err := runner.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return strings.Fields(string(out))
}

// A program is a random function whose behaviour is defined for any arguments.
type program struct {
	text   strings.Builder
	rng    *rand.Rand
	values map[string][]string // by type
	names  int
}

var widths = map[string]int{"i1": 1, "i7": 7, "i16": 16, "i32": 32, "i64": 64, "i65": 65}

func randomFunction(rng *rand.Rand, number int) string {
	p := &program{rng: rng, values: map[string][]string{"i64": {"%x", "%y"}}}
	fmt.Fprintf(&p.text, "func.func @f%d(%%x: i64, %%y: i64) -> i64 {\n", number)
	ints, float := []string{oneOf(rng, "i1", "i7", "i16"), oneOf(rng, "i32", "i64", "i65")}, oneOf(rng, "f32", "f64")
	sum := "%x"
	for range 20 {
		t := oneOf(rng, ints...)
		v := oneOf(rng, p.integer, p.integer, p.integer, p.choice, func(t string) string { return p.float(t, float) })(t)
		if p.values[t] = append(p.values[t], v); rng.IntN(3) == 0 {
			sum = p.emit("arith.addi %s, %s : i64", p.emit("arith.muli %s, %%y : i64", sum), p.resize(v, t, "i64"))
		}
	}
	fmt.Fprintf(&p.text, "return %s : i64\n}\n", sum)
	return p.text.String()
}

func (p *program) fresh(sigil string) string {
	p.names++
	return sigil + "v" + strconv.Itoa(p.names)
}

func (p *program) emit(format string, args ...any) string {
	name := p.fresh("%")
	fmt.Fprintf(&p.text, "%s = %s\n", name, fmt.Sprintf(format, args...))
	return name
}

func (p *program) resize(v, from, to string) string {
	switch {
	case widths[from] > widths[to]:
		return p.emit("arith.trunci %s : %s to %s", v, from, to)
	case widths[from] < widths[to]:
		return p.emit("arith.%s %s : %s to %s", oneOf(p.rng, "extsi", "extui"), v, from, to)
	}
	return v
}

func (p *program) constant(t string, v int64) string {
	return p.emit("arith.constant %v", attr.IntegerOf(types.IntegerOf(ir.NewContext(), widths[t], types.Signless), v))
}

// operand returns a constant, a recent value, or one of another width.
func (p *program) operand(t string) string {
	known, least := p.values[t], int64(-1)<<min(widths[t]-1, 63)
	switch n := p.rng.IntN(10); {
	case n < 4:
		return p.constant(t, oneOf(p.rng, 0, 1, -1, 2, 3, least, ^least, p.rng.Int64()))
	case n < 9 && len(known) > 0:
		return known[max(len(known)-1-p.rng.IntN(2), 0)]
	}
	from := oneOf(p.rng, slices.Sorted(maps.Keys(p.values))...)
	if widths[from] == 0 {
		from = "i64"
	}
	return p.resize(oneOf(p.rng, p.values[from]...), from, t)
}

func (p *program) integer(t string) string {
	x, y := p.operand(t), p.operand(t)
	op := oneOf(p.rng, "addi", "addi", "subi", "subi", "muli", "andi", "ori", "xori", "maxsi", "maxui", "minsi", "minui")
	switch n := p.rng.IntN(10); {
	case n == 0 && t != "i1":
		op = oneOf(p.rng, "divsi", "divui", "remsi", "remui", "ceildivsi", "ceildivui", "floordivsi")
		y = p.emit("arith.maxsi %s, %s : %s", y, p.constant(t, 1), t)
	case n == 1 && t != "i1":
		op = oneOf(p.rng, "shli", "shrsi", "shrui")
		y = p.emit("arith.remui %s, %s : %s", y, p.constant(t, int64(widths[t])), t)
	case n == 2:
		low, high := p.fresh("%"), p.fresh("%")
		fmt.Fprintf(&p.text, "%s, %s = arith.%s_extended %s, %s : %s\n", low, high, oneOf(p.rng, "mulsi", "mului"), x, y, t)
		return oneOf(p.rng, low, high)
	}
	return p.emit("arith.%s %s, %s : %s", op, x, y, t)
}

// choice returns one of two values, by a select, a conditional or a branch.
func (p *program) choice(t string) string {
	predicate := oneOf(p.rng, "eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge")
	c, x, y := p.emit("arith.cmpi %s, %s, %s : %s", predicate, p.operand(t), p.operand(t), t), p.operand(t), p.operand(t)
	switch p.rng.IntN(3) {
	case 0:
		return p.emit("arith.select %s, %s, %s : %s", c, x, y, t)
	case 1:
		return p.emit("scf.if %s -> %s { scf.yield %s : %[2]s } else { scf.yield %[4]s : %[2]s }", c, t, x, y)
	}
	left, right, join, result := p.fresh("^"), p.fresh("^"), p.fresh("^"), p.fresh("%")
	fmt.Fprintf(&p.text, "cf.cond_br %s, %s, %s\n", c, left, right)
	for i, v := range []string{x, y} {
		fmt.Fprintf(&p.text, "%s:\n", []string{left, right}[i])
		fmt.Fprintf(&p.text, "cf.br %s(%s : %s)\n", join, p.emit("arith.subi %s, %s : %s", v, x, t), t)
	}
	fmt.Fprintf(&p.text, "%s(%s: %s):\n", join, result, t)
	return result
}

// float computes with floats of type f, and returns an integer of type t that depends on the result.
func (p *program) float(t, f string) string {
	operand := func() string {
		switch n := p.rng.IntN(4); {
		case n == 0 && len(p.values[f]) > 0:
			return oneOf(p.rng, p.values[f]...)
		case n == 1:
			return p.emit("arith.%s %s : %s to %s", oneOf(p.rng, "sitofp", "uitofp"), p.operand(t), t, f)
		}
		return p.emit("arith.constant %s : %s", oneOf(p.rng, "0.0", "-0.0", "1.0", "-1.0", "0.1", "2.5", "-64.0", "3.0e38", "1.0e-44"), f)
	}
	v := operand()
	if op := oneOf(p.rng, "addf", "subf", "mulf", "divf", "remf", "maximumf", "minimumf", "", ""); op != "" {
		v = p.emit("arith.%s %s, %s : %s", op, v, operand(), f)
	}
	if p.values[f] = append(p.values[f], v); p.rng.IntN(2) == 0 {
		predicate := oneOf(p.rng, "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "ueq", "ugt", "uge", "ult", "ule", "une", "uno")
		return p.resize(p.emit("arith.cmpf %s, %s, %s : %s", predicate, v, operand(), f), "i1", t)
	}
	// The bits of a NaN depend on the machine.
	v = p.emit("arith.select %s, %s, %s : %s", p.emit("arith.cmpf ord, %s, %[1]s : %s", v, f), v, p.emit("arith.constant 7.0 : %s", f), f)
	return p.resize(p.emit("arith.bitcast %s : %s to i%s", v, f, f[1:]), "i"+f[1:], t)
}
