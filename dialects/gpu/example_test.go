package gpu_test

import (
	"fmt"
	"log"

	"github.com/gomlir/gomlir/dialects/builtin"
	"github.com/gomlir/gomlir/dialects/gpu"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
	"github.com/gomlir/gomlir/verify"
)

func ExampleDefineKernel() {
	ctx := ir.NewContext()
	module := builtin.NewModule(ctx)
	b := ir.NewBuilder(ctx)
	b.AtEnd(module.Body())
	f32 := types.F32(ctx)
	gpu.Module(b, "kernels", func(*ir.Block) {
		gpu.DefineKernel(b, "fill", types.FunctionOf(ctx, []ir.Type{f32, types.MemRefOf(f32, 64)}, nil), func(args []*ir.Value) {
			memref.Store(b, args[0], args[1], gpu.ThreadID(b, gpu.DimensionX))
			gpu.Return(b)
		})
	})
	if err := verify.Op(module.Op()); err != nil {
		log.Fatal(err)
	}
	fmt.Println(module)
	// Output:
	// module {
	//   gpu.module @kernels {
	//     gpu.func @fill(%arg0: f32, %arg1: memref<64xf32>) kernel {
	//       %thread_id_x = gpu.thread_id  x
	//       memref.store %arg0, %arg1[%thread_id_x] : memref<64xf32>
	//       gpu.return
	//     }
	//   }
	// }
}
