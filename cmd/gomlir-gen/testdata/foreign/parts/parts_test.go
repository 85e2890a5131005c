package parts

import (
	"fmt"
	"strings"

	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/parser"
)

func Example() {
	for _, space := range []string{"!go.volume<1, 2, 3>", "i32"} {
		text := strings.ReplaceAll(`%0:2 = "demo.source"() : () -> (T, !wires.bus<4>)
			"parts.fit"(%0#0, %0#1) : (T, !wires.bus<4>) -> ()`, "T", space)
		_, err := parser.ParseString(ir.NewContext(Dialect), text, parser.AllowUnregistered())
		fmt.Println(err == nil, strings.Contains(fmt.Sprint(err), "CubeType"))
	}
	// Output:
	// true false
	// false true
}
