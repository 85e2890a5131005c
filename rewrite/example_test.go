package rewrite_test

import (
	"context"
	"fmt"
	"log"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/fn"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/parser"
	"github.com/gomlir/gomlir/rewrite"
)

func ExampleApply() {
	module, err := parser.ParseString(ir.NewContext(arith.Dialect, fn.Dialect), `
		func.func @f(%x: i32) -> i32 {
		  %zero = arith.constant 0 : i32
		  %same = arith.subi %x, %zero : i32
		  %sum = arith.addi %x, %same : i32
		  return %sum : i32
		}`)
	if err != nil {
		log.Fatal(err)
	}
	double := rewrite.For("double", func(r *rewrite.Rewriter, add arith.AddIOp) bool {
		if add.Lhs() != add.Rhs() {
			return false
		}
		one := arith.ConstantInt(r.Builder, add.Lhs().Type(), 1)
		r.Replace(add.Op(), arith.ShLI(r.Builder, add.Lhs(), one))
		return true
	})
	if err := rewrite.Apply(context.Background(), module, []rewrite.Pattern{double}); err != nil {
		log.Fatal(err)
	}
	fmt.Println(module)
	// Output:
	// module {
	//   func.func @f(%arg0: i32) -> i32 {
	//     %c1_i32 = arith.constant 1 : i32
	//     %0 = arith.shli %arg0, %c1_i32 : i32
	//     return %0 : i32
	//   }
	// }
}
