package vhlo_test

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/bytecode"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/builtin"
	"github.com/gomlir/gomlir/dialects/fn"
	"github.com/gomlir/gomlir/dialects/stablehlo"
	"github.com/gomlir/gomlir/dialects/stablehlo/hlo"
	"github.com/gomlir/gomlir/dialects/vhlo"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/irtest"
	"github.com/gomlir/gomlir/opt"
	"github.com/gomlir/gomlir/parser"
	"github.com/gomlir/gomlir/printer"
	"github.com/gomlir/gomlir/symbol"
	"github.com/gomlir/gomlir/verify"
)

// The binary files in testdata are jaxlib's, by way of testdata/record.py.

func newContext() *ir.Context { return ir.NewContext(hlo.Dialects()...) }

func file(tb testing.TB, path string) []byte {
	tb.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

func read(tb testing.TB, ctx *ir.Context, data []byte) *ir.Operation {
	tb.Helper()
	module, err := bytecode.Read(ctx, data, parser.AllowUnregistered())
	if err != nil {
		tb.Fatal(err)
	}
	return module
}

func write(module *ir.Operation, version string) ([]byte, error) {
	var data bytes.Buffer
	err := vhlo.Write(&data, module, version)
	return data.Bytes(), err
}

func generic(module *ir.Operation) string { return printer.Sprint(module, printer.Generic()) }

func same(t *testing.T, what, want, got string) {
	t.Helper()
	if diff := cmp.Diff(strings.Fields(want), strings.Fields(got)); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func mustSay(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got the error %v, want one with %q", err, want)
	}
}

func versions() (all []string) {
	for minor := 9; minor <= 20; minor++ {
		all = append(all, fmt.Sprintf("0.%d.0", minor))
	}
	for minor := range 18 {
		all = append(all, fmt.Sprintf("1.%d.0", minor))
	}
	return all
}

// eachOp returns a module for each op in the tests of the dialects that can stand alone.
func eachOp(tb testing.TB, ctx *ir.Context) (modules []*ir.Operation) {
	tb.Helper()
	paths, _ := filepath.Glob("../stablehlo/testdata/ir/*.mlir") // the pattern is well formed
	for _, path := range slices.DeleteFunc(paths, func(path string) bool { return strings.Contains(path, "invalid") }) {
		source := irtest.Parse(tb, ctx, string(file(tb, path)))
		for op := range source.Walk() {
			if op.OpName().Dialect() != "stablehlo" || op.Parent().Name() != "func.func" {
				continue
			}
			module, b := builtin.NewModule(ctx), ir.NewBuilder(ctx)
			b.AtEnd(module.Body())
			for use := range symbol.Uses(op) {
				callee := b.Clone(symbol.NewTable(source).Lookup(use.Ref.Root()), nil)
				symbol.SetVisibility(callee, symbol.Private)
				callee.Region(0).Clear()
			}
			fn.Returning(b, "alone", op.OperandTypes(), func(args []*ir.Value) []*ir.Value {
				var m ir.Mapping
				for i, v := range args {
					m.MapValue(op.Operand(i), v)
				}
				return b.Clone(op, &m).Results()
			})
			if verify.Op(module.Op()) == nil { // its regions use nothing else
				modules = append(modules, module.Op())
			}
		}
	}
	if len(modules) < 120 {
		tb.Fatalf("found only %d ops", len(modules))
	}
	return modules
}

func TestDeclarations(t *testing.T) {
	if err := define.Check(vhlo.Dialect); err != nil {
		t.Error(err)
	}
	ctx := newContext()
	stored := ctx.DefinitionOf(vhlo.Dialect).OpNames()
	for _, name := range ctx.DefinitionOf(stablehlo.Dialect).OpNames() {
		if !slices.Contains(stored, "vhlo."+strings.TrimPrefix(name, "stablehlo.")+"_v1") {
			t.Errorf("%s has no twin", name)
		}
	}
}

func TestJaxlibsFiles(t *testing.T) {
	want := irtest.Parse(t, newContext(), string(file(t, "testdata/sample.mlir")))
	for _, name := range []string{"jaxlib", "0.9.0", "0.14.0", "1.17.0"} {
		same(t, name, generic(want), generic(read(t, newContext(), file(t, "testdata/sample-"+name+".mlirbc"))))
	}
}

// TestEveryVersion checks that each version that has an op gives the same for it, and that
// no later version loses it.
func TestEveryVersion(t *testing.T) {
	ctx := newContext()
	for _, module := range eachOp(t, ctx) {
		before, first := generic(module), ""
		for _, version := range versions() {
			data, err := write(module, version)
			if err != nil && (first != "" || version == vhlo.Newest || len(data) > 0) {
				t.Fatalf("%v\nin %v", err, module)
			} else if err != nil {
				continue
			}
			got := generic(read(t, ctx, data))
			if first == "" {
				first = got
			}
			same(t, version, first, got)
		}
		same(t, "the module that was written", before, generic(module))
	}
}

func TestRoundTrips(t *testing.T) {
	ctx := newContext()
	for version, path := range map[string]string{vhlo.Oldest: "testdata/sample.mlir", "1.11.0": "../sdy/testdata/ir/valid.mlir"} {
		module := irtest.Parse(t, ctx, string(file(t, path)))
		data, err := write(module, version)
		if err != nil {
			t.Fatal(err)
		}
		if diff := irtest.Diff(module, read(t, ctx, data), printer.Generic(), printer.DebugInfo()); diff != "" || !bytes.Contains(data, []byte("StableHLO_v"+version)) {
			t.Errorf("in %s:\n%s", version, diff)
		}
	}
}

func TestWhatChanges(t *testing.T) {
	const given = `stablehlo.constant dense_resource<w> : tensor<2xi8> loc(callsite("f"("a.py":1:2 to 3:4) at "b.py":5:6 to :7))
		{-# dialect_resources: {builtin: {w: "0x010000000102"}} #-}`
	for version, want := range map[string]string{"1.8.0": `"f"("a.py":1:2) at "b.py":5:6))`, "1.9.0": `"f"("a.py":1:2 to 3:4) at "b.py":5:6 to :7))`} {
		data, err := write(irtest.Parse(t, newContext(), given), version)
		if err != nil {
			t.Fatal(err)
		}
		constant := read(t, newContext(), data).Region(0).Entry().First()
		if _, plain := constant.Property("value").(*attr.Dense); !plain || !strings.HasSuffix(constant.Loc().String(), want) {
			t.Errorf("%s has %v at %v", version, constant, constant.Loc())
		}
	}
}

func TestWhatAVersionLacks(t *testing.T) {
	for _, c := range [][3]string{
		{"1.3.0", "stablehlo.tan %x : tensor<f32>", "<input>:2:1: error: stablehlo.tan: StableHLO 1.3.0 lacks the op, which came with 1.4.0"},
		{"1.6.9", "stablehlo.convert %x : (tensor<f32>) -> tensor<f8E3M4>", "the type f8E3M4, which came with 1.7.0"},
		{"1.8.0", "stablehlo.exponential %x {result_accuracy = #stablehlo.result_accuracy<mode = #stablehlo.result_accuracy_mode<HIGHEST>>} : tensor<f32>", "its result_accuracy"},
		{"1.2.0", "stablehlo.custom_call @f() {api_version = 4 : i32} : () -> ()", "api_version 4"},
		{"1.10.0", "chlo.erf %x : tensor<f32> -> tensor<f32>", "chlo.erf: StableHLO 1.10.0 lacks ops of other dialects"},
		{"1.10.0", "stablehlo.abs %x {demo.a = [unit]} : tensor<f32>", "such as unit"},
		{"1.17.0", "stablehlo.abs %x {demo.a = vector<2xf32>} : tensor<f32>", "no portable artifact can hold the type vector<2xf32>"},
		{"1.17.0", "stablehlo.constant dense_resource<gone> : tensor<2xi8>", `the resource "gone"`},
		{"1.17.0", "stablehlo.return %x : tensor<f32>\n^next:", "has other results"},
		{"1.17.0", "func.constant @f : (tensor<f32>) -> ()", "func.constant"},
		{"1.18.0", "", "from 0.9.0 to 1.17.0"}, {"0.8.0", "", "from 0.9.0"}, {"1.17.1", "", "from 0.9.0"}, {"1.0", "", `found "1.0"`}, {"1.0.0x", "", "from 0.9.0"},
	} {
		_, err := write(irtest.Parse(t, newContext(), "func.func @f(%x: tensor<f32>) {\n"+c[1]+"\nreturn }"), c[0])
		mustSay(t, err, c[2])
	}
}

func TestWhatCannotBeRead(t *testing.T) {
	artifact, export := file(t, "testdata/sample-1.17.0.mlirbc"), file(t, "testdata/model.jaxexport")
	for want, data := range map[string][]byte{
		`"vhlo.add_v9", which is in no version`: bytes.Replace(artifact, []byte("add_v1"), []byte("add_v9"), 1),
		`no op named "gather_v3"`:               bytes.Replace(artifact, []byte("gather_v2"), []byte("gather_v3"), 1),
		"the rest of a file of jax.export":      export[:600],
		"VHLO is read only from the bytecode":   []byte(`"vhlo.create_token_v1"() : () -> ()`),
	} {
		_, err := parser.Parse(newContext(), bytes.NewReader(data))
		mustSay(t, err, want)
	}
	_, err := bytecode.Read(ir.NewContext(stablehlo.Dialect, fn.Dialect), export)
	mustSay(t, err, "pass vhlo.Dialect")
	_, err = bytecode.Read(ir.NewContext(vhlo.Dialect), artifact)
	mustSay(t, err, "dialect quant is not known")
}

func TestTool(t *testing.T) {
	tool := opt.Tool{Name: "opt", Dialects: hlo.Dialects(), Targets: []opt.Target{{Name: "portable-artifact", WriteAs: vhlo.Write}}}
	var out, messages bytes.Buffer
	if tool.Run([]string{"--emit-portable-artifact=1.0.0", "testdata/model.jaxexport"}, nil, &out, &messages) != 0 {
		t.Fatal(&messages)
	}
	if !strings.Contains(messages.String(), "derivative, which is not read") {
		t.Errorf("got the warnings %q", &messages)
	}
	same(t, "the export as an artifact", generic(read(t, newContext(), file(t, "testdata/model.jaxexport"))), generic(read(t, newContext(), out.Bytes())))
}

// FuzzRead checks that no file makes the reader panic, and that what it reads can be written.
func FuzzRead(f *testing.F) {
	paths, _ := filepath.Glob("../*/testdata/*-[01j]*.mlirbc") // the pattern is well formed
	for _, path := range append(paths, "testdata/model.jaxexport") {
		f.Add(file(f, path))
	}
	for i, module := range eachOp(f, newContext()) {
		if data, err := write(module, []string{"0.14.0", vhlo.Newest}[i%2]); err == nil {
			f.Add(data)
		}
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		ctx := newContext()
		module, err := bytecode.Read(ctx, data, parser.AllowUnregistered(), parser.MaxExpansion(1<<20))
		if err != nil {
			return
		}
		if err := printer.Fprint(io.Discard, module); err != nil {
			return
		}
		if again, err := write(module, vhlo.Newest); err == nil {
			if _, err := bytecode.Read(ctx, again, parser.AllowUnregistered()); err != nil {
				t.Errorf("%v\nin %v", err, module)
			}
		}
	})
}
