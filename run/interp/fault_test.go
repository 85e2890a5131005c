package interp_test

import (
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/run"
	"github.com/gomlir/gomlir/run/interp"
)

func TestFaults(t *testing.T) {
	const around = `
memref.global constant @fixed : memref<2xi32> = dense<[1, 2]>
func.func private @unknown()
func.func @local() -> memref<i32> {
  %0 = memref.alloca() : memref<i32>
  return %0 : memref<i32>
}
func.func @main() {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %huge = arith.constant 0x7000000000000000 : index
  %zero = arith.constant 0 : i32
  %least = arith.constant 0x80000000 : i32
  %minus = arith.constant -1 : i32
  %nan = arith.constant 0x7FC00000 : f32
  %no = arith.constant false
  %m = memref.alloca() : memref<2xi32>
  BODY
  return
}`
	// The fault is on the last line of each body.
	for body, want := range map[string]error{
		`%0 = arith.remui %least, %zero : i32`:     run.ErrDivision,
		`%0 = arith.divsi %least, %minus : i32`:    run.ErrDivision,
		`cf.assert %no, "no"`:                      run.ErrAssertion,
		`%0 = memref.load %m[%c2] : memref<2xi32>`: run.ErrBounds,
		`%0 = memref.subview %m[%c2] [1] [1] : memref<2xi32> to memref<1xi32, strided<[1], offset: ?>>`: run.ErrBounds,
		`%0 = memref.reinterpret_cast %m to offset: [1], sizes: [3], strides: [1] : memref<2xi32> to memref<3xi32, strided<[1], offset: 1>>
		 memref.store %zero, %0[%c2] : memref<3xi32, strided<[1], offset: 1>>`: run.ErrBounds,
		`%0 = memref.load %m[%c0] : memref<2xi32>
		 %1 = arith.muli %0, %zero : i32
		 vector.print %1 : i32`: run.ErrUninitialized,
		`%0 = tensor.empty() : tensor<2xi1>
		 %1 = tensor.insert %no into %0[%c0] : tensor<2xi1>
		 %2 = tensor.extract_slice %1[1] [1] [1] : tensor<2xi1> to tensor<i1>
		 %3 = tensor.extract %2[] : tensor<i1>
		 scf.if %3 {}`: run.ErrUninitialized,
		`%0 = arith.shli %minus, %minus : i32
		 memref.store %0, %m[%c0] : memref<2xi32>
		 %1 = memref.load %m[%c0] : memref<2xi32>
		 vector.print %1 : i32`: run.ErrPoison,
		`%0 = arith.addf %nan, %nan fastmath<nnan> : f32
		 vector.print %0 : f32`: run.ErrPoison,
		`%0 = arith.fptosi %nan : f32 to i32
		 %1 = arith.index_cast %0 : i32 to index
		 %2 = memref.load %m[%1] : memref<2xi32>`: run.ErrPoison,
		`%0 = memref.alloc() : memref<i32>
		 memref.dealloc %0 : memref<i32>
		 memref.dealloc %0 : memref<i32>`: run.ErrFreed,
		`%0 = func.call @local() : () -> memref<i32>
		 memref.store %zero, %0[] : memref<i32>`: run.ErrFreed,
		`%0 = llvm.mlir.zero : !llvm.ptr
		 llvm.store %zero, %0 : i32, !llvm.ptr`: run.ErrBounds,
		`memref.dealloc %m : memref<2xi32>`: run.ErrUndefined,
		`%0 = memref.get_global @fixed : memref<2xi32>
		 memref.store %zero, %0[%c0] : memref<2xi32>`: run.ErrUndefined,
		`%0 = memref.cast %m : memref<2xi32> to memref<?xi32>
		 %1 = memref.cast %0 : memref<?xi32> to memref<3xi32>`: run.ErrUndefined,
		`scf.for %i = %c0 to %c2 step %c0 {}`:                                         run.ErrUndefined,
		`%0 = memref.alloc() : memref<i32>`:                                           run.ErrLeak,
		`%0 = memref.alloc(%huge, %huge) : memref<?x?xi32>`:                           run.ErrMemory,
		`%0 = arith.constant dense<1> : tensor<1000000000xi64>`:                       run.ErrMemory,
		`%0 = vector.broadcast %zero : i32 to vector<10000000xi32>`:                   run.ErrMemory,
		`scf.for %i = %c0 to %huge step %c2 { %0 = memref.alloca() : memref<0xi32> }`: run.ErrMemory,
		`func.call @main() : () -> ()`:                                                run.ErrDepth,
		`func.call @unknown() : () -> ()`:                                             run.ErrUnsupported,
		`"demo.op"() : () -> ()`:                                                      run.ErrUnsupported,
	} {
		text := strings.Replace(around, "BODY", body, 1)
		program, err := interp.Load(t.Context(), parse(t, text), run.CheckLeaks(), run.MemoryLimit(1<<20), run.DepthLimit(50), run.Output(io.Discard))
		if err == nil {
			_, err = program.Call(t.Context(), "main")
		}
		d, placed := errors.AsType[*ir.Diagnostic](err)
		if !placed || !errors.Is(err, want) {
			t.Errorf("%s\ngot %v, want %v", body, err, want)
		} else if _, line, _, _ := d.Loc.Position(); line != strings.Count(text, "\n")-1 {
			t.Errorf("%s\nthe fault is on another line: %v", body, err)
		}
	}
}

const countdown = `
func.func @down(%n: index, %size: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %t = tensor.splat %n[%size] : tensor<?xindex>
  %more = arith.cmpi ne, %n, %c0 : index
  scf.if %more {
    %less = arith.subi %n, %c1 : index
    func.call @down(%less, %size) : (index, index) -> index
  }
  %same = tensor.extract %t[%c0] : tensor<?xindex>
  return %same : index
}
func.func @often(%n: index, %size: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    func.call @down(%c0, %size) : (index, index) -> index
  }
  return
}`

func TestCallsNestAsDeeplyAsTheLimitAllows(t *testing.T) {
	const depth = 40_000
	program := load(t, countdown, run.DepthLimit(depth))
	call(t, program, "down", run.Scalar(depth-1), run.Scalar(1))
	_, err := program.Call(t.Context(), "down", run.Scalar(depth), run.Scalar(1))
	if !errors.Is(err, run.ErrDepth) || strings.Count(err.Error(), "\n") > 25 {
		t.Errorf("got %.2000v", err)
	}
}

func TestOnlyLiveTensorsCountAgainstTheLimit(t *testing.T) {
	program := load(t, countdown, run.MemoryLimit(1<<20))
	call(t, program, "often", run.Scalar(100), run.Scalar(10_000))
	if _, err := program.Call(t.Context(), "down", run.Scalar(100), run.Scalar(10_000)); !errors.Is(err, run.ErrMemory) {
		t.Errorf("got %v", err)
	}
}
