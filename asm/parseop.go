package asm

import (
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/internal/format/reader"
	"github.com/gomlir/gomlir/ir"
)

// An Operand is the name of a value as it was written, such as %x#1. It becomes a
// value through [Parser.Resolve], once its type is known. Its methods are Pos and
// String.
type Operand = reader.Operand

// OpName returns the kind of op being read.
func (p *Parser) OpName() *ir.OpName {
	name, _, _ := p.core().CurrentOp()
	return name
}

// OpPos returns the position of the name of the op being read.
func (p *Parser) OpPos() Pos {
	_, pos, _ := p.core().CurrentOp()
	return pos
}

// NamesResults reports whether the text gives names to results of the op being read.
func (p *Parser) NamesResults() bool { return p.core().NamesResults() }

// AtOperand reports whether the name of a value comes next.
func (p *Parser) AtOperand() bool { return p.core().AtOperand() }

// Operand reads the name of a value.
func (p *Parser) Operand() Operand { return p.core().Operand() }

// Operands reads names of values with commas between them. There may be none.
func (p *Parser) Operands() (list []Operand) {
	if p.AtOperand() {
		list = make([]Operand, 0, 2)
		p.Commas(func() { list = append(list, p.Operand()) })
	}
	return list
}

// OperandsIn reads a list of names of values in brackets, as [Parser.List] does.
func (p *Parser) OperandsIn(brackets string) (list []Operand) {
	p.List(brackets, func() { list = append(list, p.Operand()) })
	return list
}

// Resolve appends to the op's operands the values that have the names, each of type t.
func (p *Parser) Resolve(parts *ir.Parts, t ir.Type, names ...Operand) {
	for _, name := range names {
		parts.Operands = append(parts.Operands, p.core().Resolve(name, t))
	}
}

// ResolveEach is like [Parser.Resolve] with a type for each name.
func (p *Parser) ResolveEach(parts *ir.Parts, types []ir.Type, names []Operand) {
	if len(types) != len(names) {
		pos := p.OpPos()
		if len(names) > 0 {
			pos = names[0].Pos()
		}
		p.Failf(pos, "expected a type for each of %d operands, found %d types", len(names), len(types))
	}
	for i, name := range names {
		p.Resolve(parts, types[i], name)
	}
}

// Set gives the op being read a property or attribute, unless value is nil.
func Set(parts *ir.Parts, name string, value ir.Attribute) {
	if value != nil {
		parts.Attributes = append(parts.Attributes, ir.NamedAttribute{Name: name, Value: value})
	}
}

// Attributes reads {name = value, …} into the op's attributes, if that comes next.
func (p *Parser) Attributes(parts *ir.Parts) {
	if p.At("{") {
		parts.Attributes = p.core().Entries(parts.Attributes)
	}
}

// KeywordAttributes reads "attributes {…}" likewise, if that comes next.
func (p *Parser) KeywordAttributes(parts *ir.Parts) {
	if p.Accept("attributes") {
		parts.Attributes = p.core().Entries(parts.Attributes)
	}
}

// SetOpLoc gives the op being read another location than that of its name. One that
// is written after the op still takes precedence.
func (p *Parser) SetOpLoc(loc ir.Location) { p.core().SetOpLoc(loc) }

// AtSuccessor reports whether the name of a block comes next.
func (p *Parser) AtSuccessor() bool { return p.core().AtSuccessor() }

// Successor reads the name of a block.
func (p *Parser) Successor() *ir.Block { return p.core().Successor() }

// An Argument declares an argument of a region's entry block.
type Argument struct {
	Name Operand
	Type ir.Type
	// Attributes is the dictionary that a function's argument has, or nil.
	Attributes *attr.Dictionary
	trailer    reader.Trailer
}

// Argument reads "%name", and a location if one follows. The caller sets the type.
func (p *Parser) Argument() Argument {
	return Argument{Name: p.core().ArgumentName(), trailer: p.core().Trailer()}
}

// TypedArgument reads "%name: type", and a location if one follows.
func (p *Parser) TypedArgument() Argument {
	a := Argument{Name: p.core().ArgumentName()}
	p.Expect(":")
	a.Type, a.trailer = p.Type(), p.core().Trailer()
	return a
}

// FunctionArgument reads "%name: type" or a type alone, then a dictionary and a
// location where they follow. With a type alone, Name is the zero Operand.
func (p *Parser) FunctionArgument() (a Argument) {
	if p.AtOperand() {
		a.Name = p.core().ArgumentName()
		p.Expect(":")
	}
	if a.Type = p.Type(); p.At("{") {
		a.Attributes = p.Attribute().(*attr.Dictionary)
	}
	a.trailer = p.core().Trailer()
	return a
}

// Assignments reads (%argument = %operand, …). The caller sets the arguments' types.
func (p *Parser) Assignments() (arguments []Argument, operands []Operand) {
	p.List("()", func() {
		arguments = append(arguments, p.Argument())
		p.Expect("=")
		operands = append(operands, p.Operand())
	})
	return arguments, operands
}

// Region reads a region in braces. The arguments, if any, are those of its entry
// block, which then has no label. With none, {} is a region with no block.
func (p *Parser) Region(arguments ...Argument) *ir.Region { return p.region(arguments, false) }

// IsolatedRegion is like [Parser.Region], but the region cannot refer to the
// values outside it, and may use their names again.
func (p *Parser) IsolatedRegion(arguments ...Argument) *ir.Region { return p.region(arguments, true) }

func (p *Parser) region(arguments []Argument, isolated bool) *ir.Region {
	declared := make([]reader.Argument, 0, 8)
	for i, a := range arguments {
		if a.Name == (Operand{}) || a.Type == nil {
			p.Failf(p.Pos(), "the region's argument %d lacks a name or a type", i)
		}
		declared = append(declared, reader.Argument{Name: a.Name, Type: a.Type, Trailer: a.trailer})
	}
	return p.core().Region(declared, isolated)
}

// GenericOp reads an op in generic form, with no names for its results, and
// appends it to b.
func (p *Parser) GenericOp(b *ir.Block) *ir.Operation { return p.core().GenericOp(b) }

// Build calls fill with a Builder at the end of b, for the ops that the syntax
// implies. They get the location of the op being read.
func (p *Parser) Build(b *ir.Block, fill func(*ir.Builder)) { p.core().Build(b, fill) }

// EnsureTerminator ends r with an op of the given name and no operands, unless it
// ends with a terminator already. It gives an empty region a block.
func (p *Parser) EnsureTerminator(r *ir.Region, name string) {
	if r.Empty() {
		r.AddBlock()
	}
	if last := r.Last().Last(); last == nil || !last.Has(ir.Terminator) {
		p.Build(r.Last(), func(b *ir.Builder) { b.Create(p.Context().OpName(name), ir.Parts{}) })
	}
}
