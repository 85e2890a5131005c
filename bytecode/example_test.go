package bytecode_test

import (
	"bytes"
	"fmt"
	"log"

	"github.com/gomlir/gomlir/bytecode"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/parser"
)

func Example() {
	ctx := ir.NewContext(arith.Dialect)
	module, err := parser.ParseString(ctx, "%0 = arith.constant dense<[1.5, 2.5]> : tensor<2xf32>")
	if err != nil {
		log.Fatal(err)
	}
	var file bytes.Buffer
	if err := bytecode.Write(&file, module); err != nil {
		log.Fatal(err)
	}
	fmt.Println(bytecode.Read(ctx, file.Bytes()))

	_, err = bytecode.Read(ctx, file.Bytes()[:16], parser.Filename("cut.mlirbc"))
	fmt.Println(err)
	// Output:
	// module {
	//   %cst = arith.constant dense<[1.500000e+00, 2.500000e+00]> : tensor<2xf32>
	// } <nil>
	// cut.mlirbc: error: at offset 14: expected 10 bytes for the section of dialects, found 2 before the end of the file
}
