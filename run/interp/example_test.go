package interp_test

import (
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/builtin"
	"github.com/gomlir/gomlir/dialects/fn"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/dialects/stablehlo"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/parser"
	"github.com/gomlir/gomlir/run"
	"github.com/gomlir/gomlir/run/interp"
	"github.com/gomlir/gomlir/types"
)

func Example() {
	ctx := ir.NewContext()
	f32 := types.F32(ctx)
	signature := types.FunctionOf(ctx, []ir.Type{types.MemRefOf(f32, types.Dynamic), f32}, nil)

	module := builtin.NewModule(ctx)
	b := ir.NewBuilder(ctx)
	b.AtEnd(module.Body())
	fn.Define(b, "scale", signature, func(args []*ir.Value) {
		buffer, factor := args[0], args[1]
		zero, one := arith.ConstantIndex(b, 0), arith.ConstantIndex(b, 1)
		scf.Loop(b, zero, memref.Dim(b, buffer, zero), one, func(i *ir.Value) {
			memref.Store(b, arith.MulF(b, memref.Load(b, buffer, i), factor), buffer, i)
		})
		fn.Return(b)
	})

	program, err := interp.Load(context.Background(), module.Op())
	if err != nil {
		log.Fatal(err)
	}
	data := []float32{1, 2, 3}
	if _, err := program.Call(context.Background(), "scale", run.Array(data, 3), run.Scalar[float32](2)); err != nil {
		log.Fatal(err)
	}
	fmt.Println(data, program.Close())
	// Output: [2 4 6] <nil>
}

func Example_fault() {
	module, err := parser.ParseString(ir.NewContext(fn.Dialect, arith.Dialect), `
func.func private @next(%x: i8) -> i8 {
  %one = arith.constant 1 : i8
  %sum = arith.addi %x, %one overflow<nsw> : i8
  %ratio = arith.divsi %x, %sum : i8
  return %ratio : i8
}
func.func @main(%x: i8) -> i8 {
  %0 = call @next(%x) : (i8) -> i8
  return %0 : i8
}`, parser.Filename("next.mlir"))
	if err != nil {
		log.Fatal(err)
	}
	program, err := interp.Load(context.Background(), module)
	if err != nil {
		log.Fatal(err)
	}
	_, err = program.Call(context.Background(), "main", run.Scalar[int8](127))
	fmt.Println(errors.Is(err, run.ErrPoison))
	fmt.Println(err)
	// Output:
	// true
	// next.mlir:5:12: error: arith.divsi: use of poison
	// next.mlir:4:10: note: arith.addi: the result overflows, which a flag rules out
	// next.mlir:9:8: note: in @next, which @main calls here
}

func ExampleLoad_model() {
	module, err := parser.ParseString(ir.NewContext(stablehlo.Dialect, fn.Dialect), `
func.func @main(%x: tensor<1xf32>, %at: tensor<i32>, %cache: tensor<3xf32>) -> tensor<3xf32> {
  %0 = stablehlo.custom_call @double(%x) : (tensor<1xf32>) -> tensor<1xf32>
  %1 = stablehlo.dynamic_update_slice %cache, %0, %at : (tensor<3xf32>, tensor<1xf32>, tensor<i32>) -> tensor<3xf32>
  return %1 : tensor<3xf32>
}`)
	if err != nil {
		log.Fatal(err)
	}
	ctx := context.Background()
	double := run.Supply("double", func(_ context.Context, args []run.Value) ([]run.Value, error) {
		x, err := run.Elements[float32](args[0])
		if err != nil {
			return nil, err
		}
		return []run.Value{run.Array([]float32{2 * x[0]}, 1)}, nil
	})
	program, err := interp.Load(ctx, module, double)
	if err != nil {
		log.Fatal(err)
	}
	x, cache := run.Array([]float32{21}, 1), run.Array(make([]float32, 3), 3)
	for position := range int32(2) {
		results, err := program.Call(ctx, "main", x, run.Array([]int32{position}), run.Give(cache))
		if err != nil {
			log.Fatal(err)
		}
		cache = results[0]
	}
	fmt.Println(run.Elements[float32](cache))
	// Output: [42 42 0] <nil>
}
