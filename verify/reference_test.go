package verify_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/gomlir/gomlir/internal/testing/llvmtest"
	"github.com/gomlir/gomlir/verify"
)

var programs = flag.Int("programs", 250, "how many random programs to compare with mlir-opt")

// A generator writes a random program that parses, with a few faults or none.
// Each op is located at its program's number and its own.
type generator struct {
	*rand.Rand
	strings.Builder
	program, ops, names int
	rarity              int // of faults
}

func (g *generator) fault() bool { return g.IntN(g.rarity) == 0 }

func (g *generator) rareFault() bool { return g.IntN(g.rarity*g.rarity) == 0 }

func (g *generator) printf(format string, args ...any) { fmt.Fprintf(&g.Builder, format, args...) }

func (g *generator) end(operands int, results string) {
	g.ops++
	g.printf(" : (%s) -> (%s) loc(\"p%d\":%d:1)\n", strings.Join(slices.Repeat([]string{"i32"}, operands), ", "), results, g.program, g.ops)
}

// A sight is the values that an op can name, and those of them that are likely valid.
type sight struct{ all, likely []string }

func (g *generator) operand(s sight) (text string, count int) {
	from := s.likely
	if g.fault() {
		from = s.all
	}
	if len(from) == 0 {
		return "", 0
	}
	return from[g.IntN(len(from))], 1
}

func (g *generator) region(s sight, blocks, depth int, table bool) {
	values := make([][]string, blocks)
	s.all = slices.Clone(s.all)
	for b := range values {
		for range g.IntN(4) {
			g.names++
			values[b] = append(values[b], "%v"+strconv.Itoa(g.names))
		}
		s.all = append(s.all, values[b]...)
	}
	g.printf("{\n")
	for b := range values {
		g.printf("^b%d:\n", b)
		here := sight{s.all, slices.Clone(s.likely)}
		if b > 0 && g.IntN(5) == 0 {
			here.likely = append(here.likely, values[g.IntN(b)]...)
		}
		for _, v := range values[b] {
			if depth > 0 && g.IntN(2) == 0 {
				g.holder(here, depth-1, table)
			}
			if g.rareFault() {
				g.terminator(here, blocks)
			}
			g.definition(v, here)
			here.likely = append(here.likely, v)
		}
		if !table && !g.rareFault() {
			g.terminator(here, blocks)
		}
	}
	g.printf("}")
}

func (g *generator) definition(v string, s sight) {
	if g.IntN(4) == 0 {
		g.printf(`%s = "arith.constant"() <{value = 1 : i32}>`, v)
		g.end(0, "i32")
		return
	}
	if g.fault() {
		g.printf(`"func.call"() <{callee = @s%d}>`, g.IntN(2))
		g.end(0, "")
	}
	operand, n := g.operand(s)
	g.printf(`%s = "demo.op"(%s)`, v, operand)
	g.end(n, "i32")
}

func (g *generator) terminator(s sight, blocks int) {
	var targets []string
	for range min(g.IntN(4), blocks-1) {
		target := 1 + g.IntN(blocks-1)
		if g.rareFault() {
			target = 0
		}
		targets = append(targets, fmt.Sprint("^b", target))
	}
	operand, n := g.operand(s)
	switch len(targets) {
	case 0:
		g.printf(`"demo.end"(%s)`, operand)
	case 1:
		g.printf(`"cf.br"()[%s]`, targets[0])
		n = 0
	default:
		g.printf(`"demo.br"(%s)[%s]`, operand, strings.Join(targets, ", "))
	}
	g.end(n, "")
}

func (g *generator) holder(s sight, depth int, inTable bool) {
	switch kind := g.IntN(5); {
	case kind < 3 && (inTable || g.fault()):
		name := g.names + 2
		if g.names++; g.IntN(3) == 0 {
			name = g.IntN(2)
		}
		g.printf(`"func.func"() <{function_type = () -> (), sym_name = "s%d"}> (`, name)
		g.region(sight{all: s.all}, 1+g.IntN(6), depth, false)
	case kind == 3:
		g.printf(`"builtin.module"() (`)
		g.region(sight{all: s.all}, 1, depth, true)
	case g.IntN(2) == 0:
		g.printf(`"scf.execute_region"() (`)
		g.region(s, 1+g.IntN(3), depth, false)
	default:
		g.printf(`"demo.holder"() (`)
		if g.region(s, 1+g.IntN(2), depth, false); g.IntN(2) == 0 {
			g.printf(", ")
			g.region(s, 1+g.IntN(2), depth, false)
		}
	}
	g.printf(")")
	g.end(0, "")
}

func randomProgram(seed int) string {
	g := &generator{Rand: rand.New(rand.NewPCG(uint64(seed), 0)), program: seed, rarity: 4 << (seed % 6)}
	for range 1 + seed%5/2 {
		g.holder(sight{}, 2, true)
	}
	return g.String()
}

func TestFirstFaultIsThatOfMLIROpt(t *testing.T) {
	texts := make([]string, *programs)
	for seed := range texts {
		texts[seed] = randomProgram(seed)
	}
	_, err := llvmtest.Opt(t, strings.Join(texts, "// -----\n"),
		"--allow-unregistered-dialect", "--split-input-file", "--mlir-print-op-on-diagnostic=false", "--mlir-print-op-generic")
	want := make([]int, len(texts)) // the op at fault, or 0
	for _, m := range slices.Backward(regexp.MustCompile(`(?m)^p(\d+):(\d+):1: error`).FindAllStringSubmatch(fmt.Sprint(err), -1)) {
		seed, _ := strconv.Atoi(m[1])
		want[seed], _ = strconv.Atoi(m[2])
	}
	valid := 0
	for seed, text := range texts {
		got, err := 0, verify.Op(read(t, text))
		if err == nil {
			valid++
		} else {
			got = lineOf(diagnostics(err)[0])
		}
		if got != want[seed] {
			t.Fatalf("mlir-opt finds the first fault at op %d, but got %v in:\n%s", want[seed], err, text)
		}
	}
	if valid < len(texts)/10 || valid > len(texts)*9/10 {
		t.Errorf("%d of %d programs are valid, which tests one verdict too little", valid, len(texts))
	}
}
