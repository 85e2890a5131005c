// Package pdlsyntax has the syntax that pdl, pdl_interp and irdl share.
package pdlsyntax

import (
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/ir"
)

// NamedValues is the directive for {"name" = %value, …}, whose slots are the values
// and the array of names. It writes before ahead of the list, or nothing if that is empty.
func NamedValues(before string) define.Directive {
	return define.Directive{
		Parse: func(p *asm.Parser, s []*define.Slot) {
			var names []ir.Attribute
			if p.At("{") {
				p.List("{}", func() {
					names = append(names, p.Attribute())
					p.Expect("=")
					s[0].Operands = append(s[0].Operands, p.Operand())
				})
			}
			s[1].Attribute = attr.ArrayOf(p.Context(), names...)
		},
		Print: func(p *asm.Printer, _ *ir.Operation, s []*define.Slot) {
			if len(s[0].Values) == 0 {
				return
			}
			p.Print(before, "{")
			for i, v := range s[0].Values {
				p.Comma(i)
				p.Print(s[1].Attribute.(*attr.Array).At(i), " = ", v)
			}
			p.Print("}")
		},
	}
}

// VerifyNames checks that there is a name for each value.
func VerifyNames(op *ir.Operation, names int, values []*ir.Value) error {
	if names != len(values) {
		return op.Errorf("expected a name for each of %d values, found %d names", len(values), names)
	}
	return nil
}

// RangeType is the directive for the type of a range. It is written only if there
// are no arguments, from the first of which rangeOf otherwise gives it.
func RangeType(rangeOf func(ir.Type) ir.Type) define.Directive {
	return define.Directive{
		Parse: func(p *asm.Parser, s []*define.Slot) {
			if len(s[0].Types) > 0 {
				s[1].Types = []ir.Type{rangeOf(s[0].Types[0])}
			} else {
				p.Expect(":")
				s[1].Types = []ir.Type{p.Type()}
			}
		},
		Print: func(p *asm.Printer, _ *ir.Operation, s []*define.Slot) {
			if len(s[0].Types) == 0 {
				p.Print(": ", s[1].Types)
			}
		},
	}
}

// VerifyRange checks that each operand is an element of the result, or a range of them.
func VerifyRange(op *ir.Operation, rangeOf func(ir.Type) ir.Type) error {
	for _, t := range op.OperandTypes() {
		if want := op.Result(0).Type(); rangeOf(t) != want {
			return op.Errorf("expected operands that are elements or parts of %v, found %v", want, t)
		}
	}
	return nil
}
