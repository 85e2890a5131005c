// Matmul builds a tiled matrix multiplication, compiles it, and calls it on Go's slices.
// With -print it writes the module instead.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/builtin"
	"github.com/gomlir/gomlir/dialects/fn"
	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/printer"
	"github.com/gomlir/gomlir/run"
	"github.com/gomlir/gomlir/run/jit"
	"github.com/gomlir/gomlir/types"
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

func build(tile int64) *ir.Operation {
	ctx := ir.NewContext()
	module, b := builtin.NewModule(ctx), ir.NewBuilder(ctx, ir.RecordCallers())
	b.AtEnd(module.Body())
	defineMatmul(b, tile)
	return module.Op()
}

// A matrix has its elements row by row.
type matrix struct {
	rows, columns int64
	elements      []float32
}

func (m matrix) array() run.Value { return run.Array(m.elements, m.rows, m.columns) }

// multiply returns lhs × rhs, by the function that build has made.
func multiply(ctx context.Context, module *ir.Operation, lhs, rhs matrix) (matrix, error) {
	program, err := jit.Load(ctx, module)
	if err != nil {
		return matrix{}, err
	}
	defer program.Close()
	out := matrix{lhs.rows, rhs.columns, make([]float32, lhs.rows*rhs.columns)}
	_, err = program.Call(ctx, "matmul", lhs.array(), rhs.array(), out.array())
	return out, err
}

func main() {
	printOnly := flag.Bool("print", false, "write the module rather than run it")
	flag.Parse()
	module := build(2)
	if *printOnly {
		if err := printer.Fprint(os.Stdout, module); err != nil {
			log.Fatal(err)
		}
		return
	}
	product, err := multiply(context.Background(), module, matrix{2, 3, []float32{1, 2, 3, 4, 5, 6}}, matrix{3, 2, []float32{7, 8, 9, 10, 11, 12}})
	if err != nil {
		log.Fatal(err)
	}
	for _, x := range product.elements {
		fmt.Println(x)
	}
}
