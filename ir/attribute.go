package ir

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/internal/core"
)

// A Type is the type of a value. Types are immutable and interned, so ==
// compares them. Package types has the builtin ones, and package define is the
// way to add others.
type Type interface {
	core.Type
	// Context returns the Context that owns the type.
	Context() *Context
	// String returns the type as MLIR text.
	String() string
}

// An Attribute is constant data. Attributes are immutable and interned, so ==
// compares them. Package attr has the builtin ones, and package define is the
// way to add others.
type Attribute interface {
	core.Attribute
	// Context returns the Context that owns the attribute.
	Context() *Context
	// String returns the attribute as MLIR text.
	String() string
}

// A NamedAttribute is an entry in a dictionary of attributes.
type NamedAttribute struct {
	Name  string
	Value Attribute
}

func search(sorted []NamedAttribute, name string) (int, bool) {
	return slices.BinarySearchFunc(sorted, name, func(a NamedAttribute, name string) int {
		return strings.Compare(a.Name, name)
	})
}

func lookup(sorted []NamedAttribute, name string) Attribute {
	if i, ok := search(sorted, name); ok {
		return sorted[i].Value
	}
	return nil
}

// with returns a copy of sorted in which name has the value, or is absent if
// that is nil.
func with(sorted []NamedAttribute, name string, value Attribute) []NamedAttribute {
	i, found := search(sorted, name)
	rest := sorted[i:]
	if found {
		rest = rest[1:]
	}
	if value == nil {
		return slices.Concat(sorted[:i], rest)
	}
	return slices.Concat(sorted[:i], []NamedAttribute{{name, value}}, rest)
}

// normalized returns a sorted copy of entries, less those with nil values.
func (c *Context) normalized(entries []NamedAttribute) []NamedAttribute {
	if len(entries) == 0 {
		return nil
	}
	sorted := make([]NamedAttribute, 0, len(entries))
	for _, e := range entries {
		if e.Value != nil {
			mustOwn(c, e.Value)
			sorted = append(sorted, e)
		}
	}
	slices.SortFunc(sorted, func(a, b NamedAttribute) int { return strings.Compare(a.Name, b.Name) })
	for i := 1; i < len(sorted); i++ {
		if sorted[i-1].Name == sorted[i].Name {
			panic("gomlir: two attributes are named " + sorted[i].Name)
		}
	}
	return sorted
}

// mustOwn panics unless n is a type or attribute of c.
func mustOwn[N core.Node](c *Context, n N) {
	if any(n) == nil {
		panic("gomlir: nil type or attribute")
	}
	if !core.Belongs(n, &c.interned) {
		panic("gomlir: " + core.Text(n) + " belongs to another Context")
	}
}
