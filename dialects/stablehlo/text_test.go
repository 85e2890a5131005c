package stablehlo_test

import (
	"go/build"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/chlo"
	"github.com/gomlir/gomlir/dialects/fn"
	"github.com/gomlir/gomlir/dialects/quant"
	"github.com/gomlir/gomlir/dialects/sdy"
	"github.com/gomlir/gomlir/dialects/stablehlo"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/irtest"
	"github.com/gomlir/gomlir/opt"
	"github.com/gomlir/gomlir/parser"
	"github.com/gomlir/gomlir/printer"
)

// The files testdata/ir/*.mlir, here and in packages chlo and sdy, are valid IR just as it is
// printed, but for invalid.mlir, which lists faults with expected-error comments.

const marker = "// -----"

func dialects() []ir.Dialect {
	return []ir.Dialect{stablehlo.Dialect, chlo.Dialect, sdy.Dialect, fn.Dialect, quant.Dialect}
}

func testFiles(tb testing.TB) (valid, invalid []string) {
	tb.Helper()
	paths, _ := filepath.Glob("../*/testdata/ir/*.mlir") // the pattern is well formed
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			tb.Fatal(err)
		}
		if text := strings.ReplaceAll(string(data), "\r\n", "\n"); filepath.Base(path) == "invalid.mlir" {
			invalid = append(invalid, strings.Split(text, marker)...)
		} else {
			valid = append(valid, text)
		}
	}
	if len(valid) == 0 || len(invalid) == 0 {
		tb.Fatal("found no test files")
	}
	return valid, invalid
}

func parse(tb testing.TB, text string) *ir.Operation {
	tb.Helper()
	return irtest.Parse(tb, ir.NewContext(dialects()...), text)
}

func sameText(t *testing.T, what, want, got string) {
	t.Helper()
	lines := func(text string) []string { return strings.Split(strings.TrimSpace(text), "\n") }
	if diff := cmp.Diff(lines(want), lines(got)); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func TestDeclarations(t *testing.T) {
	for _, d := range []ir.Dialect{stablehlo.Dialect, chlo.Dialect, sdy.Dialect} {
		if err := define.Check(d); err != nil {
			t.Error(err)
		}
	}
}

// TestImports holds the dialects to what one outside this module could use. Only their
// folds, which are the interpreter's kernels, may use more.
func TestImports(t *testing.T) {
	for _, dir := range []string{".", "../chlo", "../sdy"} {
		pkg, err := build.ImportDir(dir, 0)
		if err != nil || len(pkg.Imports) == 0 {
			t.Fatalf("found no imports in %s: %v", dir, err)
		}
		for path, places := range pkg.ImportPos {
			for _, at := range places {
				if name := filepath.Base(at.Filename); slices.Contains(strings.Split(path, "/"), "internal") && name != "fold.go" && name != "simplify.go" {
					t.Errorf("%s imports %s", at.Filename, path)
				}
			}
		}
	}
}

func TestValid(t *testing.T) {
	valid, _ := testFiles(t)
	used := map[string]bool{}
	for _, text := range valid {
		module := parse(t, text)
		sameText(t, "custom syntax", text, printer.Sprint(module))
		sameText(t, "custom syntax by way of the generic form", text, printer.Sprint(parse(t, printer.Sprint(module, printer.Generic()))))
		for op := range module.Walk() {
			used[op.Name()] = true
		}
	}
	ctx := ir.NewContext()
	names := slices.Concat(ctx.DefinitionOf(stablehlo.Dialect).OpNames(), ctx.DefinitionOf(chlo.Dialect).OpNames(), ctx.DefinitionOf(sdy.Dialect).OpNames())
	if unused := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return used[name] }); len(unused) > 0 || len(names) != 187 {
		t.Errorf("there are %d ops, want 187, and no test file has %v", len(names), unused)
	}
}

func TestInvalid(t *testing.T) {
	_, invalid := testFiles(t)
	var out, messages strings.Builder
	tool, input := opt.Tool{Name: "opt", Dialects: dialects()}, strings.NewReader(strings.Join(invalid, marker))
	if tool.Run([]string{"--split-input-file", "--verify-diagnostics=only-expected"}, input, &out, &messages) != 0 {
		t.Error(&messages)
	}
}

// TestOtherSpellings covers what is read, but printed in another way.
func TestOtherSpellings(t *testing.T) {
	for given, want := range map[string]string{
		"#stablehlo.type_extensions<bounds = [?, 3]>":                                                                       "#stablehlo.bounds<?, 3>",
		"#stablehlo.gather<index_vector_dim = 1, offset_dims = [],>":                                                        "#stablehlo.gather<index_vector_dim = 1>",
		"#stablehlo.conv<raw input_batch_dimension = 1, kernel_input_feature_dimension = 1, output_feature_dimension = 1,>": "#stablehlo.conv<[f, b]x[o, i]->[b, f]>",
		"#stablehlo.conv<raw output_spatial_dimensions = [9]>": "#stablehlo.conv<raw input_batch_dimension = 0, input_feature_dimension = 0, " +
			"input_spatial_dimensions = [], kernel_input_feature_dimension = 0, kernel_output_feature_dimension = 0, kernel_spatial_dimensions = [], " +
			"output_batch_dimension = 0, output_feature_dimension = 0, output_spatial_dimensions = [9]>",
	} {
		a, err := parser.ParseAttribute(ir.NewContext(stablehlo.Dialect), given)
		if err != nil {
			t.Fatal(err)
		}
		sameText(t, given, want, a.String())
	}
}

// TestNothingIsLost covers where jaxlib's printer drops something, or cannot be read.
func TestNothingIsLost(t *testing.T) {
	module := parse(t, `func.func @f(%x: tensor<2xf32>, %s: tensor<f32>) {
		"stablehlo.dynamic_slice"(%s) {slice_sizes = array<i64>} : (tensor<f32>) -> tensor<f32>
		stablehlo.reduce(%x init: %s) across dimensions = [0] : (tensor<2xf32>, tensor<f32>) -> tensor<f32>
		reducer(%a: tensor<f32>, %b: tensor<f32>) {
			%c = stablehlo.add %a, %b {sdy.sharding = #sdy.sharding_per_value<[<mesh<[]>, []>]>} : tensor<f32>
			stablehlo.return %c : tensor<f32>
		}
		return
	}`)
	if diff := irtest.Diff(module, parse(t, printer.Sprint(module)), printer.Generic()); diff != "" {
		t.Error(diff)
	}
}

// TestInference makes each valid op again with no result types. Those that have
// the attribute demo.stated are of other types than inferred, on purpose.
func TestInference(t *testing.T) {
	valid, _ := testFiles(t)
	var chosen []string
	for _, text := range valid {
		for op := range parse(t, text).Walk() {
			if op.NumResults() == 0 {
				continue
			}
			if !define.InfersResults(op.OpName()) {
				chosen = append(chosen, strings.TrimPrefix(op.Name(), "stablehlo."))
				continue
			}
			parts := ir.Parts{Operands: op.Operands()}
			for name, value := range op.Properties() {
				if name != "resultSegmentSizes" {
					parts.Properties = append(parts.Properties, ir.NamedAttribute{Name: name, Value: value})
				}
			}
			for _, r := range op.Regions() {
				parts.Regions = append(parts.Regions, r.Clone(nil))
			}
			again := define.Create(ir.NewBuilder(op.Context()), op.OpName(), parts)
			if got := again.ResultTypes(); slices.Equal(got, op.ResultTypes()) != (op.Attribute("demo.stated") == nil) {
				t.Errorf("inferred %v for %v", got, op)
			}
			again.Erase()
		}
	}
	slices.Sort(chosen)
	sameText(t, "the ops whose result types are a choice",
		"bitcast_convert broadcast_in_dim convert custom_call dynamic_iota infeed iota recv reshape rng_bit_generator sdy.manual_computation uniform_quantize",
		strings.Join(slices.Compact(chosen), " "))
}

// FuzzText checks that no text makes the dialects panic, and that valid IR survives
// both printed forms.
func FuzzText(f *testing.F) {
	valid, invalid := testFiles(f)
	for _, text := range valid {
		for function := range strings.SplitSeq(strings.TrimSuffix(text, "}\n"), "  func.func") {
			f.Add("func.func" + function)
		}
	}
	for _, text := range invalid {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		module, err := parser.ParseString(ir.NewContext(dialects()...), text, parser.AllowUnregistered(), parser.MaxExpansion(1<<20))
		if err != nil {
			return
		}
		generic := printer.Sprint(module, printer.Generic())
		sameText(t, "the generic form, read again", generic, printer.Sprint(parse(t, generic), printer.Generic()))
		parse(t, printer.Sprint(module))
	})
}
