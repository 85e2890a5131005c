package writer

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// Op writes an op, with its results and its location.
func (p *Printer) Op(op *ir.Operation) {
	surveying := p.w.Surveying()
	if !surveying {
		p.results(op)
	} else if p.config.DebugInfo {
		p.w.OpLocation(core.Location(op.Loc())) // aliases are numbered as if it came first
	}
	if surveying && op.NumRegions() == 0 && !mayUseAliases(op) {
		return
	}
	if p.BareOp(op); p.config.DebugInfo && !surveying {
		p.w.Byte(' ')
		p.w.OpLocation(core.Location(op.Loc()))
	}
}

// mayUseAliases reports whether writing op, less its location and regions, may meet an alias.
func mayUseAliases(op *ir.Operation) bool {
	for i := range op.NumOperands() {
		if core.MayUseAliases(op.Operand(i).Type()) {
			return true
		}
	}
	return holdsAliases(op)
}

// holdsAliases is mayUseAliases for all but the operands.
func holdsAliases(op *ir.Operation) (found bool) {
	for i := range op.NumResults() {
		found = found || core.MayUseAliases(op.Result(i).Type())
	}
	for _, value := range op.Properties() {
		found = found || core.MayUseAliases(value)
	}
	for _, value := range op.Attributes() {
		found = found || core.MayUseAliases(value)
	}
	return found
}

// BareOp writes an op, with neither results nor location.
func (p *Printer) BareOp(op *ir.Operation) {
	syntax, ok := op.Definition().(OpSyntax)
	outer := p.w.HexAbove
	if p.w.HexAbove = p.config.HexAbove; ok && !syntax.AllowsHex(op) {
		p.w.HexAbove = -1
	}
	if ok && !p.config.Generic && syntax.HasSyntax() && (p.generic == nil || !p.generic[op]) {
		p.opName(op.Name())
		syntax.PrintOp(p, op)
	} else {
		p.GenericOp(op)
	}
	p.w.HexAbove = outer
}

func (p *Printer) opName(name string) {
	if dialect, short, _ := strings.Cut(name, "."); dialect == p.defaultDialect && !strings.Contains(short, ".") {
		name = short
	}
	p.w.Text(name)
}

// results writes the names of op's results, by groups, and the equals sign.
func (p *Printer) results(op *ir.Operation) {
	n := op.NumResults()
	if p.trial != nil && n > 0 {
		p.trial.number(op.Result(0))
	}
	for i := 0; i < n; {
		p.w.Comma(i)
		p.names.write(p.w, op.Result(i), false)
		size := 1
		for i++; i < n && p.names.continuesGroup(op.Result(i)); i++ {
			size++
		}
		if size > 1 {
			p.w.Byte(':')
			p.w.Int(int64(size))
		}
	}
	if n > 0 {
		p.w.Text(" = ")
	}
}

// Operand writes the name of a value.
func (p *Printer) Operand(v *ir.Value) {
	if p.shadows != nil {
		v = cmp.Or(p.shadows[v], v)
	}
	if p.trial != nil {
		p.trial.number(v)
	}
	if !p.w.Surveying() {
		p.names.write(p.w, v, true)
	}
}

// GenericOp writes an op in generic form, with neither results nor location.
func (p *Printer) GenericOp(op *ir.Operation) {
	w := p.w
	if w.Surveying() {
		p.surveyGenericOp(op)
		return
	}
	p.genericStart(op)
	if n := op.NumSuccessors(); n > 0 {
		w.Byte('[')
		for i := range n {
			w.Comma(i)
			p.Successor(op.Successor(i))
		}
		w.Byte(']')
	}
	p.properties(op)
	if op.NumRegions() > 0 {
		w.Text(" (")
		p.genericRegions(op)
		w.Byte(')')
	}
	if op.NumAttributes() > 0 {
		p.Entries(" {", op.Attributes())
	}
	w.Text(" : ")
	p.Signature(op)
}

// genericStart writes op's name and operands.
func (p *Printer) genericStart(op *ir.Operation) {
	p.w.Quote(op.Name())
	p.w.Byte('(')
	for i := range op.NumOperands() {
		p.w.Comma(i)
		p.Operand(op.Operand(i))
	}
	p.w.Byte(')')
}

// genericRegions writes op's regions. A reader takes no default dialect from a generic op.
func (p *Printer) genericRegions(op *ir.Operation) {
	for i := range op.NumRegions() {
		p.w.Comma(i)
		p.region(op.Region(i), ShowEmptyEntry, "")
	}
}

// surveyGenericOp visits the parts of an op in the order that numbers their
// aliases. The properties of an unregistered op ask for none.
func (p *Printer) surveyGenericOp(op *ir.Operation) {
	p.genericRegions(op)
	p.Signature(op)
	p.Attributes("", op, func(string, bool) bool { return true })
}

func (p *Printer) properties(op *ir.Operation) {
	n := 0
	for name, value := range op.Properties() {
		switch {
		case name == "":
			p.w.Text(" <")
			p.w.Node(value)
			p.w.Byte('>')
			return
		case n == 0:
			p.w.Text(" <{")
		}
		p.w.Comma(n)
		core.Entry[*attr.UnitAttr](p.w, name, value)
		n++
	}
	if n > 0 {
		p.w.Text("}>")
	}
}

// Entries writes a dictionary that begins with open, unless it is empty.
func (p *Printer) Entries(open string, entries iter.Seq2[string, ir.Attribute]) {
	n := 0
	for name, value := range entries {
		if n == 0 {
			p.w.Text(open)
		}
		p.w.Comma(n)
		core.Entry[*attr.UnitAttr](p.w, name, value)
		n++
	}
	if n > 0 {
		p.w.Byte('}')
	}
}

// Attributes writes a dictionary that begins with open, of those properties and
// attributes of op for which keep is true, unless there are none.
func (p *Printer) Attributes(open string, op *ir.Operation, keep func(name string, isProperty bool) bool) {
	kept := allAttributes(make([]ir.NamedAttribute, 0, 8), op, keep)
	for i, e := range kept {
		if i == 0 {
			p.w.Text(open)
		}
		p.w.Comma(i)
		core.Entry[*attr.UnitAttr](p.w, e.Name, e.Value)
	}
	if len(kept) > 0 {
		p.w.Byte('}')
	}
}

// allAttributes appends the discardable attributes of op and, if it is registered,
// its properties, as one dictionary sorted by name.
func allAttributes(list []ir.NamedAttribute, op *ir.Operation, keep func(string, bool) bool) []ir.NamedAttribute {
	for name, value := range op.Properties() {
		if op.Definition() != nil && keep(name, true) {
			list = append(list, ir.NamedAttribute{Name: name, Value: value})
		}
	}
	properties := len(list)
	for name, value := range op.Attributes() {
		if keep(name, false) {
			list = append(list, ir.NamedAttribute{Name: name, Value: value})
		}
	}
	if properties > 0 && len(list) > properties {
		slices.SortFunc(list, func(a, b ir.NamedAttribute) int { return strings.Compare(a.Name, b.Name) })
	}
	return list
}

// Signature writes the types of op's operands and results as a function type.
func (p *Printer) Signature(op *ir.Operation) {
	p.w.Byte('(')
	for i := range op.NumOperands() {
		p.w.Comma(i)
		p.w.Node(op.Operand(i).Type())
	}
	p.w.Text(") -> ")
	results := make([]ir.Type, 0, 4)
	for i := range op.NumResults() {
		results = append(results, op.Result(i).Type())
	}
	core.Results[*types.Function](p.w, results)
}
