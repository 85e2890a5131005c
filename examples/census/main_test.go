package main

import (
	"fmt"
	"os"
)

func Example() {
	if err := census(os.Stdout, "model.mlir"); err != nil {
		fmt.Println(err)
	}
	// Output:
	//        ops  kind
	//          3  arith.constant
	//          2  arith.addf
	//          1  arith.mulf
	//          1  builtin.module
	//          1  func.func
	//          1  func.return
	//
	//      bytes  weight
	//         12  tensor<3xf32> in arith.constant, line 3
	//         12  tensor<3xf32> in arith.constant, line 4
	//          4  tensor<3xf32> in arith.constant, line 2
}
