package ir

import (
	"fmt"
	"iter"
	"slices"
)

// A head is an op's name with its properties and attributes. It is never
// changed once an op has it, so ops share it: all plain ops of a kind have one,
// and a clone has that of its original.
type head struct {
	name       *OpName
	properties []Attribute      // of a registered op, in its definition's order
	loose      []NamedAttribute // the properties that no definition lists, sorted
	attributes []NamedAttribute // the discardable ones, sorted
}

// editable returns a copy of h whose properties may be set.
func (h *head) editable() *head {
	if len(h.properties) == 1 { // constants, in one allocation
		both := &struct {
			head
			storage [1]Attribute
		}{head: *h}
		both.storage[0] = h.properties[0]
		both.properties = both.storage[:]
		return &both.head
	}
	c := *h
	c.properties = slices.Clone(h.properties)
	return &c
}

// headWith returns the head of a new op.
func (n *OpName) headWith(properties, attributes []NamedAttribute) *head {
	h := &n.plain
	edit := func() {
		if h == &n.plain {
			h = h.editable()
		}
	}
	if len(attributes) > 0 {
		edit()
		h.attributes = n.ctx.normalized(attributes)
	}
	if n.definition == nil {
		if len(properties) > 0 {
			edit()
			h.loose = n.ctx.normalized(properties)
		}
		return h
	}
	for _, p := range properties {
		if p.Value == nil {
			continue
		}
		if i := n.slot(p.Name); p.Value != h.properties[i] {
			mustOwn(n.ctx, p.Value)
			edit()
			h.properties[i] = p.Value
		}
	}
	return h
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
	h := op.head
	if i := slices.Index(h.name.properties, name); i >= 0 {
		return h.properties[i]
	}
	return lookup(h.loose, name)
}

// PropertyAt returns the i'th of the properties that op's definition lists, or
// nil if op lacks it.
func (op *Operation) PropertyAt(i int) Attribute { return op.head.properties[i] }

// Properties iterates over the properties that op has, sorted by name.
func (op *Operation) Properties() iter.Seq2[string, Attribute] {
	return func(yield func(string, Attribute) bool) {
		h := op.head
		for i, loose := 0, h.loose; i < len(h.properties) || len(loose) > 0; {
			var p NamedAttribute
			if len(loose) > 0 && (i == len(h.properties) || loose[0].Name < h.name.properties[i]) {
				p, loose = loose[0], loose[1:]
			} else {
				p, i = NamedAttribute{h.name.properties[i], h.properties[i]}, i+1
			}
			if p.Value != nil && !yield(p.Name, p.Value) {
				return
			}
		}
	}
}

// HasUnknownProperties reports whether op is registered, and has properties that its
// definition does not list, as when it comes from a later MLIR. What such an op means
// is not known: it is printed in generic form, and is neither folded nor rewritten.
func (op *Operation) HasUnknownProperties() bool {
	return len(op.head.loose) > 0 && op.head.name.definition != nil
}

// SetUnknownProperties replaces those of op's properties that its definition does not
// list. It panics on one that the definition does list, and if that lists none, since
// MLIR then reads none.
func (op *Operation) SetUnknownProperties(properties ...NamedAttribute) {
	h, n := op.editHead(nil), op.head.name
	for _, p := range properties {
		if p.Name == "" || n.HasProperty(p.Name) || len(n.properties) == 0 {
			panic(fmt.Sprintf("gomlir: %q cannot be an unknown property of %s", p.Name, n.name))
		}
	}
	h.loose = n.ctx.normalized(properties)
	op.head = h
}

// SetProperty sets a property. A nil value removes it, or restores the default
// where it has one. It panics if op's definition does not list the property.
func (op *Operation) SetProperty(name string, value Attribute) {
	h, n := op.editHead(value), op.head.name
	if n.definition == nil {
		h.loose = with(h.loose, name, value)
	} else if i := n.slot(name); value == nil {
		h.properties[i] = n.plain.properties[i]
	} else {
		h.properties[i] = value
	}
	op.head = h
}

// Attribute returns the named discardable attribute, or nil if op lacks it.
func (op *Operation) Attribute(name string) Attribute { return lookup(op.head.attributes, name) }

// NumAttributes returns the number of op's discardable attributes.
func (op *Operation) NumAttributes() int { return len(op.head.attributes) }

// Attributes iterates over op's discardable attributes, sorted by name.
func (op *Operation) Attributes() iter.Seq2[string, Attribute] {
	return func(yield func(string, Attribute) bool) {
		for _, a := range op.head.attributes {
			if !yield(a.Name, a.Value) {
				return
			}
		}
	}
}

// SetAttribute sets a discardable attribute. A nil value removes it. It panics
// if the name is empty or is that of one of the op's properties, since text
// could not tell the two apart.
func (op *Operation) SetAttribute(name string, value Attribute) {
	op.head.name.mustAllowAttribute(name)
	h := op.editHead(value)
	h.attributes = with(h.attributes, name, value)
	op.head = h
}

func (n *OpName) mustAllowAttribute(name string) {
	if name == "" {
		panic("gomlir: an attribute's name is empty")
	}
	if n.Reserves(name) {
		panic(fmt.Sprintf("gomlir: %q is a property of %s, not a discardable attribute", name, n.name))
	}
}

func (op *Operation) editHead(value Attribute) *head {
	op.mustLive()
	if value != nil {
		mustOwn(op.Context(), value)
	}
	return op.head.editable()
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
	if op.rest == nil || op.rest.external == nil {
		return nil
	}
	return slices.Clone(*op.rest.external)
}

// SetExternalResources replaces the entries that go with op.
func (op *Operation) SetExternalResources(entries []ExternalResource) {
	op.mustLive()
	for _, e := range entries {
		mustOwn(op.Context(), e.Value)
	}
	entries = slices.Clone(entries)
	op.ensureRest().external = &entries
}
