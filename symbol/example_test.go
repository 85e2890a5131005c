package symbol_test

import (
	"fmt"

	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/parser"
	"github.com/gomlir/gomlir/symbol"
)

func Example() {
	module, err := parser.ParseString(ir.NewContext(), `
		"demo.call"() {callee = @library::@f} : () -> ()
		module @library {
		  "demo.function"() {sym_name = "f"} : () -> ()
		}`, parser.AllowUnregistered())
	if err != nil {
		fmt.Println(err)
		return
	}
	var tables symbol.Tables
	library := tables.Of(tables.Of(module).Lookup("library"))
	if err := library.Rename(library.Lookup("f"), "main"); err != nil {
		fmt.Println(err)
		return
	}
	for use := range symbol.Uses(module) {
		fmt.Println(use.Ref, "is a", tables.Resolve(use.Op, use.Ref).Name())
	}
	// Output: @library::@main is a demo.function
}
