package main

import (
	"context"
	"io"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/fn"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/ir"
	lowering "github.com/gomlir/gomlir/lower"
	"github.com/gomlir/gomlir/symbol"
	"github.com/gomlir/gomlir/target/llvmir"
	"github.com/gomlir/gomlir/types"
)

// writeLLVM writes a whole program as LLVM IR that needs only C's library, with
// line tables for a debugger.
func writeLLVM(ctx context.Context, module *ir.Operation, w io.Writer) error {
	defineRuntime(module)
	if err := lowering.ToLLVM(ctx, module); err != nil {
		return err
	}
	llvmir.AddLineTables(module)
	return llvmir.Write(w, module)
}

// defineRuntime gives bodies to the printing functions, and adds C's main if the program has its own.
func defineRuntime(module *ir.Operation) {
	ctx, table := module.Context(), symbol.NewTable(module)
	b, i32 := ir.NewBuilder(ctx), types.I32(ctx)
	b.AtEnd(module.Region(0).Entry())
	printf := llvm.Declare(b, "printf", llvm.FuncTypeOf(ctx, i32, []ir.Type{llvm.PtrTypeOf(ctx, 0)}, true))
	for _, f := range []struct{ name, format string }{{"printI64", "%lld"}, {"printNewline", "\n"}} {
		declared, used := ir.As[fn.FuncOp](table.Lookup(f.name))
		if !used {
			continue
		}
		format := llvm.DefineString(b, f.name+".format", f.format)
		fn.Define(b, f.name, declared.FunctionType(), func(args []*ir.Value) {
			llvm.CallFunc(b, printf, append([]*ir.Value{llvm.AddressOf(b, format)}, args...)...)
			fn.Return(b)
		})
		declared.Op().Erase()
	}
	if start, ok := ir.As[fn.FuncOp](table.Lookup(prefix + "main")); ok && start.FunctionType().NumInputs() == 0 {
		fn.Define(b, "main", types.FunctionOf(ctx, nil, []ir.Type{i32}), func([]*ir.Value) {
			fn.CallFunc(b, start)
			fn.Return(b, arith.ConstantInt(b, i32, 0))
		})
	}
}
