package memref_test

import (
	"fmt"
	"log"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/builtin"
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

func ExampleSlice() {
	ctx := ir.NewContext()
	module := builtin.NewModule(ctx)
	b := ir.NewBuilder(ctx)
	b.AtEnd(module.Body())
	matrix := memref.Alloc(b, types.MemRefOf(types.F32(ctx), 8, 16))
	memref.Slice(b, matrix, memref.Span(2, 3, 2), memref.Span(4, 4, 1))
	column := arith.ConstantIndex(b, 5)
	memref.Slice(b, matrix, memref.Span(0, 8, 1), memref.At(column))
	show(module)
	// Output:
	// module {
	//   %alloc = memref.alloc() : memref<8x16xf32>
	//   %subview = memref.subview %alloc[2, 4] [3, 4] [2, 1] : memref<8x16xf32> to memref<3x4xf32, strided<[32, 1], offset: 36>>
	//   %c5 = arith.constant 5 : index
	//   %subview_0 = memref.subview %alloc[0, %c5] [8, 1] [1, 1] : memref<8x16xf32> to memref<8xf32, strided<[16], offset: ?>>
	// }
}
