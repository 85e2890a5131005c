package lower_test

import (
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/bufferization"
	"github.com/gomlir/gomlir/dialects/cf"
	"github.com/gomlir/gomlir/dialects/complexops"
	"github.com/gomlir/gomlir/dialects/dlti"
	"github.com/gomlir/gomlir/dialects/fn"
	"github.com/gomlir/gomlir/dialects/index"
	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/mathops"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/dialects/ub"
	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/internal/testing/llvmtest"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/irtest"
	"github.com/gomlir/gomlir/lower"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/printer"
	"github.com/gomlir/gomlir/run"
	"github.com/gomlir/gomlir/run/interp"
)

func parse(tb testing.TB, text string) *ir.Operation {
	tb.Helper()
	return irtest.Parse(tb, ir.NewContext(affine.Dialect, arith.Dialect, bufferization.Dialect, cf.Dialect, complexops.Dialect, dlti.Dialect,
		fn.Dialect, index.Dialect, linalg.Dialect, llvm.Dialect, mathops.Dialect, memref.Dialect, scf.Dialect, tensor.Dialect, ub.Dialect,
		vector.Dialect), text)
}

// tryPipeline runs passes on text, and verifies after each.
func tryPipeline(tb testing.TB, text, pipeline string) (*ir.Operation, error) {
	tb.Helper()
	module := parse(tb, text)
	p, err := pass.Parse("builtin.module("+pipeline+")", append(lower.Passes(), pass.ReconcileCasts()))
	if err != nil {
		tb.Fatal(err)
	}
	return module, pass.Run(tb.Context(), module, []pass.Pass{p})
}

func lowered(tb testing.TB, text, pipeline string) *ir.Operation {
	tb.Helper()
	module, err := tryPipeline(tb, text, pipeline)
	if err := errors.Join(err, irtest.Check(module)); err != nil {
		tb.Fatalf("%s: %v", pipeline, err)
	}
	return module
}

// interpret returns what main prints. It must free all that it allocates.
func interpret(tb testing.TB, module *ir.Operation) string {
	tb.Helper()
	var out strings.Builder
	program, err := interp.Load(tb.Context(), module, run.Output(&out), run.CheckLeaks())
	if err == nil {
		_, err = program.Call(tb.Context(), "main")
	}
	if err != nil {
		tb.Fatal(err)
	}
	return out.String()
}

// runNatively returns what main of a module in the llvm dialect prints under mlir-runner.
func runNatively(tb testing.TB, module string) (string, error) {
	tb.Helper()
	runner, err := filepath.EvalSymlinks(llvmtest.Tool(tb, "mlir-runner"))
	if err != nil {
		tb.Fatal(err)
	}
	libraries, _ := filepath.Glob(filepath.Join(filepath.Dir(runner), "../lib/libmlir_c_runner_utils.*")) // the pattern is well formed
	if len(libraries) == 0 {
		tb.Fatalf("there is no runtime beside %s", runner)
	}
	var stderr strings.Builder
	cmd := exec.CommandContext(tb.Context(), runner, "--entry-point-result=void", "--shared-libs="+libraries[0])
	cmd.Stdin, cmd.Stderr, cmd.Env = strings.NewReader(module), &stderr, append(os.Environ(), "LLVM_DISABLE_SYMBOLIZATION=1")
	out, err := cmd.Output()
	if err != nil {
		err = fmt.Errorf("%w\n%s", err, &stderr)
	}
	return string(out), err
}

// sameOutput compares what two programs print, with fractions to about five digits.
func sameOutput(tb testing.TB, want, got string) {
	tb.Helper()
	near := cmp.Comparer(func(a, b string) bool {
		a, b = strings.Replace(a, "-nan", "nan", 1), strings.Replace(b, "-nan", "nan", 1)
		x, errX := strconv.ParseFloat(a, 64)
		y, errY := strconv.ParseFloat(b, 64)
		return a == b || errX == nil && errY == nil && strings.ContainsAny(a+b, ".e") && math.Abs(x-y) <= 3e-5*min(math.Abs(x), math.Abs(y))
	})
	lines := func(text string) (all [][]string) {
		for line := range strings.Lines(text) {
			all = append(all, strings.Fields(strings.ReplaceAll(line, ",", "")))
		}
		return all
	}
	if diff := cmp.Diff(lines(want), lines(got), near); diff != "" || want == "" {
		tb.Errorf("(-before +after lowering):\n%s", diff)
	}
}

// checkNatively lowers a program, which must then print under LLVM what it did in the interpreter.
func checkNatively(t *testing.T, text, pipeline string) {
	t.Helper()
	got, err := runNatively(t, printer.Sprint(lowered(t, text, pipeline)))
	if err != nil {
		t.Fatal(err)
	}
	sameOutput(t, interpret(t, parse(t, text)), got)
}

const (
	expansions = `decompose-linalg, convert-linalg-to-loops, lower-affine, scf-forall-to-for, convert-bufferization-to-memref, expand-realloc,
		memref-expand, lower-vector-multi-reduction, lower-vector-mask, convert-complex-to-standard, math-expand-ops, arith-expand`
	dialectByDialect = `convert-vector-to-llvm, finalize-memref-to-llvm, convert-math-to-llvm, convert-complex-to-llvm, convert-scf-to-cf,
		convert-index-to-llvm, convert-func-to-llvm, convert-cf-to-llvm, convert-arith-to-llvm, convert-ub-to-llvm, reconcile-unrealized-casts`
)

func TestProgramsPrintTheSame(t *testing.T) {
	for _, name := range []string{"control", "linalg", "memory", "vectors"} {
		source, err := os.ReadFile(filepath.Join("testdata", name+".mlir"))
		if err != nil {
			t.Fatal(err)
		}
		text := string(source)
		t.Run(name+"/expanded", func(t *testing.T) {
			sameOutput(t, interpret(t, parse(t, text)), interpret(t, lowered(t, text, expansions+", convert-scf-to-cf")))
		})
		t.Run(name+"/whole", func(t *testing.T) {
			for op := range lowered(t, text, "lower-to-llvm").Region(0).Walk() {
				if op.OpName().Dialect() != "llvm" || op.Loc() == (ir.Location{}) {
					t.Fatalf("%v is left, or has no location", op)
				}
			}
			checkNatively(t, text, "lower-to-llvm")
		})
		if name != "control" { // whose stack would overflow
			t.Run(name+"/by dialect", func(t *testing.T) { checkNatively(t, text, expansions+", "+dialectByDialect) })
		}
	}
}

func TestLoopsLowerAsInMLIR(t *testing.T) {
	text, err := os.ReadFile("testdata/shapes.mlir")
	if err != nil {
		t.Fatal(err)
	}
	got := printer.Sprint(lowered(t, string(text), "lower-affine, convert-scf-to-cf"))
	irtest.Golden(t, "testdata/shapes.golden", got)
	want, err := llvmtest.Opt(t, string(text), "--lower-affine", "--convert-scf-to-cf")
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(strings.TrimSpace(want), strings.TrimSpace(got)); diff != "" {
		t.Errorf("(-mlir-opt +ours):\n%s", diff)
	}
}

func TestAFailedAssertionSaysWhy(t *testing.T) {
	out, err := runNatively(t, printer.Sprint(lowered(t, `func.func @main() {
		  %no = arith.constant false
		  cf.assert %no, "100% \22wrong\22"
		  return
		}`, "lower-to-llvm")))
	if err == nil || out != "100% \"wrong\"\n" {
		t.Errorf("got %q and the error %v", out, err)
	}
}

// Each side of a call is lowered by another tool.
func TestLinkingWithMLIR(t *testing.T) {
	const signature = `(%m: memref<?x2xf32>, %u: memref<*xf32>, %z: complex<f32>) -> (memref<*xf32>, f32)`
	for _, attributes := range []string{"", "attributes {llvm.emit_c_interface}"} {
		callee := `func.func @callee` + signature + attributes + ` {
			  %c1 = arith.constant 1 : index
			  %x = memref.load %m[%c1, %c1] : memref<?x2xf32>
			  return %u, %x : memref<*xf32>, f32
			}`
		caller := `func.func private @caller` + signature + attributes + `
			func.func @main() {
			  %c1 = arith.constant 1 : index
			  %c5 = arith.constant 5 : index
			  %x = arith.constant 2.5 : f32
			  %z = complex.create %x, %x : complex<f32>
			  %m = memref.alloca(%c5) : memref<?x2xf32>
			  memref.store %x, %m[%c1, %c1] : memref<?x2xf32>
			  %u = memref.cast %m : memref<?x2xf32> to memref<*xf32>
			  %back, %y = call @caller(%m, %u, %z) : (memref<?x2xf32>, memref<*xf32>, complex<f32>) -> (memref<*xf32>, f32)
			  %size = memref.dim %back, %c1 : memref<*xf32>
			  vector.print %y : f32
			  vector.print %size : index
			  return
			}`
		ours := func(text string) string { return printer.Sprint(lowered(t, text, "lower-to-llvm")) }
		theirs := func(text string) string {
			out, err := llvmtest.Opt(t, text, "--convert-to-llvm", "--reconcile-unrealized-casts")
			if err != nil {
				t.Fatal(err)
			}
			return out
		}
		shared := "caller" // the name that the two agree on
		if attributes != "" {
			shared = "_mlir_ciface_caller"
		}
		for _, sides := range [][2]string{{ours(callee), theirs(caller)}, {theirs(callee), ours(caller)}} {
			defined := strings.ReplaceAll(sides[0], "@"+strings.Replace(shared, "caller", "callee", 1), "@"+shared)
			declarations := regexp.MustCompile(`(?m)^  llvm.func @(` + shared + `|malloc)\(.*[^{]\n`)
			linked := strings.TrimSuffix(strings.TrimSpace(defined), "}") + strings.TrimPrefix(declarations.ReplaceAllString(sides[1], ""), "module {")
			if out, err := runNatively(t, linked); err != nil || out != "2.5\n2\n" {
				t.Errorf("got %q and the error %v from:\n%s", out, err, linked)
			}
		}
	}
}

func TestIndexWidthAndFlags(t *testing.T) {
	const function = `func.func @f(%n: index, %x: f32) -> (memref<?xi16>, f32) {
		  %a = arith.addi %n, %n overflow<nuw> : index
		  %b = arith.divsi %a, %n exact : index
		  %y = arith.mulf %x, %x fastmath<reassoc, nsz> : f32
		  %m = memref.alloc(%b) : memref<?xi16>
		  return %m, %y : memref<?xi16>, f32
		}`
	for _, module := range []*ir.Operation{
		lowered(t, function, "lower-to-llvm{index-bitwidth=32}"),
		lowered(t, `module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32 : i64>} {`+function+`}`, "lower-to-llvm"),
	} {
		got := printer.Sprint(module)
		for _, want := range []string{"@malloc(i32)", "overflow<nuw> : i32", "llvm.sdiv exact", "#llvm.fastmath<nsz, reassoc>", "array<1 x i32>"} {
			if !strings.Contains(got, want) {
				t.Errorf("there is no %q in:\n%s", want, got)
			}
		}
	}
}

func TestErrors(t *testing.T) {
	for _, c := range []struct{ text, pipeline, want string }{
		{"func.func @f() {\n\"demo.op\"() : () -> ()\n\"demo.later\"() : () -> ()\nreturn }", "lower-to-llvm", "2:1: error: demo.op"},
		{`func.func private @f(memref<4xf32, affine_map<(i) -> (i floordiv 2, i mod 2)>>)`, "lower-to-llvm", "cannot be converted"},
		{`func.func private @f(memref<5000000000xi8>)`, "lower-to-llvm{index-bitwidth=32}", "cannot be converted"},
		{`func.func @f() { %m = memref.alloc() : memref<1000000000xi64>  return }`, "lower-to-llvm{index-bitwidth=32}", "too large"},
		{`func.func private @f(memref<?xi8>) attributes {llvm.bareptr}`, "lower-to-llvm", "bare pointer"},
		{`func.func @malloc() { %m = memref.alloc() : memref<i8>  return }`, "lower-to-llvm", "another symbol of that name"},
		{`func.func @erf(%x: f64) -> f64 { %y = math.erf %x : f64  return %y : f64 }`, "lower-to-llvm", "libm's erf"},
		{`func.func @f(%i: index) { %j = affine.apply affine_map<(i) -> (i mod -2)>(%i)  return }`, "lower-to-llvm", "positive divisor"},
		{`func.func @f(%c: i1) { affine.for %i = 0 to 1 { scf.if %c {} }  return }`, "convert-scf-to-cf", "only one block"},
		{`func.func @f(%v: vector<100000x100000xf32>) { vector.print %v : vector<100000x100000xf32>  return }`, "lower-to-llvm", "a row at a time"},
		{``, "lower-to-llvm{index-bitwidth=-1}", "from 8 to 128"},
	} {
		_, err := tryPipeline(t, c.text, c.pipeline)
		if _, ok := errors.AsType[*ir.Diagnostic](err); !ok || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q from:\n%s", err, c.want, c.text)
		}
	}
}
