package linalg_test

import (
	"fmt"
	"log"

	"github.com/gomlir/gomlir/affinemap"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/builtin"
	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
	"github.com/gomlir/gomlir/verify"
)

// show verifies a module and prints it.
func show(module builtin.ModuleOp) {
	if err := verify.Op(module.Op()); err != nil {
		log.Fatal(err)
	}
	fmt.Println(module)
}

func ExampleMatmul() {
	ctx := ir.NewContext()
	module := builtin.NewModule(ctx)
	b := ir.NewBuilder(ctx)
	b.AtEnd(module.Body())
	f32 := types.F32(ctx)
	x, y := tensor.Empty(b, types.TensorOf(f32, 2, 3)), tensor.Empty(b, types.TensorOf(f32, 3, 4))
	zeros := linalg.Fill(b, []*ir.Value{arith.ConstantFloat(b, f32, 0)}, tensor.Empty(b, types.TensorOf(f32, 2, 4)))
	linalg.Matmul(b, []*ir.Value{x, y}, zeros.ResultTensors()...)
	show(module)
	// Output:
	// module {
	//   %0 = tensor.empty() : tensor<2x3xf32>
	//   %1 = tensor.empty() : tensor<3x4xf32>
	//   %cst = arith.constant 0.000000e+00 : f32
	//   %2 = tensor.empty() : tensor<2x4xf32>
	//   %3 = linalg.fill ins(%cst : f32) outs(%2 : tensor<2x4xf32>) -> tensor<2x4xf32>
	//   %4 = linalg.matmul ins(%0, %1 : tensor<2x3xf32>, tensor<3x4xf32>) outs(%3 : tensor<2x4xf32>) -> tensor<2x4xf32>
	// }
}

func ExampleNest() {
	ctx := ir.NewContext()
	module := builtin.NewModule(ctx)
	b := ir.NewBuilder(ctx)
	b.AtEnd(module.Body())
	f32 := types.F32(ctx)
	matrix, peaks := tensor.Empty(b, types.TensorOf(f32, 2, 3)), tensor.Empty(b, types.TensorOf(f32, 2))
	loops := []linalg.IteratorType{linalg.IteratorTypeParallel, linalg.IteratorTypeReduction}
	maps := []*affinemap.Map{affinemap.Identity(ctx, 2), affinemap.Projection(ctx, 2, 0)}
	linalg.Nest(b, []*ir.Value{matrix}, []*ir.Value{peaks}, maps, loops, func(in, out []*ir.Value) []*ir.Value {
		return []*ir.Value{arith.MaximumF(b, in[0], out[0])}
	})
	show(module)
	// Output:
	// module {
	//   %0 = tensor.empty() : tensor<2x3xf32>
	//   %1 = tensor.empty() : tensor<2xf32>
	//   %2 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0)>], iterator_types = ["parallel", "reduction"]} ins(%0 : tensor<2x3xf32>) outs(%1 : tensor<2xf32>) {
	//   ^bb0(%in: f32, %out: f32):
	//     %3 = arith.maximumf %in, %out : f32
	//     linalg.yield %3 : f32
	//   } -> tensor<2xf32>
	// }
}

func ExamplePointwise() {
	ctx := ir.NewContext()
	module := builtin.NewModule(ctx)
	b := ir.NewBuilder(ctx)
	b.AtEnd(module.Body())
	f32 := types.F32(ctx)
	x, zero := tensor.Empty(b, types.TensorOf(f32, 5)), arith.ConstantFloat(b, f32, 0)
	linalg.Pointwise(b, []*ir.Value{x, zero}, x, func(in []*ir.Value) *ir.Value { return arith.MaximumF(b, in[0], in[1]) })
	show(module)
	// Output:
	// module {
	//   %0 = tensor.empty() : tensor<5xf32>
	//   %cst = arith.constant 0.000000e+00 : f32
	//   %1 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> ()>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%0, %cst : tensor<5xf32>, f32) outs(%0 : tensor<5xf32>) {
	//   ^bb0(%in: f32, %in_0: f32, %out: f32):
	//     %2 = arith.maximumf %in, %in_0 : f32
	//     linalg.yield %2 : f32
	//   } -> tensor<5xf32>
	// }
}
