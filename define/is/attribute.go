package is

import (
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// AnyAttribute holds for every attribute.
var AnyAttribute Attribute

// UnitAttr holds for the attribute unit.
var UnitAttr = Attribute{&rule[ir.Attribute]{
	text:    "unit",
	outline: outlineOfKind[*attr.UnitAttr],
	holds:   func(a ir.Attribute) bool { _, ok := a.(*attr.UnitAttr); return ok },
	build:   func(ctx *ir.Context) ir.Attribute { return attr.Unit(ctx) },
}}

// BoolAttr holds for true and false.
var BoolAttr = Attribute{&rule[ir.Attribute]{
	text:    "a boolean",
	outline: outlineOfKind[*attr.Integer],
	holds: func(a ir.Attribute) bool {
		i, ok := a.(*attr.Integer)
		return ok && types.IsSignless(i.Type(), 1)
	},
	valueType: Type{&rule[ir.Type]{build: func(ctx *ir.Context) ir.Type { return types.I1(ctx) }}},
}}

// StringAttr holds for strings.
var StringAttr = Attribute{&rule[ir.Attribute]{
	text:      "a string",
	outline:   outlineOfKind[*attr.String],
	holds:     func(a ir.Attribute) bool { _, ok := a.(*attr.String); return ok },
	valueType: Type{&none},
}}

// SymbolRefAttr holds for references to symbols, such as @m::@f.
var SymbolRefAttr = Attribute{&rule[ir.Attribute]{
	text:    "a symbol reference",
	outline: outlineOfKind[*attr.SymbolRef],
	holds:   func(a ir.Attribute) bool { _, ok := a.(*attr.SymbolRef); return ok },
}}

// FlatSymbolRefAttr holds for references of one name, such as @f.
var FlatSymbolRefAttr = Attribute{&rule[ir.Attribute]{
	text:    "a symbol reference of one name",
	outline: outlineOfFlat,
	holds:   func(a ir.Attribute) bool { s, ok := a.(*attr.SymbolRef); return ok && s.IsFlat() },
}}

// IntegerAttr holds for the integers whose type satisfies t.
//
//go:noinline
func IntegerAttr(t Type) Attribute { return typed[*attr.Integer]("an integer attribute", t) }

// FloatAttr holds for the floats whose type satisfies t.
//
//go:noinline
func FloatAttr(t Type) Attribute { return typed[*attr.Float]("a float attribute", t) }

func typed[K attr.Typed](name string, t Type) Attribute {
	c := container[ir.Attribute](name, K.Type, t)
	c.rule.valueType = t
	return c
}

// DenseAttr holds for the dense<…> attributes of numbers whose type satisfies t.
//
//go:noinline
func DenseAttr(t Type) Attribute {
	return container[ir.Attribute]("dense elements", (*attr.Dense).Type, t)
}

// DenseArrayAttr holds for the array<…> attributes whose element type satisfies element.
//
//go:noinline
func DenseArrayAttr(element Type) Attribute {
	return container[ir.Attribute]("a dense array", (*attr.DenseArray).Element, element)
}

// TypeAttr holds for the attributes that are a type which satisfies t.
//
//go:noinline
func TypeAttr(t Type) Attribute {
	return container[ir.Attribute]("a type attribute", (*attr.Type).Value, t)
}

// ArrayAttr holds for the arrays whose elements all satisfy element.
//
//go:noinline
func ArrayAttr(element Attribute) Attribute {
	return Attribute{&rule[ir.Attribute]{
		describe: func() string { return describeContainer("an array", element) },
		outline:  outlineOfContainer[*attr.Array](element),
		holds: func(a ir.Attribute) bool {
			array, ok := a.(*attr.Array)
			for i := range array.Len() {
				if !element.Holds(array.At(i)) {
					return false
				}
			}
			return ok
		},
	}}
}

// Value holds for the integers whose value satisfies value.
//
//go:noinline
func Value(value Number) Attribute {
	return qualify("value", value, func(a ir.Attribute) bool {
		i, ok := a.(*attr.Integer)
		return ok && value.Holds(i.Int64())
	})
}

// Length holds for the arrays and dense arrays whose length satisfies length.
//
//go:noinline
func Length(length Number) Attribute {
	return qualify("length", length, func(a ir.Attribute) bool {
		array, ok := a.(interface{ Len() int })
		return ok && length.Holds(int64(array.Len()))
	})
}
