package hlo_test

import (
	"bytes"
	"context"
	"fmt"
	"log"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/dialects/stablehlo"
	"github.com/gomlir/gomlir/dialects/stablehlo/hlo"
	"github.com/gomlir/gomlir/dialects/vhlo"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/parser"
	"github.com/gomlir/gomlir/run"
	"github.com/gomlir/gomlir/run/interp"
	"github.com/gomlir/gomlir/types"
)

// The file is what jax.export serializes for a function of a batch of any size, which
// returns the sum of all and the mean of each row.
func Example() {
	const path = "../../vhlo/testdata/model.jaxexport"
	module, err := parser.ParseFile(ir.NewContext(hlo.Dialects()...), path)
	if err != nil {
		log.Fatal(err)
	}
	if err := hlo.Refine(module, []int64{2, 3}); err != nil {
		log.Fatal(err)
	}
	if err := hlo.Prune(module, 1); err != nil {
		log.Fatal(err)
	}
	var artifact bytes.Buffer
	if err := vhlo.Write(&artifact, module, "1.13.0"); err != nil {
		log.Fatal(err)
	}

	program, err := interp.Load(context.Background(), module)
	if err != nil {
		log.Fatal(err)
	}
	results, err := program.Call(context.Background(), "main", run.Array([]float32{1, 2, 3, 4, 5, 9}, 2, 3))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(run.Elements[float32](results[0]))
	// Output: [2 6] <nil>
}

func Example_weights() {
	module, err := parser.ParseString(ir.NewContext(hlo.Dialects()...), "stablehlo.constant dense<[[1.0, 2.0]]> : tensor<1x2xbf16>")
	if err != nil {
		log.Fatal(err)
	}
	b := ir.NewBuilder(module.Context())
	for op := range module.WalkPostOrder() {
		if old, ok := ir.As[stablehlo.ConstantOp](op); ok && len(stablehlo.ShapeOf(old.Output())) == 2 {
			dense := old.Value()
			weights, err := attr.Values[float32](dense)
			if err != nil {
				continue // they are not floats
			}
			for i := range weights {
				weights[i] *= 2
			}
			b.Before(op)
			op.ReplaceAllUses(stablehlo.Constant(b, attr.DenseOf(dense.ShapedType(), weights)))
			op.Erase()
		}
	}
	fmt.Println(module)
	// Output:
	// module {
	//   %cst = stablehlo.constant dense<[[2.000000e+00, 4.000000e+00]]> : tensor<1x2xbf16>
	// }
}

func ExampleBuild() {
	ctx := ir.NewContext()
	tokens := types.TensorOf(types.F32(ctx), types.Dynamic, 16, 64)
	module, err := hlo.Build(ctx, []ir.Type{tokens, tokens, tokens}, func(b *ir.Builder, args []*ir.Value) []*ir.Value {
		query, key, value := args[0], args[1], args[2]
		scores := stablehlo.MatMul(b, query, stablehlo.Transpose(b, key, []int64{0, 2, 1}))
		scores = stablehlo.Multiply(b, scores, stablehlo.ConstantLike(b, scores, 0.125))
		return []*ir.Value{stablehlo.MatMul(b, stablehlo.Softmax(b, scores, -1), value)}
	})
	if err != nil {
		log.Fatal(err)
	}
	main, _ := hlo.Main(module)
	fmt.Println(main.FunctionType().Results())
	// Output: [tensor<?x16x64xf32>]
}
