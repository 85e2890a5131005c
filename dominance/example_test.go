package dominance_test

import (
	"fmt"

	"github.com/gomlir/gomlir/dominance"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/parser"
)

func ExampleTree() {
	module, err := parser.ParseString(ir.NewContext(), `
		"demo.function"() ({
		  "demo.test"()[^then, ^else] : () -> ()
		^then:
		  "demo.then"()[^join] : () -> ()
		^else:
		  "demo.else"()[^join] : () -> ()
		^join:
		  "demo.join"() : () -> ()
		}) : () -> ()`, parser.AllowUnregistered())
	if err != nil {
		fmt.Println(err)
		return
	}
	body := module.Region(0).Entry().First().Region(0)
	tree := dominance.NewTree(body)
	for child := range tree.Children(body.Entry()) {
		fmt.Println(child.First().Name(), "dominates the join:", tree.Dominates(child, body.Last()))
	}
	// Output:
	// demo.then dominates the join: false
	// demo.else dominates the join: false
	// demo.join dominates the join: true
}
