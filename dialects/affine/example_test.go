package affine_test

import (
	"fmt"
	"log"

	"github.com/gomlir/gomlir/affinemap"
	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/builtin"
	"github.com/gomlir/gomlir/dialects/fn"
	"github.com/gomlir/gomlir/dialects/memref"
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

func ExampleLoop() {
	ctx := ir.NewContext()
	module := builtin.NewModule(ctx)
	b := ir.NewBuilder(ctx)
	b.AtEnd(module.Body())
	f32 := types.F32(ctx)
	inputs := []ir.Type{types.MemRefOf(f32, types.Dynamic, 8), types.MemRefOf(f32, types.Dynamic), types.Index(ctx)}
	fn.Define(b, "sum_rows", types.FunctionOf(ctx, inputs, nil), func(args []*ir.Value) {
		matrix, sums, rows := args[0], args[1], args[2]
		zero := []*ir.Value{arith.ConstantFloat(b, f32, 0)}
		affine.Loop(b, 0, rows, 1, func(i *ir.Value) {
			diagonal := affine.Bound{Map: affinemap.Identity(ctx, 1), Inputs: []*ir.Value{i}}
			total := affine.LoopWith(b, diagonal, 8, 1, zero, func(j *ir.Value, sum []*ir.Value) []*ir.Value {
				return []*ir.Value{arith.AddF(b, sum[0], affine.Load(b, matrix, i, j))}
			})
			affine.Store(b, total[0], sums, i)
		})
		fn.Return(b)
	})
	show(module)
	// Output:
	// module {
	//   func.func @sum_rows(%arg0: memref<?x8xf32>, %arg1: memref<?xf32>, %arg2: index) {
	//     %cst = arith.constant 0.000000e+00 : f32
	//     affine.for %arg3 = 0 to %arg2 {
	//       %0 = affine.for %arg4 = affine_map<(d0) -> (d0)>(%arg3) to 8 iter_args(%arg5 = %cst) -> (f32) {
	//         %1 = affine.load %arg0[%arg3, %arg4] : memref<?x8xf32>
	//         %2 = arith.addf %arg5, %1 : f32
	//         affine.yield %2 : f32
	//       }
	//       affine.store %0, %arg1[%arg3] : memref<?xf32>
	//     }
	//     return
	//   }
	// }
}

func ExampleDmaStart() {
	ctx := ir.NewContext()
	module := builtin.NewModule(ctx)
	b := ir.NewBuilder(ctx)
	b.AtEnd(module.Body())
	start := func(size int64) affine.Place {
		buffer := memref.Alloc(b, types.MemRefOf(types.I32(ctx), size))
		return affine.Place{Memref: buffer, Map: affinemap.MapOf(ctx, 0, 0, affinemap.Constant(ctx, 0))}
	}
	copying := affine.DmaStart(b, start(64), start(16), start(1), arith.ConstantIndex(b, 16))
	_, _, tag := copying.Places()
	affine.DmaWait(b, tag, copying.Counts()[0])
	show(module)
	// Output:
	// module {
	//   %alloc = memref.alloc() : memref<64xi32>
	//   %alloc_0 = memref.alloc() : memref<16xi32>
	//   %alloc_1 = memref.alloc() : memref<1xi32>
	//   %c16 = arith.constant 16 : index
	//   affine.dma_start %alloc[0], %alloc_0[0], %alloc_1[0], %c16 : memref<64xi32>, memref<16xi32>, memref<1xi32>
	//   affine.dma_wait %alloc_1[0], %c16 : memref<1xi32>
	// }
}
