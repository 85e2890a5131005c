package run_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/bufferization"
	"github.com/gomlir/gomlir/dialects/cf"
	"github.com/gomlir/gomlir/dialects/complexops"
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
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/irtest"
	"github.com/gomlir/gomlir/parser"
	"github.com/gomlir/gomlir/printer"
	"github.com/gomlir/gomlir/run"
	"github.com/gomlir/gomlir/run/interp"
	"github.com/gomlir/gomlir/run/jit"
)

type engine run.Loader

// inBoth holds the two engines to the same test.
func inBoth(t *testing.T, test func(*testing.T, engine)) {
	t.Helper()
	t.Run("interp", func(t *testing.T) { test(t, interp.Load) })
	t.Run("jit", func(t *testing.T) { test(t, jit.Load) })
}

func (e engine) load(t *testing.T, text string, options ...run.Option) *run.Program {
	t.Helper()
	ctx := ir.NewContext(affine.Dialect, arith.Dialect, bufferization.Dialect, cf.Dialect, complexops.Dialect, fn.Dialect, index.Dialect,
		linalg.Dialect, llvm.Dialect, mathops.Dialect, memref.Dialect, scf.Dialect, tensor.Dialect, ub.Dialect, vector.Dialect)
	module := irtest.Parse(t, ctx, text, parser.Filename("test.mlir"))
	before := printer.Sprint(module)
	program, err := e(t.Context(), module, options...)
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	if printer.Sprint(module) != before {
		t.Error("loading has changed the module")
	}
	return program
}

func call(t *testing.T, program *run.Program, name string, args ...run.Value) []run.Value {
	t.Helper()
	results, err := program.Call(t.Context(), name, args...)
	if err != nil {
		t.Fatal(err)
	}
	return results
}

func TestProgramsPrintTheSame(t *testing.T) {
	paths, _ := filepath.Glob("interp/testdata/*.mlir")
	more, _ := filepath.Glob("../lower/testdata/*.mlir")
	for _, path := range append(paths, more...) {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		if !strings.Contains(string(text), "@main()") || strings.HasSuffix(path, "unlowered.mlir") || strings.Contains(string(text), "stablehlo.") {
			continue
		}
		var want, got strings.Builder
		call(t, engine(interp.Load).load(t, string(text), run.Output(&want)), "main")
		call(t, engine(jit.Load).load(t, string(text), run.Output(&got)), "main")
		if diff := cmp.Diff(want.String(), got.String()); diff != "" || want.Len() == 0 {
			t.Errorf("%s (-interp +jit):\n%s", path, diff)
		}
	}
}

func TestAProgramOutlivesItsFaults(t *testing.T) {
	const around = `
func.func @f(%n: index) -> index {
  %c1 = arith.constant 1 : index
  %fine = arith.cmpi eq, %n, %c1 : index
  cf.cond_br %fine, ^return(%n : index), ^fail
^fail:
  BODY
  cf.br ^return(%r : index)
^return(%result: index):
  return %result : index
}
func.func private @keep(memref<?xi8>) -> index`
	for body, test := range map[string]struct {
		n    int
		want error
	}{
		`%r = arith.divui %c1, %n : index`: {0, run.ErrDivision},
		`%big = arith.cmpi ugt, %n, %c1 : index  cf.assert %big, "too \"small\""  %r = arith.constant 0 : index`: {0, run.ErrAssertion},
		`%x = func.call @f(%n) : (index) -> index  %r = arith.addi %x, %n : index`:                               {2, run.ErrDepth},
		`%m = memref.alloc(%n) : memref<?xi8>  %r = func.call @keep(%m) : (memref<?xi8>) -> index`:               {1 << 21, run.ErrMemory},
		`%m = memref.alloca(%n) : memref<?xi8>  %r = func.call @keep(%m) : (memref<?xi8>) -> index`:              {1 << 30, run.ErrMemory},
	} {
		inBoth(t, func(t *testing.T, e engine) {
			keep := func(context.Context, []run.Value) ([]run.Value, error) { return nil, io.EOF }
			program := e.load(t, strings.Replace(around, "BODY", body, 1), run.MemoryLimit(1<<20), run.DepthLimit(50), run.Supply("keep", keep))
			for range 2 {
				_, err := program.Call(t.Context(), "f", run.Scalar(test.n))
				if !errors.Is(err, test.want) || !strings.HasPrefix(err.Error(), "test.mlir:7:") {
					t.Errorf("%s\ngot %v, want %v on line 7", body, err, test.want)
				}
				if got := call(t, program, "f", run.Scalar(1))[0].Bits(); got != 1 {
					t.Errorf("%s\nthe next call gives %d", body, got)
				}
			}
		})
	}
}

func TestAnAccessFarOutsideIsAnError(t *testing.T) {
	inBoth(t, func(t *testing.T, e engine) {
		program := e.load(t, `func.func @f(%m: memref<?xi8>, %i: index, %x: i8) {
		  memref.store %x, %m[%i] : memref<?xi8>
		  return
		}`)
		if _, err := program.Call(t.Context(), "f", run.Array([]int8{0}, 1), run.Scalar(1<<30), run.Scalar[int8](1)); !errors.Is(err, run.ErrBounds) {
			t.Errorf("got %v", err)
		}
	})
}

func TestContextStopsWhatIsEndless(t *testing.T) {
	const counted = "scf.for %%i = %%c0 to %%most step %s { memref.store %%i, %%m[] : memref<index> }\n"
	for name, body := range map[string]string{
		"a jump":          "cf.br ^loop\n^loop:\ncf.br ^loop\n^never:",
		"two entries":     "%odd = arith.index_cast %n : index to i1\ncf.cond_br %odd, ^a, ^b\n^a:\nmemref.store %n, %m[] : memref<index>\ncf.br ^b\n^b:\nmemref.store %c0, %m[] : memref<index>\ncf.br ^a\n^never:",
		"a counter":       fmt.Sprintf(counted, "%c1"),
		"a stride":        fmt.Sprintf(counted, "%n"),
		"a nest":          "affine.for %j = 0 to %most { affine.for %i = 0 to 3 { memref.store %i, %m[] : memref<index> } }",
		"a tree of calls": "%deep = arith.constant 100 : index\nfunc.call @tree(%deep) : (index) -> ()",
	} {
		t.Run(name, func(t *testing.T) {
			inBoth(t, func(t *testing.T, e engine) {
				program := e.load(t, `
func.func @tree(%n: index) {
  affine.if affine_set<()[n] : (n - 1 >= 0)>()[%n] {
    %less = affine.apply affine_map<()[n] -> (n - 1)>()[%n]
    func.call @tree(%less) : (index) -> ()
    func.call @tree(%less) : (index) -> ()
  }
  return
}
func.func @main(%n: index, %m: memref<index>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %most = arith.constant 0x7000000000000000 : index
`+body+"\nreturn }")
				ctx, cancel := context.WithTimeout(t.Context(), 5*time.Millisecond)
				defer cancel()
				if _, err := program.Call(ctx, "main", run.Scalar(3), run.Array([]int64{0})); !errors.Is(err, context.DeadlineExceeded) {
					t.Errorf("got %v", err)
				}
			})
		})
	}
}
