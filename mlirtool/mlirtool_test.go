package mlirtool_test

import (
	"bytes"
	"context"
	"debug/elf"
	"errors"
	"io"
	"os/exec"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/cf"
	"github.com/gomlir/gomlir/dialects/fn"
	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/internal/testing/llvmtest"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/irtest"
	"github.com/gomlir/gomlir/mlirtool"
	"github.com/gomlir/gomlir/parser"
)

// installed returns the tools of LLVM 22, or skips the test.
func installed(t *testing.T) mlirtool.Tools { //nolint:unparam // the zero Tools is what finds them
	t.Helper()
	llvmtest.Tool(t, "mlir-runner")
	return mlirtool.Tools{}
}

func parse(t *testing.T, text string) *ir.Operation {
	t.Helper()
	return irtest.Parse(t, ir.NewContext(arith.Dialect, cf.Dialect, fn.Dialect, vector.Dialect), text, parser.Filename("my dir/in.src"))
}

const answer = `func.func private @six() -> i32 {
  %six = arith.constant 6 : i32
  return %six : i32
}
func.func @"main $(x); y"() {
  %0 = call @six() : () -> i32
  %1 = arith.muli %0, %0 : i32
  "vector.print"(%1) : (i32) -> ()
  return
}`

func TestOptGivesAModuleBack(t *testing.T) {
	module := parse(t, answer)
	got, err := installed(t).Opt(t.Context(), module, "builtin.module(inline)")
	if err != nil {
		t.Fatal(err)
	}
	want := parse(t, `func.func @"main $(x); y"() {
		%0 = arith.constant 36 : i32
		"vector.print"(%0) <{punctuation = #vector.punctuation<newline>}> : (i32) -> ()
		return }`)
	if diff := irtest.Diff(want, got) + irtest.Diff(parse(t, answer), module); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	if file, line, _, _ := got.Region(0).Entry().First().Loc().Position(); file != "my dir/in.src" || line != 5 {
		t.Errorf("the function is at %s:%d", file, line)
	}
}

func TestTheWayDown(t *testing.T) {
	tools, module := installed(t), parse(t, answer)
	if lowered, err := tools.Lower(t.Context(), module); err != nil || !strings.Contains(lowered.String(), "llvm.mul ") {
		t.Errorf("got %v and the lowered module:\n%v", err, lowered)
	}
	if text, err := tools.LLVMIR(t.Context(), module); err != nil || !strings.Contains(text, "ret i32 6") {
		t.Errorf("got %v and the LLVM IR:\n%s", err, text)
	}
	for _, target := range []string{"", "riscv64-linux-gnu"} {
		object, err := tools.Object(t.Context(), module, target)
		if err != nil {
			t.Fatal(err)
		}
		if f, err := elf.NewFile(bytes.NewReader(object)); target != "" && (err != nil || f.Machine != elf.EM_RISCV) || len(object) == 0 {
			t.Errorf("the object file for %q is wrong: %v", target, err)
		}
	}
	var out strings.Builder
	if err := tools.Run(t.Context(), module, "main $(x); y", &out); err != nil || out.String() != "36\n" {
		t.Errorf("got %v and the output %q", err, &out)
	}
}

func TestOptimizationAndCPU(t *testing.T) {
	tools, module := installed(t), parse(t, answer)
	if text, err := tools.LLVMIR(t.Context(), module, mlirtool.Optimize(2)); err != nil || !strings.Contains(text, "(i64 36)") {
		t.Errorf("got %v and the LLVM IR:\n%s", err, text)
	}
	module = parse(t, `func.func @f(%x: f32) -> f32 { %0 = arith.addf %x, %x : f32  return %0 : f32 }`)
	for cpu, instruction := range map[string]string{"": "\xf3\x0f\x58", "haswell": "\xc5\xfa\x58"} { // addss and vaddss
		if object, err := tools.Object(t.Context(), module, "x86_64-linux-gnu", mlirtool.CPU(cpu)); err != nil || !bytes.Contains(object, []byte(instruction)) {
			t.Errorf("got %v, and no %x for the CPU %q", err, instruction, cpu)
		}
	}
}

func TestErrorsPointIntoTheSource(t *testing.T) {
	tools := installed(t)
	module := parse(t, "func.func @main() {\n  \"memref.dealloc\"() : () -> ()\n  return\n}")
	_, fromOpt := tools.Opt(t.Context(), module, "builtin.module(cse)")
	module = parse(t, "func.func @main() {\n  \"demo.op\"() : () -> ()\n  return\n}")
	_, fromTranslate := tools.LLVMIR(t.Context(), module)
	for i, err := range []error{fromOpt, fromTranslate, tools.Run(t.Context(), module, "main", io.Discard)} {
		d, ok := errors.AsType[*ir.Diagnostic](err)
		if !ok || !strings.HasPrefix(d.Error(), "my dir/in.src:2:3: error: ") {
			t.Errorf("tool %d gave %v", i, err)
		}
	}
}

func TestBadArguments(t *testing.T) {
	tools, module := installed(t), parse(t, answer)
	_, pipeline := tools.Opt(t.Context(), module, "builtin.module(nonesuch)")
	_, target := tools.Object(t.Context(), module, "nonesuch")
	_, cpu := tools.Object(t.Context(), module, "", mlirtool.CPU("nonesuch"))
	for _, err := range []error{pipeline, target, cpu, tools.Run(t.Context(), module, "main", io.Discard, "nonesuch,x.so")} {
		if err == nil || !strings.Contains(err.Error(), "nonesuch") {
			t.Errorf("got %v, want an error that names the argument", err)
		}
	}
	tools.Stderr = io.Discard
	if err := tools.Run(t.Context(), module, "absent", io.Discard); err == nil || !strings.Contains(err.Error(), "entry point") {
		t.Errorf("got %v for an absent function", err)
	}
}

func TestWarnings(t *testing.T) {
	tools := installed(t)
	var got []string
	tools.OnWarning = func(d *ir.Diagnostic) { got = append(got, d.Error()) }
	module := parse(t, `module attributes {transform.with_named_sequence} {
		"transform.named_sequence"() <{sym_name = "__transform_main", function_type = (!transform.any_op) -> (), arg_attrs = [{transform.readonly}]}> ({
		^bb0(%root: !transform.any_op):
		  "transform.debug.emit_remark_at"(%root) <{message = "look"}> : (!transform.any_op) -> ()
		  "transform.yield"() : () -> ()
		}) : () -> () }`)
	if _, err := tools.Opt(t.Context(), module, "builtin.module(transform-interpreter)"); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff([]string{"my dir/in.src:1:1: warning: look"}, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestCrash(t *testing.T) {
	module := parse(t, `func.func private @abort()  func.func @main() { call @abort() : () -> ()  return }`)
	err := installed(t).Run(t.Context(), module, "main", io.Discard)
	if _, ok := errors.AsType[*exec.ExitError](err); !ok || !strings.HasPrefix(err.Error(), "mlir-runner failed") {
		t.Errorf("got %v", err)
	}
}

// onWrite is a writer that calls a function.
type onWrite func()

func (f onWrite) Write(p []byte) (int, error) { f(); return len(p), nil }

func TestCancellingKillsTheTool(t *testing.T) {
	module := parse(t, `func.func private @putchar(i32) -> i32
		func.func @main() {
		  %c = arith.constant 65 : i32
		  cf.br ^again
		^again:
		  call @putchar(%c) : (i32) -> i32
		  cf.br ^again
		}`)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if err := installed(t).Run(ctx, module, "main", onWrite(cancel)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestMissingTool(t *testing.T) {
	_, err := mlirtool.Tools{Dir: t.TempDir()}.Object(t.Context(), parse(t, answer), "")
	if !errors.Is(err, mlirtool.ErrNotInstalled) || !strings.Contains(err.Error(), "apt-get install") {
		t.Errorf("got %v", err)
	}
}
