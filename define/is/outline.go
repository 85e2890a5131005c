package is

import (
	"reflect"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/ir"
)

// An Outline is what all that satisfies a constraint has in common, as far as the
// constraint tells. From it gomlir-gen -go finds the Go type of a field.
type Outline struct {
	// GoType is their Go type, or an interface that they implement, or nil.
	GoType reflect.Type
	// Type is the one type that satisfies the constraint, or that all attributes have
	// which do. It is nil if there is none.
	Type ir.Type
	// Flat tells that they are symbol references of one name.
	Flat bool
	// Contents is of what they hold, such as the elements of an array, or nil.
	Contents *Outline
}

// OutlineOf returns the outline of what satisfies c.
func OutlineOf[T any](ctx *ir.Context, c Constraint[T]) (o Outline) {
	if c.rule != nil && c.rule.outline != nil {
		o = c.rule.outline(ctx)
	}
	o.Type, _ = any(c.Build(ctx)).(ir.Type)
	if o.Type == nil {
		o.Type = c.ValueType(ctx)
	}
	return o
}

func outlineOfKind[K any](*ir.Context) Outline { return Outline{GoType: reflect.TypeFor[K]()} }

func outlineOfFlat(*ir.Context) Outline {
	return Outline{GoType: reflect.TypeFor[*attr.SymbolRef](), Flat: true}
}

func outlineOfContainer[K, P any](contents Constraint[P]) func(*ir.Context) Outline {
	return func(ctx *ir.Context) Outline {
		return Outline{GoType: reflect.TypeFor[K](), Contents: new(OutlineOf(ctx, contents))}
	}
}
