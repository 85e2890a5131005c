// Package notation has the ways in which a format can write a property or a parameter
// whose kind it knows. Each says which attribute stores the value:
//
//	define.Parameter{Name: "sizes", Notation: notation.Bracketed("[]", notation.List(notation.Int(64)))}
package notation

import (
	"strconv"

	"github.com/gomlir/gomlir/affinemap"
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// of makes a Notation from functions on the attribute's own Go type.
func of[A ir.Attribute](stores is.Attribute, starts func(*asm.Parser) bool, parse func(*asm.Parser) A, write func(*asm.Printer, A)) define.Notation {
	return define.Notation{
		Starts: starts,
		Stores: stores,
		Parse:  func(p *asm.Parser) ir.Attribute { return parse(p) },
		Print: func(p *asm.Printer, a ir.Attribute) {
			if value, ok := a.(A); ok {
				write(p, value)
			} else {
				p.Print(a)
			}
		},
	}
}

// Int writes a signed number of so many bits. It is stored as an i64.
//
//go:noinline
func Int(bits int) define.Notation {
	return of(is.IntegerAttr(is.SignlessInteger(64)), (*asm.Parser).AtNumber,
		func(p *asm.Parser) *attr.Integer {
			return attr.I64(p.Context(), parseBits(p, bits)<<(64-bits)>>(64-bits))
		},
		func(p *asm.Printer, a *attr.Integer) { p.Print(a.Int64()) })
}

// Uint writes an unsigned number of so many bits. It is stored as an i64.
//
//go:noinline
func Uint(bits int) define.Notation {
	return of(is.IntegerAttr(is.SignlessInteger(64)), (*asm.Parser).AtNumber,
		func(p *asm.Parser) *attr.Integer {
			return attr.I64(p.Context(), int64(uint64(parseBits(p, bits))<<(64-bits)>>(64-bits)))
		},
		func(p *asm.Printer, a *attr.Integer) { p.Print(strconv.FormatUint(a.Uint64(), 10)) })
}

// parseBits reads a number that so many bits can hold, as signed or as unsigned.
func parseBits(p *asm.Parser, bits int) int64 {
	pos, v := p.Pos(), p.Int()
	if bits < 64 && v>>bits != 0 && v>>(bits-1) != -1 {
		p.Failf(pos, "expected an integer of at most %d bits, found %d", bits, v)
	}
	return v
}

// BigInt writes a number of any size. It is stored as a signless integer of 64
// bits, or of as many as it needs.
//
//go:noinline
func BigInt() define.Notation {
	return of(is.IntegerAttr(is.AnyType), (*asm.Parser).AtNumber,
		func(p *asm.Parser) *attr.Integer {
			v := p.BigInt()
			return attr.BigIntegerOf(types.IntegerOf(p.Context(), max(64, v.BitLen()+1), types.Signless), v)
		},
		func(p *asm.Printer, a *attr.Integer) { p.Print(a.Big()) })
}

// Float writes a floating-point number. It is stored as an f64.
//
//go:noinline
func Float() define.Notation {
	return of(is.FloatAttr(is.F64), (*asm.Parser).AtNumber,
		func(p *asm.Parser) *attr.Float { return attr.F64(p.Context(), p.Float()) },
		func(p *asm.Printer, a *attr.Float) { p.Float(a.Float64()) })
}

// Bool writes true or false. It is stored as that attribute.
//
//go:noinline
func Bool() define.Notation {
	return of(is.BoolAttr, func(p *asm.Parser) bool { return p.At("true") || p.At("false") },
		func(p *asm.Parser) *attr.Integer {
			if p.AtNumber() {
				return attr.Bool(p.Context(), parseBits(p, 1) != 0)
			}
			return attr.Bool(p.Context(), p.Bool())
		},
		func(p *asm.Printer, a *attr.Integer) { p.Print(a.Bool()) })
}

// SymbolName writes @name. It is stored as a string.
//
//go:noinline
func SymbolName() define.Notation {
	return of(is.StringAttr, (*asm.Parser).AtSymbol,
		func(p *asm.Parser) *attr.String { return attr.StringOf(p.Context(), p.SymbolName()) },
		func(p *asm.Printer, a *attr.String) { p.SymbolName(a.Value()) })
}

// Type writes a type. It is stored as an *attr.Type.
//
//go:noinline
func Type() define.Notation {
	return of(is.TypeAttr(is.AnyType), (*asm.Parser).AtType,
		func(p *asm.Parser) *attr.Type { return attr.TypeOf(p.Type()) },
		func(p *asm.Printer, a *attr.Type) { p.Print(a.Value()) })
}

// AffineMap writes a map with no affine_map around it. It is stored as itself.
//
//go:noinline
func AffineMap() define.Notation {
	return of(is.AttrKind[*affinemap.Map](), func(p *asm.Parser) bool { return p.At("(") }, (*asm.Parser).AffineMap,
		func(p *asm.Printer, m *affinemap.Map) { p.Print(string(m.Append(nil))) })
}

// DenseArray writes [1, 2]. It is stored as a dense array of the one type that
// element allows.
//
//go:noinline
func DenseArray(element is.Type) define.Notation {
	return of(is.DenseArrayAttr(element), func(p *asm.Parser) bool { return p.At("[") },
		func(p *asm.Parser) *attr.DenseArray {
			if !p.At("[") && p.AtAttribute() {
				return asm.AttributeOf[*attr.DenseArray](p, "a dense array")
			}
			return p.DenseArray(element.Build(p.Context()))
		}, (*asm.Printer).DenseArray)
}

// Stripped writes the dialect's attribute with the given full name, such as
// "llvm.linkage", less that name. It is stored as itself.
//
//go:noinline
func Stripped(name string) define.Notation {
	return define.Notation{
		Starts: func(p *asm.Parser) bool { return define.AtStripped(p, "#"+name) },
		Parse:  func(p *asm.Parser) ir.Attribute { return define.StrippedAttribute(p, name) },
		Print:  define.PrintStripped[ir.Attribute],
	}
}

// StrippedType is [Stripped] for a type, which is stored as an *attr.Type.
//
//go:noinline
func StrippedType(name string) define.Notation {
	return of(is.TypeAttr(is.AnyType), func(p *asm.Parser) bool { return define.AtStripped(p, "!"+name) },
		func(p *asm.Parser) *attr.Type { return attr.TypeOf(define.StrippedType(p, name)) },
		func(p *asm.Printer, a *attr.Type) { define.PrintStripped(p, a.Value()) })
}

// List writes elements with commas between them, and no brackets. It is stored
// as an array.
//
//go:noinline
func List(element define.Notation) define.Notation {
	element = element.Filled()
	return of(is.ArrayAttr(element.Stores), element.Starts,
		func(p *asm.Parser) *attr.Array {
			var elements []ir.Attribute
			if !p.At("]") && !p.At(">") && !p.At(")") && !p.At("}") {
				p.Commas(func() { elements = append(elements, element.Parse(p)) })
			}
			return attr.ArrayOf(p.Context(), elements...)
		},
		func(p *asm.Printer, a *attr.Array) {
			asm.Each(p, a.Elements(), func(e ir.Attribute) { element.Print(p, e) })
		})
}

// Bracketed writes inner between a pair of brackets, such as "[]". It is stored
// as inner is.
//
//go:noinline
func Bracketed(brackets string, inner define.Notation) define.Notation {
	inner = inner.Filled()
	opening, closing := brackets[:1], brackets[1:]
	return define.Notation{
		Starts: func(p *asm.Parser) bool { return p.At(opening) },
		Stores: inner.Stores,
		Parse: func(p *asm.Parser) ir.Attribute {
			p.Expect(opening)
			a := inner.Parse(p)
			p.Expect(closing)
			return a
		},
		Print: func(p *asm.Printer, a ir.Attribute) {
			p.Print(opening)
			inner.Print(p, a)
			p.Print(closing)
		},
	}
}

// Optional writes one element. It is stored as an array of that, or of nothing
// if it is absent.
//
//go:noinline
func Optional(element define.Notation) define.Notation {
	n, element := List(element), element.Filled()
	n.Parse = func(p *asm.Parser) ir.Attribute { return attr.ArrayOf(p.Context(), element.Parse(p)) }
	return n
}
