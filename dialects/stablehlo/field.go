package stablehlo

import (
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/define/notation"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// This file has the shorthand in which the others declare and read fields.

type (
	values     = []define.Value
	properties = []define.Property
	traits     = []define.Trait
	regions    = []define.Region
)

// signature ends most formats.
const signature = " attr-dict `:` functional-type(operands, results)"

func value(name string, c is.Type) define.Value { return define.Value{Name: name, Is: c} }

func variadic(name string, c is.Type, least int) define.Value {
	return define.Value{Name: name, Is: c, Arity: define.Variadic, Min: least}
}

func operand(k kinds) values { return values{value("operand", k.tensor())} }
func result(k kinds) values  { return values{value("result", k.tensor())} }

func region(name string) define.Region { return define.Region{Name: name, Blocks: is.Equal(1)} }

func optional(p define.Property) define.Property {
	p.Optional = true
	return p
}

// defaulted returns a property that reads as the given text where it is absent.
func defaulted(p define.Property, text string) define.Property {
	p.Optional, p.Default = true, text
	return p
}

func flag(name string) define.Property {
	return defaulted(define.Property{Name: name, Is: is.BoolAttr}, "false")
}

func numberProperty(name string, bits int, c is.Number) define.Property {
	return define.Property{Name: name, Is: is.AllOf(is.IntegerAttr(is.SignlessInteger(bits)), is.Value(c))}
}

func dimensionProperty(name string) define.Property { return numberProperty(name, 64, is.AtLeast(0)) }

func listProperty(name string) define.Property {
	return define.Property{Name: name, Is: is.DenseArrayAttr(is.SignlessInteger(64)), Notation: asList()}
}

func kindProperty[A ir.Attribute](name string) define.Property {
	return define.Property{Name: name, Is: is.AttrKind[A]()}
}

// maxSplat limits the elements of a splat that is read as a table of numbers.
const maxSplat = 1 << 16

// isTable is the constraint on a dense tensor of i64, such as the padding of a window.
func isTable() is.Attribute {
	return is.Func("a dense tensor of i64", func(a ir.Attribute) bool {
		d, ok := a.(*attr.Dense)
		return ok && types.IsSignless(d.ShapedType().Element(), 64) && (!d.IsSplat() || d.Len() <= maxSplat)
	})
}

func pairsProperty(name string) define.Property { return define.Property{Name: name, Is: isTable()} }

// isPairs reports whether a table has two columns.
func isPairs(a ir.Attribute) bool {
	t := a.(*attr.Dense).ShapedType()
	return t.Rank() == 2 && t.Dim(1) == 2
}

func encodePairs(ctx *ir.Context, pairs [][2]int64) ir.Attribute {
	flat := make([]int64, 0, 2*len(pairs))
	for _, pair := range pairs {
		flat = append(flat, pair[:]...)
	}
	return attr.DenseOf(types.TensorOf(types.I64(ctx), int64(len(pairs)), 2), flat)
}

func decodePairs(a ir.Attribute) (pairs [][2]int64) {
	for flat := stored.Numbers[int64](a); len(flat) >= 2; flat = flat[2:] {
		pairs = append(pairs, [2]int64(flat))
	}
	return pairs
}

func asList() define.Notation { return notation.DenseArray(is.SignlessInteger(64)) }

func tensorAt(op *ir.Operation, i int) *types.Tensor { return op.Operand(i).Type().(*types.Tensor) }
func resultTensor(op *ir.Operation) *types.Tensor    { return op.Result(0).Type().(*types.Tensor) }

func list(op *ir.Operation, name string) []int64 { return stored.Numbers[int64](op.Property(name)) }

func integer(op *ir.Operation, name string) int64 {
	return stored.Int[int64](define.PropertyOrDefault(op, name))
}

// only is the answer of an Infer that has found its one type.
func only(t ir.Type) ([]ir.Type, error) { return []ir.Type{t}, nil }

// oneForEach returns a CountResults for an op with n operands for each result.
func oneForEach(n int) func(*ir.Parts) int {
	return func(parts *ir.Parts) int { return len(parts.Operands) / n }
}

// listParameter and numberParameter are entries of a record that are left out
// where they are empty or zero.
func listParameter(name string) define.Parameter {
	return define.Parameter{Name: name, Notation: asList(), Default: "array<i64>"}
}

func numberParameter(name string) define.Parameter {
	return define.Parameter{Name: name, Notation: notation.Int(64), Default: "0 : i64"}
}

// record declares an attribute that is written as <name = value, …>.
func record(name string, create func() ir.Attribute, parameters ...define.Parameter) define.Attribute {
	return define.Attribute{Name: name, New: create, Parameters: parameters, Format: "`<` struct(params) `>`", TrailingComma: true}
}

func newAttribute[A ir.Attribute](ctx *ir.Context, name string, parameters ...ir.Attribute) A {
	return define.NewAttribute(ctx, Dialect, name, parameters...).(A)
}

func listAt(a define.Instance, i int) []int64 { return stored.Numbers[int64](define.ParameterOf(a, i)) }
func numberAt(a define.Instance, i int) int64 { return stored.Int[int64](define.ParameterOf(a, i)) }
