package types_test

import (
	"fmt"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

func Example() {
	ctx := ir.NewContext()
	batch := types.TensorOf(types.F32(ctx), types.Dynamic, 4)
	signature := types.FunctionOf(ctx, []ir.Type{batch, types.Index(ctx)}, []ir.Type{types.I1(ctx)})
	fmt.Println(signature)

	for _, input := range signature.Inputs() {
		if t, ok := input.(types.Shaped); ok {
			fmt.Println(t.Rank(), t.Element() == types.F32(ctx))
		}
	}
	// Output:
	// (tensor<?x4xf32>, index) -> i1
	// 2 true
}

func ExampleMemRef_WithLayout() {
	ctx := ir.NewContext()
	tile := types.MemRefOf(types.F16(ctx), 8, 8).WithLayout(attr.StridedOf(ctx, types.Dynamic, 64, 1))
	fmt.Println(tile)
	fmt.Println(tile.LayoutMap())
	// Output:
	// memref<8x8xf16, strided<[64, 1], offset: ?>>
	// affine_map<(d0, d1)[s0] -> (d0 * 64 + s0 + d1)>
}
