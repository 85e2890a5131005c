package function_test

import (
	"testing"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/dialects/fn"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/function"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/irtest"
	"github.com/gomlir/gomlir/symbol"
	"github.com/gomlir/gomlir/types"
)

func TestChangingFunctionsAndCalls(t *testing.T) {
	ctx := ir.NewContext(fn.Dialect, llvm.Dialect)
	root := irtest.Parse(t, ctx, `
		func.func private @f(%a: i1 {demo.a}, %b: i8 {demo.b}) -> (i16 {demo.r}, i32)
		llvm.func @g(%a: i1, %b: i8 {llvm.signext}) { llvm.return }
		func.func @main(%a: i1, %b: i8, %c: i64) -> i32 {
		  %r:2 = call @f(%a, %b) : (i1, i8) -> (i16, i32)
		  llvm.call @g(%a, %b) : (i1, i8 {llvm.signext}) -> ()
		  return %r#1 : i32
		}`)
	first := func(i int) bool { return i == 0 }
	mark := attr.DictionaryOf(ctx, ir.NamedAttribute{Name: "demo.new", Value: attr.Unit(ctx)})
	main := root.Region(0).Entry().Last().Region(0).Entry()
	var tables symbol.Tables
	for op := range main.Ops() {
		call, ok := function.CallOf(op)
		if !ok {
			continue
		}
		f, _ := call.Callee(&tables)
		f.EraseArguments(first)
		call.EraseArguments(first)
		f.InsertArgument(0, types.I64(ctx), mark, ir.Location{})
		call.InsertArgument(0, main.Arg(2), nil)
		if f.Body() == nil {
			f.EraseResults(first)
			f.InsertResult(1, types.F32(ctx), mark)
			call.EraseResults(first).InsertResult(1, types.F32(ctx), nil)
		}
	}
	want := irtest.Parse(t, ctx, `
		func.func private @f(i64 {demo.new}, i8 {demo.b}) -> (i32, f32 {demo.new})
		llvm.func @g(%c: i64 {demo.new}, %b: i8 {llvm.signext}) { llvm.return }
		func.func @main(%a: i1, %b: i8, %c: i64) -> i32 {
		  %r:2 = call @f(%c, %b) : (i64, i8) -> (i32, f32)
		  llvm.call @g(%c, %b) : (i64, i8 {llvm.signext}) -> ()
		  return %r#0 : i32
		}`)
	if diff := irtest.Diff(want, root); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
