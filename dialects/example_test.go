package dialects_test

import (
	"fmt"
	"log"
	"testing"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/armsve"
	"github.com/gomlir/gomlir/dialects/builtin"
	"github.com/gomlir/gomlir/dialects/fn"
	"github.com/gomlir/gomlir/dialects/shape"
	"github.com/gomlir/gomlir/dialects/sparsetensor"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/internal/testing/llvmtest"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/printer"
	"github.com/gomlir/gomlir/types"
	"github.com/gomlir/gomlir/verify"
)

// function returns the text of a verified function with the given inputs and body.
func function(ctx *ir.Context, inputs []ir.Type, body func(b *ir.Builder, args []*ir.Value)) string {
	module, b := builtin.NewModule(ctx), ir.NewBuilder(ctx)
	b.AtEnd(module.Body())
	f := fn.Define(b, "example", types.FunctionOf(ctx, inputs, nil), func(args []*ir.Value) {
		body(b, args)
		fn.Return(b)
	})
	if err := verify.Op(module.Op()); err != nil {
		log.Fatal(err)
	}
	return printer.Sprint(f.Op(), printer.LocalScope())
}

func extractSlice() string {
	ctx := ir.NewContext()
	f32 := types.F32(ctx)
	return function(ctx, []ir.Type{types.TensorOf(f32, 8, 8), types.Index(ctx)}, func(b *ir.Builder, args []*ir.Value) {
		tensor.BuildExtractSlice(b).
			Result(types.TensorOf(f32, 2, 4)).
			Source(args[0]).
			Offsets(args[1]).Sizes().Strides().
			StaticOffsets([]int64{types.Dynamic, 0}).StaticSizes([]int64{2, 4}).StaticStrides([]int64{1, 2}).
			Build()
	})
}

func Example_extractSlice() {
	fmt.Println(extractSlice())
	// Output:
	// func.func @example(%arg0: tensor<8x8xf32>, %arg1: index) {
	//   %extracted_slice = tensor.extract_slice %arg0[%arg1, 0] [2, 4] [1, 2] : tensor<8x8xf32> to tensor<2x4xf32>
	//   return
	// }
}

func unary() string {
	ctx := ir.NewContext()
	f64 := types.F64(ctx)
	return function(ctx, []ir.Type{f64}, func(b *ir.Builder, args []*ir.Value) {
		sparsetensor.BuildUnary(b).
			Output(f64).
			X(args[0]).
			PresentRegion(func(entry *ir.Block) {
				sparsetensor.Yield(b, arith.NegF(b, entry.AddArg(f64, b.Loc())))
			}).
			AbsentRegion(nil).
			Build()
	})
}

func Example_unary() {
	fmt.Println(unary())
	// Output:
	// func.func @example(%arg0: f64) {
	//   %0 = sparse_tensor.unary %arg0 : f64 to f64
	//    present = {
	//   ^bb0(%arg1: f64):
	//     %1 = arith.negf %arg1 : f64
	//     sparse_tensor.yield %1 : f64
	//   }
	//    absent = {
	//   }
	//   return
	// }
}

func reduce() string {
	ctx := ir.NewContext()
	size := shape.SizeTypeOf(ctx)
	return function(ctx, []ir.Type{shape.ShapeTypeOf(ctx), size}, func(b *ir.Builder, args []*ir.Value) {
		shape.BuildReduce(b).
			Result(size).
			Shape(args[0]).
			InitVals(args[1]).
			Region(func(entry *ir.Block) {
				entry.AddArg(types.Index(ctx), b.Loc())
				extent, product := entry.AddArg(size, b.Loc()), entry.AddArg(size, b.Loc())
				shape.Yield(b, shape.Mul(b, extent, product))
			}).
			Build()
	})
}

func Example_reduce() {
	fmt.Println(reduce())
	// Output:
	// func.func @example(%arg0: !shape.shape, %arg1: !shape.size) {
	//   %0 = shape.reduce(%arg0, %arg1) : !shape.shape -> !shape.size {
	//   ^bb0(%arg2: index, %arg3: !shape.size, %arg4: !shape.size):
	//     %1 = shape.mul %arg3, %arg4 : !shape.size, !shape.size -> !shape.size
	//     shape.yield %1 : !shape.size
	//   }
	//   return
	// }
}

func maskedMulF() string {
	ctx := ir.NewContext()
	floats := types.ScalableVectorOf(types.F32(ctx), []int64{4}, []bool{true})
	return function(ctx, []ir.Type{types.WithElement(floats, types.I1(ctx)), floats, floats}, func(b *ir.Builder, args []*ir.Value) {
		armsve.BuildMaskedMulF(b).Mask(args[0]).Src1(args[1]).Src2(args[2]).Res(floats).Build()
	})
}

func Example_maskedMulF() {
	fmt.Println(maskedMulF())
	// Output:
	// func.func @example(%arg0: vector<[4]xi1>, %arg1: vector<[4]xf32>, %arg2: vector<[4]xf32>) {
	//   %0 = arm_sve.masked.mulf %arg0, %arg1, %arg2 : vector<[4]xi1>, vector<[4]xf32>
	//   return
	// }
}

func TestMLIRAcceptsTheExamples(t *testing.T) {
	for _, example := range []func() string{extractSlice, unary, reduce, maskedMulF} {
		if _, err := llvmtest.Opt(t, example()); err != nil {
			t.Error(err)
		}
	}
}
