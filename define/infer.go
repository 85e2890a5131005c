package define

import (
	"slices"

	"github.com/gomlir/gomlir/ir"
)

// A derivation gives the types of one field from those of another.
type derivation struct {
	from, to field
	one      func(ir.Type) ir.Type // nil for the same type
	list     func(ir.Type) []ir.Type
	pairwise bool // each type follows from the one in the same place, not from the first
}

// apply appends the types that follow from source, for a field of n values.
func (how *derivation) apply(out, source []ir.Type, n int) (_ []ir.Type, ok bool) {
	if how.pairwise {
		n = len(source)
	}
	switch {
	case len(source) == 0:
		return out, n == 0
	case how.list != nil:
		return append(out, how.list(source[0])...), true
	}
	for i := range n {
		t := source[0]
		if how.pairwise {
			t = source[i]
		}
		if how.one != nil {
			if t = how.one(t); t == nil {
				return out, false
			}
		}
		out = append(out, t)
	}
	return out, true
}

// deriveAmong records that each of the fields has the type of any other.
func (d *opDef) deriveAmong(pairwise bool, fields []field) {
	for _, from := range fields {
		for _, to := range fields {
			if from != to {
				d.derivations = append(d.derivations, derivation{from: from, to: to, pairwise: pairwise})
			}
		}
	}
}

// A step finds the types of one field: it builds them, or else derives them.
type step struct {
	derivation
	built ir.Type
}

// plan returns the steps that find the types of as many operands and results as
// can be, given those that are known, to which it adds them.
func (d *opDef) plan(known map[field]bool) []step {
	var steps []step
	derive := func(sure bool) (progress bool) {
		for _, how := range d.derivations {
			source := known[how.from] || how.from.kind == propertyField
			if source && !known[how.to] && how.to.kind != propertyField && (!sure || d.arity(how.from) == Single) {
				steps, known[how.to], progress = append(steps, step{derivation: how}), true, true
			}
		}
		return progress
	}
	build := func() (progress bool) {
		for _, f := range append(d.operands.all(), d.results.all()...) {
			if t := d.valuesOfKind(f.kind).fields[f.index].Is.Build(d.dialect.ctx); !known[f] && t != nil {
				steps, known[f], progress = append(steps, step{derivation{to: f}, t}), true, true
			}
		}
		return progress
	}
	for progress := true; progress; {
		progress = derive(true) || build() || derive(false) // a field that may be absent is the last resort
	}
	return steps
}

func (d *opDef) planInference() {
	if d.Infer != nil || d.results.flexible > 0 {
		return
	}
	known := make(map[field]bool)
	for _, f := range d.operands.all() {
		known[f] = true
	}
	if steps := d.plan(known); len(steps) == len(d.Results) {
		d.inference = steps
		copies := len(steps) == 1 && len(d.Regions) == 0 && steps[0].built == nil && steps[0].one == nil
		d.likeFirst = copies && steps[0].from == field{operandField, 0} && d.Operands[0].Arity == Single
		d.likeValue = copies && steps[0].from == field{propertyField, 0}
	}
}

// inferByPlan fills in the type of each result, or leaves it nil if none follows.
func (d *opDef) inferByPlan(results []ir.Type, parts *ir.Parts) {
	for i := range d.inference {
		s := &d.inference[i]
		results[s.to.index] = d.follow(s, results, parts)
	}
}

// follow returns the type that a step gives, or nil.
func (d *opDef) follow(s *step, results []ir.Type, parts *ir.Parts) ir.Type {
	t := s.built
	switch {
	case t != nil:
	case s.from.kind == resultField:
		t = results[s.from.index]
	case s.from.kind == propertyField:
		t = typeOfAttribute(propertyIn(parts, d.properties[s.from.index].Name))
	default:
		var sizes ir.Attribute
		if d.operands.sizing == BySegments {
			sizes = propertyIn(parts, d.operands.sizesName())
		}
		if from, to := d.operands.spanIn(len(parts.Operands), sizes, s.from.index); from < to && parts.Operands[from] != nil {
			t = parts.Operands[from].Type()
		}
	}
	if t != nil && s.one != nil {
		return s.one(t)
	}
	return t
}

func propertyIn(parts *ir.Parts, name string) ir.Attribute {
	if value := valueIn(parts.Attributes, name); value != nil {
		return value
	}
	return valueIn(parts.Properties, name)
}

func valueIn(list []ir.NamedAttribute, name string) ir.Attribute {
	for i := range list {
		if p := &list[i]; p.Value != nil && p.Name == name {
			return p.Value
		}
	}
	return nil
}

// inferByHook calls Infer on a draft of the op: one with no results, that borrows
// the regions' blocks and is erased again.
func (d *opDef) inferByHook(name *ir.OpName, loc ir.Location, parts *ir.Parts) ([]ir.Type, error) {
	draft := ir.Parts{Operands: parts.Operands, Successors: parts.Successors, Regions: make([]*ir.Region, len(parts.Regions))}
	for _, p := range d.properties {
		draft.Properties = append(draft.Properties, ir.NamedAttribute{Name: p.Name, Value: propertyIn(parts, p.Name)})
	}
	draft.Attributes = slices.DeleteFunc(slices.Clone(parts.Attributes), func(a ir.NamedAttribute) bool { return name.Reserves(a.Name) })
	b := ir.NewBuilder(d.dialect.ctx)
	b.SetLoc(loc)
	op := b.Create(name, draft)
	defer op.Erase()
	for i, r := range parts.Regions {
		if r != nil {
			op.Region(i).TakeBlocks(r)
			defer r.TakeBlocks(op.Region(i))
		}
	}
	if err := d.verifyInputs(op); err != nil {
		return nil, err
	}
	return d.Infer(op)
}
