package lower_test

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/bufferization"
	"github.com/gomlir/gomlir/dialects/cf"
	"github.com/gomlir/gomlir/dialects/fn"
	"github.com/gomlir/gomlir/dialects/linalg"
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
	"github.com/gomlir/gomlir/parser"
	"github.com/gomlir/gomlir/run"
	"github.com/gomlir/gomlir/run/interp"
)

func parseTensors(t *testing.T, text string) *ir.Operation {
	t.Helper()
	return irtest.Parse(t, ir.NewContext(affine.Dialect, arith.Dialect, bufferization.Dialect, cf.Dialect, fn.Dialect,
		linalg.Dialect, mathops.Dialect, memref.Dialect, scf.Dialect, tensor.Dialect, ub.Dialect, vector.Dialect), text)
}

// checkBuffers checks that a module means the same on buffers, changes no argument and
// leaks nothing. It returns the module on buffers.
func checkBuffers(t *testing.T, text string) (onBuffers *ir.Operation) {
	t.Helper()
	err := irtest.Preserves(t.Context(), interp.Load, parseTensors(t, text), func(module *ir.Operation) error {
		onBuffers = module
		return lower.ToBuffers(t.Context(), module)
	})
	if err != nil {
		t.Fatal(err)
	}
	if strings.Contains(onBuffers.String(), "tensor.") {
		t.Errorf("tensors are left:\n%v", onBuffers)
	}
	return onBuffers
}

// Each chunk of the file says how many allocations and copies its function @f needs.
func TestBuffers(t *testing.T) {
	file, err := os.ReadFile("testdata/buffers/cases.mlir")
	if err != nil {
		t.Fatal(err)
	}
	for chunk := range strings.SplitSeq(string(file), "// -----") {
		title, _, _ := strings.Cut(strings.TrimSpace(chunk), "\n")
		name, want, _ := strings.Cut(strings.TrimSpace(strings.TrimPrefix(title, "//")), ": ")
		t.Run(name, func(t *testing.T) {
			text := checkBuffers(t, chunk).String()
			if got := fmt.Sprintf("allocs %d, copies %d", strings.Count(text, "memref.alloc("), strings.Count(text, "memref.copy")); got != want {
				t.Errorf("got %s, want %s:\n%s", got, want, text)
			}
		})
	}
}

func TestBuffersNameAnOpThatTheyDoNotKnow(t *testing.T) {
	module := irtest.Parse(t, ir.NewContext(fn.Dialect), `func.func @f(%t: tensor<2xf32>) {
  "demo.show"(%t) : (tensor<2xf32>) -> ()
  return
}`, parser.AllowUnregistered())
	if err := lower.ToBuffers(t.Context(), module); err == nil || !strings.Contains(err.Error(), "2:3: error: demo.show") {
		t.Errorf("got %v", err)
	}
}

var tensorPrograms = flag.Int("tensor-programs", 300, "how many random programs on tensors to try")

func TestRandomProgramsOnBuffers(t *testing.T) {
	for seed := range *tensorPrograms {
		checkBuffers(t, randomTensorProgram(uint64(seed), false))
	}
}

// The native code of random programs prints what the interpreter does, and valgrind finds no fault in it.
func TestLoweredTensorsUnderValgrind(t *testing.T) {
	translate, llc := llvmtest.Tool(t, "mlir-translate"), llvmtest.Tool(t, "llc")
	for _, tool := range []string{"valgrind", "cc"} {
		if _, err := exec.LookPath(tool); err != nil {
			t.Skip(err)
		}
	}
	dir := t.TempDir()
	execute := func(input string, command ...string) string {
		var stderr strings.Builder
		cmd := exec.CommandContext(t.Context(), command[0], command[1:]...)
		cmd.Dir, cmd.Stdin, cmd.Stderr = dir, strings.NewReader(input), &stderr
		out, err := cmd.Output()
		if err != nil {
			t.Fatalf("%s: %v\n%s", command[0], err, &stderr)
		}
		return string(out)
	}
	var text, driver, want strings.Builder
	for seed := range max(*tensorPrograms/20, 1) {
		text.WriteString(strings.ReplaceAll(randomTensorProgram(uint64(seed), true), "@", fmt.Sprintf("@p%d_", seed)))
		fmt.Fprintf(&driver, "void p%d_main(void); p%[1]d_main();", seed)
	}
	module := parseTensors(t, text.String())
	program, err := interp.Load(t.Context(), module.Clone(nil), run.Output(&want))
	for seed := 0; err == nil && seed < max(*tensorPrograms/20, 1); seed++ {
		_, err = program.Call(t.Context(), fmt.Sprintf("p%d_main", seed))
	}
	if err = errors.Join(err, lower.ToLLVM(t.Context(), module)); err != nil {
		t.Fatal(err)
	}
	execute(execute(module.String(), translate, "--mlir-to-llvmir"), llc, "-O0", "-filetype=obj", "-relocation-model=pic", "-o", "tensors.o")
	execute(`#include <stdio.h>
void printI64(long long n) { printf("%lld", n); }
void printOpen(void) { printf("( "); }
void printClose(void) { printf(" )"); }
void printComma(void) { printf(", "); }
void printNewline(void) { printf("\n"); }
int main(void) {`+driver.String()+"}", "cc", "-o", "tensors", "tensors.o", "-x", "c", "-")
	got := execute("", "valgrind", "-q", "--leak-check=full", "--errors-for-leak-kinds=all", "--error-exitcode=1", "./tensors")
	if diff := cmp.Diff(want.String(), got); diff != "" {
		t.Errorf("(-interpreted +native):\n%s", diff)
	}
}
