// Package core holds what ir, types, affinemap and attr share and users need
// not see: interning, and the writer that turns interned things into text.
//
// A type, an attribute or the shared part of a location is a [Node]: a struct
// that embeds a [Header], is made once for each Context by [Intern], and is
// compared by pointer. Package ir embeds the structs of this package in its own
// types. The unexported methods that they promote let the functions here reach
// them, with nothing added to the public API.
package core

import "reflect"

// A Node is anything interned in a [Table].
type Node interface{ header() *Header }

// A Type is a Node that embeds a [TypeHeader].
type Type interface {
	Node
	isType()
}

// An Attribute is a Node that embeds an [AttributeHeader].
type Attribute interface {
	Node
	isAttribute()
}

// A Header is the part that every Node has. [Intern] and [Unique] fill it in. It is
// kept small, so that an integer fits in one line of the processor's cache.
type Header struct {
	*origin
	hash   uint32
	marks  marks
	number uint32 // in the Table, unless it is held weakly
	note   uint32 // see [NumberOf]
}

// An origin holds the pointers of a Header. The usual nodes of one Syntax share one.
type origin struct {
	table  *Table
	syntax *Syntax
	fault  *error // why the node, or one within it, is invalid
	node   Node   // nil if the origin is shared
}

// self returns the Node that embeds h, or nil if that has not been interned.
func (h *Header) self() Node {
	switch {
	case h.origin == nil:
		return nil
	case h.node != nil:
		return h.node
	}
	return NodeAt(h.table, h.number)
}

// marks are facts about a node that hold of any node that it is within.
type marks uint32

const (
	weakly  marks = 1 << iota // it is large, or unique, so it is freed with its last user
	aliased                   // it may be written as an alias
)

func (h *Header) header() *Header { return h }

// A TypeHeader makes the struct that embeds it a [Type].
type TypeHeader struct{ Header }

func (*TypeHeader) isType() {}

// An AttributeHeader makes the struct that embeds it an [Attribute].
type AttributeHeader struct{ Header }

func (*AttributeHeader) isAttribute() {}

// A Syntax says how a family of nodes is written and checked.
type Syntax struct {
	// Write writes the node in full. It writes the nodes within it through w,
	// which may put aliases in their place.
	Write func(w *Writer, n Node)
	// Alias gives the name from which the node's alias is made, or "" if it has
	// none. It may be nil.
	Alias func(n Node) string
	// Freehand tells that Write may write nodes that are no part of the node's key.
	Freehand bool
	// EditText returns the node with the text that it is kept as changed. It may be nil.
	EditText func(n Node, edit func(string) string) Node
	// Check says which invariant a new node breaks, if any. It may be nil.
	Check func(n Node) error
	// Builtin tells that the Syntax serves every Context, and that neither Check nor Alias
	// asks for the text of the node itself. Its nodes then take less memory.
	Builtin bool
	// MemorySpace says whether an attribute may be a memref's memory space, and
	// whether it means the default one. If it is nil, any may.
	MemorySpace func(n Node) (allowed, isDefault bool)
	// Replace returns the node with f's result in place of each attribute directly
	// within it. Dialects' types and attributes have it; for others it is nil.
	Replace func(n Node, f func(Attribute) Attribute) Node
}

// Fault returns the invariant that n, or a node within it, breaks, or nil. It
// costs nothing: a node is checked once, when it is made.
func Fault(n Node) error {
	if fault := n.header().fault; fault != nil {
		return *fault
	}
	return nil
}

// MayUseAliases reports whether the text of n may have an alias in it, or be one.
func MayUseAliases[N Node](n N) bool { return n.header().marks&aliased != 0 }

// AsMemorySpace applies n's [Syntax.MemorySpace].
func AsMemorySpace(n Node) (allowed, isDefault bool) {
	if classify := n.header().syntax.MemorySpace; classify != nil {
		return classify(n)
	}
	return true, false
}

// Replace applies n's [Syntax.Replace], or returns n if it has none.
func Replace(n Node, f func(Attribute) Attribute) Node {
	if replace := n.header().syntax.Replace; replace != nil {
		return replace(n, f)
	}
	return n
}

// OwnerOf returns the Context that n belongs to.
func OwnerOf(n Node) Owner { return n.header().table.owner }

// IsNil reports whether n is nil, or holds a nil pointer. It is generic, as other hot
// functions here are, since converting one interface to another costs more than they do.
func IsNil[N Node](n N) bool {
	v := reflect.ValueOf(n)
	return !v.IsValid() || v.Kind() == reflect.Pointer && v.IsNil()
}

func headerOf[N Node](n N) *Header {
	if IsNil(n) {
		panic("gomlir: nil type or attribute")
	}
	return n.header()
}

// NumberOf panics unless n is interned in t. It returns the number by which [NodeAt]
// finds n, and a word in which package ir may keep a note of its own, atomically. That
// is nil if n is freed with its last user, and so has no number.
func NumberOf[N Node](n N, t *Table) (number uint32, note *uint32) {
	if v := reflect.ValueOf(n); v.Kind() != reflect.Pointer || v.IsNil() {
		headerOf(n)
	}
	h := n.header()
	if h.table != t {
		panic("gomlir: " + Text(h.self()) + " belongs to another Context")
	}
	if h.marks&weakly != 0 {
		return 0, nil
	}
	return h.number, &h.note
}

// MustBelong panics unless n is interned in t.
func MustBelong[N Node](n N, t *Table) { NumberOf(n, t) }

// Self returns the Node whose header n embeds. It lets the methods of an
// embedded struct reach the outer one.
func Self(n Node) Node { return n.header().self() }

// EditText returns n with its text changed, if it is a declared type or attribute that is
// kept as text, and otherwise n.
func EditText(n Node, edit func(string) string) Node {
	if s := n.header().syntax; s.EditText != nil {
		return s.EditText(n, edit)
	}
	return n
}
