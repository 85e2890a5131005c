package define

import (
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/ir"
)

// A Notation is how a format writes a property or a parameter whose kind it
// knows, and which attribute stores that. The zero Notation writes any attribute
// in full. Package notation has others.
type Notation struct {
	Parse func(p *asm.Parser) ir.Attribute
	Print func(p *asm.Printer, a ir.Attribute)
	// Starts reports whether a value comes next, where one is optional. If it is
	// nil, that is whether an attribute does.
	Starts func(p *asm.Parser) bool
	// Stores holds for all that Parse gives, and may say less. It serves gomlir-gen -go,
	// where the field's own constraint does not tell its Go type.
	Stores is.Attribute

	enum *Enum // whose values it writes, if any
}

// Enum returns the enum whose values n writes, or nil.
func (n Notation) Enum() *Enum { return n.enum }

// Filled returns n with what the zero Notation does in place of each function that is nil.
func (n Notation) Filled() Notation {
	return Notation{Parse: n.parse, Print: n.print, Starts: n.starts, Stores: n.Stores}
}

func (n Notation) parse(p *asm.Parser) ir.Attribute {
	if n.Parse == nil {
		return p.Attribute()
	}
	return n.Parse(p)
}

func (n Notation) print(p *asm.Printer, a ir.Attribute) {
	if n.Print == nil {
		p.Print(a)
	} else {
		n.Print(p, a)
	}
}

func (n Notation) starts(p *asm.Parser) bool {
	if n.Starts == nil {
		return p.AtAttribute()
	}
	return n.Starts(p)
}

// AsString writes a string literal. It is stored as a string.
//
//go:noinline
func AsString() Notation {
	return Notation{
		Starts: (*asm.Parser).AtString,
		Stores: is.StringAttr,
		Parse:  func(p *asm.Parser) ir.Attribute { return attr.StringOf(p.Context(), p.StringLiteral()) },
		Print: func(p *asm.Printer, a ir.Attribute) {
			if s, ok := a.(*attr.String); ok {
				p.Quote(s.Value())
			} else {
				p.Print(a)
			}
		},
	}
}
