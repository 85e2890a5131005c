package spirv_test

import (
	"fmt"
	"log"

	"github.com/gomlir/gomlir/dialects/spirv"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/parser"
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

// As in MLIR, the op is read with its pointer's storage class and written without.
func ExampleINTELSubgroupBlockWriteOp() {
	module, err := parser.ParseString(ir.NewContext(spirv.Dialect), `
		%p = spirv.Undef : !spirv.ptr<i32, Workgroup>
		%v = spirv.Undef : vector<2xi32>
		spirv.INTEL.SubgroupBlockWrite "Workgroup" %p, %v : vector<2xi32>`)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(module.Region(0).Entry().Last())
	// Output: spirv.INTEL.SubgroupBlockWrite %0, %1 : vector<2xi32>
}
