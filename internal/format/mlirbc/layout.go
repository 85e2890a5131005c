package mlirbc

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// A field is one of an op's properties, as the file stores it.
type field struct {
	name     string
	slot     int // for ir.Operation.PropertyAt
	form     form
	fallback ir.Attribute // what a new op has
	segments int
}

// A form is a way to store a property.
type form uint8

const (
	asAttribute form = iota
	asOptionalAttribute
	asBool
	asInteger
	asOptionalInteger
	asString
	asSegments
)

// layoutOf returns the properties of a registered op in the order in which they
// are stored: the attributes by name, then the native ones as they are declared,
// then the sizes of segments. In version 5 those sizes are attributes.
func layoutOf(ctx *ir.Context, name *ir.OpName, version int) []field {
	var fields []field
	for i, p := range name.Definition().Properties() {
		fields = append(fields, field{name: p.Name, slot: i, form: asOptionalAttribute, fallback: p.Value})
	}
	dialect := define.DeclarationOf(ctx, name.Dialect())
	if dialect == nil || len(fields) == 0 {
		return fields
	}
	op := dialect.Op(strings.TrimPrefix(name.String(), name.Dialect()+"."))
	named := func(name string) int { return slices.IndexFunc(fields, func(f field) bool { return f.name == name }) }
	putLast := func(i int) {
		f := fields[i]
		fields = append(slices.Delete(fields, i, i+1), f)
	}
	for _, p := range op.Properties {
		if i := named(p.Name); p.Native {
			fields[i].form = nativeForm(p, fields[i].fallback)
			putLast(i)
		} else if !p.Optional && p.Default == "" {
			fields[i].form = asAttribute
		}
	}
	sized := func(name string, sizing define.Sizing, values []define.Value) {
		if i := named(name); sizing == define.BySegments && version < packedSegments {
			fields[i].form = asAttribute
		} else if sizing == define.BySegments {
			fields[i].form, fields[i].segments = asSegments, len(values)
			putLast(i)
		}
	}
	sized("operandSegmentSizes", op.OperandSizes, op.Operands)
	sized("resultSegmentSizes", op.ResultSizes, op.Results)
	return fields
}

// nativeForm tells from a native property's default how MLIR stores it.
func nativeForm(p define.Property, fallback ir.Attribute) form {
	switch fallback := fallback.(type) {
	case *attr.Integer:
		if types.IsSignless(fallback.Type(), 1) {
			return asBool
		} else if width, _ := integerWidth(fallback.Type()); width <= 64 {
			return asInteger
		}
	case *attr.String:
		return asString
	case *attr.Array:
		ctx := fallback.Context()
		if zero := attr.I64(ctx, 0); p.Is.Holds(attr.ArrayOf(ctx, zero)) && !p.Is.Holds(attr.ArrayOf(ctx, zero, zero)) {
			return asOptionalInteger
		}
	}
	return asOptionalAttribute
}
