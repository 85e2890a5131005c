package dataflow_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/dataflow"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/fn"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/parser"
)

func ExampleForward() {
	module, err := parser.Parse(ir.NewContext(arith.Dialect, fn.Dialect, scf.Dialect), strings.NewReader(`
		func.func @f(%x: i32, %n: index) -> (i32, i32) {
		  %c0 = arith.constant 0 : index
		  %c1 = arith.constant 1 : index
		  %two = arith.constant 2 : i32
		  %r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%a = %two, %b = %two) -> (i32, i32) {
		    %product = arith.muli %a, %x : i32
		    %sum = arith.addi %b, %x : i32
		    scf.yield %product, %sum : i32, i32
		  }
		  return %r#0, %r#1 : i32, i32
		}`))
	if err != nil {
		log.Fatal(err)
	}
	even := dataflow.Lattice[bool]{
		Unknown: func(*ir.Value) bool { return false },
		Join:    func(a, b bool) bool { return a && b },
		Transfer: func(op *ir.Operation, isEven func(*ir.Value) bool, results []bool) {
			switch op.Name() {
			case "arith.constant":
				n, ok := op.Property("value").(*attr.Integer)
				results[0] = ok && n.Int64()%2 == 0
			case "arith.addi":
				results[0] = isEven(op.Operand(0)) && isEven(op.Operand(1))
			case "arith.muli":
				results[0] = isEven(op.Operand(0)) || isEven(op.Operand(1))
			}
		},
	}
	facts, err := dataflow.Forward(context.Background(), module, even)
	if err != nil {
		log.Fatal(err)
	}
	for _, v := range module.Region(0).Entry().First().Region(0).Entry().Last().Operands() {
		isEven, _ := facts.Of(v)
		fmt.Println(isEven)
	}
	// Output:
	// true
	// false
}
