package define

import (
	"strings"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// A Directive is hand-written syntax for a part of a format: custom<Name>(…). Each
// function gets a [Slot] for each argument. The format writes a space before the
// directive, where it would before a field.
//
// As the first element of an optional group, a directive is absent if its Parse
// consumes nothing. DynamicIndexList is built in.
type Directive struct {
	// Parse fills the slots, and may read those given as ref(…).
	Parse func(p *asm.Parser, slots []*Slot)
	// Print is given the op, which is nil in a type or attribute. It must not keep the slots.
	Print func(p *asm.Printer, op *ir.Operation, slots []*Slot)
}

// A Slot is the contents of one field. Which members count depends on how the
// format names it. An optional field has no item or one.
type Slot struct {
	Name       string        // of a $property or a $parameter
	Operands   []asm.Operand // $operand, in Parse
	Values     []*ir.Value   // $operand, in Print
	Sizes      []int64       // $operand, if it is divided into groups: their sizes
	Types      []ir.Type     // type($operand) or type($result)
	Attribute  ir.Attribute  // $property or $parameter; nil if it is absent
	Regions    []*ir.Region  // $region
	Successors []*ir.Block   // $successor
	Text       string        // "a literal"
}

// indexList is custom<DynamicIndexList>($values, $static), to which may be added
// the field of scalable flags, and a literal that ends in Paren for parentheses.
func indexList() Directive {
	layout := func(slots []*Slot) (brackets string, scalable *Slot) {
		brackets = "[]"
		for _, s := range slots[2:] {
			if s.Text == "" {
				scalable = s
			} else if strings.HasSuffix(s.Text, "Paren") {
				brackets = "()"
			}
		}
		return brackets, scalable
	}
	return Directive{
		Parse: func(p *asm.Parser, slots []*Slot) {
			brackets, scalable := layout(slots)
			var list asm.IndexList
			slots[0].Operands, _ = p.IndexList(brackets, &list)
			slots[1].Attribute = attr.I64Array(p.Context(), list.Static...)
			if scalable != nil {
				scalable.Attribute = attr.DenseArrayOf(types.I1(p.Context()), list.Scalable)
			}
		},
		Print: func(p *asm.Printer, _ *ir.Operation, slots []*Slot) {
			brackets, scalable := layout(slots)
			static, _ := slots[1].Attribute.(*attr.DenseArray)
			list := asm.IndexList{Static: static.Ints()}
			if scalable != nil && scalable.Attribute != nil {
				list.Scalable, _ = attr.Values[bool](scalable.Attribute) // the op is valid
			}
			p.IndexList(brackets, list, slots[0].Values)
		},
	}
}
