package attr

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// A String is a string of any bytes, such as "text". It may have a type.
type String struct {
	base
	value string
	typ   ir.Type  // nil for none
	room  [40]byte // for a short value, which then lies beside the rest
}

// StringOf returns s as an attribute.
func StringOf(ctx *ir.Context, s string) *String { return internString(ctx, s, nil) }

// TypedStringOf returns s as an attribute of type t.
func TypedStringOf(t ir.Type, s string) *String {
	if _, none := t.(*types.NoneType); none {
		return StringOf(t.Context(), s)
	}
	return internString(t.Context(), s, t)
}

func internString(ctx *ir.Context, s string, t ir.Type) *String {
	k := core.NewKey(ctx)
	k.Text(s)
	k.Optional(t)
	return core.Intern(&k, &syntax,
		func(a *String) bool { return a.value == s && a.typ == t },
		func() *String {
			a := &String{typ: t}
			a.value = core.Freeze(append(a.room[:0], s...))
			return a
		})
}

// Value returns the string.
func (a *String) Value() string { return a.value }

// Type returns the attribute's type, which is none unless it was given another.
func (a *String) Type() ir.Type {
	if a.typ == nil {
		return types.None(a.Context())
	}
	return a.typ
}

func (a *String) write(w *core.Writer) {
	w.Quote(a.value)
	if a.typ != nil {
		writeType(w, a.typ)
	}
}

// A SymbolRef names a symbol, such as @f, or one within others, such as @m::@f.
type SymbolRef struct {
	base
	root   string
	nested []string
}

// SymbolRefOf returns the reference to the symbol root, or to one nested in it.
func SymbolRefOf(ctx *ir.Context, root string, nested ...string) *SymbolRef {
	k := core.NewKey(ctx)
	k.Text(root)
	for _, name := range nested {
		k.Text(name)
	}
	return core.Intern(&k, &syntax,
		func(a *SymbolRef) bool { return a.root == root && slices.Equal(a.nested, nested) },
		func() *SymbolRef { return &SymbolRef{root: strings.Clone(root), nested: cloneStrings(nested)} })
}

// cloneStrings copies the bytes too, so that no piece keeps a whole source file alive.
func cloneStrings(list []string) []string {
	list = slices.Clone(list)
	for i, s := range list {
		list[i] = strings.Clone(s)
	}
	return list
}

// Root returns the first name.
func (a *SymbolRef) Root() string { return a.root }

// Nested returns the names after the first.
func (a *SymbolRef) Nested() []string { return slices.Clone(a.nested) }

// Leaf returns the last name, which is that of the symbol referred to.
func (a *SymbolRef) Leaf() string {
	if a.IsFlat() {
		return a.root
	}
	return a.nested[len(a.nested)-1]
}

// IsFlat reports whether there is just one name.
func (a *SymbolRef) IsFlat() bool { return len(a.nested) == 0 }

func (a *SymbolRef) write(w *core.Writer) {
	w.Byte('@')
	w.Name(a.root)
	for _, name := range a.nested {
		w.Text("::@")
		w.Name(name)
	}
}
