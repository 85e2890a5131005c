package main

import (
	"context"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/builtin"
	"github.com/gomlir/gomlir/dialects/fn"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/examples/picoc/pico"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/rewrite"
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
	err := rewrite.Apply(ctx, module, []rewrite.Pattern{
		rewrite.For("get", lowerGet),
		rewrite.For("set", lowerSet),
		rewrite.For("make", lowerMake),
		rewrite.For("length", lowerLength),
		rewrite.For("compute", lowerCompute),
		rewrite.For("compare", lowerCompare),
		rewrite.For("print", lowerPrint),
	})
	retype(module)
	return err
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

func buffer(ctx *ir.Context) ir.Type { return types.MemRefOf(types.I64(ctx), types.Dynamic) }

// retype makes a memref of each array, wherever one is passed on.
func retype(module *ir.Operation) {
	ctx := module.Context()
	lowered := func(t ir.Type) ir.Type {
		if t == pico.Array(ctx) {
			return buffer(ctx)
		}
		return t
	}
	for op := range module.WalkPostOrder() {
		values := op.Results()
		for _, r := range op.Regions() {
			for block := range r.Blocks() {
				values = append(values, block.Args()...)
			}
		}
		for _, v := range values {
			v.SetType(lowered(v.Type()))
		}
		if f, ok := ir.As[fn.FuncOp](op); ok {
			inputs, results := f.Signature()
			for _, list := range [][]ir.Type{inputs, results} {
				for i := range list {
					list[i] = lowered(list[i])
				}
			}
			op.SetProperty("function_type", attr.TypeOf(types.FunctionOf(ctx, inputs, results)))
		}
	}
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

// asBuffer returns an array as a memref. Once retype has run, the cast folds away.
func asBuffer(b *ir.Builder, array *ir.Value) *ir.Value {
	return builtin.UnrealizedConversionCast(b, []ir.Type{buffer(b.Context())}, array).Op().Result(0)
}

func lowerGet(r *rewrite.Rewriter, op pico.GetOp) bool {
	index := checked(r.Builder, op.Array(), op.Index())
	r.Replace(op.Op(), memref.Load(r.Builder, asBuffer(r.Builder, op.Array()), index))
	return true
}

func lowerSet(r *rewrite.Rewriter, op pico.SetOp) bool {
	index := checked(r.Builder, op.Array(), op.Index())
	memref.Store(r.Builder, op.Value(), asBuffer(r.Builder, op.Array()), index)
	r.Erase(op.Op())
	return true
}

// An array starts as zeros, and is never freed.
func lowerMake(r *rewrite.Rewriter, op pico.MakeOp) bool {
	b, ctx := r.Builder, r.Context()
	failIf(b, op.Length(), arith.CmpIUgt, arith.ConstantInt(b, types.I64(ctx), 1<<28), badLength)
	length := arith.IndexCast(b, types.Index(ctx), op.Length())
	array := memref.Alloc(b, buffer(ctx), length)
	scf.Loop(b, arith.ConstantIndex(b, 0), length, arith.ConstantIndex(b, 1), func(i *ir.Value) {
		memref.Store(b, arith.ConstantInt(b, types.I64(ctx), 0), array, i)
	})
	r.Replace(op.Op(), builtin.UnrealizedConversionCast(b, []ir.Type{pico.Array(ctx)}, array).Op().Result(0))
	return true
}

func lowerLength(r *rewrite.Rewriter, op pico.LengthOp) bool {
	b := r.Builder
	length := memref.Dim(b, asBuffer(b, op.Array()), arith.ConstantIndex(b, 0))
	r.Replace(op.Op(), arith.IndexCast(b, op.Result().Type(), length))
	return true
}

func lowerCompute(r *rewrite.Rewriter, op pico.ComputeOp) bool {
	create := map[string]func(b *ir.Builder, x, y *ir.Value) *ir.Value{
		"+": arith.AddI, "-": arith.SubI, "*": arith.MulI, "/": arith.DivSI, "%": arith.RemSI,
	}[op.Operator()]
	if op.Operator() == "/" || op.Operator() == "%" {
		failIf(r.Builder, op.Rhs(), arith.CmpISle, arith.ConstantInt(r.Builder, op.Rhs().Type(), 0), badDivisor)
	}
	r.Replace(op.Op(), create(r.Builder, op.Lhs(), op.Rhs()))
	return true
}

func lowerCompare(r *rewrite.Rewriter, op pico.CompareOp) bool {
	predicate := map[string]arith.CmpIPredicate{
		"==": arith.CmpIEq, "!=": arith.CmpINe, "<": arith.CmpISlt, "<=": arith.CmpISle, ">": arith.CmpISgt, ">=": arith.CmpISge,
	}[op.Operator()]
	r.Replace(op.Op(), arith.CmpI(r.Builder, predicate, op.Lhs(), op.Rhs()))
	return true
}

func lowerPrint(r *rewrite.Rewriter, op pico.PrintOp) bool {
	fn.Call(r.Builder, nil, "printI64", op.Value())
	fn.Call(r.Builder, nil, "printNewline")
	r.Erase(op.Op())
	return true
}
