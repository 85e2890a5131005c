package define

import (
	"slices"
	"sync"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/internal/format/writer"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// An element is a compiled part of a format.
type element interface {
	parse(r *reading)
	// try is parse for the first element of an optional group, and reports whether
	// the element was there.
	try(r *reading) bool
	print(w writing)
	// present reports whether the element has anything to say.
	present(w writing) bool
}

// An argument is an element that a custom directive can be given.
type argument interface {
	element
	// slot returns where the element is read into, and fill what it holds.
	slot(r *reading) *Slot
	fill(w writing, s *Slot)
}

// A writing is the state of writing one.
type writing struct {
	*asm.Printer
	op         *ir.Operation
	parameters []ir.Attribute // if op is nil
}

func (w writing) out() *core.Writer { return (*writer.Printer)(w.Printer).Writer() }

// A placed is an element with the space that goes before it.
type placed struct {
	element
	space bool
}

// A sequence is elements one after another.
type sequence []placed

func (s sequence) parse(r *reading) {
	for _, e := range s {
		e.parse(r)
	}
}

func (s sequence) print(w writing) {
	for _, e := range s {
		if a, ok := e.element.(*attribute); ok && a.mayBeLeftOut && a.value(w) == nil {
			continue
		}
		if e.space {
			w.out().Byte(' ')
		}
		e.print(w)
	}
}

func (s sequence) present(w writing) bool {
	return slices.ContainsFunc(s, func(e placed) bool { return e.present(w) })
}

// consumes is try for an element that says nothing of whether it was there.
func consumes(r *reading, e element) bool {
	before := r.Pos()
	e.parse(r)
	return r.Pos() != before
}

// tryIf is try for an element that is there if starts is true.
func tryIf(starts bool, r *reading, e element) bool {
	if starts {
		e.parse(r)
	}
	return starts
}

// A literal is a keyword or a mark of punctuation.
type literal string

func (l literal) parse(r *reading)    { r.Expect(string(l)) }
func (l literal) try(r *reading) bool { return r.Accept(string(l)) }
func (l literal) print(w writing)     { w.out().Text(string(l)) }
func (literal) present(writing) bool  { return false }

// A whitespace is nothing, a space or a new line.
type whitespace string

func (whitespace) parse(*reading)       {}
func (whitespace) try(*reading) bool    { return false }
func (whitespace) present(writing) bool { return false }

func (s whitespace) print(w writing) {
	if s == "" || s == " " {
		w.out().Text(string(s))
	} else {
		w.Newline()
	}
}

// A text is a string that is passed to a custom directive.
type text string

func (text) parse(*reading)            {}
func (text) try(*reading) bool         { return false }
func (text) print(writing)             {}
func (text) present(writing) bool      { return false }
func (t text) slot(*reading) *Slot     { return &Slot{Text: string(t)} }
func (t text) fill(_ writing, s *Slot) { s.Text = string(t) }

// An attribute is a property or a parameter.
type attribute struct {
	*variable
	index, slotIndex int
	qualified        bool
	mayBeLeftOut     bool // it is optional, and in no group
}

func (a *attribute) slot(r *reading) *Slot   { return &r.slots[a.slotIndex] }
func (a *attribute) fill(w writing, s *Slot) { s.Attribute = a.value(w) }
func (a *attribute) present(w writing) bool  { return a.isSet(a.value(w)) }

func (a *attribute) value(w writing) ir.Attribute {
	if w.op != nil {
		return w.op.PropertyAt(a.index)
	}
	return w.parameters[a.index]
}

func (a *attribute) starts(p *asm.Parser) bool {
	if _, isString := a.valueType.(*types.NoneType); isString && a.Notation.Starts == nil {
		return p.AtString()
	}
	if a.qualified {
		return p.AtAttribute()
	}
	return a.Notation.starts(p)
}

func (a *attribute) try(r *reading) bool { return tryIf(a.starts(r.Parser), r, a) }

func (a *attribute) parse(r *reading) {
	if a.mayBeLeftOut && !a.starts(r.Parser) {
		return
	}
	switch s := a.slot(r); {
	case a.Notation.Parse != nil && !a.qualified:
		s.Attribute = a.Notation.Parse(r.Parser)
	default:
		s.Attribute = r.AttributeOfType(a.valueType)
	}
}

func (a *attribute) print(w writing) {
	switch value := a.value(w); {
	case value == nil:
	case a.Notation.Print != nil && !a.qualified:
		a.Notation.Print(w.Printer, value)
	case a.valueType != nil:
		w.WithoutType(value)
	default:
		w.out().Node(value)
	}
}

// A flag is a unit property that the literals beside it stand for.
type flag struct{ *attribute }

func (f flag) parse(r *reading) { f.slot(r).Attribute = attr.Unit(r.Context()) }
func (flag) print(writing)      {}

// A group is (first branch)? or (first branch) : (second branch)?.
type group struct {
	branches [2]sequence
	first    int // the element of the first branch that decides, when reading
	anchor   element
	inverted bool // the anchor is in the second branch
}

func (g *group) try(r *reading) bool    { return consumes(r, g) }
func (g *group) present(w writing) bool { return g.branches[0].present(w) || g.branches[1].present(w) }

func (g *group) parse(r *reading) {
	if g.branches[0][g.first].try(r) {
		g.branches[0][g.first+1:].parse(r)
	} else {
		g.branches[1].parse(r)
	}
}

func (g *group) print(w writing) {
	if g.anchor.present(w) != g.inverted {
		g.branches[0].print(w)
	} else {
		g.branches[1].print(w)
	}
}

// clauses is an oilist: sequences that begin with a literal, in any order.
type clauses []sequence

func (c clauses) try(r *reading) bool { return consumes(r, c) }

func (c clauses) present(w writing) bool {
	return slices.ContainsFunc(c, func(s sequence) bool { return s.present(w) })
}

func (c clauses) parse(r *reading) {
	seen := make([]bool, len(c))
	for {
		pos, keyword := r.Pos(), r.Peek()
		i := slices.IndexFunc(c, func(s sequence) bool { return s[0].try(r) })
		if i < 0 {
			return
		}
		if seen[i] {
			r.Failf(pos, "the clause %s is given twice", keyword)
		}
		seen[i] = true
		c[i][1:].parse(r)
	}
}

func (c clauses) print(w writing) {
	for _, clause := range c {
		if clause.present(w) {
			clause.print(w)
		}
	}
}

// A custom is a use of a Directive.
type custom struct {
	Directive
	arguments []argument
	own       []argument // those that are not references
	spare     sync.Pool  // of *[]*Slot, for printing
}

func (c *custom) try(r *reading) bool { return consumes(r, c) }

func (c *custom) present(w writing) bool {
	return slices.ContainsFunc(c.own, func(a argument) bool { return a.present(w) })
}

func (c *custom) parse(r *reading) {
	slots := make([]*Slot, len(c.arguments))
	for i, a := range c.arguments {
		slots[i] = a.slot(r)
		slots[i].Name = nameOf(a)
	}
	c.Parse(r.Parser, slots)
}

func nameOf(a argument) string {
	if named, ok := a.(*attribute); ok {
		return named.Name
	}
	return ""
}

func (c *custom) print(w writing) {
	slots, ok := c.spare.Get().(*[]*Slot)
	if !ok {
		slots = new([]*Slot)
		for range c.arguments {
			*slots = append(*slots, new(Slot))
		}
	}
	for i, a := range c.arguments {
		(*slots)[i].Name = nameOf(a)
		a.fill(w, (*slots)[i])
	}
	c.Print(w.Printer, w.op, *slots)
	for _, s := range *slots {
		*s = Slot{}
	}
	c.spare.Put(slots)
}
