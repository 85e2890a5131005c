package sdy

import (
	"strings"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/define/notation"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
)

// This file has the shorthand in which the others declare and read fields.

type (
	values     = []define.Value
	properties = []define.Property
	parameters = []define.Parameter
	traits     = []define.Trait
)

// A partAttr is any of the attributes that occur only within others. Bytecode
// stores each of them apart.
type partAttr struct{ define.AttributeBase }

func newPart() ir.Attribute { return new(partAttr) }

func newAttribute(ctx *ir.Context, name string, parameters ...ir.Attribute) ir.Attribute {
	return define.NewAttribute(ctx, Dialect, name, parameters...)
}

// kindOf returns the name of one of this dialect's attributes, and otherwise "".
func kindOf(a ir.Attribute) string {
	if instance, ok := a.(define.Instance); ok {
		if name, ours := strings.CutPrefix(define.NameOf(instance), "sdy."); ours {
			return name
		}
	}
	return ""
}

func isKind(kind string) is.Attribute {
	return is.Func("a #sdy."+kind, func(a ir.Attribute) bool { return kindOf(a) == kind })
}

func parameter(a ir.Attribute, i int) ir.Attribute { return define.ParameterOf(a.(define.Instance), i) }
func numberAt(a ir.Attribute, i int) int64         { return stored.Int[int64](parameter(a, i)) }

// numbersAt and listAt return nil for an empty list.
func numbersAt(a ir.Attribute, i int) []int64 {
	return append([]int64(nil), stored.Numbers[int64](parameter(a, i))...)
}

func listAt[T any](a ir.Attribute, i int, read func(ir.Attribute) T) []T {
	if list := stored.List(parameter(a, i), read); len(list) > 0 {
		return list
	}
	return nil
}

func listOf[T any](ctx *ir.Context, items []T, write func(*ir.Context, T) ir.Attribute) ir.Attribute {
	return stored.OfList(ctx, items, func(item T) ir.Attribute { return write(ctx, item) })
}

func textParameter(name string) define.Parameter {
	return define.Parameter{Name: name, Is: is.StringAttr, Notation: define.AsString()}
}

func numberParameter(name string, c is.Number) define.Parameter {
	return define.Parameter{Name: name, Is: is.Value(c), Notation: notation.Int(64)}
}

func listParameter(name, kind string) define.Parameter {
	return define.Parameter{Name: name, Is: is.ArrayAttr(isKind(kind)), Notation: notation.List(notation.Stripped("sdy." + kind))}
}

// kindProperty declares a property that is written without the name of its kind.
func kindProperty[A ir.Attribute](name, kind string) define.Property {
	return define.Property{Name: name, Is: is.AttrKind[A](), Notation: notation.Stripped("sdy." + kind)}
}

func optional(p define.Property) define.Property {
	p.Optional = true
	return p
}

// assigned is the format of name=…, which has no spaces.
func assigned(name, value string) string { return " `" + name + "` `` `=` `` " + value + " " }

// failed makes a diagnostic on op of an error in its named part, if there is one.
func failed(op *ir.Operation, part string, err error) error {
	if err != nil {
		return op.Errorf("in %s: %v", part, err)
	}
	return nil
}
