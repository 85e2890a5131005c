package interp_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/fn"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/number"
	"github.com/gomlir/gomlir/parser"
	"github.com/gomlir/gomlir/run"
	"github.com/gomlir/gomlir/run/interp"
)

func TestArraysGoInAndComeOut(t *testing.T) {
	program := load(t, `
func.func @both(%t: tensor<?xi16>, %m: memref<2xi16, strided<[3], offset: 5>>, %v: vector<2xi16>) -> (tensor<?xi16>, tensor<?xi16>, vector<2xi16>) {
  %c0 = arith.constant 0 : index
  %x = memref.load %m[%c0] : memref<2xi16, strided<[3], offset: 5>>
  %changed = tensor.insert %x into %t[%c0] : tensor<?xi16>
  vector.transfer_write %v, %m[%c0] : vector<2xi16>, memref<2xi16, strided<[3], offset: 5>>
  %twice = arith.addi %v, %v : vector<2xi16>
  return %t, %changed, %twice : tensor<?xi16>, tensor<?xi16>, vector<2xi16>
}`)
	tensor, memref := []int16{1, 2}, []int16{3, 4}
	got := [][]int16{tensor, memref}
	for _, v := range call(t, program, "both", run.Array(tensor, 2), run.Array(memref, 2), run.Array([]int16{5, -6}, 2)) {
		elements, err := run.Elements[int16](v)
		if err != nil {
			t.Fatal(err)
		}
		got = append(got, elements)
	}
	got[2][1] = 7 // a result is the caller's own
	if diff := cmp.Diff([][]int16{{1, 2}, {5, -6}, {1, 7}, {3, 2}, {10, -12}}, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestWrongCalls(t *testing.T) {
	program, x := load(t, dot), run.Array([]float64{1}, 1)
	for want, args := range map[string][]run.Value{
		"test.mlir:2:1: error: expected 2 arguments for @dot, found 1":                         {x},
		"test.mlir:2:1: error: argument 1 of @dot: expected memref<?xf64>, found array<1xf32>": {x, run.Array([]float32{1}, 1)},
	} {
		if _, err := program.Call(t.Context(), "dot", args...); !errors.Is(err, run.ErrArguments) || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if _, err := program.Call(t.Context(), "other"); !errors.Is(err, run.ErrArguments) {
		t.Errorf("got %v", err)
	}
	if err := program.Close(); err != nil {
		t.Fatal(err)
	}
	if _, err := program.Call(t.Context(), "dot", x, x); !errors.Is(err, run.ErrClosed) {
		t.Errorf("got %v", err)
	}
}

func TestHostFunctions(t *testing.T) {
	const text = `
func.func private @fill(memref<2xi32, strided<[2]>>) -> i128
func.func @main() -> (i32, i128) {
  %c2 = arith.constant 2 : index
  %m = memref.alloca() : memref<4xi32>
  %even = memref.subview %m[0] [2] [2] : memref<4xi32> to memref<2xi32, strided<[2]>>
  %wide = call @fill(%even) : (memref<2xi32, strided<[2]>>) -> i128
  %x = memref.load %m[%c2] : memref<4xi32>
  return %x, %wide : i32, i128
}`
	var answer []run.Value
	var failure error
	program := load(t, text, run.Supply("fill", func(_ context.Context, args []run.Value) ([]run.Value, error) {
		elements, _ := run.Elements[int32](args[0])
		copy(elements, []int32{7, 8})
		return answer, failure
	}))
	answer = []run.Value{run.OfInt(number.IntOf(-1, 128))}
	if got := fmt.Sprint(call(t, program, "main")); got != "[8 : i32 -1 : i128]" {
		t.Errorf("got %s", got)
	}
	answer = []run.Value{run.Scalar(1)}
	if _, err := program.Call(t.Context(), "main"); !errors.Is(err, run.ErrArguments) {
		t.Errorf("got %v", err)
	}
	failure = io.EOF
	if _, err := program.Call(t.Context(), "main"); !errors.Is(err, io.EOF) || err.Error() != "test.mlir:7:11: error: func.call: @fill: EOF" {
		t.Errorf("got %v", err)
	}
}

func TestGlobalsLastAcrossConcurrentAndNestedCalls(t *testing.T) {
	var program *run.Program
	program = load(t, `
memref.global "private" @counter : memref<i32> = dense<0>
func.func private @again()
func.func @count() -> i32 {
  %one = arith.constant 1 : i32
  %counter = memref.get_global @counter : memref<i32>
  %old = memref.load %counter[] : memref<i32>
  %new = arith.addi %old, %one : i32
  memref.store %new, %counter[] : memref<i32>
  return %new : i32
}
func.func @twice() {
  call @count() : () -> i32
  call @again() : () -> ()
  return
}`, run.Supply("again", func(ctx context.Context, _ []run.Value) ([]run.Value, error) {
		_, err := program.Call(ctx, "count")
		return nil, err
	}))
	var group sync.WaitGroup
	for range 20 {
		group.Go(func() {
			if _, err := program.Call(t.Context(), "twice"); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	if got := call(t, program, "count")[0].Bits(); got != 41 {
		t.Errorf("got %d", got)
	}
}

// A repeatOp is demo.repeat, which applies its region three times to a value that only Go knows.
type repeatOp struct{ ir.View }

func (repeatOp) OpName() string { return "demo.repeat" }

func (op repeatOp) Evaluate(m run.Machine, operands []run.Value) (results []run.Value, err error) {
	results = operands
	for i := 0; i < 3 && err == nil; i++ {
		results, err = m.Run(op.Op().Region(0), results...)
	}
	return results, err
}

type demo struct{}

func (demo) Name() string           { return "demo" }
func (demo) Requires() []ir.Dialect { return nil }

func (demo) Define(ctx *ir.Context) ir.DialectDefinition {
	values := []define.Value{{Name: "values", Arity: define.Variadic}}
	d := &define.Dialect{Ops: []define.Op{
		{Name: "repeat", Operands: values, Results: []define.Value{{Name: "result"}}, Regions: []define.Region{{Name: "body"}}, View: define.ViewOf[repeatOp]},
		{Name: "yield", Operands: values, Core: ir.Terminator, Traits: []define.Trait{define.ReturnLike}},
	}}
	return d.Define(ctx, "demo")
}

func TestEvaluatorRunsItsRegion(t *testing.T) {
	module, err := parser.ParseString(ir.NewContext(demo{}, fn.Dialect), `
func.func private @grow(!text.string) -> !text.string
func.func @main(%start: !text.string) -> !text.string {
  %0 = "demo.repeat"(%start) ({
  ^bb0(%s: !text.string):
    %1 = func.call @grow(%s) : (!text.string) -> !text.string
    "demo.yield"(%1) : (!text.string) -> ()
  }) : (!text.string) -> !text.string
  return %0 : !text.string
}`, parser.AllowUnregistered())
	if err != nil {
		t.Fatal(err)
	}
	program, err := interp.Load(t.Context(), module, run.Supply("grow", func(_ context.Context, args []run.Value) ([]run.Value, error) {
		if s := args[0].Opaque().(string); s != "" {
			return []run.Value{run.Opaque(s + "!")}, nil
		}
		return nil, io.EOF
	}))
	if err != nil {
		t.Fatal(err)
	}
	if got := call(t, program, "main", run.Opaque("go"))[0].Opaque(); got != "go!!!" {
		t.Errorf("got %v", got)
	}
	if _, err := program.Call(t.Context(), "main", run.Opaque("")); !errors.Is(err, io.EOF) || !strings.Contains(err.Error(), "6:10: error: func.call") {
		t.Errorf("got %v", err)
	}
}
