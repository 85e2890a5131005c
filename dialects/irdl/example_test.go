package irdl_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/gomlir/gomlir/dialects/irdl"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/parser"
)

func ExampleLoad() {
	definition, err := parser.ParseString(ir.NewContext(irdl.Dialect), `
		irdl.dialect @cmath {
			irdl.type @complex {
				%t = irdl.any
				irdl.parameters(element: %t)
			}
			irdl.operation @one {
				%t = irdl.is f32
				%complex = irdl.parametric @cmath::@complex<%t>
				irdl.results(one: %complex)
			}
		}`)
	if err != nil {
		log.Fatal(err)
	}
	dialects, err := irdl.Load(definition)
	if err != nil {
		log.Fatal(err)
	}
	_, err = parser.ParseString(ir.NewContext(dialects...), `%0 = "cmath.one"() : () -> !cmath.complex<i8>`)
	message, _, _ := strings.Cut(err.Error(), "\n")
	_, cause, _ := strings.Cut(message, "cmath.one: ")
	fmt.Println(cause)
	// Output: the result one: expected f32, found i8
}
