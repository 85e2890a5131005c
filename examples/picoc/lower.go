package main

import (
	"context"

	"github.com/gomlir/gomlir/convert"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/fn"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/examples/picoc/pico"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// The statuses with which a program ends when it fails.
const (
	badIndex = 10 + iota
	badLength
	badDivisor
)

// lower is the pass that leaves only func, arith, scf and memref.
func lower(ctx context.Context, module *ir.Operation) error {
	declareRuntime(module)
	return convert.Conversion{
		Target: convert.Target{"pico": convert.Illegal, convert.Others: convert.IfTypesLegal},
		Types: []convert.TypeRule{convert.Type(func(_ *convert.Types, t *pico.ArrayType) ir.Type {
			return types.MemRefOf(types.I64(t.Context()), types.Dynamic)
		})},
		Patterns: []convert.Pattern{
			convert.For("get", lowerGet),
			convert.For("set", lowerSet),
			convert.For("make", lowerMake),
			convert.For("length", lowerLength),
			convert.For("compute", lowerCompute),
			convert.For("compare", lowerCompare),
			convert.For("print", lowerPrint),
			convert.Structural(),
		},
	}.Full(ctx, module)
}

// declareRuntime declares what lowered code calls: MLIR's runner utilities, and C's exit.
func declareRuntime(module *ir.Operation) {
	ctx := module.Context()
	b := ir.NewBuilder(ctx)
	b.AtEnd(module.Region(0).Entry())
	fn.Declare(b, "printI64", types.FunctionOf(ctx, []ir.Type{types.I64(ctx)}, nil))
	fn.Declare(b, "printNewline", types.FunctionOf(ctx, nil, nil))
	fn.Declare(b, "exit", types.FunctionOf(ctx, []ir.Type{types.I32(ctx)}, nil))
}

// failIf ends the program with a status where x p y.
func failIf(b *ir.Builder, x *ir.Value, p arith.CmpIPredicate, y *ir.Value, status int64) {
	scf.When(b, arith.CmpI(b, p, x, y), func() {
		fn.Call(b, nil, "exit", arith.ConstantInt(b, types.I32(b.Context()), status))
	})
}

// checked returns an index into an array, once it is known to be in bounds.
func checked(b *ir.Builder, array, index *ir.Value) *ir.Value {
	failIf(b, index, arith.CmpIUge, pico.Length(b, array), badIndex)
	return arith.IndexCast(b, types.Index(b.Context()), index)
}

func lowerGet(r *convert.Rewriter, op pico.GetOp) bool {
	index := checked(r.Builder, op.Array(), op.Index())
	r.Replace(op.Op(), memref.Load(r.Builder, r.Value(op.Array()), index))
	return true
}

func lowerSet(r *convert.Rewriter, op pico.SetOp) bool {
	index := checked(r.Builder, op.Array(), op.Index())
	memref.Store(r.Builder, op.Value(), r.Value(op.Array()), index)
	r.Erase(op.Op())
	return true
}

// An array starts as zeros, and is never freed.
func lowerMake(r *convert.Rewriter, op pico.MakeOp) bool {
	b, ctx := r.Builder, r.Context()
	failIf(b, op.Length(), arith.CmpIUgt, arith.ConstantInt(b, types.I64(ctx), 1<<28), badLength)
	length := arith.IndexCast(b, types.Index(ctx), op.Length())
	array := memref.Alloc(b, r.Type(op.Op().Result(0).Type()), length)
	scf.Loop(b, arith.ConstantIndex(b, 0), length, arith.ConstantIndex(b, 1), func(i *ir.Value) {
		memref.Store(b, arith.ConstantInt(b, types.I64(ctx), 0), array, i)
	})
	r.Replace(op.Op(), array)
	return true
}

func lowerLength(r *convert.Rewriter, op pico.LengthOp) bool {
	b := r.Builder
	length := memref.Dim(b, r.Value(op.Array()), arith.ConstantIndex(b, 0))
	r.Replace(op.Op(), arith.IndexCast(b, op.Result().Type(), length))
	return true
}

func lowerCompute(r *convert.Rewriter, op pico.ComputeOp) bool {
	create := map[string]func(b *ir.Builder, x, y *ir.Value) *ir.Value{
		"+": arith.AddI, "-": arith.SubI, "*": arith.MulI, "/": arith.DivSI, "%": arith.RemSI,
	}[op.Operator()]
	if op.Operator() == "/" || op.Operator() == "%" {
		failIf(r.Builder, op.Rhs(), arith.CmpISle, arith.ConstantInt(r.Builder, op.Rhs().Type(), 0), badDivisor)
	}
	r.Replace(op.Op(), create(r.Builder, op.Lhs(), op.Rhs()))
	return true
}

func lowerCompare(r *convert.Rewriter, op pico.CompareOp) bool {
	predicate := map[string]arith.CmpIPredicate{
		"==": arith.CmpIEq, "!=": arith.CmpINe, "<": arith.CmpISlt, "<=": arith.CmpISle, ">": arith.CmpISgt, ">=": arith.CmpISge,
	}[op.Operator()]
	r.Replace(op.Op(), arith.CmpI(r.Builder, predicate, op.Lhs(), op.Rhs()))
	return true
}

func lowerPrint(r *convert.Rewriter, op pico.PrintOp) bool {
	fn.Call(r.Builder, nil, "printI64", op.Value())
	fn.Call(r.Builder, nil, "printNewline")
	r.Erase(op.Op())
	return true
}
