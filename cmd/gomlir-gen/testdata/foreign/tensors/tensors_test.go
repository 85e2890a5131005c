package tensors

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/parser"
	"github.com/gomlir/gomlir/printer"
)

func TestEveryOpReadsAndPrints(t *testing.T) {
	const tensor = "!tensors.vtensor<[2,?],f32>"
	ctx := ir.NewContext(Dialect)
	ops := define.DeclarationOf(ctx, "tensors").Ops
	if len(ops) != 1000 {
		t.Fatalf("there are %d ops", len(ops))
	}
	var text strings.Builder
	fmt.Fprintf(&text, "module {\n  %%0:2 = unrealized_conversion_cast to %s, !tensors.int\n", tensor)
	for i, op := range ops {
		operands := "%0#0 : " + tensor
		if strings.HasSuffix(op.Name, "int") {
			operands = "%0#0, %0#1 : " + tensor + ", !tensors.int"
		} else if len(op.Operands) == 2 {
			operands = "%0#0, %0#0 : " + tensor + ", " + tensor
		}
		fmt.Fprintf(&text, "  %%%d = tensors.%s %s -> %s\n", i+1, op.Name, operands, tensor)
	}
	text.WriteString("}")
	module, err := parser.ParseString(ctx, text.String())
	if err != nil {
		t.Fatal(err)
	}
	if got := strings.TrimSpace(printer.Sprint(module)); got != text.String() {
		t.Errorf("it prints as\n%.600s", got)
	}
}

func Example() {
	fmt.Println(AtenF7Op{}.OpName(), AtenF7_Op{}.OpName(), AtenF7IntOp{}.OpName(), AtenF7_IntOp{}.OpName(), Aten__F7__Op{}.OpName())
	_, err := parser.ParseString(ir.NewContext(Dialect), "tensors.aten.f7 %a, %b")
	fmt.Println(strings.Contains(err.Error(), "expected 1 operands, found 2"))
	// Output:
	// tensors.aten.f7 tensors.aten.f7_ tensors.aten.f7.int tensors.aten.f7_.int tensors.aten.__f7__
	// true
}
