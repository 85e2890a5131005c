// Scale builds a function that multiplies a buffer by a factor, and prints it.
package main

import (
	"log"
	"os"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/builtin"
	"github.com/gomlir/gomlir/dialects/fn"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/printer"
	"github.com/gomlir/gomlir/types"
	"github.com/gomlir/gomlir/verify"
)

func main() {
	ctx := ir.NewContext()
	f32 := types.F32(ctx)
	signature := types.FunctionOf(ctx, []ir.Type{types.MemRefOf(f32, types.Dynamic), f32}, nil)

	module := builtin.NewModule(ctx)
	b := ir.NewBuilder(ctx)
	b.AtEnd(module.Body())
	fn.Define(b, "scale", signature, func(args []*ir.Value) {
		buffer, factor := args[0], args[1]
		zero, one := arith.ConstantIndex(b, 0), arith.ConstantIndex(b, 1)
		scf.Loop(b, zero, memref.Dim(b, buffer, zero), one, func(i *ir.Value) {
			memref.Store(b, arith.MulF(b, memref.Load(b, buffer, i), factor), buffer, i)
		})
		fn.Return(b)
	})

	if err := verify.Op(module.Op()); err != nil {
		log.Fatal(err)
	}
	if err := printer.Fprint(os.Stdout, module.Op()); err != nil {
		log.Fatal(err)
	}
}
