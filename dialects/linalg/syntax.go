package linalg

import (
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/ir"
)

// parseOperands reads what all structured ops have, and returns the number of inputs:
//
//	<{…}>? {…}? (ins(%value, … : type, …))? (outs(%value, … : type, …))?
func parseOperands(p *asm.Parser, parts *ir.Parts) (inputs int) {
	if p.Accept("<") {
		parts.Attributes = append(parts.Attributes, asm.AttributeOf[*attr.Dictionary](p, "a dictionary").Entries()...)
		p.Expect(">")
	}
	p.Attributes(parts)
	parseGroup(p, parts, "ins")
	inputs = len(parts.Operands)
	parseGroup(p, parts, "outs")
	if p.OpName().HasProperty("operandSegmentSizes") {
		define.SetSegments(p.Context(), parts, inputs, len(parts.Operands)-inputs)
	}
	return inputs
}

func parseGroup(p *asm.Parser, parts *ir.Parts, keyword string) {
	if p.Accept(keyword) {
		p.Expect("(")
		values := p.Operands()
		p.Expect(":")
		p.ResolveEach(parts, p.Types(), values)
		p.Expect(")")
	}
}

func printOperands(p *asm.Printer, op *ir.Operation) {
	if inputs := (Structured{op}).Inputs(); len(inputs) > 0 {
		p.Print(" ins(")
		printGroup(p, inputs)
	}
	if outputs := (Structured{op}).Outputs(); len(outputs) > 0 {
		p.Print(" outs(")
		printGroup(p, outputs)
	}
}

func printGroup(p *asm.Printer, values []*ir.Value) {
	asm.Each(p, values, func(v *ir.Value) { p.Print(v) })
	p.Print(" : ")
	asm.Each(p, values, func(v *ir.Value) { p.Print(v.Type()) })
	p.Print(")")
}

// lookup returns the named property or attribute of an op that is being read or built.
func lookup(parts *ir.Parts, name string) ir.Attribute {
	for _, list := range [...][]ir.NamedAttribute{parts.Properties, parts.Attributes} {
		for _, a := range list {
			if a.Name == name && a.Value != nil {
				return a.Value
			}
		}
	}
	return nil
}

// nameArguments returns the NameArguments that calls inputs "in", and outputs by the given name.
func nameArguments(output string) func(*ir.Region, func(*ir.Value, string)) {
	return func(r *ir.Region, name func(*ir.Value, string)) {
		inputs := len(Structured{r.Parent()}.Inputs())
		for i, v := range r.Entry().Args() {
			if i < inputs {
				name(v, "in")
			} else {
				name(v, output)
			}
		}
	}
}
