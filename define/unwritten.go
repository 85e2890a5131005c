package define

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/internal/format/reader"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// This file keeps as text the types and attributes whose syntax is not written.

// Unparsed returns the text after the name, such as "<4>", if the type or attribute was
// kept as that for want of a parser: see [Parametric.SyntaxNeeds]. Its parameters are
// then nil, but for an attribute's type, and no constraint or trait that looks into it is checked.
func (i *instance) Unparsed() (text string, ok bool) {
	if i.text == nil {
		return "", false
	}
	return i.text.body, true
}

func anyUnparsed(list []ir.Type) bool {
	return slices.ContainsFunc(list, func(t ir.Type) bool {
		n, ok := t.(Instance)
		return ok && n.self().text != nil
	})
}

// An undeclaredType and an undeclaredAttribute are what [Dialect.KeepsUnknownTypes] and
// [Dialect.KeepsUnknownAttributes] keep. Their text begins with their name.
type (
	undeclaredType      struct{ TypeBase }
	undeclaredAttribute struct{ AttributeBase }
)

func (f *family) keepUnknown(create func() node) {
	f.unknown = &kindDef{Parametric: &Parametric[node]{New: create, SyntaxNeeds: "a declaration"}, family: f}
}

// parseWhole reads all that follows the dialect's name in !dialect<…>.
func (f *family) parseWhole(p *asm.Parser, t ir.Type) node {
	k := f.byKeyword[p.Peek()]
	if k == nil {
		k = f.unknown
	}
	if k == nil || !k.compiled().keepsText {
		return f.parseUnprefixed(p, t)
	}
	text := strings.TrimSpace((*reader.Parser)(p).RestOfSymbol())
	return k.internText(strings.TrimPrefix(text, k.keyword()), t)
}

// parseText reads the body of a kind that is kept as text, within other syntax. Only
// angle brackets can tell where that ends.
func (k *kindDef) parseText(p *asm.Parser) node {
	switch {
	case p.At("<"):
		return k.internText((*reader.Parser)(p).AngledText(), nil)
	case len(k.Parameters) > 0:
		p.Failf(p.Pos(), "to read %c%s with no brackets, write %s", k.family.sigil, k.fullName(), k.SyntaxNeeds)
	}
	return k.intern(nil)
}

// internText returns the instance that is text. An attribute may have a type after it.
func (k *kindDef) internText(text string, t ir.Type) node {
	if _, none := t.(*types.NoneType); none {
		t = nil
	}
	if text == "" && t == nil && len(k.Parameters) == 0 {
		return k.intern(nil)
	}
	key := core.NewKey(k.family.dialect.ctx)
	key.Text(k.Name)
	key.Text(text)
	if t != nil {
		key.Node(t)
	}
	return core.Intern(&key, &k.syntax, func(n node) bool {
		other, ok := n.(Instance)
		return ok && other.self().kind == k && other.self().text != nil && *other.self().text == unparsed{text, t}
	}, func() node {
		n, parameters := k.New(), make([]ir.Attribute, len(k.Parameters))
		k.setType(parameters, t)
		*n.(Instance).self() = instance{k, parameters, &unparsed{strings.Clone(text), t}}
		return n
	})
}

func (k *kindDef) editText(n core.Node, edit func(string) string) core.Node {
	if text := n.(Instance).self().text; text != nil {
		return k.internText(edit(text.body), text.typ)
	}
	return n
}

// unparsed is the body of a type or attribute, and the type that follows it or nil.
type unparsed struct {
	body string
	typ  ir.Type
}

func (k *kindDef) writeText(w *core.Writer, text *unparsed) {
	core.Foreign{Dialect: k.family.dialect.name, Body: k.keyword() + text.body}.Write(w, k.family.sigil)
	if text.typ != nil && w.Elision != core.WithoutType {
		w.Text(" : ")
		w.Node(text.typ)
	}
}

// canBeStripped reports whether [kindDef.parseText] would read n back with no name.
func canBeStripped(n Instance) bool {
	text := n.self().text
	if text == nil {
		return true
	}
	if text.typ != nil || !strings.HasPrefix(text.body, "<") {
		return false
	}
	end, _ := core.SkipBody(text.body, 0, nil)
	return end == len(text.body)
}
