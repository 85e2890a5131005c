package spirv

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
)

// StructType is the type of records: !spirv.struct<(f32 [0], i32 [4, NonWritable]), Block>.
//
// A struct with a name, as in !spirv.struct<node, (…)>, is known by that alone. It
// gets its body afterwards, and so may hold a pointer to itself.
type StructType struct {
	define.TypeBase
	body atomic.Pointer[StructType] // of a named struct
}

// A StructBody is what a struct holds.
type StructBody struct {
	Members []ir.Type
	// Offsets is empty, or has the position in bytes of each member.
	Offsets     []int64
	Decorations []StructDecoration
}

// WholeStruct is the Member of a [StructDecoration] that is on no one member.
const WholeStruct = -1

// A StructDecoration is a decoration on a struct or on one of its members.
type StructDecoration struct {
	Member     int // an index, or WholeStruct
	Decoration Decoration
	Value      ir.Attribute // or nil
}

// StructTypeOf returns the struct type that has the body and no name.
func StructTypeOf(ctx *ir.Context, body StructBody) *StructType {
	sorted := slices.SortedStableFunc(slices.Values(body.Decorations), func(a, b StructDecoration) int {
		return cmp.Or(cmp.Compare(a.Member, b.Member), cmp.Compare(a.Decoration, b.Decoration))
	})
	decorations := stored.OfList(ctx, sorted, func(d StructDecoration) ir.Attribute {
		return attr.ArrayOf(ctx, stored.AppendOptional([]ir.Attribute{number(ctx, d.Member), number(ctx, d.Decoration)}, d.Value)...)
	})
	return newType[*StructType](ctx, "struct", nil, stored.OfList(ctx, body.Members, stored.OfType), attr.I64Array(ctx, body.Offsets...), decorations)
}

// NamedStructTypeOf returns the struct type with the name, which is an identifier.
// It is empty until [StructType.SetBody] is called.
func NamedStructTypeOf(ctx *ir.Context, name string) *StructType {
	return newType[*StructType](ctx, "struct", attr.StringOf(ctx, name), nil, nil, nil)
}

// Name returns the struct's name, or "".
func (t *StructType) Name() string { return stored.String(define.ParameterOf(t, 0)) }

// SetBody gives a named struct its body. It fails if t has another already.
func (t *StructType) SetBody(body StructBody) error {
	literal := StructTypeOf(t.Context(), body)
	if err := body.check(); err != nil {
		return err
	}
	if t.Name() != "" {
		t.body.CompareAndSwap(nil, literal)
	}
	if t.literal() != literal {
		return fmt.Errorf("expected struct %s to have one body, found a second", t.Name())
	}
	return nil
}

// literal returns the type whose parameters hold t's body.
func (t *StructType) literal() *StructType { return cmp.Or(t.body.Load(), t) }

// Members returns the types of the members.
func (t *StructType) Members() []ir.Type {
	return stored.List(define.ParameterOf(t.literal(), 1), stored.Type[ir.Type])
}

// Body returns all that the struct holds, with the decorations sorted.
func (t *StructType) Body() StructBody {
	return StructBody{
		Members: t.Members(),
		Offsets: stored.Numbers[int64](define.ParameterOf(t.literal(), 2)),
		Decorations: stored.List(define.ParameterOf(t.literal(), 3), func(a ir.Attribute) StructDecoration {
			parts := append(a.(*attr.Array).Elements(), nil)
			return StructDecoration{stored.Int[int](parts[0]), stored.Int[Decoration](parts[1]), parts[2]}
		}),
	}
}

func (b StructBody) check() error {
	if len(b.Offsets) > 0 && len(b.Offsets) != len(b.Members) {
		return errors.New("expected an offset for every member or for none")
	}
	for _, d := range b.Decorations {
		if d.Member < WholeStruct || d.Member >= len(b.Members) {
			return fmt.Errorf("expected decorations on the %d members, found one on member %d", len(b.Members), d.Member)
		}
	}
	return nil
}

func declareStructType() define.Type {
	return define.Type{
		Name: "struct", Parameters: parameters("name?", "members?", "offsets?", "decorations?"),
		New:    func() ir.Type { return new(StructType) },
		Parse:  func(p *asm.Parser, _ ir.Type) ir.Type { return parseStruct(p) },
		Print:  func(p *asm.Printer, t ir.Type) { printStruct(p, t.(*StructType)) },
		Verify: func(t ir.Type) error { return t.(*StructType).Body().check() },
	}
}

// <(name,)? body>, or <name> within the struct of that name
func parseStruct(p *asm.Parser) *StructType {
	p.Expect("<")
	if !p.AtKeyword() {
		return StructTypeOf(p.Context(), parseStructBody(p))
	}
	pos, t := p.Pos(), NamedStructTypeOf(p.Context(), p.Keyword())
	outermost := p.Enter(t)
	if reference := p.Accept(">"); reference && outermost {
		p.Failf(pos, "expected a body for struct %s, since this is not within it", t.Name())
	} else if reference {
		return t
	} else if !outermost {
		p.Failf(pos, "expected no body for struct %s, since this is within it", t.Name())
	}
	p.Expect(",")
	if err := t.SetBody(parseStructBody(p)); err != nil {
		p.Failf(pos, "%v", err)
	}
	p.Leave()
	return t
}

// (type ([offset?, decoration, …])?, …) (, decoration)* >
func parseStructBody(p *asm.Parser) (b StructBody) {
	decorate := func(member int) {
		d := StructDecoration{Member: member, Decoration: keyword[Decoration](p, &decorationEnum)}
		if p.Accept("=") {
			d.Value = p.Attribute()
		}
		b.Decorations = append(b.Decorations, d)
	}
	p.List("()", func() {
		member, first := len(b.Members), true
		b.Members = append(b.Members, p.Type())
		if p.At("[") {
			p.List("[]", func() {
				if first && p.AtNumber() {
					b.Offsets = append(b.Offsets, int64(word(p)))
				} else {
					decorate(member)
				}
				first = false
			})
		}
		if err := b.check(); err != nil {
			p.Failf(p.Pos(), "%v", err)
		}
	})
	for len(b.Members) > 0 && p.Accept(",") {
		decorate(WholeStruct)
	}
	p.Expect(">")
	return b
}

func printStruct(p *asm.Printer, t *StructType) {
	p.Print("<", t.Name())
	if t.Name() != "" {
		if !p.Enter(t) {
			p.Print(">")
			return
		}
		defer p.Leave()
		p.Print(", ")
	}
	b := t.Body()
	decorate := func(member int, separator string) (next string) {
		for _, d := range b.Decorations {
			if d.Member != member {
				continue
			}
			p.Print(separator, d.Decoration)
			if d.Value != nil {
				p.Print("=")
				p.WithoutType(d.Value)
			}
			separator = ", "
		}
		return separator
	}
	p.Print("(")
	for i, member := range b.Members {
		p.Comma(i)
		p.Print(member)
		separator := " ["
		if len(b.Offsets) > 0 {
			p.Print(separator, b.Offsets[i])
			separator = ", "
		}
		if decorate(i, separator) == ", " {
			p.Print("]")
		}
	}
	p.Print(")")
	decorate(WholeStruct, ", ")
	p.Print(">")
}
