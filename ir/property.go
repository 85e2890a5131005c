package ir

import (
	"fmt"
	"iter"
	"slices"

	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/internal/base/slab"
)

// named is what an op has by name rather than by position. It never changes, so a
// clone shares it with its original.
type named struct {
	attributes *dictionary // the discardable ones
	loose      *dictionary // the properties that no definition lists
}

func (op *Operation) readNamed() named {
	if op.mustLive(); op.named.IsNil() {
		return named{}
	}
	return *op.named.Get(op.cell.Slab())
}

func (op *Operation) setNamed(n named) {
	if n == (named{}) {
		op.named.Clear(op.cell.Slab())
	} else {
		op.named.Set(op.cell.Slab(), new(n))
	}
}

// startAttributes gives a new op its properties and attributes.
func (op *Operation) startAttributes(name *OpName, properties, attributes []NamedAttribute) {
	var n named
	if name.definition == nil {
		n.loose = name.ctx.dictionaryOf(properties)
	} else {
		for _, p := range properties {
			if p.Value != nil {
				op.setPropertyAt(name, name.slot(p.Name), p.Value)
			}
		}
	}
	if len(attributes) > 0 || n.loose != nil {
		for _, a := range attributes {
			name.mustAllowAttribute(a.Name)
		}
		n.attributes = name.ctx.dictionaryOf(attributes)
		op.setNamed(n)
	}
}

func (n *OpName) slot(property string) int {
	i := slices.Index(n.properties, property)
	if i < 0 {
		panic(fmt.Sprintf("gomlir: %s has no property %q", n.name, property))
	}
	return i
}

// Property returns the named property, or nil if op lacks it.
//
// An unregistered op may have any properties. Where they are not a dictionary
// with entries, as in <[1, 2]>, the whole attribute has the name "".
func (op *Operation) Property(name string) Attribute {
	if i := slices.Index(op.OpName().properties, name); i >= 0 {
		return op.PropertyAt(i)
	}
	return op.readNamed().loose.get(name)
}

// PropertyAt returns the i'th of the properties that op's definition lists, or
// nil if op lacks it.
func (op *Operation) PropertyAt(i int) Attribute {
	name := op.OpName()
	if uint(i) >= uint(len(name.defaults)) {
		panic(op.outOfRange("property", i))
	}
	if ref := *op.property(i); !ref.IsZero() {
		return attributeAt(op.cell.Slab(), ref)
	}
	return name.defaults[i]
}

func (op *Operation) setPropertyAt(name *OpName, i int, value Attribute) {
	var ref slab.Ref[Attribute]
	s := op.cell.Slab()
	if value != nil && value != name.defaults[i] {
		ref = refTo(s, value)
	}
	op.property(i).Clear(s)
	*op.property(i) = ref
}

// Properties iterates over the properties that op has, sorted by name.
func (op *Operation) Properties() iter.Seq2[string, Attribute] {
	return func(yield func(string, Attribute) bool) {
		listed := op.OpName().properties
		if !op.named.IsNil() && op.readNamed().loose != nil {
			op.allProperties().each(yield)
			return
		}
		for i, name := range listed {
			if value := op.PropertyAt(i); value != nil && !yield(name, value) {
				return
			}
		}
	}
}

// allProperties returns those that op's definition lists along with the others.
func (op *Operation) allProperties() *dictionary {
	all := op.readNamed().loose
	for i, name := range op.OpName().properties {
		all = all.with(name, op.PropertyAt(i))
	}
	return all
}

// HasUnknownProperties reports whether op is registered, and has properties that its
// definition does not list, as when it comes from a later MLIR. What such an op means
// is not known: it is printed in generic form, and is neither folded nor rewritten.
func (op *Operation) HasUnknownProperties() bool {
	op.mustLive()
	return !op.named.IsNil() && op.readNamed().loose != nil && op.Definition() != nil
}

// SetUnknownProperties replaces those of op's properties that its definition does not
// list. It panics on one that the definition does list, and if that lists none, since
// MLIR then reads none.
func (op *Operation) SetUnknownProperties(properties ...NamedAttribute) {
	kind, n := op.OpName(), op.readNamed()
	for _, p := range properties {
		if p.Name == "" || kind.HasProperty(p.Name) || len(kind.properties) == 0 {
			panic(fmt.Sprintf("gomlir: %q cannot be an unknown property of %s", p.Name, kind.name))
		}
	}
	n.loose = kind.ctx.dictionaryOf(properties)
	op.setNamed(n)
}

// SetProperty sets a property. A nil value removes it, or restores the default
// where it has one. It panics if op's definition does not list the property.
func (op *Operation) SetProperty(name string, value Attribute) {
	if kind := op.OpName(); kind.definition != nil {
		op.setPropertyAt(kind, kind.slot(name), value)
		return
	}
	n := op.readNamed()
	n.loose = n.loose.with(name, op.owned(value))
	op.setNamed(n)
}

// owned returns value, which must be nil or of op's Context.
func (op *Operation) owned(value Attribute) Attribute {
	if value != nil {
		core.MustBelong(value, &op.Context().interned)
	}
	return value
}

// Attribute returns the named discardable attribute, or nil if op lacks it.
func (op *Operation) Attribute(name string) Attribute { return op.readNamed().attributes.get(name) }

// NumAttributes returns the number of op's discardable attributes.
func (op *Operation) NumAttributes() int { return op.readNamed().attributes.len() }

// Attributes iterates over op's discardable attributes, sorted by name.
func (op *Operation) Attributes() iter.Seq2[string, Attribute] {
	return func(yield func(string, Attribute) bool) {
		if d := op.readNamed().attributes; d != nil {
			d.each(yield)
		}
	}
}

// SetAttribute sets a discardable attribute. A nil value removes it. It panics
// if the name is empty or is that of one of the op's properties, since text
// could not tell the two apart.
func (op *Operation) SetAttribute(name string, value Attribute) {
	op.OpName().mustAllowAttribute(name)
	n := op.readNamed()
	n.attributes = n.attributes.with(name, op.owned(value))
	op.setNamed(n)
}

func (n *OpName) mustAllowAttribute(name string) {
	if name == "" {
		panic("gomlir: an attribute's name is empty")
	}
	if n.Reserves(name) {
		panic(fmt.Sprintf("gomlir: %q is a property of %s, not a discardable attribute", name, n.name))
	}
}

// CopyAttributes replaces op's properties and discardable attributes with those of
// from, which is quicker than setting each. It panics unless the two ops are of the
// same kind.
func (op *Operation) CopyAttributes(from *Operation) {
	name := op.OpName()
	if name != from.OpName() {
		panic("gomlir: " + op.Name() + " cannot take the attributes of another kind of op, " + from.Name())
	}
	s, source := op.cell.Slab(), from.cell.Slab()
	for i := range name.defaults {
		ref := from.property(i).CopyTo(s, source)
		op.property(i).Clear(s)
		*op.property(i) = ref
	}
	if !op.named.IsNil() || !from.named.IsNil() {
		op.named.Set(s, from.named.Get(source))
	}
}

// An ExternalResource is an entry in the external_resources section of a file,
// where tools keep data of their own. Its Value is a boolean or a string.
type ExternalResource struct {
	Group, Key string
	Value      Attribute
}

// ExternalResources returns the entries that came with op, if it was the top
// of a file. They are written again when op is printed as the top of one.
func (op *Operation) ExternalResources() []ExternalResource {
	op.mustLive()
	return slices.Clone(op.readRare().external)
}

// SetExternalResources replaces the entries that go with op.
func (op *Operation) SetExternalResources(entries []ExternalResource) {
	op.mustLive()
	for _, e := range entries {
		core.MustBelong(e.Value, &op.Context().interned)
	}
	op.ensureRare().external = slices.Clone(entries)
}
