package lower_test

import (
	"context"
	"fmt"
	"log"

	"github.com/gomlir/gomlir/dialects/fn"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/lower"
	"github.com/gomlir/gomlir/parser"
)

func ExampleToLLVM() {
	module, err := parser.ParseString(ir.NewContext(fn.Dialect, memref.Dialect), `
		func.func @at(%m: memref<?xf32>, %i: index) -> f32 {
		  %x = memref.load %m[%i] : memref<?xf32>
		  return %x : f32
		}`)
	if err != nil {
		log.Fatal(err)
	}
	if err := lower.ToLLVM(context.Background(), module, lower.IndexBits(32)); err != nil {
		log.Fatal(err)
	}
	fmt.Println(module)
	// Output:
	// module {
	//   llvm.func @at(%arg0: !llvm.ptr, %arg1: !llvm.ptr, %arg2: i32, %arg3: i32, %arg4: i32, %arg5: i32) -> f32 {
	//     %0 = llvm.getelementptr inbounds %arg1[%arg5] : (!llvm.ptr, i32) -> !llvm.ptr, f32
	//     %1 = llvm.load %0 : !llvm.ptr -> f32
	//     llvm.return %1 : f32
	//   }
	// }
}
