package stablehlo_test

import (
	"fmt"
	"log"

	"github.com/gomlir/gomlir/dialects/chlo"
	"github.com/gomlir/gomlir/dialects/fn"
	"github.com/gomlir/gomlir/dialects/stablehlo"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/parser"
)

func Example_export() {
	const exported = `
module @jit_f attributes {mhlo.num_replicas = 1 : i32} {
  func.func public @main(%arg0: tensor<2x3xf32>, %arg1: tensor<3x4xf32>) -> (tensor<2x4xf32> {jax.result_info = "result"}) {
    %0 = stablehlo.dot_general %arg0, %arg1, contracting_dims = [1] x [0] : (tensor<2x3xf32>, tensor<3x4xf32>) -> tensor<2x4xf32>
    %1 = chlo.erf %0 : tensor<2x4xf32> -> tensor<2x4xf32>
    return %1 : tensor<2x4xf32>
  }
}`
	ctx := ir.NewContext(stablehlo.Dialect, chlo.Dialect, fn.Dialect)
	module, err := parser.ParseString(ctx, exported, parser.AllowUnregistered())
	if err != nil {
		log.Fatal(err)
	}
	for op := range module.Walk() {
		if dot, ok := ir.As[stablehlo.DotGeneralOp](op); ok {
			fmt.Println(dot.DotDimensionNumbers().LhsContracting, dot.Result().Type())
		}
	}
	// Output: [1] tensor<2x4xf32>
}
