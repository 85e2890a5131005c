package ir_test

import (
	"testing"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/ir"
)

func TestCopyAttributes(t *testing.T) {
	ctx := ir.NewContext()
	b, one, two := ir.NewBuilder(ctx), attr.I64(ctx, 1), attr.I64(ctx, 2)
	from := b.Create(ctx.OpName("demo.op"), ir.Parts{
		Properties: []ir.NamedAttribute{{Name: "p", Value: one}},
		Attributes: []ir.NamedAttribute{{Name: "a", Value: one}},
	})
	op := b.Create(ctx.OpName("demo.op"), ir.Parts{Attributes: []ir.NamedAttribute{{Name: "old", Value: two}}})
	op.CopyAttributes(from)
	from.SetAttribute("a", two)
	if op.Property("p") != one || op.Attribute("a") != one || op.Attribute("old") != nil {
		t.Errorf("got p = %v, a = %v and old = %v", op.Property("p"), op.Attribute("a"), op.Attribute("old"))
	}

	defer func() {
		if recover() == nil {
			t.Error("an op took the attributes of another kind")
		}
	}()
	b.Create(ctx.OpName("demo.other"), ir.Parts{}).CopyAttributes(from)
}
