package define

import (
	"strconv"

	"github.com/gomlir/gomlir/affinemap"
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// A Notation is how a format writes a property or a parameter whose kind it
// knows, and which attribute stores that. The zero Notation writes any attribute
// in full.
type Notation struct {
	Parse func(p *asm.Parser) ir.Attribute
	Print func(p *asm.Printer, a ir.Attribute)
	// Starts reports whether a value comes next, where one is optional. If it is
	// nil, that is whether an attribute does.
	Starts func(p *asm.Parser) bool

	enum *Enum // whose values it writes, if any
}

func (n Notation) parse(p *asm.Parser) ir.Attribute {
	if n.Parse == nil {
		return p.Attribute()
	}
	return n.Parse(p)
}

func (n Notation) print(p *asm.Printer, a ir.Attribute) {
	if n.Print == nil {
		p.Print(a)
	} else {
		n.Print(p, a)
	}
}

func (n Notation) starts(p *asm.Parser) bool {
	if n.Starts == nil {
		return p.AtAttribute()
	}
	return n.Starts(p)
}

// notationOf makes a Notation from functions on the attribute's own Go type.
func notationOf[A ir.Attribute](starts func(*asm.Parser) bool, parse func(*asm.Parser) A, write func(*asm.Printer, A)) Notation {
	return Notation{
		Starts: starts,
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

// AsInt writes a signed number of so many bits. It is stored as an i64.
func AsInt(bits int) Notation {
	return notationOf((*asm.Parser).AtNumber,
		func(p *asm.Parser) *attr.Integer {
			return attr.I64(p.Context(), parseBits(p, bits)<<(64-bits)>>(64-bits))
		},
		func(p *asm.Printer, a *attr.Integer) { p.Print(a.Int64()) })
}

// AsUint writes an unsigned number of so many bits. It is stored as an i64.
func AsUint(bits int) Notation {
	return notationOf((*asm.Parser).AtNumber,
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

// AsBigInt writes a number of any size. It is stored as a signless integer of 64
// bits, or of as many as it needs.
func AsBigInt() Notation {
	return notationOf((*asm.Parser).AtNumber,
		func(p *asm.Parser) *attr.Integer {
			v := p.BigInt()
			return attr.BigIntegerOf(types.IntegerOf(p.Context(), max(64, v.BitLen()+1), types.Signless), v)
		},
		func(p *asm.Printer, a *attr.Integer) { p.Print(a.Big()) })
}

// AsFloat writes a floating-point number. It is stored as an f64.
func AsFloat() Notation {
	return notationOf((*asm.Parser).AtNumber,
		func(p *asm.Parser) *attr.Float { return attr.F64(p.Context(), p.Float()) },
		func(p *asm.Printer, a *attr.Float) { p.Float(a.Float64()) })
}

// AsBool writes true or false. It is stored as that attribute.
func AsBool() Notation {
	return notationOf(func(p *asm.Parser) bool { return p.At("true") || p.At("false") },
		func(p *asm.Parser) *attr.Integer {
			if p.AtNumber() {
				return attr.Bool(p.Context(), parseBits(p, 1) != 0)
			}
			return attr.Bool(p.Context(), p.Bool())
		},
		func(p *asm.Printer, a *attr.Integer) { p.Print(a.Bool()) })
}

// AsString writes a string literal. It is stored as a string.
func AsString() Notation {
	return notationOf((*asm.Parser).AtString,
		func(p *asm.Parser) *attr.String { return attr.StringOf(p.Context(), p.StringLiteral()) },
		func(p *asm.Printer, a *attr.String) { p.Quote(a.Value()) })
}

// AsSymbolName writes @name. It is stored as a string.
func AsSymbolName() Notation {
	return notationOf((*asm.Parser).AtSymbol,
		func(p *asm.Parser) *attr.String { return attr.StringOf(p.Context(), p.SymbolName()) },
		func(p *asm.Printer, a *attr.String) { p.SymbolName(a.Value()) })
}

// AsType writes a type. It is stored as an *attr.Type.
func AsType() Notation {
	return notationOf((*asm.Parser).AtType,
		func(p *asm.Parser) *attr.Type { return attr.TypeOf(p.Type()) },
		func(p *asm.Printer, a *attr.Type) { p.Print(a.Value()) })
}

// AsAffineMap writes a map with no affine_map around it. It is stored as itself.
func AsAffineMap() Notation {
	return notationOf(func(p *asm.Parser) bool { return p.At("(") }, (*asm.Parser).AffineMap,
		func(p *asm.Printer, m *affinemap.Map) { p.Print(string(m.Append(nil))) })
}

// AsDenseArray writes [1, 2]. It is stored as a dense array of the one type that
// element allows.
func AsDenseArray(element is.Type) Notation {
	return notationOf(func(p *asm.Parser) bool { return p.At("[") },
		func(p *asm.Parser) *attr.DenseArray {
			if !p.At("[") && p.AtAttribute() {
				return asm.AttributeOf[*attr.DenseArray](p, "a dense array")
			}
			return p.DenseArray(element.Build(p.Context()))
		}, (*asm.Printer).DenseArray)
}

// AsStripped writes the dialect's attribute with the given full name, such as
// "llvm.linkage", less that name. It is stored as itself.
func AsStripped(name string) Notation {
	return Notation{
		Parse: func(p *asm.Parser) ir.Attribute { return StrippedAttribute(p, name) },
		Print: func(p *asm.Printer, a ir.Attribute) { PrintStripped(p, a) },
		Starts: func(p *asm.Parser) bool {
			return atSigil(p, '#') || attributeKind(p.Context(), name).starts(p)
		},
	}
}

// AsStrippedType is [AsStripped] for a type, which is stored as an *attr.Type.
func AsStrippedType(name string) Notation {
	return notationOf(func(p *asm.Parser) bool { return atSigil(p, '!') || typeKind(p.Context(), name).starts(p) },
		func(p *asm.Parser) *attr.Type { return attr.TypeOf(StrippedType(p, name)) },
		func(p *asm.Printer, a *attr.Type) { PrintStripped(p, a.Value()) })
}

// AsList writes elements with commas between them, and no brackets. It is stored
// as an array.
func AsList(element Notation) Notation {
	return notationOf(element.starts,
		func(p *asm.Parser) *attr.Array {
			var elements []ir.Attribute
			if !p.At("]") && !p.At(">") && !p.At(")") && !p.At("}") {
				p.Commas(func() { elements = append(elements, element.parse(p)) })
			}
			return attr.ArrayOf(p.Context(), elements...)
		},
		func(p *asm.Printer, a *attr.Array) {
			asm.Each(p, a.Elements(), func(e ir.Attribute) { element.print(p, e) })
		})
}

// AsBracketed writes inner between a pair of brackets, such as "[]". It is stored
// as inner is.
func AsBracketed(brackets string, inner Notation) Notation {
	opening, closing := brackets[:1], brackets[1:]
	return Notation{
		Starts: func(p *asm.Parser) bool { return p.At(opening) },
		Parse: func(p *asm.Parser) ir.Attribute {
			p.Expect(opening)
			a := inner.parse(p)
			p.Expect(closing)
			return a
		},
		Print: func(p *asm.Printer, a ir.Attribute) {
			p.Print(opening)
			inner.print(p, a)
			p.Print(closing)
		},
	}
}

// AsOptional writes one element. It is stored as an array of that, or of nothing
// if it is absent.
func AsOptional(element Notation) Notation {
	n := AsList(element)
	n.Parse = func(p *asm.Parser) ir.Attribute { return attr.ArrayOf(p.Context(), element.parse(p)) }
	return n
}
