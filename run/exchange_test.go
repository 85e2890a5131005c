package run_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gomlir/gomlir/number"
	"github.com/gomlir/gomlir/run"
)

func TestArraysGoInAndComeOut(t *testing.T) { inBoth(t, arraysGoInAndComeOut) }

func arraysGoInAndComeOut(t *testing.T, e engine) {
	program := e.load(t, `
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

func TestWrongCalls(t *testing.T) { inBoth(t, wrongCalls) }

func wrongCalls(t *testing.T, e engine) {
	program, x := e.load(t, `
func.func @dot(%x: memref<?xf64>, %y: memref<?xf64>) { return }
func.func @same(%x: i8) { return }`), run.Array([]float64{1}, 1)
	for want, args := range map[string][]run.Value{
		"test.mlir:2:1: error: expected 2 arguments for @dot, found 1":                         {x},
		"test.mlir:2:1: error: argument 1 of @dot: expected memref<?xf64>, found array<1xf32>": {x, run.Array([]float32{1}, 1)},
	} {
		if _, err := program.Call(t.Context(), "dot", args...); !errors.Is(err, run.ErrArguments) || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if _, err := program.Call(t.Context(), "same", run.Scalar[float32](1)); !errors.Is(err, run.ErrArguments) {
		t.Errorf("got %v", err)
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

func TestHostFunctions(t *testing.T) { inBoth(t, hostFunctions) }

func hostFunctions(t *testing.T, e engine) {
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
	program := e.load(t, text, run.Supply("fill", func(_ context.Context, args []run.Value) ([]run.Value, error) {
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
	if _, err := program.Call(t.Context(), "main"); !errors.Is(err, io.EOF) || !strings.HasPrefix(err.Error(), "test.mlir:7:11: error: ") || !strings.HasSuffix(err.Error(), "@fill: EOF") {
		t.Errorf("got %v", err)
	}
}

func TestGlobalsLastAcrossConcurrentAndNestedCalls(t *testing.T) {
	inBoth(t, globalsLastAcrossConcurrentAndNestedCalls)
}

func globalsLastAcrossConcurrentAndNestedCalls(t *testing.T, e engine) {
	var program *run.Program
	program = e.load(t, `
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

const addInto = `
func.func @add(%from: memref<?xi32>, %to: memref<?xi32>) {
  linalg.add ins(%from, %to : memref<?xi32>, memref<?xi32>) outs(%to : memref<?xi32>)
  return
}`

func TestArraysThatOverlapDoSoInTheProgram(t *testing.T) {
	inBoth(t, func(t *testing.T, e engine) {
		data, want := make([]int32, 40), make([]int32, 40)
		for i := range data {
			data[i], want[i] = 1, int32(i+1)
		}
		call(t, e.load(t, addInto), "add", run.Array(data[:39], 39), run.Array(data[1:], 39))
		if diff := cmp.Diff(want, data); diff != "" {
			t.Errorf("(-want +got):\n%s", diff)
		}
	})
}

func TestBuffers(t *testing.T) { inBoth(t, buffers) }

func buffers(t *testing.T, e engine) {
	ctx, program := t.Context(), e.load(t, addInto)
	var all []*run.Buffer
	for i := range 6 { // the later ones take the places of those that are closed
		b, err := program.NewBuffer(ctx, run.Array(slices.Repeat([]int32{int32(i)}, 30_000), 30_000))
		if err == nil && i%2 == 1 {
			err = b.Close(ctx)
		} else {
			all = append(all, b)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	ones := run.Array(slices.Repeat([]int32{1}, 30_000), 30_000)
	call(t, program, "add", ones, all[1].Value())
	call(t, program, "add", all[1].Value(), all[2].Value())
	for i, want := range []int32{0, 3, 7} {
		if err := all[i].Access(ctx, func(v run.Value) {
			if got, _ := run.Elements[int32](v); len(got) != 30_000 || slices.Min(got) != want || slices.Max(got) != want {
				t.Errorf("buffer %d has %d to %d, want %d", i, slices.Min(got), slices.Max(got), want)
			}
		}); err != nil {
			t.Fatal(err)
		}
	}
	if err := all[0].Close(ctx); err != nil {
		t.Fatal(err)
	}
	if _, err := program.Call(ctx, "add", ones, all[0].Value()); !errors.Is(err, run.ErrArguments) {
		t.Errorf("a closed buffer gives %v", err)
	}
	if err := all[0].Access(ctx, func(run.Value) {}); !errors.Is(err, run.ErrClosed) {
		t.Errorf("a closed buffer gives %v", err)
	}
}

func TestCallsRunSideBySide(t *testing.T) {
	inBoth(t, func(t *testing.T, e engine) {
		program := e.load(t, addInto+`
func.func @swap(%x: i7, %y: f32) -> (f32, i7) { return %y, %x : f32, i7 }`)
		shared := run.Array([]int32{1, 2, 3}, 3)
		var group sync.WaitGroup
		for g := range 8 {
			group.Go(func() {
				sum := make([]int32, 3)
				var kept [][]run.Value
				for i := range 40 {
					_, err := program.Call(t.Context(), "add", shared, run.Array(sum, 3))
					swapped, failure := program.Call(t.Context(), "swap", run.Scalar(int8(-i)), run.Scalar(float32(g)))
					if kept = append(kept, swapped); err != nil || failure != nil {
						t.Error(err, failure)
					}
				}
				if got, want := fmt.Sprint(sum, kept[5]), fmt.Sprintf("[40 80 120] [%d.000000e+00 : f32 -5 : i7]", g); got != want {
					t.Errorf("got %s, want %s", got, want)
				}
			})
		}
		group.Wait()
	})
}
