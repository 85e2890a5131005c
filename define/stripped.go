package define

import (
	"strings"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/internal/format/reader"
	"github.com/gomlir/gomlir/internal/format/writer"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// A dialect's type or attribute is written in three ways: in full, !llvm.ptr<1>;
// unprefixed, ptr<1>, where the dialect is known; and stripped, <1>, where the
// kind is.

func (d *dialectDef) ParseType(p *reader.Parser) ir.Type {
	return d.types.parseWhole((*asm.Parser)(p), nil).(ir.Type)
}

func (d *dialectDef) ParseAttribute(p *reader.Parser, t ir.Type) ir.Attribute {
	return d.attributes.parseWhole((*asm.Parser)(p), t).(ir.Attribute)
}

func (f *family) parseUnprefixed(p *asm.Parser, t ir.Type) node {
	k := f.byKeyword[p.Peek()]
	if k == nil {
		p.Expected("the name of one of dialect " + f.dialect.name + "'s " + f.noun() + "s")
	}
	p.Keyword()
	return k.compiled().parseBody(p, t)
}

func (k *kindDef) parseBody(p *asm.Parser, t ir.Type) (n node) {
	pos := p.Pos()
	p.Nested(func() {
		switch {
		case k.formatErr != nil:
			p.Failf(pos, "the syntax of %s is faulty: %v", k.fullName(), k.formatErr)
		case k.keepsText:
			n = k.parseText(p)
		case k.format == nil:
			n = k.Parse(p, t)
		default:
			parameters := k.format.parse(p)
			k.setType(parameters, t)
			n = k.intern(parameters)
		}
	})
	return reader.Valid((*reader.Parser)(p), pos, n)
}

// setType gives an attribute the type that was read after it, which may be nil.
func (k *kindDef) setType(parameters []ir.Attribute, t ir.Type) {
	for i, declared := range k.Parameters {
		if declared.IsType && t != nil {
			parameters[i] = attr.TypeOf(t)
		} else if declared.IsType && parameters[i] == nil && declared.Default == "" {
			parameters[i] = attr.TypeOf(types.None(k.family.dialect.ctx))
		}
	}
}

// starts reports whether the stripped form may come next.
func (k *kindDef) starts(p *asm.Parser) bool {
	if k.format == nil {
		return p.At("<")
	}
	return k.format.starts(p)
}

func atSigil(p *asm.Parser, sigil byte) bool { return p.Peek() != "" && p.Peek()[0] == sigil }

func dialectOf(ctx *ir.Context, fullName string) (d *dialectDef, name string) {
	dialect, name, _ := strings.Cut(fullName, ".")
	d, ok := ctx.Definition(dialect).(*dialectDef)
	if !ok {
		panic("gomlir: the dialect of " + fullName + " is not loaded; a dialect that uses it must require it")
	}
	return d, name
}

func typeKind(ctx *ir.Context, fullName string) *kindDef {
	d, name := dialectOf(ctx, fullName)
	return d.types.named(name)
}

func attributeKind(ctx *ir.Context, fullName string) *kindDef {
	d, name := dialectOf(ctx, fullName)
	return d.attributes.named(name)
}

// AtStripped reports whether [StrippedType] or [StrippedAttribute] has something to read.
// The name has its sigil, as in "!pdl.range".
func AtStripped(p *asm.Parser, name string) bool {
	if name[0] == '!' {
		return atSigil(p, '!') || typeKind(p.Context(), name[1:]).starts(p)
	}
	return atSigil(p, '#') || attributeKind(p.Context(), name[1:]).starts(p)
}

// StrippedType reads a type of the kind with the full name, such as "pdl.range",
// which is written either in full or without that name.
func StrippedType(p *asm.Parser, name string) ir.Type {
	return typeKind(p.Context(), name).parseStripped(p).(ir.Type)
}

// StrippedAttribute is [StrippedType] for attributes.
func StrippedAttribute(p *asm.Parser, name string) ir.Attribute {
	return attributeKind(p.Context(), name).parseStripped(p).(ir.Attribute)
}

func (k *kindDef) parseStripped(p *asm.Parser) node {
	if !atSigil(p, k.family.sigil) && (k.format == nil || k.Format != "") {
		return k.parseBody(p, nil)
	}
	var n node
	pos := p.Pos()
	if k.family.sigil == '!' {
		n = p.Type()
	} else {
		n = p.Attribute()
	}
	if found, ok := n.(Instance); !ok || found.self().kind != k {
		p.Failf(pos, "expected %c%s, found %s", k.family.sigil, k.fullName(), core.Text(n))
	}
	return n
}

// PrintStripped writes a dialect's type or attribute without its name, unless it
// has an alias or that would leave nothing. It writes any other in full.
func PrintStripped[N node](p *asm.Printer, n N) {
	w := (*writer.Printer)(p).Writer()
	instance, ok := core.Node(n).(Instance)
	if ok && w.Alias(n) {
		return
	}
	var body string
	if ok && canBeStripped(instance) {
		body = w.Capture(func() { w.Spell(n, func() { instance.self().kind.printBody(p, n) }) })
	}
	w.Text(body)
	if body == "" {
		w.Node(n)
	}
}

// UnprefixedType reads a type, and takes one that begins with a bare name to be of
// the dialect: ptr<1> for !llvm.ptr<1>.
func UnprefixedType(p *asm.Parser, dialect string) ir.Type {
	if p.AtType() {
		return p.Type()
	}
	d, _ := dialectOf(p.Context(), dialect)
	return d.types.parseUnprefixed(p, nil).(ir.Type)
}

// PrintUnprefixed writes a type without the name of its dialect if that is the
// given one, and otherwise in full.
func PrintUnprefixed(p *asm.Printer, dialect string, t ir.Type) {
	if instance, ok := t.(Instance); ok && canBeStripped(instance) && strings.HasPrefix(NameOf(instance), dialect+".") {
		p.Print(instance.self().kind.keyword())
		(*writer.Printer)(p).Writer().Spell(t, func() { instance.self().kind.printBody(p, t) })
	} else {
		p.Print(t)
	}
}
