// Package pico is the dialect of the Pico language: what a program says, before
// anything is decided about how a machine does it. Integers are i64 and truth
// values i1.
package pico

import (
	"slices"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/ir"
)

//go:generate go run ../../../cmd/gomlir-gen -go

// Dialect is the pico dialect.
var Dialect dialect

type dialect struct{}

func (dialect) Name() string           { return "pico" }
func (dialect) Requires() []ir.Dialect { return nil }

// An ArrayType is the type of arrays of integers: !pico.array.
type ArrayType struct{ define.TypeBase }

// Array returns !pico.array.
func Array(ctx *ir.Context) ir.Type { return define.NewType(ctx, Dialect, "array") }

func (dialect) Define(ctx *ir.Context) ir.DialectDefinition {
	number := func(name string) []define.Value { return []define.Value{{Name: name, Is: is.SignlessInteger(64)}} }
	isArray := is.Func("an array", is.Kind[*ArrayType]().Holds).BuiltBy(Array)
	array := []define.Value{{Name: "array", Is: isArray}}
	operator := []define.Property{{Name: "operator", Is: is.StringAttr}}
	d := &define.Dialect{
		Types: []define.Type{{Name: "array", New: func() ir.Type { return new(ArrayType) }}},
		Ops: []define.Op{{
			Name:     "get",
			Operands: slices.Concat(array, number("index")),
			Results:  number("result"),
			Format:   "$array `[` $index `]` attr-dict",
		}, {
			Name:     "set",
			Operands: slices.Concat(array, number("index"), number("value")),
			Format:   "$array `[` $index `]` `=` $value attr-dict",
		}, {
			Name:     "make",
			Operands: number("length"),
			Results:  array,
			Format:   "$length attr-dict",
		}, {
			Name:     "length",
			Operands: array,
			Results:  number("result"),
			Effects:  define.NoEffect,
			Format:   "$array attr-dict",
		}, {
			Name:       "compute",
			Properties: operator,
			Operands:   slices.Concat(number("lhs"), number("rhs")),
			Results:    number("result"),
			Format:     "$lhs $operator $rhs attr-dict",
		}, {
			Name:       "compare",
			Properties: operator,
			Operands:   slices.Concat(number("lhs"), number("rhs")),
			Results:    []define.Value{{Name: "result", Is: is.SignlessInteger(1)}},
			Effects:    define.NoEffect,
			Format:     "$lhs $operator $rhs attr-dict",
		}, {
			Name:     "print",
			Operands: number("value"),
			Format:   "$value attr-dict",
		}},
	}
	return d.Define(ctx, "pico")
}
