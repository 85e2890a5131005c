package shape_test

import (
	"fmt"
	"log"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/builtin"
	"github.com/gomlir/gomlir/dialects/fn"
	"github.com/gomlir/gomlir/dialects/shape"
	"github.com/gomlir/gomlir/dialects/tensor"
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

func ExampleBuildReduce() {
	ctx := ir.NewContext()
	module := builtin.NewModule(ctx)
	b := ir.NewBuilder(ctx)
	b.AtEnd(module.Body())
	size := shape.SizeTypeOf(ctx)
	fn.Define(b, "count", types.FunctionOf(ctx, []ir.Type{shape.ShapeTypeOf(ctx)}, []ir.Type{size}), func(args []*ir.Value) {
		count := shape.BuildReduce(b).
			Result(size).
			Shape(args[0]).
			InitVals(shape.ConstSize(b, 1)).
			Region(func(entry *ir.Block) {
				entry.AddArg(types.Index(ctx), b.Loc()) // the dimension's position
				extent, product := entry.AddArg(size, b.Loc()), entry.AddArg(size, b.Loc())
				shape.Yield(b, shape.Mul(b, product, extent))
			}).
			Build()
		fn.Return(b, count.Result()...)
	})
	show(module)
	// Output:
	// module {
	//   func.func @count(%arg0: !shape.shape) -> !shape.size {
	//     %c1 = shape.const_size 1
	//     %0 = shape.reduce(%arg0, %c1) : !shape.shape -> !shape.size {
	//     ^bb0(%arg1: index, %arg2: !shape.size, %arg3: !shape.size):
	//       %1 = shape.mul %arg3, %arg2 : !shape.size, !shape.size -> !shape.size
	//       shape.yield %1 : !shape.size
	//     }
	//     return %0 : !shape.size
	//   }
	// }
}

func ExampleFold() {
	ctx := ir.NewContext()
	module := builtin.NewModule(ctx)
	b := ir.NewBuilder(ctx)
	b.AtEnd(module.Body())
	extents := shape.ShapeOf(b, tensor.Empty(b, types.TensorOf(types.F32(ctx), 2, 3)))
	shape.Fold(b, extents, []*ir.Value{arith.ConstantIndex(b, 0)}, func(_, extent *ir.Value, longest []*ir.Value) []*ir.Value {
		return []*ir.Value{arith.MaxUI(b, longest[0], extent)}
	})
	show(module)
	// Output:
	// module {
	//   %0 = tensor.empty() : tensor<2x3xf32>
	//   %1 = shape.shape_of %0 : tensor<2x3xf32> -> tensor<2xindex>
	//   %c0 = arith.constant 0 : index
	//   %2 = shape.reduce(%1, %c0) : tensor<2xindex> -> index {
	//   ^bb0(%arg0: index, %arg1: index, %arg2: index):
	//     %3 = arith.maxui %arg2, %arg1 : index
	//     shape.yield %3 : index
	//   }
	// }
}
