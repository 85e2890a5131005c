package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gomlir/gomlir/types"
)

// throughLLVM lowers text with mlir-opt, and returns the numbers that its main prints under mlir-runner -O3.
func (c *comparison) throughLLVM(ctx context.Context, text string) ([]float64, error) {
	for _, words := range [][]string{
		{"mlir-opt", "--convert-linalg-to-loops", "--lower-affine", "--convert-scf-to-cf", "--convert-to-llvm", "--reconcile-unrealized-casts"},
		{"mlir-runner", "-O3", "--entry-point-result=void", "--shared-libs=" + filepath.Join(c.llvm, "lib", "libmlir_c_runner_utils.so")},
	} {
		cmd := exec.CommandContext(ctx, filepath.Join(c.llvm, "bin", words[0]), words[1:]...)
		cmd.Stdin, cmd.Stderr = strings.NewReader(text), os.Stderr
		out, err := cmd.Output()
		if err != nil {
			return nil, fmt.Errorf("%s: %w", words[0], err)
		}
		text = string(out)
	}
	var numbers []float64
	for word := range strings.FieldsSeq(text) {
		x, err := strconv.ParseFloat(word, 64)
		if err != nil {
			return nil, err
		}
		numbers = append(numbers, x)
	}
	return numbers, nil
}

// inLLVM also returns how long the two tools took for a module that calls the kernel once.
func (c *comparison) inLLVM(ctx context.Context, k kernel) (m measure, err error) {
	start := time.Now()
	if _, err := c.throughLLVM(ctx, k.program(1, false)); err != nil {
		return m, err
	}
	m.first = time.Since(start)
	numbers, err := c.throughLLVM(ctx, k.program(c.calls, true))
	if err != nil {
		return m, err
	}
	m.call, m.checksum = time.Duration(slices.Min(numbers[:c.calls])*1e9), numbers[c.calls]
	return m, nil
}

// program returns the kernel with a main that calls it. If that is timed, it fills the arguments as
// [kernel.arguments] does, and prints the seconds of each call and then the checksum.
func (k kernel) program(calls int, timed bool) string {
	var b strings.Builder
	say := func(format string, args ...any) { fmt.Fprintf(&b, format+"\n", args...) }
	say("%s", strings.Replace(k.text, ") {\n", `) attributes {passthrough = ["noinline"]} {`+"\n", 1))
	say("func.func private @rtclock() -> f64\nfunc.func @main() {")
	var names, kinds []string
	for a, t := range k.inputs {
		say("%%arg%d = memref.alloc() {alignment = 64} : %v", a, t)
		names, kinds = append(names, fmt.Sprint("%arg", a)), append(kinds, t.String())
		if !timed {
			continue
		}
		say("%%flat%d = memref.reinterpret_cast %%arg%[1]d to offset: [0], sizes: [%d], strides: [1] : %v to %v", a, length(t), t, flat(t))
		say(`affine.for %%i = 0 to %d {
			%%start = arith.constant %d : i64
			%%m = arith.constant %d : i64
			%%c16 = arith.constant 16 : i64
			%%c32 = arith.constant 32 : i64
			%%c100 = arith.constant 100 : i64
			%%0 = arith.index_cast %%i : index to i64
			%%1 = arith.addi %%start, %%0 : i64
			%%2 = arith.muli %%1, %%m : i64
			%%3 = arith.shrui %%2, %%c16 : i64
			%%4 = arith.xori %%2, %%3 : i64
			%%5 = arith.muli %%4, %%m : i64
			%%6 = arith.shrui %%5, %%c32 : i64
			%%7 = arith.remui %%6, %%c100 : i64
			%%8 = arith.index_cast %%7 : i64 to index`, length(t), a*argumentDistance, int64(multiplier))
		if isFloat(t) {
			say("%%9 = arith.sitofp %%7 : i64 to %v\n%%ten = arith.constant 10.0 : %[1]v\n%%x = arith.divf %%9, %%ten : %[1]v", t.Element())
		} else {
			say("%%x = arith.index_cast %%8 : index to %v", t.Element())
		}
		say("affine.store %%x, %%flat%d[%%i] : %v\n}", a, flat(t))
	}
	call := fmt.Sprintf("func.call @%s(%s) : (%s) -> ()", k.name, strings.Join(names, ", "), strings.Join(kinds, ", "))
	if !timed {
		return b.String() + call + "\nreturn\n}"
	}
	say(`affine.for %%i = 0 to %d {
		%%start = func.call @rtclock() : () -> f64
		%s
		%%end = func.call @rtclock() : () -> f64
		%%seconds = arith.subf %%end, %%start : f64
		vector.print %%seconds : f64
	}`, calls, call)
	last := k.inputs[len(k.inputs)-1]
	widen := "arith.sitofp %x : " + last.Element().String() + " to f64"
	if last.Element().String() == "f64" {
		widen = "arith.addf %x, %zero : f64"
	} else if isFloat(last) {
		widen = "arith.extf %x : f32 to f64"
	}
	say(`%%zero = arith.constant 0.0 : f64
	%%total = affine.for %%i = 0 to %d iter_args(%%sum = %%zero) -> f64 {
		%%x = affine.load %%flat%d[%%i] : %v
		%%wide = %s
		%%square = arith.mulf %%wide, %%wide : f64
		%%next = arith.addf %%sum, %%square : f64
		affine.yield %%next : f64
	}
	vector.print %%total : f64`, length(last), len(k.inputs)-1, flat(last), widen)
	return b.String() + "return\n}"
}

func flat(t *types.MemRef) *types.MemRef { return types.MemRefOf(t.Element(), length(t)) }

func isFloat(t *types.MemRef) bool {
	_, ok := t.Element().(*types.Float)
	return ok
}
