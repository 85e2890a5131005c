package irdl_test

import (
	"cmp"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/irdl"
	"github.com/gomlir/gomlir/internal/testing/llvmtest"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/parser"
	"github.com/gomlir/gomlir/printer"
)

var mutantCount = flag.Int("mutants", 600, "how many mutants TestMutants tries")

const shapes = "testdata/load/shapes.irdl"

// A program is one op. Each of its regions is a list of blocks with / between them, and each
// block the types of its arguments.
type program struct {
	name                                   string
	operands, results, attributes, regions []string
}

func (p program) String() string {
	var values, regions []string
	var text strings.Builder
	for i, t := range p.operands {
		fmt.Fprintf(&text, "%%%d = \"demo.source\"() : () -> (%s)\n", i, t)
		values = append(values, fmt.Sprint("%", i))
	}
	for _, region := range p.regions {
		body := ""
		for i, block := range strings.Split(region, "/") {
			var arguments []string
			for j, t := range strings.Fields(block) {
				arguments = append(arguments, fmt.Sprintf("%%a%d_%d: %s", i, j, t))
			}
			body += fmt.Sprintf("^b%d(%s): \"demo.end\"() : () -> ()\n", i, strings.Join(arguments, ", "))
		}
		if region == "empty" {
			body = ""
		}
		regions = append(regions, "{"+body+"}")
	}
	fmt.Fprintf(&text, "%q(%s) ", p.name, strings.Join(values, ", "))
	if len(regions) > 0 {
		fmt.Fprintf(&text, "(%s) ", strings.Join(regions, ", "))
	}
	fmt.Fprintf(&text, "{%s} : (%s) -> (%s)\n", strings.Join(p.attributes, ", "), strings.Join(p.operands, ", "), strings.Join(p.results, ", "))
	return text.String()
}

func list(items ...string) []string { return items }

const point, pair = "!geo.point<f32>", "!geo.pair<!geo.point<f32>, !geo.point<f32>>"

var (
	valid = []program{
		{name: "geo.nop", attributes: list("a = !geo.grid<4, !geo.point<f64>>", "b = !geo.unit<>")},
		{name: "geo.norm", operands: list(point), results: list("f32")},
		{name: "geo.project", operands: list(point), attributes: list(`axis = #geo.axis<"x">`, `label = "a"`)},
		{name: "geo.project", operands: list(point, point), attributes: list(`axis = #geo.axis<"y">`, `label = ""`)},
		{
			name: "geo.hull", operands: list("i32", "f32", "f32", "i32"), results: list("f32", "i32"),
			attributes: list("operandSegmentSizes = array<i32: 1, 2, 1>", "resultSegmentSizes = array<i32: 1, 1>"),
		},
		{name: "geo.hull", operands: list("i32"), attributes: list("operandSegmentSizes = array<i32: 1, 0, 0>", "resultSegmentSizes = array<i32: 0, 0>")},
		{name: "geo.sweep", results: list("f32"), attributes: list("type = f32"), regions: list("index f32", "", "i32/")},
		{name: "geo.sweep", attributes: list("type = i32"), regions: list("index i32/f32", "empty", "/")},
		{name: "map.place", operands: list(pair, "f32", "f32"), attributes: list("data = [1]")},
		{name: "map.place", operands: list("!geo.unit", "i32"), attributes: list("data = dense<1> : tensor<2xi32>")},
	}

	someTypes = list("i32", "i64", "si32", "index", "f32", "f64", "bf16", "tensor<2xf32>", "tensor<*xf32>", "vector<2xi32>", "!demo.t",
		"!geo.unit", "!geo.unit<1>", "!geo.none", point, "!geo.point<f64>", "!geo.point<i32>", "!geo.point", "!geo.point<1.0>", pair,
		"!geo.pair<!geo.point<f64>, !geo.point<f64>>", "!geo.pair<f32, f32>", "!geo.pair<1, 2>", "!geo.grid<2, "+point+">", "!geo.grid<i32, "+point+">")
	someValues = slices.Concat(someTypes[:7], list(`"x"`, "1", "unit", "[]", "dense<1.0> : tensor<f32>", `dense<"a"> : tensor<!demo.t>`, "@s",
		`#geo.axis<"x">`, `#geo.axis<"z">`, `#geo.axis<"y"> : i32`, "#geo.axis", "#geo.point<f32>", "array<i32: 1, 1>", "array<i32: 2, 0>",
		"array<i32: 0, 2>", "array<i32: -1, 3>", "array<i64: 1, 1>", "array<i32: 1, 3, 0>", "array<i32: 1, 1, 2>", "array<i32: 2, 1, 1>", "array<i32: 1, 1, 1>"))
	someRegions = list("empty", "", "/", "//", "index", "index f32", "index i32", "f32 index", "index f32 f32", "index f32/index")
)

// mutate replaces, drops or adds an item.
func mutate(rng *rand.Rand, items []string, fresh func(old string) string) []string {
	items = slices.Clone(items)
	if len(items) == 0 {
		return append(items, fresh(""))
	}
	switch i := rng.IntN(len(items)); rng.IntN(6) {
	case 0:
		return slices.Delete(items, i, i+1)
	case 1:
		return slices.Insert(items, i, fresh(""))
	case 2:
		return slices.Insert(items, i, items[i])
	default:
		items[i] = fresh(items[i])
		return items
	}
}

func mutant(rng *rand.Rand) program {
	from := func(pool []string) func(string) string {
		return func(string) string { return pool[rng.IntN(len(pool))] }
	}
	p := valid[rng.IntN(len(valid))]
	for range 1 + rng.IntN(4)/3 {
		switch n := rng.IntN(12); {
		case n < 4:
			p.operands = mutate(rng, p.operands, from(someTypes))
		case n < 6:
			p.results = mutate(rng, p.results, from(someTypes))
		case n < 10:
			p.attributes = mutate(rng, p.attributes, func(old string) string {
				name, _, _ := strings.Cut(old, " ")
				return cmp.Or(name, "other") + " = " + from(someValues)("")
			})
		default:
			p.regions = mutate(rng, p.regions, from(someRegions))
		}
	}
	return p
}

func load(t *testing.T, path string) []ir.Dialect {
	t.Helper()
	dialects, err := irdl.LoadFile(path, arith.Dialect)
	if err != nil {
		t.Fatal(err)
	}
	return dialects
}

// check returns text as it is printed.
func check(dialects []ir.Dialect, text string) (string, error) {
	module, err := parser.ParseString(ir.NewContext(dialects...), text, parser.AllowUnregistered())
	if err != nil {
		return "", err
	}
	return strings.TrimSpace(printer.Sprint(module)), nil
}

func saved(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "d.irdl")
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestPrograms(t *testing.T) {
	dialects := load(t, shapes)
	for _, p := range valid {
		if _, err := check(dialects, p.String()); err != nil {
			t.Errorf("%v: %v", p, err)
		}
	}
	for text, want := range map[string]string{
		`"geo.nop"() <{a}> : () -> ()`:                       "has no properties",
		`"geo.nope"() : () -> ()`:                            "has no such op",
		`"geo.nop"() : () -> i1`:                             "expected 0 results, found 1",
		`"geo.nop"() {a = !geo.point<i8>} : () -> ()`:        "the parameter element: expected f32 or f64, found i8",
		`"geo.nop"() {a = !geo.pair<i1, i2>} : () -> ()`:     "expected i1, as in another place",
		`"geo.nop"() {a = !geo.pair<i1>} : () -> ()`:         "expected 2 parameters for !geo.pair, found 1",
		`"geo.project"() {axis = #geo.axis<"x">} : () -> ()`: "expected the attribute label",
		`"geo.hull"() : () -> ()`:                            "expected the attribute operandSegmentSizes",
		`"geo.sweep"() ({}, {}, {}) {type = i1} : () -> ()`:  "expected 2 arguments in the region body, found 0",
	} {
		if _, err := check(dialects, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want an error with %q", text, err, want)
		}
	}
}

// TestMutants compares verdicts, and the text of what is accepted, with mlir-opt's.
func TestMutants(t *testing.T) {
	const marker = "// -----\n"
	dialects, rng := load(t, shapes), rand.New(rand.NewPCG(1, 2))
	var texts []string
	for range *mutantCount {
		texts = append(texts, mutant(rng).String())
	}
	cmd := exec.CommandContext(t.Context(), llvmtest.Tool(t, "mlir-opt"), "--irdl-file", shapes, "--allow-unregistered-dialect", "--split-input-file", "--mlir-disable-threading")
	cmd.Stdin = strings.NewReader(strings.Join(texts, marker))
	out, _ := cmd.Output() // it fails, since some mutants do; each of those prints nothing
	theirs := strings.Split(string(out), marker)
	if len(theirs) != len(texts) {
		t.Fatalf("mlir-opt gave %d results for %d inputs", len(theirs), len(texts))
	}
	accepted := 0
	for i, text := range texts {
		got, err := check(dialects, text)
		if want := strings.TrimSpace(theirs[i]); got != want {
			t.Fatalf("of\n%s\nmlir-opt makes\n%s\nand we make\n%s%v", text, want, got, err)
		}
		if err == nil {
			accepted++
		}
	}
	t.Logf("%d of %d are valid", accepted, len(texts))
	if accepted < len(texts)/20 || accepted > len(texts)*9/10 {
		t.Error("the mutants are too much alike")
	}
}

func TestFaultyDefinitions(t *testing.T) {
	const prefix = "irdl.dialect @d { irdl.type @t { %0 = irdl.any irdl.parameters(e: %0) } irdl.operation @a { %i = irdl.is i32 %a = irdl.any "
	for text, want := range map[string]string{
		prefix + "%r = irdl.any_of(%a, %i) } }": "can be told apart",
		prefix + "%x = irdl.parametric @d::@t<%i> %y = irdl.parametric @d::@t<%a> %r = irdl.any_of(%x, %y) } }": "can be told apart",
		prefix + `%r = irdl.base "!no.such" } }`:     "no known dialect has",
		prefix + `%r = irdl.base "!builtin.i32" } }`: "no known dialect has",
		prefix + "irdl.results(Bad: %i) } }":         "lower-case letters",
		"irdl.dialect @arith":                        "already a dialect named arith",
		"irdl.dialect @d module { irdl.dialect @d }": "already a dialect named d",
	} {
		if _, err := irdl.LoadFile(saved(t, text), arith.Dialect); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want an error with %q", text, err, want)
		}
	}
}

func TestOtherDialectsAreRequired(t *testing.T) {
	dialects := load(t, saved(t, "\ufeffirdl.dialect @d {\r\n"+`irdl.operation @a {
		%0 = irdl.is #arith.fastmath<fast>
		%1 = irdl.base "#arith.overflow"
		irdl.attributes {"x" = %0, "y" = %1}
	} }`))
	const text = `"d.a"() {x = #arith.fastmath<%s>, y = #arith.overflow<nsw>} : () -> ()`
	if _, err := check(dialects, fmt.Sprintf(text, "fast")); err != nil {
		t.Error(err)
	}
	if _, err := check(dialects, fmt.Sprintf(text, "nnan")); err == nil {
		t.Error("other flags were accepted")
	}
}

func TestFailedAlternativeBindsNothing(t *testing.T) {
	dialects := load(t, saved(t, `irdl.dialect @d { irdl.operation @a {
		%integer = irdl.base "!builtin.integer"
		%i8 = irdl.is i8
		%i32 = irdl.is i32
		%byte = irdl.all_of(%integer, %i8)
		%either = irdl.any_of(%byte, %i32)
		irdl.results(x: %either, y: %integer)
	} }`))
	if _, err := check(dialects, `"d.a"() : () -> (i32, i64)`); err != nil {
		t.Error(err)
	}
}

func TestExponentialAlternativesEnd(t *testing.T) {
	var text strings.Builder
	text.WriteString("irdl.dialect @d { irdl.operation @a { %0 = irdl.is i1\n")
	for i := range 80 {
		fmt.Fprintf(&text, "%%%d = irdl.any_of(%%%d, %%%[2]d)\n", i+1, i)
	}
	_, err := check(load(t, saved(t, text.String()+"irdl.results(x: %80) } }")), `"d.a"() : () -> i2`)
	if err == nil || !strings.Contains(err.Error(), "too many alternatives") {
		t.Error(err)
	}
}

func TestSketch(t *testing.T) {
	tool := llvmtest.Tool(t, "tblgen-to-irdl")
	tool, err := filepath.EvalSymlinks(tool)
	if err != nil {
		t.Fatal(err)
	}
	sketch, err := exec.CommandContext(t.Context(), tool, "--gen-dialect-irdl-defs", "--dialect=pipes",
		"-I", filepath.Join(tool, "..", "..", "include"), "testdata/load/pipes.td").Output()
	if err != nil {
		t.Fatal(err)
	}
	dialects := load(t, saved(t, string(sketch)))
	const text = `module {
  %0 = "pipes.io.open"() <{append = true, fileName = "a", mode = 1 : i32}> : () -> !pipes.pipe<12 mm>
  %1 = "demo.source"() : () -> tensor<2xi8>
  "pipes.each"(%0, %1) ({
    "pipes.yield"(%0, %1) : (!pipes.pipe<12 mm>, tensor<2xi8>) -> ()
  }) : (!pipes.pipe<12 mm>, tensor<2xi8>) -> ()
}`
	if got, err := check(dialects, text); got != text {
		t.Errorf("it prints as\n%s%v", got, err)
	}
	for _, test := range []struct{ old, new, want string }{
		{`fileName = "a"`, "fileName = 1", "the attribute fileName: expected a #builtin.string"},
		{", mode = 1 : i32", "", "expected the attribute mode"},
		{"!pipes.pipe<12 mm>", "i8", "the result pipe: expected a !pipes.pipe"},
		{"pipes.yield", "pipes.yeild", "has no such op"},
	} {
		if _, err := check(dialects, strings.ReplaceAll(text, test.old, test.new)); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("with %s for %s: %v, want an error with %q", test.new, test.old, err, test.want)
		}
	}
}

// FuzzLoad checks that no definition makes loading or checking panic.
func FuzzLoad(f *testing.F) {
	definition, err := os.ReadFile(shapes)
	if err != nil {
		f.Fatal(err)
	}
	for _, p := range valid {
		f.Add(string(definition), p.String())
	}
	f.Fuzz(func(t *testing.T, definition, text string) {
		module, err := parser.ParseString(ir.NewContext(irdl.Dialect), definition, parser.AllowUnregistered())
		if err != nil {
			return
		}
		dialects, err := irdl.Load(module)
		if err != nil {
			return
		}
		if printed, err := check(dialects, text); err == nil {
			if _, err := check(dialects, printed); err != nil {
				t.Errorf("what was printed does not read back: %v", err)
			}
		}
	})
}
