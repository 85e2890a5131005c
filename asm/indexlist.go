package asm

import (
	"slices"

	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// An IndexList is a list that mixes constants and values, such as [4, %n, [8]].
// An op stores it as a dense array, with types.Dynamic in the place of each value,
// and the values as operands.
type IndexList struct {
	Static []int64
	// Scalable tells which items are in brackets. It may be shorter than Static.
	Scalable []bool
	// Typed says that each value is followed by its type, as in %n : index.
	Typed bool
}

// IndexList reads a list in the brackets into list, whose Typed the caller sets.
// It returns the values' names and, if they are written, their types.
func (p *Parser) IndexList(brackets string, list *IndexList) (operands []Operand, operandTypes []ir.Type) {
	list.Static, list.Scalable = slices.Grow(list.Static, 4), slices.Grow(list.Scalable, 4)
	p.List(brackets, func() {
		scalable, size := p.Accept("["), types.Dynamic
		switch {
		case p.AtOperand():
			if operands = append(operands, p.Operand()); list.Typed {
				p.Expect(":")
				operandTypes = append(operandTypes, p.Type())
			}
		case p.AtNumber():
			size = p.Int()
		default:
			p.Expected("a value or an integer")
		}
		if scalable {
			p.Expect("]")
		}
		list.Static, list.Scalable = append(list.Static, size), append(list.Scalable, scalable)
	})
	return operands, operandTypes
}

// IndexList writes a list in the brackets, with the values in their places.
func (p *Printer) IndexList(brackets string, list IndexList, values []*ir.Value) {
	w := p.w()
	w.Byte(brackets[0])
	for i, size := range list.Static {
		w.Comma(i)
		scalable := i < len(list.Scalable) && list.Scalable[i]
		if scalable {
			w.Byte('[')
		}
		if size != types.Dynamic || len(values) == 0 {
			w.Int(size)
		} else {
			if p.Print(values[0]); list.Typed {
				p.Print(" : ", values[0].Type())
			}
			values = values[1:]
		}
		if scalable {
			w.Byte(']')
		}
	}
	w.Byte(brackets[1])
}
