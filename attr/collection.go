package attr

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/ir"
)

// An Array is a list of any attributes, such as [1, "two"].
type Array struct {
	base
	elements []ir.Attribute
}

// ArrayOf returns the array of the elements.
func ArrayOf(ctx *ir.Context, elements ...ir.Attribute) *Array {
	k := core.NewKey(ctx)
	core.AddNodes(&k, elements)
	return core.Intern(&k, &syntax,
		func(a *Array) bool { return slices.Equal(a.elements, elements) },
		func() *Array { return &Array{elements: slices.Clone(elements)} })
}

// Len returns the number of elements. A nil Array has none.
func (a *Array) Len() int {
	if a == nil {
		return 0
	}
	return len(a.elements)
}

// At returns the i'th element.
func (a *Array) At(i int) ir.Attribute { return a.elements[i] }

// Elements returns the elements.
func (a *Array) Elements() []ir.Attribute { return slices.Collect(a.Contents()) }

// Contents iterates over the elements.
func (a *Array) Contents() iter.Seq[ir.Attribute] {
	if a == nil {
		return slices.Values([]ir.Attribute(nil))
	}
	return slices.Values(a.elements)
}

func (a *Array) write(w *core.Writer) {
	w.Byte('[')
	for i, element := range a.elements {
		w.Comma(i)
		w.Elided(element, core.WithoutDefault)
		w.Spill()
	}
	w.Byte(']')
}

// A Dictionary maps names to attributes, such as {a = 1, b}. It is sorted by name.
type Dictionary struct {
	base
	entries []ir.NamedAttribute
}

// DictionaryOf returns the dictionary of the entries, which may be in any order.
func DictionaryOf(ctx *ir.Context, entries ...ir.NamedAttribute) *Dictionary {
	if !slices.IsSortedFunc(entries, byName) {
		entries = slices.SortedStableFunc(slices.Values(entries), byName)
	}
	k := core.NewKey(ctx)
	for _, e := range entries {
		k.Text(e.Name)
		k.Node(e.Value)
	}
	k.Count(len(entries))
	return core.Intern(&k, &syntax,
		func(a *Dictionary) bool { return slices.Equal(a.entries, entries) },
		func() *Dictionary {
			a := &Dictionary{entries: slices.Clone(entries)}
			for i, e := range entries {
				a.entries[i].Name = strings.Clone(e.Name)
			}
			return a
		})
}

func byName(a, b ir.NamedAttribute) int { return strings.Compare(a.Name, b.Name) }

func (a *Dictionary) sorted() []ir.NamedAttribute {
	if a == nil {
		return nil
	}
	return a.entries
}

// Len returns the number of entries. A nil Dictionary has none.
func (a *Dictionary) Len() int { return len(a.sorted()) }

// Lookup returns the attribute with the name, or nil.
func (a *Dictionary) Lookup(name string) ir.Attribute {
	if i, ok := slices.BinarySearchFunc(a.sorted(), ir.NamedAttribute{Name: name}, byName); ok {
		return a.entries[i].Value
	}
	return nil
}

// Entries returns the entries, sorted by name.
func (a *Dictionary) Entries() []ir.NamedAttribute { return slices.Clone(a.sorted()) }

// Contents iterates over the entries' values.
func (a *Dictionary) Contents() iter.Seq[ir.Attribute] {
	return func(yield func(ir.Attribute) bool) {
		for _, e := range a.sorted() {
			if !yield(e.Value) {
				return
			}
		}
	}
}

func (a *Dictionary) write(w *core.Writer) {
	w.Byte('{')
	for i, e := range a.entries {
		w.Comma(i)
		core.Entry[*UnitAttr](w, e.Name, e.Value)
	}
	w.Byte('}')
}

func (a *Dictionary) check() error {
	for i, e := range a.entries {
		if e.Name == "" {
			return fmt.Errorf("expected a name for the dictionary's entry %v", e.Value)
		}
		if i > 0 && e.Name == a.entries[i-1].Name {
			return fmt.Errorf("the dictionary has two entries named %q", e.Name)
		}
	}
	return nil
}
