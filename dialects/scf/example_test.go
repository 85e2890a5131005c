package scf_test

import (
	"fmt"
	"log"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/builtin"
	"github.com/gomlir/gomlir/dialects/fn"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/scf"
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

func ExampleLoop() {
	ctx := ir.NewContext()
	module := builtin.NewModule(ctx)
	b := ir.NewBuilder(ctx)
	b.AtEnd(module.Body())
	f32 := types.F32(ctx)
	signature := types.FunctionOf(ctx, []ir.Type{types.MemRefOf(f32, types.Dynamic), f32}, nil)
	fn.Define(b, "scale", signature, func(args []*ir.Value) {
		buffer, factor := args[0], args[1]
		zero, one := arith.ConstantIndex(b, 0), arith.ConstantIndex(b, 1)
		scf.Loop(b, zero, memref.Dim(b, buffer, zero), one, func(i *ir.Value) {
			memref.Store(b, arith.MulF(b, memref.Load(b, buffer, i), factor), buffer, i)
		})
		fn.Return(b)
	})
	show(module)
	// Output:
	// module {
	//   func.func @scale(%arg0: memref<?xf32>, %arg1: f32) {
	//     %c0 = arith.constant 0 : index
	//     %c1 = arith.constant 1 : index
	//     %dim = memref.dim %arg0, %c0 : memref<?xf32>
	//     scf.for %arg2 = %c0 to %dim step %c1 {
	//       %0 = memref.load %arg0[%arg2] : memref<?xf32>
	//       %1 = arith.mulf %0, %arg1 : f32
	//       memref.store %1, %arg0[%arg2] : memref<?xf32>
	//     }
	//     return
	//   }
	// }
}

func ExampleLoopWith() {
	ctx := ir.NewContext()
	module := builtin.NewModule(ctx)
	b := ir.NewBuilder(ctx)
	b.AtEnd(module.Body())
	one, ten := arith.ConstantIndex(b, 1), arith.ConstantIndex(b, 10)
	scf.LoopWith(b, one, ten, one, []*ir.Value{one}, func(i *ir.Value, product []*ir.Value) []*ir.Value {
		return []*ir.Value{arith.MulI(b, product[0], i)}
	})
	show(module)
	// Output:
	// module {
	//   %c1 = arith.constant 1 : index
	//   %c10 = arith.constant 10 : index
	//   %0 = scf.for %arg0 = %c1 to %c10 step %c1 iter_args(%arg1 = %c1) -> (index) {
	//     %1 = arith.muli %arg1, %arg0 : index
	//     scf.yield %1 : index
	//   }
	// }
}

func ExampleLoopWhile() {
	ctx := ir.NewContext()
	module := builtin.NewModule(ctx)
	b := ir.NewBuilder(ctx)
	b.AtEnd(module.Body())
	one, limit := arith.ConstantIndex(b, 1), arith.ConstantIndex(b, 1000)
	scf.LoopWhile(b, []*ir.Value{one},
		func(n []*ir.Value) *ir.Value { return arith.CmpI(b, arith.CmpIUlt, n[0], limit) },
		func(n []*ir.Value) []*ir.Value { return []*ir.Value{arith.AddI(b, n[0], n[0])} })
	show(module)
	// Output:
	// module {
	//   %c1 = arith.constant 1 : index
	//   %c1000 = arith.constant 1000 : index
	//   %0 = scf.while (%arg0 = %c1) : (index) -> index {
	//     %1 = arith.cmpi ult, %arg0, %c1000 : index
	//     scf.condition(%1) %arg0 : index
	//   } do {
	//   ^bb0(%arg0: index):
	//     %1 = arith.addi %arg0, %arg0 : index
	//     scf.yield %1 : index
	//   }
	// }
}

func ExampleIfElse() {
	ctx := ir.NewContext()
	module := builtin.NewModule(ctx)
	b := ir.NewBuilder(ctx)
	b.AtEnd(module.Body())
	condition := arith.ConstantBool(b, false)
	size := scf.IfElse(b, condition,
		func() []*ir.Value { return []*ir.Value{arith.ConstantIndex(b, 8)} },
		func() []*ir.Value { return []*ir.Value{arith.ConstantIndex(b, 64)} })
	scf.When(b, condition, func() { memref.Alloc(b, types.MemRefOf(types.I8(ctx), types.Dynamic), size...) })
	show(module)
	// Output:
	// module {
	//   %false = arith.constant false
	//   %0 = scf.if %false -> (index) {
	//     %c8 = arith.constant 8 : index
	//     scf.yield %c8 : index
	//   } else {
	//     %c64 = arith.constant 64 : index
	//     scf.yield %c64 : index
	//   }
	//   scf.if %false {
	//     %alloc = memref.alloc(%0) : memref<?xi8>
	//   }
	// }
}
