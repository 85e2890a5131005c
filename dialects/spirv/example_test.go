package spirv_test

import (
	"fmt"

	"github.com/gomlir/gomlir/dialects/spirv"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

func ExampleNamedStructTypeOf() {
	ctx := ir.NewContext()
	node := spirv.NamedStructTypeOf(ctx, "node")
	next := spirv.PointerTypeOf(ctx, node, spirv.StorageClassUniform)
	fmt.Println(node.SetBody(spirv.StructBody{Members: []ir.Type{types.I32(ctx), next}, Offsets: []int64{0, 8}}))
	fmt.Println(node)
	fmt.Println(node.SetBody(spirv.StructBody{}))
	// Output:
	// <nil>
	// !spirv.struct<node, (i32 [0], !spirv.ptr<!spirv.struct<node>, Uniform> [8])>
	// expected struct node to have one body, found a second
}
