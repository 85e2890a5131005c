//go:build unix

package main

import (
	"fmt"
	"io"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/builtin"
	"github.com/gomlir/gomlir/dialects/fn"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/parser"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/printer"
	"github.com/gomlir/gomlir/types"
	"github.com/gomlir/gomlir/verify"
)

// Each benchmark here has a twin in cpp/hotpaths.cpp.

const (
	items  = 100_000 // in one round of each benchmark
	shapes = 1000
)

func chain(m *maker) *ir.Operation { return chainOf(m, items) }

func chainOf(m *maker, n int) *ir.Operation {
	return m.function(func(args []*ir.Value) {
		sum, step := args[0], args[1]
		for range n {
			sum = arith.AddI(m.b, sum, step)
		}
	})
}

func bodyOf(module *ir.Operation) *ir.Block {
	return module.Region(0).Entry().First().Region(0).Entry()
}

func chainText() string {
	var b strings.Builder
	b.WriteString("\"func.func\"() <{function_type = (i64, i64) -> (), sym_name = \"f\"}> ({\n^bb0(%0: i64, %step: i64):\n")
	for i := range items {
		fmt.Fprintf(&b, "  %%%d = \"arith.addi\"(%%%d, %%step) <{overflowFlags = #arith.overflow<none>}> : (i64, i64) -> i64\n", i+1, i)
	}
	b.WriteString("  \"func.return\"() : () -> ()\n}) : () -> ()\n")
	return b.String()
}

func parse(b *testing.B, ctx *ir.Context, text string) *ir.Operation {
	module, err := parser.ParseString(ctx, text, parser.SkipVerify())
	if err != nil {
		b.Fatal(err)
	}
	return module
}

func create(b *testing.B, n int) {
	m := newMaker()
	measureEach(b, n, nil, func() { chainOf(m, n) })
}

func createStaged(b *testing.B, n int) {
	m := newMaker()
	measureEach(b, n, nil, func() {
		m.function(func(args []*ir.Value) {
			sum := args[0]
			for range n {
				sum = arith.BuildAddI(m.b).Lhs(sum).Rhs(args[1]).Build().Result()
			}
		})
	})
}

func BenchmarkCreate(b *testing.B)              { create(b, items) }
func BenchmarkCreateStaged(b *testing.B)        { createStaged(b, items) }
func BenchmarkCreateMillion(b *testing.B)       { create(b, 1_000_000) }
func BenchmarkCreateStagedMillion(b *testing.B) { createStaged(b, 1_000_000) }

// BenchmarkModule does what a front end does, in a new Context: 2,000 functions of 50
// ops, each op at a line of its own.
func BenchmarkModule(b *testing.B) {
	var module *ir.Operation
	measure(b, nil, func() {
		module = nil
		module = kernels(ir.NewContext(), items/50)
	})
	if err := verify.Op(module); err != nil {
		b.Fatal(err)
	}
	if found := len(slices.Collect(module.Walk())); found != items+2 {
		b.Fatalf("found %d ops, want %d", found, items+2)
	}
}

func kernels(ctx *ir.Context, n int) *ir.Operation {
	f32 := types.F32(ctx)
	buffer, scalar := types.MemRefOf(f32, types.Dynamic), []ir.Type{f32}
	signature := types.FunctionOf(ctx, []ir.Type{buffer, buffer}, nil)
	module, b := builtin.NewModule(ctx), ir.NewBuilder(ctx)
	b.AtEnd(module.Body())
	fn.Declare(b, "activate", types.FunctionOf(ctx, scalar, scalar))
	file, line := ir.FileLoc(ctx, "kernels.src", 0, 0), 0
	next := func() *ir.Builder {
		line++
		b.SetLoc(file.At(line, 1))
		return b
	}
	for f := range n {
		fn.Define(next(), "kernel"+strconv.Itoa(f), signature, func(args []*ir.Value) {
			in, out := args[0], args[1]
			zero, one := arith.ConstantIndex(next(), 0), arith.ConstantIndex(next(), 1)
			size := memref.Dim(next(), in, zero)
			for loop := range 5 {
				scf.Loop(next(), zero, size, one, func(i *ir.Value) {
					factor := arith.ConstantFloat(next(), f32, float64((f+loop)%100))
					x, y := memref.Load(next(), in, i), memref.Load(next(), out, i)
					product := arith.MulF(next(), x, factor)
					sum := arith.AddF(next(), product, y)
					result := fn.Call(next(), scalar, "activate", sum).Op().Result(0)
					memref.Store(next(), result, out, i)
					next()
				})
			}
			fn.Return(next())
		})
	}
	return module.Op()
}

func BenchmarkWalk(b *testing.B) {
	module := chain(newMaker())
	measure(b, nil, func() {
		operands := 0
		for op := range module.Walk() {
			operands += op.NumOperands()
		}
		if operands != 2*items {
			b.Fatalf("found %d operands, want %d", operands, 2*items)
		}
	})
}

func BenchmarkReplaceUses(b *testing.B) {
	body := bodyOf(chain(newMaker()))
	from, to := body.Arg(1), body.Arg(2)
	measure(b, nil, func() {
		from.ReplaceAllUses(to)
		if from.HasUses() {
			b.Fatal("a use is left")
		}
		from, to = to, from
	})
}

func BenchmarkErase(b *testing.B) {
	m := newMaker()
	var body *ir.Block
	measure(b, func() { body = bodyOf(chain(m)) }, func() {
		for body.Last() != nil {
			body.Last().Erase()
		}
		runtime.GC() // C++ frees as it erases
	})
}

func BenchmarkClone(b *testing.B) {
	module := chain(newMaker())
	measure(b, nil, func() { module.Clone(nil) })
}

func BenchmarkInternType(b *testing.B) {
	f32 := types.F32(ir.NewContext())
	var known [shapes]ir.Type
	for i := range int64(shapes) {
		known[i] = types.TensorOf(f32, i, 4)
	}
	measure(b, nil, func() {
		for i := range int64(items) {
			if types.TensorOf(f32, i%shapes, 4) != known[i%shapes] {
				b.Fatal("the type is new")
			}
		}
	})
}

func BenchmarkNewConstant(b *testing.B) {
	measure(b, nil, func() {
		m := newMaker()
		m.function(func([]*ir.Value) {
			for i := range int64(items) {
				arith.ConstantInt(m.b, m.i64, i)
			}
		})
	})
}

func BenchmarkVerify(b *testing.B) {
	module := chain(newMaker())
	measure(b, nil, func() {
		if err := verify.Op(module); err != nil {
			b.Fatal(err)
		}
	})
}

func BenchmarkParse(b *testing.B) {
	ctx, text := newMaker().ctx, chainText()
	measure(b, nil, func() { parse(b, ctx, text) })
}

func BenchmarkPrint(b *testing.B) {
	module := parse(b, newMaker().ctx, chainText())
	measure(b, nil, func() {
		if err := printer.Fprint(io.Discard, module, printer.Generic(), printer.AssumeVerified()); err != nil {
			b.Fatal(err)
		}
	})
}

// passOn times a pass on a function whose body fill writes, and which must then have
// the given number of ops. The value that fill returns is kept in use.
func passOn(b *testing.B, p pass.Pass, left int, fill func(m *maker, args []*ir.Value) *ir.Value) {
	var module *ir.Operation
	measure(b, func() {
		m := newMaker()
		module = m.function(func(args []*ir.Value) { fn.Call(m.b, nil, "use", fill(m, args)) })
	}, func() {
		if err := p.Run(b.Context(), module); err != nil {
			b.Fatal(err)
		}
	})
	if found := len(slices.Collect(bodyOf(module).Ops())); found != left {
		b.Fatalf("%d ops are left, want %d", found, left)
	}
}

func BenchmarkFold(b *testing.B) {
	passOn(b, pass.Canonicalize(), 3, func(m *maker, _ []*ir.Value) *ir.Value {
		one := arith.ConstantInt(m.b, m.i64, 1)
		sum := one
		for range items {
			sum = arith.AddI(m.b, sum, one)
		}
		return sum
	})
}

// BenchmarkCSE has two equal chains, so that half the ops go.
func BenchmarkCSE(b *testing.B) {
	passOn(b, pass.CSE(), items/2+3, func(m *maker, args []*ir.Value) *ir.Value {
		x, y := args[0], args[0]
		for range items / 2 {
			x, y = arith.AddI(m.b, x, args[1]), arith.AddI(m.b, y, args[1])
		}
		return arith.MulI(m.b, x, y)
	})
}
