package arith_test

import (
	"fmt"
	"log"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/builtin"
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

func ExampleConstantInt() {
	ctx := ir.NewContext()
	module := builtin.NewModule(ctx)
	b := ir.NewBuilder(ctx)
	b.AtEnd(module.Body())
	i8 := types.I8(ctx)
	arith.ConstantIndex(b, 3)
	arith.ConstantBool(b, true)
	arith.ConstantInt(b, i8, -1)
	arith.ConstantFloat(b, types.VectorOf(types.F32(ctx), 4), 0.5)
	arith.ConstantDense(b, types.TensorOf(i8, 2, 2), []int8{1, 2, 3, 4})
	show(module)
	// Output:
	// module {
	//   %c3 = arith.constant 3 : index
	//   %true = arith.constant true
	//   %c-1_i8 = arith.constant -1 : i8
	//   %cst = arith.constant dense<5.000000e-01> : vector<4xf32>
	//   %cst_0 = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>
	// }
}
