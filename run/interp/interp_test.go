package interp_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/bufferization"
	"github.com/gomlir/gomlir/dialects/cf"
	"github.com/gomlir/gomlir/dialects/chlo"
	"github.com/gomlir/gomlir/dialects/complexops"
	"github.com/gomlir/gomlir/dialects/fn"
	"github.com/gomlir/gomlir/dialects/index"
	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/mathops"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/quant"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/dialects/sdy"
	"github.com/gomlir/gomlir/dialects/stablehlo"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/dialects/ub"
	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/internal/testing/llvmtest"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/parser"
	"github.com/gomlir/gomlir/run"
	"github.com/gomlir/gomlir/run/interp"
)

func parse(tb testing.TB, text string, options ...parser.Option) *ir.Operation {
	tb.Helper()
	ctx := ir.NewContext(affine.Dialect, arith.Dialect, bufferization.Dialect, cf.Dialect, complexops.Dialect, fn.Dialect, index.Dialect,
		linalg.Dialect, llvm.Dialect, mathops.Dialect, memref.Dialect, scf.Dialect, tensor.Dialect, ub.Dialect, vector.Dialect,
		stablehlo.Dialect, chlo.Dialect, sdy.Dialect, quant.Dialect)
	module, err := parser.ParseString(ctx, text, append(options, parser.Filename("test.mlir"), parser.AllowUnregistered())...)
	if err != nil {
		tb.Fatal(err)
	}
	return module
}

func load(tb testing.TB, text string, options ...run.Option) *run.Program {
	tb.Helper()
	program, err := interp.Load(tb.Context(), parse(tb, text), options...)
	if err != nil {
		tb.Fatal(err)
	}
	return program
}

func call(tb testing.TB, program *run.Program, name string, args ...run.Value) []run.Value {
	tb.Helper()
	results, err := program.Call(tb.Context(), name, args...)
	if err != nil {
		tb.Fatal(err)
	}
	return results
}

// eachProgram runs a test on each file of testdata, with the output that its comments give.
func eachProgram(t *testing.T, test func(t *testing.T, text, want string)) {
	t.Helper()
	paths, _ := filepath.Glob("testdata/*.mlir")
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			var want strings.Builder
			for line := range strings.Lines(string(text)) {
				_, printed, _ := strings.Cut(line, "// prints ")
				want.WriteString(printed)
			}
			test(t, string(text), want.String())
		})
	}
}

func expectOutput(t *testing.T, text, want string, options ...run.Option) {
	t.Helper()
	var got strings.Builder
	call(t, load(t, text, append(options, run.Output(&got))...), "main")
	if diff := cmp.Diff(want, got.String()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestPrograms(t *testing.T) {
	eachProgram(t, func(t *testing.T, text, want string) {
		t.Helper()
		expectOutput(t, text, want, run.CheckLeaks())
	})
}

// The same programs print the same under LLVM, and so does its llvm dialect here.
func TestProgramsAgreeWithLLVM(t *testing.T) {
	opt, runner := llvmtest.Tool(t, "mlir-opt"), llvmtest.Tool(t, "mlir-runner")
	pipe := func(t *testing.T, input, tool string, args ...string) string {
		t.Helper()
		var stderr strings.Builder
		cmd := exec.CommandContext(t.Context(), tool, args...)
		cmd.Stdin, cmd.Stderr = strings.NewReader(input), &stderr
		out, err := cmd.Output()
		if err != nil {
			t.Fatalf("%s: %v\n%s", tool, err, &stderr)
		}
		return string(out)
	}
	eachProgram(t, func(t *testing.T, text, want string) {
		t.Helper()
		if strings.HasSuffix(t.Name(), "unlowered.mlir") {
			return
		}
		lowered := pipe(t, text, opt, strings.Fields(`--lower-vector-mask --one-shot-bufferize=bufferize-function-boundaries
			--convert-linalg-to-loops --lower-vector-multi-reduction --convert-vector-to-scf --scf-forall-to-for --memref-expand --lower-affine
			--affine-expand-index-ops --expand-strided-metadata --lower-affine --convert-scf-to-cf --convert-complex-to-standard --arith-expand
			--convert-vector-to-llvm --convert-to-llvm --reconcile-unrealized-casts`)...)
		path, _ := filepath.EvalSymlinks(runner)
		utilities := filepath.Join(filepath.Dir(path), "../lib/libmlir_c_runner_utils.so")
		if diff := cmp.Diff(want, pipe(t, lowered, runner, "--entry-point-result=void", "--shared-libs="+utilities)); diff != "" {
			t.Errorf("(-want +LLVM):\n%s", diff)
		}
		expectOutput(t, lowered, want)
	})
}

const dot = `
func.func @dot(%x: memref<?xf64>, %y: memref<?xf64>) -> f64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f64
  %n = memref.dim %x, %c0 : memref<?xf64>
  %sum = scf.for %i = %c0 to %n step %c1 iter_args(%sum = %zero) -> f64 {
    %a = memref.load %x[%i] : memref<?xf64>
    %b = memref.load %y[%i] : memref<?xf64>
    %product = arith.mulf %a, %b : f64
    %next = arith.addf %sum, %product : f64
    scf.yield %next : f64
  }
  return %sum : f64
}`

func TestScalarStepsAllocateNothing(t *testing.T) {
	program := load(t, dot)
	allocations := func(n int64) float64 {
		x := run.Array(make([]float64, n), n)
		return testing.AllocsPerRun(5, func() { call(t, program, "dot", x, x) })
	}
	if few, many := allocations(1), allocations(1000); few != many {
		t.Errorf("one step takes %v allocations, and a thousand %v", few, many)
	}
}

// BenchmarkLoop runs a dot product in the interpreter, and the same loop in Go.
func BenchmarkLoop(b *testing.B) {
	const n = 1 << 14
	x, y := slices.Repeat([]float64{1.5}, n), slices.Repeat([]float64{0.25}, n)
	program := load(b, dot)
	for _, side := range []struct {
		name string
		dot  func() float64
	}{
		{"interpreter", func() float64 {
			sum, _ := run.As[float64](call(b, program, "dot", run.Array(x, n), run.Array(y, n))[0])
			return sum
		}},
		{"Go", func() (sum float64) {
			for i := range x {
				sum += x[i] * y[i]
			}
			return sum
		}},
	} {
		b.Run(side.name, func(b *testing.B) {
			for b.Loop() {
				if sum := side.dot(); sum != n*1.5*0.25 {
					b.Fatal(sum)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/n, "ns/step")
		})
	}
}
