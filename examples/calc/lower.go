package calc

import (
	"github.com/gomlir/gomlir/convert"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/fn"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/symbol"
	"github.com/gomlir/gomlir/types"
)

// Lower returns the pass that makes func, arith and scf of calc, with i64 for a number.
func Lower() pass.Pass {
	conversion := convert.Conversion{
		Target: convert.Target{"calc": convert.Illegal, convert.Others: convert.IfTypesLegal},
		Types:  []convert.TypeRule{convert.Type(func(_ *convert.Types, t *NumType) ir.Type { return types.I64(t.Context()) })},
		Patterns: []convert.Pattern{
			convert.For("const", lowerConst), convert.For("binary", lowerBinary),
			convert.For("if", lowerIf), convert.For("yield", lowerYield),
			convert.For("func", lowerFunc), convert.For("call", lowerCall), convert.For("return", lowerReturn),
			convert.Structural(),
		},
	}
	return pass.Pass{Name: "lower-calc", Run: conversion.Full}
}

func lowerConst(r *convert.Rewriter, op ConstOp) bool {
	r.Replace(op.Op(), arith.ConstantInt(r.Builder, types.I64(r.Context()), op.Value()))
	return true
}

func lowerBinary(r *convert.Rewriter, op BinaryOp) bool {
	create := [...]func(b *ir.Builder, x, y *ir.Value) *ir.Value{OperatorAdd: arith.AddI, OperatorSub: arith.SubI, OperatorMul: arith.MulI}
	r.Replace(op.Op(), create[op.Operator()](r.Builder, r.Value(op.Lhs()), r.Value(op.Rhs())))
	return true
}

func lowerIf(r *convert.Rewriter, op IfOp) bool {
	b, n := r.Builder, r.Value(op.Condition())
	nonzero := arith.CmpI(b, arith.CmpINe, n, arith.ConstantInt(b, n.Type(), 0))
	branch := scf.BuildIf(b).Condition(nonzero).ThenRegion(nil).ElseRegion(nil).ResultTypes(n.Type()).Build()
	r.MoveRegion(op.Then(), branch.ThenRegion())
	r.MoveRegion(op.Otherwise(), branch.ElseRegion())
	r.Replace(op.Op(), branch.Results()...)
	return true
}

func lowerYield(r *convert.Rewriter, op YieldOp) bool {
	scf.Yield(r.Builder, r.Operands(op.Op())...)
	r.Erase(op.Op())
	return true
}

// lowerFunc leaves the types of the new function to convert.Structural.
func lowerFunc(r *convert.Rewriter, op FuncOp) bool {
	f := fn.Func(r.Builder, op.SymName(), op.FunctionType(), nil)
	symbol.SetVisibility(f.Op(), symbol.VisibilityOf(op.Op()))
	r.MoveRegion(op.Body(), f.Body())
	r.Erase(op.Op())
	return true
}

func lowerCall(r *convert.Rewriter, op CallOp) bool {
	call := fn.Call(r.Builder, []ir.Type{r.Type(op.Result().Type())}, op.Callee(), r.Operands(op.Op())...)
	r.Replace(op.Op(), call.Results()...)
	return true
}

func lowerReturn(r *convert.Rewriter, op ReturnOp) bool {
	fn.Return(r.Builder, r.Operands(op.Op())...)
	r.Erase(op.Op())
	return true
}
