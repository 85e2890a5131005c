package llvm_test

import (
	"fmt"
	"log"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/builtin"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/parser"
	"github.com/gomlir/gomlir/types"
	"github.com/gomlir/gomlir/verify"
)

func ExampleDefine() {
	ctx := ir.NewContext()
	i32, ptr := types.I32(ctx), llvm.PtrTypeOf(ctx, 0)
	module := builtin.NewModule(ctx)
	b := ir.NewBuilder(ctx)
	b.AtEnd(module.Body())

	format := llvm.DefineString(b, "format", "%d\n")
	answer := llvm.DefineGlobal(b, "answer", i32, attr.I32(ctx, 42))
	printf := llvm.Declare(b, "printf", llvm.FuncTypeOf(ctx, i32, []ir.Type{ptr}, true))
	show := llvm.Define(b, "show", llvm.FuncTypeOf(ctx, llvm.VoidTypeOf(ctx), []ir.Type{i32}, false), func(args []*ir.Value) {
		llvm.CallFunc(b, printf, llvm.AddressOf(b, format), args[0])
	})
	llvm.Define(b, "main", llvm.FuncTypeOf(ctx, i32, nil, false), func([]*ir.Value) {
		value := llvm.Load(b, i32, llvm.AddressOf(b, answer))
		llvm.CallFunc(b, show, value)
		llvm.Return(b, value)
	})

	if err := verify.Op(module.Op()); err != nil {
		log.Fatal(err)
	}
	fmt.Println(module)
	// Output:
	// module {
	//   llvm.mlir.global internal constant @format("%d\0A\00") {addr_space = 0 : i32}
	//   llvm.mlir.global internal @answer(42 : i32) {addr_space = 0 : i32} : i32
	//   llvm.func @printf(!llvm.ptr, ...) -> i32
	//   llvm.func @show(%arg0: i32) {
	//     %0 = llvm.mlir.addressof @format : !llvm.ptr
	//     %1 = llvm.call @printf(%0, %arg0) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i32) -> i32
	//     llvm.return
	//   }
	//   llvm.func @main() -> i32 {
	//     %0 = llvm.mlir.addressof @answer : !llvm.ptr
	//     %1 = llvm.load %0 : !llvm.ptr -> i32
	//     llvm.call @show(%1) : (i32) -> ()
	//     llvm.return %1 : i32
	//   }
	// }
}

func ExampleNamedStructTypeOf() {
	ctx := ir.NewContext()
	node := llvm.NamedStructTypeOf(ctx, "node")
	fmt.Println(node)

	if err := node.SetMembers(false, types.I32(ctx), llvm.ArrayTypeOf(ctx, node, 0)); err != nil {
		log.Fatal(err)
	}
	fmt.Println(node)
	fmt.Println(node.SetMembers(false, types.I8(ctx)) != nil)
	// Output:
	// !llvm.struct<"node", opaque>
	// !llvm.struct<"node", (i32, array<0 x struct<"node">>)>
	// true
}

func ExampleCallOp_CallTarget() {
	root, err := parser.ParseString(ir.NewContext(llvm.Dialect), `
		llvm.func @f(%p: !llvm.ptr) {
		  llvm.call @f(%p) : (!llvm.ptr) -> ()
		  llvm.call %p() : !llvm.ptr, () -> ()
		  llvm.return
		}`)
	if err != nil {
		log.Fatal(err)
	}
	for op := range root.Walk() {
		if call, ok := define.As[define.Call](op); ok {
			if name, pointer := call.CallTarget(); name != nil {
				fmt.Println(name, len(call.CallArguments()))
			} else {
				fmt.Println(pointer.Type(), len(call.CallArguments()))
			}
		}
	}
	// Output:
	// @f 1
	// !llvm.ptr 0
}
