package tensor_test

import (
	"fmt"
	"log"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/builtin"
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

func ExampleSlice() {
	ctx := ir.NewContext()
	module := builtin.NewModule(ctx)
	b := ir.NewBuilder(ctx)
	b.AtEnd(module.Body())
	matrix, n := tensor.Empty(b, types.TensorOf(types.F32(ctx), 8, 16)), arith.ConstantIndex(b, 5)
	row := tensor.Slice(b, matrix, tensor.At(n), tensor.Span(0, n, 2))
	tensor.SetSlice(b, row, matrix, tensor.Span(1, n, 1), tensor.At(0))
	show(module)
	// Output:
	// module {
	//   %0 = tensor.empty() : tensor<8x16xf32>
	//   %c5 = arith.constant 5 : index
	//   %extracted_slice = tensor.extract_slice %0[%c5, 0] [1, %c5] [1, 2] : tensor<8x16xf32> to tensor<?xf32>
	//   %inserted_slice = tensor.insert_slice %extracted_slice into %0[1, 0] [%c5, 1] [1, 1] : tensor<?xf32> into tensor<8x16xf32>
	// }
}

func ExampleBuildExtractSlice() {
	ctx := ir.NewContext()
	module := builtin.NewModule(ctx)
	b := ir.NewBuilder(ctx)
	b.AtEnd(module.Body())
	f32 := types.F32(ctx)
	matrix, top := tensor.Empty(b, types.TensorOf(f32, 8, 16)), arith.ConstantIndex(b, 2)
	tensor.BuildExtractSlice(b).
		Result(types.TensorOf(f32, 4, 4)).
		Source(matrix).
		Offsets(top). // a value for each dynamic number below
		Sizes().
		Strides().
		StaticOffsets([]int64{types.Dynamic, 0}).
		StaticSizes([]int64{4, 4}).
		StaticStrides([]int64{1, 2}).
		Build()
	show(module)
	// Output:
	// module {
	//   %0 = tensor.empty() : tensor<8x16xf32>
	//   %c2 = arith.constant 2 : index
	//   %extracted_slice = tensor.extract_slice %0[%c2, 0] [4, 4] [1, 2] : tensor<8x16xf32> to tensor<4x4xf32>
	// }
}
