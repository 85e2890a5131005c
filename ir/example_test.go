package ir_test

import (
	"fmt"

	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// This builds a few ops from their parts, then replaces one and erases it.
func Example() {
	ctx := ir.NewContext()
	i32 := []ir.Type{types.I32(ctx)}
	b := ir.NewBuilder(ctx)

	function := b.Create(ctx.OpName("demo.function"), ir.Parts{Regions: []*ir.Region{nil}})
	body := function.Region(0).AddBlock(i32...)
	b.AtEnd(body)
	same := b.Create(ctx.OpName("demo.identity"), ir.Parts{Operands: body.Args(), Results: i32})
	b.Create(ctx.OpName("demo.return"), ir.Parts{Operands: same.Results()})

	for op := range function.Walk() {
		if op.Name() == "demo.identity" {
			op.ReplaceAllUses(op.Operand(0))
			op.Erase()
		}
	}
	fmt.Println(function)
	// Output:
	// "demo.function"() ({
	// ^bb0(%0: i32):
	//   "demo.return"(%0) : (i32) -> ()
	// }) : () -> ()
}

func ExampleValue_Uses() {
	ctx := ir.NewContext()
	block := ir.NewBlock(types.F32(ctx))
	x := block.Arg(0)
	b := ir.NewBuilder(ctx)
	b.AtEnd(block)
	b.Create(ctx.OpName("demo.negate"), ir.Parts{Operands: []*ir.Value{x}})
	b.Create(ctx.OpName("demo.multiply"), ir.Parts{Operands: []*ir.Value{x, x}})

	for use := range x.Uses() {
		fmt.Println("operand", use.Index(), "of", use.Owner().Name())
	}
	// Output:
	// operand 1 of demo.multiply
	// operand 0 of demo.multiply
	// operand 0 of demo.negate
}
