package convert_test

import (
	"context"
	"fmt"
	"log"

	"github.com/gomlir/gomlir/convert"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/complexops"
	"github.com/gomlir/gomlir/dialects/fn"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/parser"
	"github.com/gomlir/gomlir/types"
)

// Each complex number becomes two floats.
func ExampleConversion() {
	module, err := parser.ParseString(ir.NewContext(complexops.Dialect, fn.Dialect), `
		func.func @twice(%z: complex<f32>) -> complex<f32> {
		  %sum = complex.add %z, %z : complex<f32>
		  return %sum : complex<f32>
		}
		func.func @negate(%z: complex<f32>) -> complex<f32> {
		  %minus = complex.neg %z : complex<f32>
		  return %minus : complex<f32>
		}`)
	if err != nil {
		log.Fatal(err)
	}
	pairs := convert.Conversion{
		Target: convert.Target{"complex": convert.Illegal, convert.Others: convert.IfTypesLegal},
		Types: []convert.TypeRule{
			convert.Split(func(_ *convert.Types, t *types.Complex) ([]ir.Type, bool) {
				return []ir.Type{t.Element(), t.Element()}, true
			}),
		},
		Patterns: []convert.Pattern{
			convert.For("add parts", func(r *convert.Rewriter, op complexops.AddOp) bool {
				x, y := r.Values(op.Lhs()), r.Values(op.Rhs())
				r.Replace(op.Op(), arith.AddF(r.Builder, x[0], y[0]), arith.AddF(r.Builder, x[1], y[1]))
				return true
			}),
			convert.Structural(),
		},
	}
	twice := module.Clone(nil)
	twice.Region(0).Entry().Last().Erase()
	fmt.Println(pairs.Full(context.Background(), twice))
	fmt.Println(twice)
	fmt.Println(pairs.Full(context.Background(), module))
	// Output:
	// <nil>
	// module {
	//   func.func @twice(%arg0: f32, %arg1: f32) -> (f32, f32) {
	//     %0 = arith.addf %arg0, %arg0 : f32
	//     %1 = arith.addf %arg1, %arg1 : f32
	//     return %0, %1 : f32, f32
	//   }
	// }
	// <input>:7:14: error: complex.neg: it is not legal, and no pattern for it applies
	// <input>:7:14: note: the pattern structural was tried: the op is not a function, a call or control flow
}
