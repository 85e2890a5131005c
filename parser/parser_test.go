package parser_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/dialects/builtin"
	"github.com/gomlir/gomlir/internal/testing/llvmtest"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/parser"
	"github.com/gomlir/gomlir/printer"
)

func newContext() *ir.Context { return ir.NewContext(builtin.Dialect) }

// parse reads text as mlir-opt reads its standard input.
func parse(text string, options ...parser.Option) (*ir.Operation, error) {
	return parser.ParseString(newContext(), text, append(options, parser.AllowUnregistered(), parser.Filename("<stdin>"))...)
}

func mustParse(t *testing.T, text string, options ...parser.Option) *ir.Operation {
	t.Helper()
	root, err := parse(text, options...)
	if err != nil {
		t.Fatal(err)
	}
	return root
}

func firstOp(module *ir.Operation) *ir.Operation { return module.Region(0).Entry().First() }

// holding returns an op whose attribute v has the text.
func holding(attribute string) string { return `"demo.op"() {v = ` + attribute + "} : () -> ()\n" }

func check[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func checkError(t *testing.T, err error, cause string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), cause) {
		t.Errorf("got the error %v, want one that holds %q", err, cause)
	}
}

// samples returns the text of each file in testdata that has the extension, by
// the rest of its name. A .golden file is what mlir-opt prints for a .mlir file.
func samples(tb testing.TB, extension string) map[string]string {
	tb.Helper()
	paths, err := filepath.Glob("testdata/*" + extension)
	if len(paths) == 0 {
		tb.Fatalf("no samples: %v", err)
	}
	texts := make(map[string]string)
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			tb.Fatal(err)
		}
		texts[strings.TrimSuffix(filepath.Base(path), extension)] = string(text)
	}
	return texts
}

func TestSamples(t *testing.T) {
	golden := samples(t, ".golden")
	for name, text := range samples(t, ".mlir") {
		t.Run(name, func(t *testing.T) {
			crlf := strings.NewReplacer("\r\n", "\r\n", "\n", "\r\n").Replace(text)
			for _, saved := range []string{text, "\uFEFF" + text, crlf, strings.TrimRight(text, "\r\n")} {
				check(t, printer.Sprint(mustParse(t, saved), printer.DebugInfo()), golden[name])
			}
		})
	}
}

func TestGoldenFilesAreTheReferences(t *testing.T) {
	golden := samples(t, ".golden")
	for name, text := range samples(t, ".mlir") {
		got, err := llvmtest.Opt(t, text, "--allow-unregistered-dialect", "--mlir-print-debuginfo")
		if err != nil {
			t.Fatal(err)
		}
		check(t, got, golden[name]+"\n")
	}
}

func TestSpellings(t *testing.T) {
	for text, want := range map[string]string{
		"7":                     "7 : i64",
		"0xfF : i8":             "-1 : i8",
		"- 128 : si8":           "-128 : si8",
		"1 : i1":                "true",
		"1.":                    "1.000000e+00 : f64",
		"1.5E+1 : f16":          "1.500000e+01 : f16",
		"0x3F800000 : f32":      "1.000000e+00 : f32",
		`"\t\41\"" : none`:      `"\09A\22"`,
		`@"a" :: @b`:            "@a::@b",
		`{"b" = unit, a = [ ]}`: "{a = [], b}",
		"#demo<x<1>>":           "#demo.x<1>",

		"tensor< 2 x ? x f32 >":                     "tensor<2x?xf32>",
		"tensor<0xf32>":                             "tensor<0xf32>",
		"vector<2x[ 4 ]xindex>":                     "vector<2x[4]xindex>",
		"memref<2xi8, affine_map<(i) -> (i)>, 0>":   "memref<2xi8>",
		"(i1) -> (i1)":                              "(i1) -> i1",
		"strided<[1], offset: 0>":                   "strided<[1]>",
		"dense<[3, 3]> : vector<2xi8>":              "dense<3> : vector<2xi8>",
		`dense<"0x05"> : tensor<3xi1>`:              "dense<[true, false, true]> : tensor<3xi1>",
		"dense<[[], []]> : tensor<2x0xi8>":          "dense<> : tensor<2x0xi8>",
		"dense<(1, 2)> : tensor<2xcomplex<i8>>":     "dense<(1,2)> : tensor<2xcomplex<i8>>",
		"sparse<[0, 2], [1, 2]> : tensor<3xi8>":     "sparse<[0, 2], [1, 2]> : tensor<3xi8>",
		"distinct[9]<unit>":                         "distinct[0]<>",
		"affine_map<(i)[n] -> (1 + i * 1 + 2 * n)>": "affine_map<(d0)[s0] -> (d0 + s0 * 2 + 1)>",
		"affine_set<(i) : (i <= 4)>":                "affine_set<(d0) : (-d0 + 4 >= 0)>",
		`loc(fused["a", unknown, "a"])`:             `loc("a")`,
		`loc("f":1:2 to :5)`:                        `loc("f":1:2 to :5)`,
	} {
		a, err := parser.ParseAttribute(newContext(), text, parser.AllowUnregistered())
		if err != nil {
			t.Errorf("%s: %v", text, err)
			continue
		}
		check(t, a.String(), want)
	}
}

func TestNothingMayFollowATypeOrAttribute(t *testing.T) {
	_, err := parser.ParseType(newContext(), "i32 i8")
	checkError(t, err, ":1:5: error: ")
	_, err = parser.ParseAttribute(newContext(), "unit,")
	checkError(t, err, ":1:5: error: ")
}

func TestSources(t *testing.T) {
	path := filepath.Join(t.TempDir(), "in.mlir")
	_, err := parser.ParseFile(newContext(), path)
	if !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v for a missing file", err)
	}
	if err := os.WriteFile(path, []byte("\n  module {}"), 0o600); err != nil {
		t.Fatal(err)
	}
	root, err := parser.ParseFile(newContext(), path)
	if err != nil {
		t.Fatal(err)
	}
	if root.Loc() != ir.FileLoc(root.Context(), path, 2, 3) {
		t.Errorf("the module is at %v", root.Loc())
	}

	root, err = parser.Parse(newContext(), iotest.OneByteReader(strings.NewReader("\nmodule {}")), parser.Filename("a"), parser.FirstLine(10))
	if err != nil {
		t.Fatal(err)
	}
	check(t, root.Loc().String(), `loc("a":11:1)`)

	broken := errors.New("bad sector")
	if _, err := parser.Parse(newContext(), iotest.ErrReader(broken)); !errors.Is(err, broken) {
		t.Errorf("got %v from a broken reader", err)
	}
}

func TestOptions(t *testing.T) {
	const op = `%sum = "demo.op"() : () -> i1` + "\n"
	for _, text := range []string{op, "module attributes {a.b = #demo.x} {}", "module attributes {a.b = !demo.x} {}"} {
		_, err := parser.ParseString(newContext(), text)
		checkError(t, err, "demo")
	}

	check(t, mustParse(t, holding("1"), parser.NoImplicitModule()).Name(), "demo.op")
	_, err := parse(holding("1")+holding("2"), parser.NoImplicitModule())
	checkError(t, err, "one")

	check(t, firstOp(mustParse(t, op)).Result(0).Name(), "")
	check(t, firstOp(mustParse(t, op, parser.KeepNames())).Result(0).Name(), "sum")

	const twice = "module @a {}\nmodule @a {}"
	_, err = parse(twice)
	checkError(t, err, "<stdin>:2:1: error: ")
	check(t, firstOp(mustParse(t, twice, parser.SkipVerify())).Next().Name(), "builtin.module")
}

func TestFilesKeepTheirOwnResources(t *testing.T) {
	ctx := newContext()
	var wg sync.WaitGroup
	for i, digits := range []string{"00", "01", "02", "03"} {
		wg.Go(func() {
			text := holding("dense_resource<w> : tensor<1xi8>") + `{-# dialect_resources: {builtin: {w: "0x01000000` + digits + `"}} #-}`
			root, err := parser.ParseString(ctx, text, parser.AllowUnregistered())
			if err != nil {
				t.Error(err)
				return
			}
			if got, err := attr.Values[int](firstOp(root).Attribute("v")); err != nil || got[0] != i {
				t.Errorf("got %v, %v, want [%d]", got, err, i)
			}
		})
	}
	wg.Wait()
}

func TestTerminatorOfCString(t *testing.T) {
	if got := firstOp(mustParse(t, holding(`"a"`)+"\x00")).Attribute("v").String(); got != `"a"` {
		t.Errorf("got %s", got)
	}
}
