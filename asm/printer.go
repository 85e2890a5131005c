package asm

import (
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/internal/base/floats"
	"github.com/gomlir/gomlir/internal/base/scalar"
	"github.com/gomlir/gomlir/internal/format/writer"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// A Printer writes the custom syntax of an op, a type or an attribute. It adds no
// spaces of its own, except where a method says so.
//
// Printing runs more than once, to find aliases and to see that an op reads back, and
// on several goroutines at once, so it must have no other effect.
type Printer writer.Printer

func (p *Printer) core() *writer.Printer { return (*writer.Printer)(p) }
func (p *Printer) w() *core.Writer       { return p.core().Writer() }

// Print writes each item in turn, as the fmt package would choose by its type:
//
//	string                      the text itself: use [Printer.Quote] for users' strings
//	int, int32, int64, uint64   a number, and bool true or false
//	*ir.Value, *ir.Block        the name
//	ir.Type, ir.Attribute       its text or its alias
//	a slice of those, not text  the items with commas between them
//	fmt.Stringer                what that gives, such as the name of an enum's case
//
// It panics on anything else.
func (p *Printer) Print(items ...any) {
	w := p.w()
	for _, item := range items {
		switch item := item.(type) {
		case string:
			w.Text(item)
		case *ir.Value:
			p.core().Operand(item)
		case *ir.Block:
			p.core().Successor(item)
		case core.Node:
			w.Node(item)
		case int:
			w.Int(int64(item))
		case int64:
			w.Int(item)
		case int32, uint32, uint64, bool:
			w.Buf = fmt.Append(w.Buf, item)
		case []*ir.Value:
			Each(p, item, p.core().Operand)
		case []*ir.Block:
			Each(p, item, p.core().Successor)
		case []ir.Type:
			core.List(w, item)
		case []ir.Attribute:
			core.List(w, item)
		case []int64:
			Each(p, item, w.Int)
		case []int32:
			Each(p, item, func(v int32) { w.Int(int64(v)) })
		case fmt.Stringer:
			w.Text(item.String())
		default:
			panic(fmt.Sprintf("gomlir: cannot print a %T", item))
		}
	}
}

// Each calls write for each item, with commas between.
func Each[T any](p *Printer, items []T, write func(T)) {
	for i, item := range items {
		p.Comma(i)
		write(item)
	}
}

// Comma writes the ", " that comes before item i of a list, unless i is 0.
func (p *Printer) Comma(i int) { p.w().Comma(i) }

// Newline starts a new line at the op's indentation.
func (p *Printer) Newline() { p.core().Newline() }

// Indented calls write with new lines indented one level more.
func (p *Printer) Indented(write func()) { p.core().Indented(write) }

// Quote writes s as a string literal.
func (p *Printer) Quote(s string) { p.w().Quote(s) }

// Name writes s bare if it is an identifier, and as a string literal if not.
func (p *Printer) Name(s string) { p.w().Name(s) }

// SymbolName writes @name.
func (p *Printer) SymbolName(name string) {
	p.w().Byte('@')
	p.Name(name)
}

// Float writes v so that it reads back the same.
func (p *Printer) Float(v float64) {
	p.w().Buf, _ = floats.F64.Append(p.w().Buf, floats.F64.FromFloat64(v))
}

// Dimensions writes sizes with an x between them, as in 4x?x8.
func (p *Printer) Dimensions(sizes []int64) {
	for i, size := range sizes {
		if i > 0 {
			p.w().Byte('x')
		}
		if size == types.Dynamic {
			p.w().Byte('?')
		} else {
			p.w().Int(size)
		}
	}
}

// WithoutType writes an attribute less its type: 1 for 1 : i32.
func (p *Printer) WithoutType(a ir.Attribute) { p.w().Elided(a, core.WithoutType) }

// DenseArray writes an array as [1, 2].
func (p *Printer) DenseArray(a *attr.DenseArray) {
	w := p.w()
	l, _ := scalar.Of(a.Element())
	w.Byte('[')
	for i := range a.Len() {
		w.Comma(i)
		w.Buf = l.AppendText(w.Buf, a.Raw(), i)
	}
	w.Byte(']')
}

// Signature writes (inputs) -> results.
func (p *Printer) Signature(inputs, results []ir.Type) {
	p.w().Byte('(')
	core.List(p.w(), inputs)
	p.w().Text(") -> ")
	core.Results[*types.Function](p.w(), results)
}

// ArrowTypes writes " -> " and the types, if there are any.
func (p *Printer) ArrowTypes(list []ir.Type) {
	if len(list) > 0 {
		p.w().Text(" -> ")
		core.Results[*types.Function](p.w(), list)
	}
}

// Enter marks the start of a type that may contain itself. It reports false if t
// is being written already; if true, the caller ends it with [Printer.Leave].
func (p *Printer) Enter(t ir.Type) bool { return p.w().Enter(t) }

// Leave ends the type last entered.
func (p *Printer) Leave() { p.w().Leave() }

// Attributes writes " {…}" with op's properties and attributes, less the named
// ones, unless that leaves none.
func (p *Printer) Attributes(op *ir.Operation, except ...string) { p.attributes(" {", op, except) }

// KeywordAttributes is like [Printer.Attributes], but writes " attributes {…}".
func (p *Printer) KeywordAttributes(op *ir.Operation, except ...string) {
	p.attributes(" attributes {", op, except)
}

func (p *Printer) attributes(open string, op *ir.Operation, except []string) {
	p.core().Attributes(open, op, func(name string, isProperty bool) bool {
		return !slices.Contains(except, name) && (!isProperty || op.OpName().Reserves(name))
	})
}

// Entries writes " {…}" with the entries in the order given, unless there are none.
func (p *Printer) Entries(entries []ir.NamedAttribute) {
	p.core().Entries(" {", func(yield func(string, ir.Attribute) bool) {
		for _, e := range entries {
			if !yield(e.Name, e.Value) {
				return
			}
		}
	})
}

// Argument writes "%name: type" for a block argument, then the attributes, which
// may be nil, and its location if locations are wanted.
func (p *Printer) Argument(v *ir.Value, attributes *attr.Dictionary) {
	p.core().Operand(v)
	p.w().Text(": ")
	if p.w().Node(v.Type()); attributes.Len() > 0 && !p.w().Surveying() { // as in MLIR, these use aliases but ask for none
		p.Entries(attributes.Entries())
	}
	p.core().ArgumentLocation(v)
}

// ArgumentName is like [Printer.Argument], but writes neither type nor attributes.
func (p *Printer) ArgumentName(v *ir.Value) {
	p.core().Operand(v)
	p.core().ArgumentLocation(v)
}

// Assignments writes (%argument = %operand, …).
func (p *Printer) Assignments(arguments, operands []*ir.Value) {
	p.w().Byte('(')
	for i := range min(len(arguments), len(operands)) {
		p.Comma(i)
		p.Print(arguments[i], " = ", operands[i])
	}
	p.w().Byte(')')
}

// A RegionStyle says how a region's entry block is written. Styles combine with |.
type RegionStyle uint8

// The styles of region.
const (
	// Whole writes the entry block's label if it has arguments, and all its ops.
	Whole RegionStyle = 0
	// HideArguments leaves out the label, for an op that has named the arguments.
	HideArguments = RegionStyle(writer.HideEntryArguments)
	// HideTerminator leaves out the terminator, for an op that implies it.
	HideTerminator = RegionStyle(writer.HideTerminator)
	// ShowEmptyBlock writes the label of an entry block with no ops, which could
	// not otherwise be told from no block.
	ShowEmptyBlock = RegionStyle(writer.ShowEmptyEntry)
)

// Region writes a region in braces.
func (p *Printer) Region(r *ir.Region, style RegionStyle) {
	p.core().Region(r, writer.RegionStyle(style))
}

// ShadowArguments gives the entry arguments of an isolated region the names of the values.
func (p *Printer) ShadowArguments(r *ir.Region, values []*ir.Value) {
	p.core().ShadowArguments(r, values)
}

// Decline has the op that is being written come out in generic form. An op that does not
// read back does so anyway, so this is for text that only other tools cannot read.
func (p *Printer) Decline() { p.core().Decline() }

// GenericOp writes an op in generic form, with neither results nor location.
func (p *Printer) GenericOp(op *ir.Operation) { p.core().GenericOp(op) }

// BareOp is like [Printer.GenericOp], but uses the op's custom syntax if it has one.
func (p *Printer) BareOp(op *ir.Operation) { p.core().BareOp(op) }

// Op writes a whole op, as it would stand in a block.
func (p *Printer) Op(op *ir.Operation) { p.core().Op(op) }
