package pass_test

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/gomlir/gomlir/irtest"
	"github.com/gomlir/gomlir/pass"
)

func TestInlinedOpsKnowTheirCallers(t *testing.T) {
	root := irtest.Parse(t, newContext(), `
		func.func @inner(%x: i32) -> i32 { %y = arith.muli %x, %x : i32 loc("op")  return %y : i32 }
		func.func @middle(%x: i32) -> i32 { %y = call @inner(%x) : (i32) -> i32 loc("near")  return %y : i32 }
		func.func @outer(%x: i32) -> i32 { %y = call @middle(%x) : (i32) -> i32 loc("far")  return %y : i32 }`)
	if err := pass.Run(t.Context(), root, []pass.Pass{pass.Inline()}); err != nil {
		t.Fatal(err)
	}
	got := root.Region(0).Entry().Last().Region(0).Entry().First().Loc().String()
	if want := `loc(callsite("op" at callsite("near" at "far")))`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestInliningIsBounded(t *testing.T) {
	const depth = 40 // 2^40 ops, if all were inlined
	var text strings.Builder
	text.WriteString("func.func @f0(%x: i32) -> i32 { %y = arith.muli %x, %x : i32  return %y : i32 }\n")
	for i := range depth {
		fmt.Fprintf(&text, "func.func @f%d(%%x: i32) -> i32 { %%y = call @f%[2]d(%%x) : (i32) -> i32  %%z = call @f%[2]d(%%y) : (i32) -> i32  return %%z : i32 }\n", i+1, i)
	}
	root := irtest.Parse(t, newContext(), text.String())
	if err := pass.Run(t.Context(), root, []pass.Pass{pass.StripDebugInfo(), pass.Inline()}); err != nil {
		t.Fatal(err)
	}
	n := 0
	for range root.Walk() {
		n++
	}
	if n < 100_000 || n > 1_100_000 {
		t.Errorf("got %d ops, want about a million at most", n)
	}
}

func TestRecursionThroughOthersEnds(t *testing.T) {
	var text strings.Builder
	for i := range 4 {
		fmt.Fprintf(&text, "func.func private @f%d() { call @f%d() : () -> ()  return }\n", i, (i+1)%4)
	}
	got := transform(t, text.String()+"func.func @main() { call @f0() : () -> ()  return }", "inline")
	if !strings.Contains(got, "call @") {
		t.Errorf("the endless recursion is gone:\n%s", got)
	}
}

// BenchmarkPasses runs each pass on a module of 100,000 ops, and reports beside it the
// time that mlir-opt gives for the same pass, where that is installed.
func BenchmarkPasses(b *testing.B) {
	var text strings.Builder
	for i := range 4000 {
		fmt.Fprintf(&text, benchmarkFunctions, i)
	}
	for _, name := range []string{"inline{default-pipeline=}", "mem2reg", "sccp", "loop-invariant-code-motion"} {
		b.Run(name, func(b *testing.B) {
			pipeline := "builtin.module(" + name + ")"
			p, err := pass.Parse(pipeline, pass.Builtin(io.Discard))
			if err != nil {
				b.Fatal(err)
			}
			module := irtest.Parse(b, newContext(), text.String())
			for b.Loop() {
				b.StopTimer()
				root := module.Clone(nil)
				b.StartTimer()
				if err := pass.Run(b.Context(), root, []pass.Pass{p}, pass.SkipVerify()); err != nil {
					b.Fatal(err)
				}
			}
			reference := exec.CommandContext(b.Context(), "mlir-opt-22", "-p", pipeline, "--verify-each=false", "--mlir-timing", "-o", os.DevNull)
			reference.Stdin = strings.NewReader(text.String())
			report, _ := reference.CombinedOutput() // with no mlir-opt there is no such line
			if m := regexp.MustCompile(`([\d.]+) \( *[\d.]+%\)  (Inliner|Mem2Reg|SCCP|LoopInvariant)`).FindSubmatch(report); m != nil {
				seconds, _ := strconv.ParseFloat(string(m[1]), 64)
				b.ReportMetric(seconds*1e9, "mlir-opt-ns/op")
			}
		})
	}
}

// benchmarkFunctions are 25 ops, with work for each pass.
const benchmarkFunctions = `
func.func private @g%[1]d(%%x: i32, %%k: i32) -> i32 {
  %%a = arith.muli %%k, %%k : i32
  %%b = arith.addi %%a, %%x : i32
  return %%b : i32
}
func.func @f%[1]d(%%x: i32, %%n: index, %%c: i1) -> i32 {
  %%c0 = arith.constant 0 : index
  %%c1 = arith.constant 1 : index
  %%k = arith.constant 3 : i32
  %%slot = memref.alloca() : memref<i32>
  memref.store %%x, %%slot[] : memref<i32>
  cf.cond_br %%c, ^change, ^join
^change:
  %%y = call @g%[1]d(%%x, %%k) : (i32, i32) -> i32
  memref.store %%y, %%slot[] : memref<i32>
  cf.br ^join
^join:
  %%v = memref.load %%slot[] : memref<i32>
  %%r = scf.for %%i = %%c0 to %%n step %%c1 iter_args(%%s = %%v) -> i32 {
    %%p = arith.muli %%v, %%k : i32
    %%q = arith.addi %%k, %%k : i32
    %%u = arith.xori %%p, %%q : i32
    %%t = func.call @g%[1]d(%%s, %%k) : (i32, i32) -> i32
    %%w = arith.addi %%t, %%u : i32
    scf.yield %%w : i32
  }
  %%z = arith.subi %%r, %%v : i32
  %%o = arith.ori %%z, %%x : i32
  return %%o : i32
}`
