package units_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/examples/units"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/opt"
)

func TestDeclarations(t *testing.T) {
	if err := define.Check(units.Dialect); err != nil {
		t.Error(err)
	}
}

func run(input string, flags ...string) {
	tool := opt.Tool{Name: "units-opt", Dialects: []ir.Dialect{units.Dialect}}
	tool.Run(flags, strings.NewReader(input), os.Stdout, os.Stdout)
}

func Example() {
	run(`%d = units.constant 100.0 : <#units.unit<"m">>
%t = units.constant 9.58 : <#units.unit<"s">>
%v = units.div %d, %t : <#units.unit<"m">>, <#units.unit<"s">>
%w = units.add %v, %v : <#units.unit<"m/s">>`)
	// Output:
	// module {
	//   %0 = units.constant 1.000000e+02 : <#units.unit<"m">>
	//   %1 = units.constant 9.580000e+00 : <#units.unit<"s">>
	//   %2 = units.div %0, %1 : <#units.unit<"m">>, <#units.unit<"s">>
	//   %3 = units.add %2, %2 : <#units.unit<"m/s">>
	// }
}

func Example_invalid() {
	run(`%d = units.constant 1.0 : <#units.unit<"">>`)
	// Output:
	// <stdin>:1:39: error: units.unit: expected a symbol, such as "m"
	// %d = units.constant 1.0 : <#units.unit<"">>
	//                                       ^
}

// The constructors are what go generate writes from the declarations.
func ExampleDiv() {
	ctx := ir.NewContext()
	b := ir.NewBuilder(ctx)
	distance, time := units.Constant(b, units.QuantityOf(ctx, "m"), 100), units.Constant(b, units.QuantityOf(ctx, "s"), 9.58)
	fmt.Println(units.Div(b, distance, time).Type())
	// Output: !units.quantity<#units.unit<"m/s">>
}
