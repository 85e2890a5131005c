package core

import (
	"hash/maphash"
	"slices"
	"strings"
)

// A PlaceKind tells the kinds of location apart.
type PlaceKind uint8

// The kinds of location.
const (
	UnknownPlace PlaceKind = iota
	FilePlace
	NamePlace
	CallSitePlace
	FusedPlace
	OpaquePlace
)

// A Place is the interned part of a location: all but its line and column.
type Place struct {
	Header
	Kind               PlaceKind
	Text               string // a file's name, or the name of a NamePlace
	Numbers            uint8  // 1, 3 or 4 where a file location is not given as line and column
	EndLine, EndColumn uint32
	Parts              []Location
	Metadata           Node
	Payload            any // the user's pointer in an OpaquePlace
}

// A Location is a Place with a line and column. The zero Location is unknown.
type Location struct {
	place        *Place
	line, column uint32
}

// At returns the location in place at the line and column.
func At(place *Place, line, column uint32) Location { return Location{place, line, column} }

// Split is the inverse of [At]. The Place is nil for an unknown location.
func (l Location) Split() (place *Place, line, column uint32) { return l.place, l.line, l.column }

// Location adds a location.
func (k *Key) Location(l Location) {
	if l.place != nil {
		k.Node(l.place)
	}
	k.Uint(uint64(l.line)<<32 | uint64(l.column))
}

var placeSyntax = Syntax{Builtin: true, Write: func(w *Writer, n Node) { w.LocationInFull(At(n.(*Place), 0, 0)) }}

// InternPlace returns owner's Place that equals p.
func InternPlace(owner Owner, p Place) *Place {
	k := NewKey(owner)
	k.Text(p.Text)
	k.Uint(uint64(p.EndLine)<<32 | uint64(p.EndColumn))
	for _, part := range p.Parts {
		k.Location(part)
	}
	k.Optional(p.Metadata)
	if p.Payload != nil {
		k.Uint(maphash.Comparable(k.table.seed, p.Payload))
		k.Weaken()
	}
	return Intern(&k, &placeSyntax, func(q *Place) bool {
		return p.Kind == q.Kind && p.Text == q.Text && p.Numbers == q.Numbers &&
			p.EndLine == q.EndLine && p.EndColumn == q.EndColumn &&
			slices.Equal(p.Parts, q.Parts) && p.Metadata == q.Metadata && p.Payload == q.Payload
	}, func() *Place {
		q := p
		q.Text, q.Parts = strings.Clone(p.Text), slices.Clone(p.Parts)
		return &q
	})
}

// A LocationHeader makes the struct that embeds it an attribute that stands for
// a location, and shares that location's alias.
type LocationHeader struct{ held Location }

func (h *LocationHeader) location() Location { return h.held }

// Holding returns the LocationHeader for l.
func Holding(l Location) LocationHeader { return LocationHeader{l} }

// Held returns the location that h stands for.
func Held(h *LocationHeader) Location { return h.held }

// OpLocation writes the location that trails an op. Its alias may be defined
// after its use.
func (w *Writer) OpLocation(l Location) {
	if w.survey != nil {
		w.survey.deferred = true
		defer func() { w.survey.deferred = false }()
	}
	w.Text("loc(")
	w.trailing = true
	w.nestedLocation(l)
	w.trailing = false
	w.Byte(')')
}

// ArgumentLocation writes the location that trails a block argument: in full,
// though it is given an alias.
func (w *Writer) ArgumentLocation(l Location) {
	if w.survey != nil {
		w.visit(subject{location: l})
	} else {
		w.LocationInFull(l)
	}
}

// LocationInFull writes loc(…) with aliases only for the locations within l.
func (w *Writer) LocationInFull(l Location) {
	w.Text("loc(")
	w.locationBody(l)
	w.Byte(')')
}

func (w *Writer) nestedLocation(l Location) {
	if !w.alias(subject{location: l}) {
		w.locationBody(l)
	}
	w.Spill()
}

func (w *Writer) locationBody(l Location) {
	p := l.place
	if p == nil {
		w.Text("unknown")
		return
	}
	switch p.Kind {
	case FilePlace:
		w.Quote(p.Text)
		w.Byte(':')
		w.Int(int64(l.line))
		w.Byte(':')
		w.Int(int64(l.column))
		if p.Numbers > 2 && (p.EndLine != l.line || p.EndColumn != l.column) {
			w.Text(" to ")
			if p.EndLine != l.line {
				w.Int(int64(p.EndLine))
			}
			w.Byte(':')
			w.Int(int64(p.EndColumn))
		}
	case NamePlace:
		w.Quote(p.Text)
		if child := p.Parts[0]; child.place != nil {
			w.Byte('(')
			w.nestedLocation(child)
			w.Byte(')')
		}
	case CallSitePlace:
		w.Text("callsite(")
		w.nestedLocation(p.Parts[0])
		w.Text(" at ")
		w.nestedLocation(p.Parts[1])
		w.Byte(')')
	case FusedPlace:
		w.Text("fused")
		if p.Metadata != nil {
			w.Byte('<')
			w.Node(p.Metadata)
			w.Byte('>')
		}
		w.Byte('[')
		for i, part := range p.Parts {
			w.Comma(i)
			w.nestedLocation(part)
		}
		w.Byte(']')
	default:
		w.nestedLocation(p.Parts[0])
	}
}
