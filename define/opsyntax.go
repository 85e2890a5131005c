package define

import (
	"iter"
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/internal/format/reader"
	"github.com/gomlir/gomlir/internal/format/writer"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

var (
	_ reader.OpSyntax = (*opDef)(nil)
	_ writer.OpSyntax = (*opDef)(nil)
)

func (d *opDef) DefaultDialect() string { return d.Op.DefaultDialect }

func (d *opDef) PortableBooleans() bool { return d.dialect.PortableBooleans }

func (d *opDef) AllowsHex(op *ir.Operation) bool {
	return !d.dialect.PortableBooleans || !hasBooleans(op)
}

func hasBooleans(op *ir.Operation) bool {
	for _, all := range [...]iter.Seq2[string, ir.Attribute]{op.Properties(), op.Attributes()} {
		for _, value := range all {
			for a := range attr.Walk(value) {
				if dense, ok := a.(*attr.Dense); ok && types.IsSignless(dense.ShapedType().Element(), 1) {
					return true
				}
			}
		}
	}
	return false
}

// HasSyntax is false for an op whose format is faulty, which can then still be printed.
func (d *opDef) HasSyntax() bool {
	f, _ := d.compileFormat()
	return f != nil || d.Print != nil
}

func (d *opDef) PrintOp(p *writer.Printer, op *ir.Operation) {
	if d.Print != nil {
		d.Print((*asm.Printer)(p), op)
	} else {
		d.format.elements.print(writing{Printer: (*asm.Printer)(p), op: op})
	}
}

func (d *opDef) NameResults(op *ir.Operation, name func(*ir.Value, string)) {
	if d.Op.NameResults != nil {
		d.Op.NameResults(op, name)
	}
}

func (d *opDef) NameArguments(r *ir.Region, name func(*ir.Value, string)) {
	if d.Op.NameArguments != nil && !r.Empty() {
		d.Op.NameArguments(r, name)
	}
}

func (d *opDef) CompleteOp(op *ir.Operation) {
	for i := 0; d.hasNative && i < len(d.properties); i++ {
		if p, given := &d.properties[i], op.PropertyAt(i); p.Native && p.isSet(given) {
			if value := p.convert(given); value != given {
				op.SetProperty(p.Name, value)
			}
		}
	}
	if d.AfterParse != nil {
		d.AfterParse(op)
	}
}

func (d *opDef) ParseOp(core *reader.Parser, parts *ir.Parts) bool {
	p := (*asm.Parser)(core)
	switch f, err := d.compileFormat(); {
	case f == nil && d.Parse == nil && d.SyntaxNeeds != "":
		p.Failf(p.OpPos(), "the custom syntax of %v cannot be read yet: write %s, or export the file in generic form", p.OpName(), d.SyntaxNeeds)
	case err != nil:
		p.Failf(p.OpPos(), "the syntax of %v is faulty: %v", p.OpName(), err)
	case f != nil:
		r := d.dialect.readings.start(p, parts, f.base[fieldKinds])
		f.elements.parse(r)
		f.assemble(r)
		d.dialect.readings.end(r)
	case d.Parse != nil:
		d.Parse(p, parts)
	default:
		return false
	}
	return true
}

// slotsOf returns the slot of the whole list of a kind, and those of its fields.
func (f *opFormat) slotsOf(r *reading, kind fieldKind) (whole *Slot, each []Slot) {
	return &r.slots[f.base[kind]], r.slots[f.base[kind]+1 : f.base[kind+1]]
}

// assemble makes the op's parts from what has been read.
func (f *opFormat) assemble(r *reading) {
	parts := r.parts
	_, properties := f.slotsOf(r, propertyField)
	for i := range properties {
		if value := properties[i].Attribute; value != nil {
			parts.Properties = append(parts.Properties, ir.NamedAttribute{Name: f.properties[i].Name, Value: value})
		}
	}
	whole, each := f.slotsOf(r, regionField)
	parts.Regions = append(parts.Regions, whole.Regions...)
	for i := 0; i < len(each) && !f.all[regionField]; i++ {
		parts.Regions = append(parts.Regions, each[i].Regions...)
		if len(each[i].Regions) == 0 && !f.Regions[i].Variadic {
			parts.Regions = append(parts.Regions, nil)
		}
	}
	for _, s := range r.slots[f.base[successorField]:] {
		parts.Successors = append(parts.Successors, s.Successors...)
	}
	f.shareOut(r)
	for i := range f.steps {
		f.deriveTypes(r, &f.steps[i])
	}
	f.assembleOperands(r)
	f.assembleResults(r)
}

// shareOut divides what was read as a whole list among the fields, as far as it goes.
func (f *opFormat) shareOut(r *reading) {
	whole, each := f.slotsOf(r, operandField)
	if f.all[operandField] {
		sizes := propertyIn(r.parts, f.operands.sizesName())
		for i := range each {
			from, to := f.operands.spanIn(len(whole.Operands), sizes, i)
			each[i].Operands = whole.Operands[from:to]
		}
	}
	for i, rest := 0, whole.Types; i < len(each) && f.allTyped[operandField]; i++ {
		n := min(len(each[i].Operands), len(rest))
		each[i].Types, rest = rest[:n], rest[n:]
	}
	whole, each = f.slotsOf(r, resultField)
	for i := 0; i < len(each) && f.allTyped[resultField]; i++ {
		from, to := f.results.spanIn(len(whole.Types), propertyIn(r.parts, f.results.sizesName()), i)
		each[i].Types = whole.Types[from:to]
	}
}

func (f *opFormat) deriveTypes(r *reading, s *step) {
	target, n := &r.slots[f.slotOf(s.to)], 1
	if s.to.kind == operandField {
		n = len(target.Operands)
	} else if f.infersResults {
		return
	}
	if s.built != nil {
		target.Types = nil
		for range n {
			target.Types = r.types.add(target.Types, s.built)
		}
		return
	}
	source := r.slots[f.slotOf(s.from)].Types
	if s.from.kind == propertyField {
		if t := typeOfAttribute(propertyIn(r.parts, f.properties[s.from.index].Name)); t != nil {
			source = r.types.add(nil, t)
		}
	} else if len(source) > 0 {
		if v := &f.valuesOfKind(s.from.kind).fields[s.from.index]; (s.one != nil || s.list != nil) && !v.Is.Holds(source[0]) {
			r.Failf(r.OpPos(), "%v: expected the %v %s to be %v, found %v", r.OpName(), s.from.kind, v.Name, v.Is, source[0])
		}
	}
	var ok bool
	if target.Types, ok = s.apply(r.types.list(), source, n); !ok {
		r.Failf(r.OpPos(), "%v: no type for the %v %s follows from %v", r.OpName(), s.to.kind, f.valuesOfKind(s.to.kind).fields[s.to.index].Name, source)
	}
}

func (f *opFormat) assembleOperands(r *reading) {
	whole, each := f.slotsOf(r, operandField)
	if f.all[operandField] || f.allTyped[operandField] {
		for i := range each {
			if !f.all[operandField] {
				whole.Operands = append(whole.Operands, each[i].Operands...)
			} else if !f.allTyped[operandField] {
				whole.Types = append(whole.Types, each[i].Types...)
			}
		}
		r.ResolveEach(r.parts, whole.Types, whole.Operands)
	}
	sizes := make([]int, 0, 16)
	for i := range each {
		if !f.all[operandField] && !f.allTyped[operandField] {
			r.ResolveEach(r.parts, each[i].Types, each[i].Operands)
		}
		if name := f.Operands[i].GroupedBy; name != "" {
			r.imply(name, attr.DenseArrayOf(types.I32(r.Context()), each[i].Sizes))
		}
		sizes = append(sizes, len(each[i].Operands))
	}
	if f.operands.sizing == BySegments && !f.all[operandField] {
		r.imply(f.operands.sizesName(), f.operands.sizesOf(r.Context(), sizes))
	}
}

// imply sets a property that follows from the syntax, unless that has set it.
// Sizes in the attr-dict that are for another number of fields, as an older MLIR
// wrote them, give way.
func (r *reading) imply(name string, value *attr.DenseArray) {
	r.parts.Attributes = slices.DeleteFunc(r.parts.Attributes, func(a ir.NamedAttribute) bool {
		stale, ok := a.Value.(*attr.DenseArray)
		return ok && a.Name == name && stale.Len() != value.Len()
	})
	if !slices.ContainsFunc(r.parts.Properties, func(p ir.NamedAttribute) bool { return p.Name == name }) {
		r.parts.Properties = append(r.parts.Properties, ir.NamedAttribute{Name: name, Value: value})
	}
}

func (f *opFormat) assembleResults(r *reading) {
	switch whole, each := f.slotsOf(r, resultField); {
	case f.infersResults:
		inferResults(r.Parser, r.parts)
	case f.allTyped[resultField]:
		r.parts.Results = append(r.parts.Results, whole.Types...)
	default:
		var sizes []int
		for i := range each {
			r.parts.Results = append(r.parts.Results, each[i].Types...)
			if f.results.sizing == BySegments {
				sizes = append(sizes, len(each[i].Types))
			}
		}
		if sizes != nil {
			r.imply(f.results.sizesName(), f.results.sizesOf(r.Context(), sizes))
		}
	}
}
