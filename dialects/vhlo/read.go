package vhlo

import (
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/ir"
)

// castName is the op that stands between an op of VHLO and one of another dialect,
// which has the plain types.
const castName = "builtin.unrealized_conversion_cast"

// upgrade replaces each op of VHLO that has been read with its plain twin.
func upgrade(top *ir.Block) error {
	if top.First() == nil {
		return nil
	}
	b := ir.NewBuilder(top.First().Context())
	for _, root := range slices.Collect(top.Ops()) {
		for op := range root.WalkPostOrder() {
			switch f := forms().stored[op.Name()]; {
			case f != nil:
				if err := f.upgrade(b, op); err != nil {
					return err
				}
			case op.OpName().Dialect() == Dialect.Name():
				return fmt.Errorf("found %.60q, which is in no version of StableHLO up to %s", op.Name(), Newest)
			case op.Name() == castName && op.NumAttributes()+op.NumRegions() == 0 && op.NumOperands() == 1 && op.NumResults() == 1:
				if v := op.Operand(0); v.Type() == op.Result(0).Type() && v != op.Result(0) {
					op.ReplaceAllUses(v)
					op.Erase()
				}
			}
		}
	}
	return nil
}

func (f *form) upgrade(b *ir.Builder, op *ir.Operation) error {
	name := b.Context().OpName(f.plainName())
	if around := op.Parent(); f.name == "return" && around != nil && around.Name() == "vhlo.func_v1" {
		name = b.Context().OpName("func.return")
	}
	var parts ir.Parts
	for key, value := range op.Attributes() {
		if a := (ir.NamedAttribute{Name: key, Value: value}); !name.Reserves(key) {
			parts.Attributes = append(parts.Attributes, a)
		} else if !f.holds(key) { // a property that is later than the op's twin
			parts.Properties = append(parts.Properties, a)
		} else {
			return fmt.Errorf("expected %s only once in %s", key, op.Name())
		}
	}
	for _, field := range f.fields {
		s := source{ctx: b.Context(), op: op}
		for _, p := range field.parts {
			value := op.Property(p.name)
			if value == nil && f.has(p) {
				return fmt.Errorf("expected the property %s in %s", p.name, op.Name())
			}
			s.parts = append(s.parts, value)
		}
		value := field.join(&s)
		if s.bad != nil {
			return fmt.Errorf("expected a part of %s in %s, found %.200v", field.name, op.Name(), s.bad)
		}
		if value != nil {
			parts.Properties = append(parts.Properties, ir.NamedAttribute{Name: field.name, Value: value})
		}
	}
	replace(b, op, name, parts)
	return nil
}

// holds reports whether the named property of the plain op is one of f's fields.
func (f *form) holds(name string) bool {
	return slices.ContainsFunc(f.fields, func(field field) bool { return field.name == name })
}

// replace puts in op's place an op of another kind, with the properties and attributes of parts.
func replace(b *ir.Builder, op *ir.Operation, name *ir.OpName, parts ir.Parts) {
	parts.Operands, parts.Results, parts.Successors = op.Operands(), op.ResultTypes(), op.Successors()
	parts.Regions = make([]*ir.Region, op.NumRegions())
	b.Before(op)
	b.SetLoc(op.Loc())
	twin := b.Create(name, parts)
	for i := range op.NumRegions() {
		twin.Region(i).TakeBlocks(op.Region(i))
	}
	op.ReplaceAllUses(twin.Results()...)
	op.Erase()
}
