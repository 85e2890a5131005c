package attr_test

import (
	"fmt"
	"log"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

func ExampleDenseOf() {
	ctx := ir.NewContext()
	weights := attr.DenseOf(types.TensorOf(types.F16(ctx), 2), []float32{0.5, 2})
	fmt.Println(weights)

	values, err := attr.Values[float32](weights)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(values)
	// Output:
	// dense<[5.000000e-01, 2.000000e+00]> : tensor<2xf16>
	// [0.5 2]
}

func ExampleDictionaryOf() {
	ctx := ir.NewContext()
	options := attr.DictionaryOf(ctx,
		ir.NamedAttribute{Name: "tile", Value: attr.I64Array(ctx, 8, 8)},
		ir.NamedAttribute{Name: "inline", Value: attr.Unit(ctx)},
	)
	fmt.Println(options)
	if tile, ok := options.Lookup("tile").(*attr.DenseArray); ok {
		fmt.Println(tile.Ints())
	}
	// Output:
	// {inline, tile = array<i64: 8, 8>}
	// [8 8]
}

func ExampleNewResource() {
	ctx := ir.NewContext()
	bias := attr.NewResource(ctx, "bias").SetData([]byte{1, 2, 3}, 1)
	fmt.Println(attr.DenseResourceOf(types.TensorOf(types.I8(ctx), 3), bias))
	// Output:
	// dense_resource<bias> : tensor<3xi8>
}
