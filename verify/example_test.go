package verify_test

import (
	"fmt"

	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
	"github.com/gomlir/gomlir/verify"
)

func ExampleOp() {
	ctx := ir.NewContext()
	b := ir.NewBuilder(ctx)
	function := b.Create(ctx.OpName("demo.function"), ir.Parts{Regions: []*ir.Region{nil}})
	entry, exit := function.Region(0).AddBlock(), function.Region(0).AddBlock()

	b.AtEnd(exit)
	b.SetLoc(ir.FileLoc(ctx, "prog.src", 9, 1))
	late := b.Create(ctx.OpName("demo.value"), ir.Parts{Results: []ir.Type{types.I32(ctx)}})
	b.AtEnd(entry)
	b.SetLoc(ir.FileLoc(ctx, "prog.src", 4, 1))
	b.Create(ctx.OpName("demo.jump"), ir.Parts{Operands: late.Results(), Successors: []*ir.Block{exit}})

	fmt.Println(verify.Op(function))
	// Output:
	// prog.src:4:1: error: demo.jump: operand 0 does not dominate its use: some path reaches this op without passing the block that defines it
	// prog.src:9:1: note: the operand is result 0 of demo.value : i32
}
