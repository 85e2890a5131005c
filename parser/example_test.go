package parser_test

import (
	"fmt"
	"log"

	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/parser"
	"github.com/gomlir/gomlir/types"
)

func ExampleParseString() {
	const text = `
		%x = "demo.input"() : () -> f32
		"demo.output"(%x, %x) : (f32, f32) -> ()`
	root, err := parser.ParseString(ir.NewContext(), text, parser.AllowUnregistered())
	if err != nil {
		log.Fatal(err)
	}
	for op := range root.Walk() {
		fmt.Println(op.Name(), op.OperandTypes())
	}
	// Output:
	// builtin.module []
	// demo.input []
	// demo.output [f32 f32]
}

func ExampleParseString_error() {
	const text = `"demo.output"(%y) : (f32) -> ()`
	_, err := parser.ParseString(ir.NewContext(), text, parser.AllowUnregistered(), parser.Filename("model.mlir"))
	fmt.Println(err)
	// Output:
	// model.mlir:1:15: error: %y is not defined here
	// "demo.output"(%y) : (f32) -> ()
	//               ^
}

func ExampleParseType() {
	ctx := ir.NewContext()
	t, err := parser.ParseType(ctx, "tensor<? x 4 x f32>")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(t, t == types.TensorOf(types.F32(ctx), types.Dynamic, 4))
	// Output:
	// tensor<?x4xf32> true
}
