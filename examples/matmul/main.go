// Matmul builds a tiled matrix multiplication, runs it with LLVM's tools, and prints
// the elements of the product. With -print it writes the module instead, which needs
// only Go.
package main

import (
	"context"
	"flag"
	"io"
	"log"
	"os"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/builtin"
	"github.com/gomlir/gomlir/dialects/fn"
	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/mlirtool"
	"github.com/gomlir/gomlir/printer"
	"github.com/gomlir/gomlir/types"
	"github.com/gomlir/gomlir/verify"
)

// defineMatmul defines the function that adds lhs × rhs to out, a tile at a time.
// The sizes need not be multiples of the tile's.
func defineMatmul(b *ir.Builder, tile int64) fn.FuncOp {
	buffer := types.MemRefOf(types.F32(b.Context()), types.Dynamic, types.Dynamic)
	signature := types.FunctionOf(b.Context(), []ir.Type{buffer, buffer, buffer}, nil)
	return fn.Define(b, "matmul", signature, func(args []*ir.Value) {
		lhs, rhs, out := args[0], args[1], args[2]
		zero, one, step := arith.ConstantIndex(b, 0), arith.ConstantIndex(b, 1), arith.ConstantIndex(b, tile)
		tiles := func(size *ir.Value, body func(memref.Range)) {
			scf.Loop(b, zero, size, step, func(start *ir.Value) {
				body(memref.Span(start, arith.MinSI(b, step, arith.SubI(b, size, start)), 1))
			})
		}
		tiles(memref.Dim(b, lhs, zero), func(i memref.Range) {
			tiles(memref.Dim(b, rhs, one), func(j memref.Range) {
				tiles(memref.Dim(b, lhs, one), func(k memref.Range) {
					inputs := []*ir.Value{memref.Slice(b, lhs, i, k), memref.Slice(b, rhs, k, j)}
					linalg.Matmul(b, inputs, memref.Slice(b, out, i, j))
				})
			})
		})
		fn.Return(b)
	})
}

// A matrix has its elements row by row.
type matrix struct {
	rows, columns int64
	elements      []float32
}

// defineGlobal defines a buffer that starts out as m.
func defineGlobal(b *ir.Builder, name string, m matrix) memref.GlobalOp {
	f32 := types.F32(b.Context())
	return memref.BuildGlobal(b).SymName(name).Type(types.MemRefOf(f32, m.rows, m.columns)).
		InitialValue(attr.DenseOf(types.TensorOf(f32, m.rows, m.columns), m.elements)).Build()
}

// build returns a module whose function main prints lhs × rhs.
func build(lhs, rhs matrix, tile int64) *ir.Operation {
	ctx := ir.NewContext()
	module, b := builtin.NewModule(ctx), ir.NewBuilder(ctx, ir.RecordCallers())
	b.AtEnd(module.Body())
	matmul := defineMatmul(b, tile)
	out := matrix{lhs.rows, rhs.columns, make([]float32, lhs.rows*rhs.columns)}
	globals := []memref.GlobalOp{defineGlobal(b, "lhs", lhs), defineGlobal(b, "rhs", rhs), defineGlobal(b, "out", out)}

	fn.Define(b, "main", types.FunctionOf(ctx, nil, nil), func([]*ir.Value) {
		anySize := types.MemRefOf(types.F32(ctx), types.Dynamic, types.Dynamic)
		var args []*ir.Value
		for _, g := range globals {
			args = append(args, memref.Cast(b, anySize, memref.GetGlobal(b, g.Type(), g.SymName())))
		}
		fn.CallFunc(b, matmul, args...)
		zero, one := arith.ConstantIndex(b, 0), arith.ConstantIndex(b, 1)
		scf.Loop(b, zero, arith.ConstantIndex(b, out.rows), one, func(i *ir.Value) {
			scf.Loop(b, zero, arith.ConstantIndex(b, out.columns), one, func(j *ir.Value) {
				vector.Print(b, memref.Load(b, args[2], i, j))
			})
		})
		fn.Return(b)
	})
	return module.Op()
}

func run(ctx context.Context, module *ir.Operation, w io.Writer) error {
	if err := verify.Op(module); err != nil {
		return err
	}
	return mlirtool.Tools{}.Run(ctx, module, "main", w)
}

func main() {
	printOnly := flag.Bool("print", false, "write the module rather than run it")
	flag.Parse()
	module := build(matrix{2, 3, []float32{1, 2, 3, 4, 5, 6}}, matrix{3, 2, []float32{7, 8, 9, 10, 11, 12}}, 2)
	var err error
	if *printOnly {
		err = printer.Fprint(os.Stdout, module)
	} else {
		err = run(context.Background(), module, os.Stdout)
	}
	if err != nil {
		log.Fatal(err)
	}
}
