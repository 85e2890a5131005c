package irdl

import (
	"cmp"
	"slices"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// An operation is the definition of an op.
type operation struct{ operands, results, attributes, regions []field }

// A field is a named part of an op, or a parameter.
type field struct {
	name       string
	constraint *constraint
	arity      Variadicity
}

// fieldsOf makes a list of fields. Arities is nil if all are single.
func fieldsOf(names []string, constraints []*constraint, arities *VariadicityArrayAttr) []field {
	fields := make([]field, len(names))
	for i, name := range names {
		fields[i] = field{name: name, constraint: constraints[i]}
	}
	if arities != nil {
		for i, arity := range arities.Value() {
			fields[i].arity = arity.Value()
		}
	}
	return fields
}

func (o *operation) verify(op *ir.Operation, m *matching) error {
	if op.HasUnknownProperties() && !m.sketch {
		return op.Errorf("expected no properties, since IRDL defines none: write them as attributes, in {…}")
	}
	for _, f := range o.attributes {
		value := attributeOf(op, f.name)
		if value == nil {
			return op.Errorf("expected the attribute %s, which is missing", f.name)
		}
		if err := m.check(f.constraint, value); err != nil {
			return op.Errorf("the attribute %s: %v", f.name, err)
		}
	}
	if err := verifyValues(op, m, "operand", o.operands, op.OperandTypes()); err != nil {
		return err
	}
	if err := verifyValues(op, m, "result", o.results, op.ResultTypes()); err != nil {
		return err
	}
	if op.NumRegions() != len(o.regions) {
		return op.Errorf("expected %s, found %d", core.Counted(len(o.regions), "region"), op.NumRegions())
	}
	for i, f := range o.regions {
		if err := f.verifyRegion(op, m, op.Region(i)); err != nil {
			return err
		}
	}
	return nil
}

// attributeOf returns an attribute, which the op of a sketch may have as a property.
func attributeOf(op *ir.Operation, name string) ir.Attribute {
	return cmp.Or(op.Property(name), op.Attribute(name))
}

func verifyValues(op *ir.Operation, m *matching, noun string, fields []field, found []ir.Type) error {
	sizes, err := sizesOf(op, noun, fields, len(found), m.sketch)
	if err != nil {
		return err
	}
	for i, size := range sizes {
		for _, t := range found[:size] {
			if err := m.check(fields[i].constraint, attr.TypeOf(t)); err != nil {
				return op.Errorf("the %s %s: %v", noun, fields[i].name, err)
			}
		}
		found = found[size:]
	}
	return nil
}

// sizesOf shares out so many values among the fields. It gives no sizes where a sketch leaves
// them open.
func sizesOf(op *ir.Operation, noun string, fields []field, total int, sketch bool) ([]int64, error) {
	sizes, flexible := slices.Repeat([]int64{1}, len(fields)), 0
	for i, f := range fields {
		if f.arity != VariadicitySingle {
			sizes[i], flexible = int64(total-len(fields)+1), flexible+1
		}
	}
	name := noun + "SegmentSizes"
	switch stated, _ := attributeOf(op, name).(*attr.DenseArray); {
	case flexible == 0 && total != len(fields):
		return nil, op.Errorf("expected %s, found %d", core.Counted(len(fields), noun), total)
	case flexible == 1 && total < len(fields)-1:
		return nil, op.Errorf("expected at least %s, found %d", core.Counted(len(fields)-1, noun), total)
	case flexible <= 1:
	case stated == nil && sketch:
		return nil, nil
	case stated == nil || !types.IsSignless(stated.Element(), 32) || stated.Len() != len(fields):
		return nil, op.Errorf("expected the attribute %s, an array<i32> with a size for each of %d fields", name, len(fields))
	default:
		sizes = stated.Ints()
	}
	var sum int64
	for i, f := range fields {
		size := sizes[i]
		if size < 0 || f.arity == VariadicitySingle && size != 1 || f.arity == VariadicityOptional && size > 1 {
			return nil, op.Errorf("the %s %s is %v, and cannot have %d values", noun, f.name, f.arity, size)
		}
		sum += size
	}
	if sum != int64(total) {
		return nil, op.Errorf("expected the sizes in %s to add up to %d, found %v", name, total, sizes)
	}
	return sizes, nil
}

func (f field) verifyRegion(op *ir.Operation, m *matching, r *ir.Region) error {
	c, blocks := f.constraint, 0
	for range r.Blocks() {
		blocks++
	}
	if c.blocks > 0 && blocks != c.blocks {
		return op.Errorf("expected %s in the region %s, found %d", core.Counted(c.blocks, "block"), f.name, blocks)
	}
	if !c.hasArguments {
		return nil
	}
	var found []ir.Type
	if !r.Empty() {
		found = r.Entry().ArgTypes()
	}
	if len(found) != len(c.args) {
		return op.Errorf("expected %s in the region %s, found %d", core.Counted(len(c.args), "argument"), f.name, len(found))
	}
	for i, t := range found {
		if err := m.check(c.args[i], attr.TypeOf(t)); err != nil {
			return op.Errorf("argument %d of the region %s: %v", i, f.name, err)
		}
	}
	return nil
}
