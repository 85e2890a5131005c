package llvm

import (
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
)

// StructType is the type !llvm.struct. A literal struct is nothing but its members:
//
//	!llvm.struct<(i32, ptr)>
//	!llvm.struct<packed (i8, i64)>
//
// An identified struct is known by its name, of which a Context has one. Its
// members are set once, after it is made, so that they can refer to it:
//
//	!llvm.struct<"node", (i32, ptr)>
//	!llvm.struct<"handle", opaque>
type StructType struct {
	define.TypeBase
	body atomic.Pointer[structBody]
}

// A structBody is what a struct holds. Nil stands for one that is not yet set.
type structBody struct {
	members        []ir.Type
	packed, opaque bool
}

func declareStruct() define.Type {
	return define.Type{
		Name:       "struct",
		Parameters: []define.Parameter{{Name: "identity"}, {Name: "packed"}}, // a name, or an array of the members
		New:        func() ir.Type { return new(StructType) },
		Parse:      func(p *asm.Parser, _ ir.Type) ir.Type { return parseStruct(p) },
		Print:      func(p *asm.Printer, t ir.Type) { printStruct(p, t.(*StructType)) },
		Verify:     func(t ir.Type) error { return checkMembers(t.(*StructType).members()...) },
	}
}

// StructTypeOf returns the literal struct with the members.
func StructTypeOf(ctx *ir.Context, members ...ir.Type) *StructType {
	return literalStruct(ctx, members, false)
}

// PackedStructTypeOf returns the literal struct that has no padding between the members.
func PackedStructTypeOf(ctx *ir.Context, members ...ir.Type) *StructType {
	return literalStruct(ctx, members, true)
}

func literalStruct(ctx *ir.Context, members []ir.Type, packed bool) *StructType {
	identity := make([]ir.Attribute, len(members))
	for i, t := range members {
		identity[i] = attr.TypeOf(t)
	}
	return define.NewType(ctx, Dialect, "struct", attr.ArrayOf(ctx, identity...), attr.Bool(ctx, packed)).(*StructType)
}

// NamedStructTypeOf returns the identified struct with the name. It is opaque
// until [StructType.SetMembers] is called.
func NamedStructTypeOf(ctx *ir.Context, name string) *StructType {
	return define.NewType(ctx, Dialect, "struct", attr.StringOf(ctx, name), attr.Bool(ctx, false)).(*StructType)
}

// Name returns the name of an identified struct, or false for a literal one.
func (t *StructType) Name() (name string, identified bool) {
	if s, ok := define.ParameterOf(t, 0).(*attr.String); ok {
		return s.Value(), true
	}
	return "", false
}

// SetMembers completes an identified struct. It fails if the struct already has
// other members, or was read as opaque.
func (t *StructType) SetMembers(packed bool, members ...ir.Type) error {
	return t.setBody(&structBody{members: slices.Clone(members), packed: packed})
}

func (t *StructType) setBody(body *structBody) error {
	name, identified := t.Name()
	if !identified {
		return fmt.Errorf("expected an identified struct, found %v", t)
	}
	if err := checkMembers(body.members...); err != nil {
		return err
	}
	t.body.CompareAndSwap(nil, body)
	if set := t.body.Load(); set.opaque != body.opaque || set.packed != body.packed || !slices.Equal(set.members, body.members) {
		return fmt.Errorf("the struct %q is already defined otherwise, as %v", name, t)
	}
	return nil
}

// contents returns the body, which a literal struct works out when first asked.
func (t *StructType) contents() structBody {
	if body := t.body.Load(); body != nil {
		return *body
	}
	members, literal := define.ParameterOf(t, 0).(*attr.Array)
	if !literal {
		return structBody{opaque: true}
	}
	body := &structBody{members: typesIn(members), packed: stored.Bool(define.ParameterOf(t, 1))}
	t.body.Store(body)
	return *body
}

func (t *StructType) members() []ir.Type { return t.contents().members }

// Members returns the types that the struct is made of.
func (t *StructType) Members() []ir.Type { return slices.Clone(t.members()) }

// IsPacked reports whether there is no padding between the members.
func (t *StructType) IsPacked() bool { return t.contents().packed }

// IsOpaque reports whether the members are unknown.
func (t *StructType) IsOpaque() bool { return t.contents().opaque }

// parseStruct reads one of
//
//	<packed? (types)>
//	<"name", packed? (types)>
//	<"name", opaque>
//	<"name">                     only within the struct of that name
func parseStruct(p *asm.Parser) *StructType {
	p.Expect("<")
	pos := p.Pos()
	if !p.AtString() {
		body := parseStructBody(p)
		return literalStruct(p.Context(), body.members, body.packed)
	}
	name := p.StringLiteral()
	t := NamedStructTypeOf(p.Context(), name)
	outermost := p.Enter(t)
	if !outermost {
		if !p.Accept(">") {
			p.Failf(pos, "expected only the name of the struct %q within itself", name)
		}
		return t
	}
	if p.At(">") {
		p.Failf(pos, "expected the members of the struct %q, which only a mention within itself leaves out", name)
	}
	p.Expect(",")
	pos = p.Pos()
	body := &structBody{opaque: true}
	if p.Accept("opaque") {
		p.Expect(">")
	} else {
		body = parseStructBody(p)
	}
	p.Leave()
	if err := t.setBody(body); err != nil {
		p.Failf(pos, "%v", err)
	}
	return t
}

func parseStructBody(p *asm.Parser) *structBody {
	body := &structBody{packed: p.Accept("packed")}
	p.List("()", func() { body.members = append(body.members, parseInner(p)) })
	p.Expect(">")
	return body
}

func printStruct(p *asm.Printer, t *StructType) {
	p.Print("<")
	if name, identified := t.Name(); identified {
		p.Quote(name)
		if !p.Enter(t) {
			p.Print(">")
			return
		}
		defer p.Leave()
		p.Print(", ")
	}
	body := t.contents()
	if body.opaque {
		p.Print("opaque>")
		return
	}
	if body.packed {
		p.Print("packed ")
	}
	p.Print("(")
	asm.Each(p, body.members, func(t ir.Type) { printInner(p, t) })
	p.Print(")>")
}
