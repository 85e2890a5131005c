package define

import (
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/internal/format/reader"
	"github.com/gomlir/gomlir/internal/format/writer"
	"github.com/gomlir/gomlir/ir"
)

// A place is the field of an op that an element is about.
type place struct {
	def *opDef
	field
	slotIndex int
	arity     Arity
	groupedBy string
}

func (at *place) slot(r *reading) *Slot { return &r.slots[at.slotIndex] }

// repeat calls item as often as the arity allows, if starts says that there is one.
func (at *place) repeat(r *reading, starts bool, item func()) {
	switch {
	case at.arity == Single || at.arity == Optional && starts:
		item()
	case starts:
		r.Commas(item)
	}
}

func (at *place) hasValues(w writing) bool {
	if at.groupedBy != "" {
		return len(at.sizes(w)) > 0
	}
	from, to := at.def.valuesOfKind(at.kind).span(w.op, at.index)
	return from < to
}

func (at *place) sizes(w writing) []int64 {
	if at.groupedBy == "" {
		return nil
	}
	sizes, _ := w.op.Property(at.groupedBy).(*attr.DenseArray)
	return sizes.Ints()
}

// eachValue calls write for each value, with commas between, and parentheses
// around each group if there are groups.
func (at *place) eachValue(w writing, write func(*ir.Value)) {
	values := at.def.valuesOfKind(at.kind)
	if at.groupedBy != "" {
		asm.Each(w.Printer, divide(values.values(w.op, at.index), at.sizes(w)), func(group []*ir.Value) {
			w.Print("(")
			asm.Each(w.Printer, group, write)
			w.Print(")")
		})
		return
	}
	from, to := values.span(w.op, at.index)
	for i := from; i < to; i++ {
		w.Comma(i - from)
		write(values.at(w.op, i))
	}
}

// operands is $operand.
type operands struct{ place }

func (e *operands) try(r *reading) bool {
	return tryIf(r.AtOperand() || e.groupedBy != "" && r.At("("), r, e)
}
func (e *operands) present(w writing) bool { return e.hasValues(w) }
func (e *operands) print(w writing)        { e.eachValue(w, (*writer.Printer)(w.Printer).Operand) }

func (e *operands) fill(w writing, s *Slot) {
	s.Values, s.Sizes = e.def.operands.values(w.op, e.index), e.sizes(w)
}

func (e *operands) parse(r *reading) {
	s := e.slot(r)
	if e.groupedBy == "" {
		e.repeat(r, r.AtOperand(), func() { s.Operands = r.operands.add(s.Operands, r.Operand()) })
		return
	}
	e.repeat(r, r.At("("), func() {
		group := r.OperandsIn("()")
		s.Operands, s.Sizes = append(s.Operands, group...), append(s.Sizes, int64(len(group)))
	})
}

// A typeList is type($operand) or type($result).
type typeList struct {
	place
	stripped string
}

func (e *typeList) try(r *reading) bool     { return tryIf(r.AtType(), r, e) }
func (e *typeList) present(w writing) bool  { return e.hasValues(w) }
func (e *typeList) fill(w writing, s *Slot) { s.Types, s.Sizes = e.types(w, nil), e.sizes(w) }

func (e *typeList) types(w writing, room []ir.Type) []ir.Type {
	return e.def.appendTypes(room, w.op, e.field)
}

func (e *typeList) parse(r *reading) {
	s := e.slot(r)
	one := func() { s.Types = r.types.add(s.Types, r.Type()) }
	switch {
	case e.stripped != "":
		s.Types = append(s.Types, StrippedType(r.Parser, e.stripped))
	case e.groupedBy != "":
		e.repeat(r, r.At("("), func() { r.List("()", one) })
	case e.arity == Variadic && !r.AtType():
		(*reader.Parser)(r.Parser).Lenient()
	default:
		e.repeat(r, r.AtType(), one)
	}
}

func (e *typeList) print(w writing) {
	e.eachValue(w, func(v *ir.Value) {
		if e.stripped != "" {
			PrintStripped(w.Printer, v.Type())
		} else {
			w.out().Node(v.Type())
		}
	})
}

// A signature is functional-type(inputs, results).
type signature struct{ inputs, results *typeList }

func (e *signature) try(r *reading) bool    { return tryIf(r.At("("), r, e) }
func (e *signature) present(w writing) bool { return e.inputs.present(w) }
func (e *signature) parse(r *reading) {
	e.inputs.slot(r).Types, e.results.slot(r).Types = r.Signature()
}

func (e *signature) print(w writing) {
	w.Signature(e.inputs.types(w, make([]ir.Type, 0, 8)), e.results.types(w, make([]ir.Type, 0, 4)))
}

// regions is $region.
type regions struct{ place }

func (e *regions) try(r *reading) bool     { return tryIf(r.At("{"), r, e) }
func (e *regions) fill(w writing, s *Slot) { s.Regions = e.def.regionsIn(w.op, e.index) }

func (e *regions) present(w writing) bool {
	list := e.def.regionsIn(w.op, e.index)
	return len(list) > 0 && (e.arity == Variadic || !list[0].Empty())
}

func (e *regions) parse(r *reading) {
	s := e.slot(r)
	e.repeat(r, r.At("{"), func() {
		region := r.Region()
		if e.def.terminator != "" {
			r.EnsureTerminator(region, e.def.terminator)
		} else if e.def.Core&ir.SingleBlock != 0 && region.Empty() {
			region.AddBlock()
		}
		s.Regions = append(s.Regions, region)
	})
}

func (e *regions) print(w writing) {
	from, to := e.def.among(e.field, w.op.NumRegions())
	for i := from; i < to; i++ {
		w.Comma(i - from)
		if r := w.op.Region(i); e.def.terminator != "" && !r.Empty() && isBare(r.Entry().Last()) {
			w.Region(r, asm.HideTerminator)
		} else {
			w.Region(r, asm.Whole)
		}
	}
}

// isBare reports whether an op is nothing but its name.
func isBare(op *ir.Operation) bool {
	if op == nil {
		return false
	}
	for range op.Properties() {
		return false
	}
	return op.NumOperands()+op.NumResults()+op.NumAttributes() == 0
}

// successors is $successor.
type successors struct{ place }

func (e *successors) try(r *reading) bool     { return tryIf(r.AtSuccessor(), r, e) }
func (e *successors) present(w writing) bool  { return len(e.def.successorsIn(w.op, e.index)) > 0 }
func (e *successors) fill(w writing, s *Slot) { s.Successors = e.def.successorsIn(w.op, e.index) }

func (e *successors) print(w writing) {
	from, to := e.def.among(e.field, w.op.NumSuccessors())
	for i := from; i < to; i++ {
		w.Comma(i - from)
		w.Print(w.op.Successor(i))
	}
}

func (e *successors) parse(r *reading) {
	s := e.slot(r)
	e.repeat(r, r.AtSuccessor(), func() { s.Successors = append(s.Successors, r.Successor()) })
}

// A dictionary is attr-dict, attr-dict-with-keyword or prop-dict. It writes the
// space before it, since it is often empty.
type dictionary struct {
	*opFormat
	ofProperties, keyword bool
}

func (e *dictionary) try(r *reading) bool { return consumes(r, e) }
func (*dictionary) present(writing) bool  { return false }

func (e *dictionary) parse(r *reading) {
	switch {
	case e.keyword:
		r.KeywordAttributes(r.parts)
	case !e.ofProperties:
		r.Attributes(r.parts)
	case r.Accept("<"):
		r.parts.Properties = (*reader.Parser)(r.Parser).Entries(r.parts.Properties)
		r.Expect(">")
	}
}

func (e *dictionary) print(w writing) {
	if e.ofProperties {
		w.out().Byte(' ') // even if there are none
	}
	anyProperty := false
	for i := range e.properties {
		anyProperty = anyProperty || e.writes(i, w.op.PropertyAt(i))
	}
	if !anyProperty && (e.ofProperties || w.op.NumAttributes() == 0) {
		return
	}
	open, end := " {", ""
	if e.ofProperties {
		open, end = "<{", ">"
	} else if e.keyword {
		open = " attributes {"
	}
	(*writer.Printer)(w.Printer).Attributes(open, w.op, func(name string, isProperty bool) bool {
		if isProperty {
			return e.writes(e.fields[name].index, w.op.Property(name))
		}
		return !e.ofProperties
	})
	w.out().Text(end)
}

// writes reports whether this dictionary has property i, given its value.
func (e *dictionary) writes(i int, value ir.Attribute) bool {
	p := &e.properties[i]
	return !e.hidden[i] && e.ofProperties == e.propertyDict && (e.ofProperties || !p.Native) &&
		(p.isSet(value) || value != nil && p.Default == "")
}
