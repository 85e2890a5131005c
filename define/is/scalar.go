package is

import (
	"slices"
	"strconv"

	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// AnyType holds for every type.
var AnyType Type

// Index holds for the type index.
var Index = Type{&rule[ir.Type]{
	text:  "index",
	holds: func(t ir.Type) bool { _, ok := t.(*types.IndexType); return ok },
	build: func(ctx *ir.Context) ir.Type { return types.Index(ctx) },
}}

// None holds for the type none.
var None = Type{&none}

var none = rule[ir.Type]{
	text:  "none",
	holds: func(t ir.Type) bool { _, ok := t.(*types.NoneType); return ok },
	build: func(ctx *ir.Context) ir.Type { return types.None(ctx) },
}

// Float holds for every float type.
var Float = Type{&rule[ir.Type]{
	text:    "a float",
	outline: outlineOfKind[*types.Float],
	holds:   func(t ir.Type) bool { _, ok := t.(*types.Float); return ok },
}}

// Each of these holds for the float type of its name. [FloatOf] has the others.
var (
	BF16 = Type{&rule[ir.Type]{
		text:  "bf16",
		holds: func(t ir.Type) bool { return types.IsFloat(t, types.FormatBF16) },
		build: func(ctx *ir.Context) ir.Type { return types.BF16(ctx) },
	}}
	F16 = Type{&rule[ir.Type]{
		text:  "f16",
		holds: func(t ir.Type) bool { return types.IsFloat(t, types.FormatF16) },
		build: func(ctx *ir.Context) ir.Type { return types.F16(ctx) },
	}}
	F32 = Type{&rule[ir.Type]{
		text:  "f32",
		holds: func(t ir.Type) bool { return types.IsFloat(t, types.FormatF32) },
		build: func(ctx *ir.Context) ir.Type { return types.F32(ctx) },
	}}
	F64 = Type{&rule[ir.Type]{
		text:  "f64",
		holds: func(t ir.Type) bool { return types.IsFloat(t, types.FormatF64) },
		build: func(ctx *ir.Context) ir.Type { return types.F64(ctx) },
	}}
)

// FloatOf holds for the float type of the format.
//
//go:noinline
func FloatOf(format types.FloatFormat) Type {
	return Type{&rule[ir.Type]{
		holds:    func(t ir.Type) bool { return types.IsFloat(t, format) },
		describe: func() string { return types.FloatOf(ir.NewContext(), format).String() },
		build:    func(ctx *ir.Context) ir.Type { return types.FloatOf(ctx, format) },
	}}
}

// Integer holds for the integer types of any signedness that have one of the
// widths, or any width if none is given.
//
//go:noinline
func Integer(widths ...int) Type {
	widths = slices.Clone(widths)
	return Type{&rule[ir.Type]{
		holds: func(t ir.Type) bool {
			i, ok := t.(*types.Integer)
			return ok && (len(widths) == 0 || slices.Contains(widths, i.Width()))
		},
		describe: func() string {
			if len(widths) == 0 {
				return "an integer"
			}
			return "an integer of " + either(widths, strconv.Itoa) + " bits"
		},
	}}
}

// SignlessInteger is [Integer] for types such as i32.
//
//go:noinline
func SignlessInteger(widths ...int) Type {
	return integer(types.Signless, "a signless integer", "i", widths)
}

// SignedInteger is [Integer] for types such as si32.
//
//go:noinline
func SignedInteger(widths ...int) Type {
	return integer(types.Signed, "a signed integer", "si", widths)
}

// UnsignedInteger is [Integer] for types such as ui32.
//
//go:noinline
func UnsignedInteger(widths ...int) Type {
	return integer(types.Unsigned, "an unsigned integer", "ui", widths)
}

func integer(signedness types.Signedness, name, prefix string, widths []int) Type {
	widths = slices.Clone(widths)
	r := &rule[ir.Type]{text: name, holds: func(t ir.Type) bool {
		i, ok := t.(*types.Integer)
		return ok && i.Signedness() == signedness && (len(widths) == 0 || slices.Contains(widths, i.Width()))
	}}
	if len(widths) > 0 {
		r.describe = func() string { return either(widths, func(width int) string { return prefix + strconv.Itoa(width) }) }
	}
	if len(widths) == 1 {
		r.build = func(ctx *ir.Context) ir.Type { return types.IntegerOf(ctx, widths[0], signedness) }
	} else if len(widths) > 1 {
		r.form = alternative
	}
	return Type{r}
}

// ComplexOf holds for the complex types whose parts satisfy element.
//
//go:noinline
func ComplexOf(element Type) Type {
	return container[ir.Type]("a complex number", (*types.Complex).Element, element)
}
