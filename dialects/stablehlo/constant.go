package stablehlo

import (
	"cmp"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/quant"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

func constantOps() []define.Op {
	const counted = integers | floats | complexes | perTensor
	return []define.Op{{
		Name:        "constant",
		Properties:  properties{kindProperty[attr.Elements]("value")},
		Results:     values{value("output", every.static())},
		Core:        ir.ConstantLike,
		Infer:       func(op *ir.Operation) ([]ir.Type, error) { return only(op.Property("value").(attr.Elements).Type()) },
		Compatible:  storedAs,
		Parse:       parseConstant,
		Print:       printConstant,
		NameResults: nameConstant,
	}, {
		Name:       "iota",
		Properties: properties{dimensionProperty("iota_dimension")},
		Results:    values{value("output", counted.static())},
		Verify:     func(op *ir.Operation) error { return verifyDimension(op, "iota_dimension", resultTensor(op)) },
		Format:     "`dim` `=` $iota_dimension attr-dict `:` type($output)",
	}, {
		Name:       "dynamic_iota",
		Operands:   values{value("output_shape", (integers | indices).shape())},
		Properties: properties{dimensionProperty("iota_dimension")},
		Results:    result(general),
		Verify:     verifyDynamicIota,
		Format:     "$output_shape `,` `dim` `=` $iota_dimension" + signature,
	}}
}

// storedAs reports whether a constant's value is of the stated type or, if that is
// quantized, of the integers that store it.
func storedAs(inferred, stated []ir.Type) bool {
	t := stated[0]
	if q, ok := types.ElementOf(t).(quant.QuantizedType); ok {
		t = types.WithElement(t, q.Storage().Type)
	}
	return inferred[0] == t
}

func nameConstant(op *ir.Operation, name func(*ir.Value, string)) {
	if _, ok := types.ElementOf(op.Result(0).Type()).(*types.Integer); ok {
		name(op.Result(0), "c")
	} else {
		name(op.Result(0), "cst")
	}
}

// parseConstant reads a value, or what follows the name in the generic form, which
// a quantized constant needs since its type is not its value's.
func parseConstant(p *asm.Parser, parts *ir.Parts) {
	if !p.Accept("(") {
		p.Attributes(parts)
		value := asm.AttributeOf[attr.Elements](p, "the elements of a tensor")
		asm.Set(parts, "value", value)
		parts.Results = append(parts.Results, value.Type())
		return
	}
	if p.Expect(")"); p.Accept("<") {
		p.Attributes(parts)
		p.Expect(">")
	}
	p.Attributes(parts)
	p.Expect(":", "(", ")", "->")
	parts.Results = append(parts.Results, p.Type())
}

func printConstant(p *asm.Printer, op *ir.Operation) {
	value, t := op.Property("value").(attr.Elements), op.Result(0).Type()
	if value.Type() == t {
		p.Attributes(op, "value")
		p.Print(" ", value)
		return
	}
	p.Print("() <{value = ", value, "}>")
	p.Attributes(op, "value")
	p.Print(" : () -> ", t)
}

func verifyDynamicIota(op *ir.Operation) error {
	return cmp.Or(verifyStatedShape(op, 0), verifyDimension(op, "iota_dimension", resultTensor(op)))
}
