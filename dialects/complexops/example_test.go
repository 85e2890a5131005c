package complexops_test

import (
	"fmt"
	"log"

	"github.com/gomlir/gomlir/dialects/builtin"
	"github.com/gomlir/gomlir/dialects/complexops"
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

func ExampleConstant() {
	ctx := ir.NewContext()
	module := builtin.NewModule(ctx)
	b := ir.NewBuilder(ctx)
	b.AtEnd(module.Body())
	complexops.Abs(b, complexops.Constant(b, types.ComplexOf(types.F32(ctx)), 3-4i))
	show(module)
	// Output:
	// module {
	//   %cst = complex.constant [3.000000e+00 : f32, -4.000000e+00 : f32] : complex<f32>
	//   %0 = complex.abs %cst : complex<f32>
	// }
}
