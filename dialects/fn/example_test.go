package fn_test

import (
	"fmt"
	"log"

	"github.com/gomlir/gomlir/dialects/builtin"
	"github.com/gomlir/gomlir/dialects/fn"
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

func ExampleDefine() {
	ctx := ir.NewContext()
	module := builtin.NewModule(ctx)
	b := ir.NewBuilder(ctx)
	b.AtEnd(module.Body())
	f64 := []ir.Type{types.F64(ctx)}
	signature := types.FunctionOf(ctx, f64, f64)
	sine := fn.Declare(b, "sin", signature)
	fn.Define(b, "twice", signature, func(args []*ir.Value) {
		once := fn.CallFunc(b, sine, args...)
		fn.Return(b, fn.CallFunc(b, sine, once...)...)
	})
	show(module)
	// Output:
	// module {
	//   func.func private @sin(f64) -> f64
	//   func.func @twice(%arg0: f64) -> f64 {
	//     %0 = call @sin(%arg0) : (f64) -> f64
	//     %1 = call @sin(%0) : (f64) -> f64
	//     return %1 : f64
	//   }
	// }
}
