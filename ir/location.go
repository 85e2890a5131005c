package ir

import (
	"math"

	"github.com/gomlir/gomlir/internal/base/core"
)

// A Location says where an op or a block argument came from. It is a small value
// that == compares, and the zero Location is the unknown one.
type Location core.Location

// A LocationKind tells the kinds of location apart.
type LocationKind uint8

// The kinds of location.
const (
	UnknownLocation  = LocationKind(core.UnknownPlace)  // loc(unknown)
	FileLocation     = LocationKind(core.FilePlace)     // loc("f.go":1:2), or a range
	NameLocation     = LocationKind(core.NamePlace)     // loc("name"(child))
	CallSiteLocation = LocationKind(core.CallSitePlace) // loc(callsite(callee at caller))
	FusedLocation    = LocationKind(core.FusedPlace)    // loc(fused<metadata>[a, b])
	OpaqueLocation   = LocationKind(core.OpaquePlace)   // a Go pointer, printed as its fallback
)

// FileLoc returns the location of a line and column in a file. For further
// positions in the same file, [Location.At] is quicker.
func FileLoc(ctx *Context, file string, line, column int) Location {
	return place(ctx, core.Place{Kind: core.FilePlace, Text: file}).At(line, column)
}

// RangeLoc returns the location of a range in a file.
func RangeLoc(ctx *Context, file string, line, column, endLine, endColumn int) Location {
	p := core.Place{Kind: core.FilePlace, Text: file, Numbers: 4, EndLine: coordinate(endLine), EndColumn: coordinate(endColumn)}
	if line == endLine { // as it will be printed, and so read back
		p.Numbers = 3
	}
	return place(ctx, p).At(line, column)
}

// NameLoc returns a location that gives a name to child, which may be unknown.
func NameLoc(ctx *Context, name string, child Location) Location {
	return place(ctx, core.Place{Kind: core.NamePlace, Text: name, Parts: []core.Location{core.Location(child)}})
}

// CallSiteLoc returns the location of callee when it is called from caller.
func CallSiteLoc(ctx *Context, callee, caller Location) Location {
	return place(ctx, core.Place{Kind: core.CallSitePlace, Parts: []core.Location{core.Location(callee), core.Location(caller)}})
}

// FusedLoc returns the location of something made from several others. The
// metadata may be nil. It drops unknown and repeated parts, takes in the parts of
// fused locations that have the same metadata, and returns a lone part itself.
func FusedLoc(ctx *Context, metadata Attribute, parts ...Location) Location {
	var kept []core.Location
	seen := make(map[Location]bool)
	for _, part := range parts {
		members := []Location{part}
		if part.Kind() == FusedLocation && part.Metadata() == metadata {
			members = part.Parts()
		} else if part.Kind() == UnknownLocation {
			continue
		}
		for _, m := range members {
			if !seen[m] {
				seen[m] = true
				kept = append(kept, core.Location(m))
			}
		}
	}
	if len(kept) == 0 {
		kept = append(kept, core.Location{})
	}
	if len(kept) == 1 && metadata == nil {
		return Location(kept[0])
	}
	return place(ctx, core.Place{Kind: core.FusedPlace, Parts: kept, Metadata: metadata})
}

// OpaqueLoc returns a location that carries a pointer of the caller's, such as a
// node of a syntax tree. Text and bytecode hold the fallback in its place.
func OpaqueLoc[T any](ctx *Context, payload *T, fallback Location) Location {
	return place(ctx, core.Place{Kind: core.OpaquePlace, Payload: payload, Parts: []core.Location{core.Location(fallback)}})
}

// LocationPayload returns the pointer in an opaque location, or nil if l holds no *T.
func LocationPayload[T any](l Location) *T {
	payload, _ := l.place().Payload.(*T)
	return payload
}

func place(ctx *Context, p core.Place) Location {
	return Location(core.At(core.InternPlace(ctx, p), 0, 0))
}

func coordinate(n int) uint32 { return uint32(min(max(int64(n), 0), math.MaxUint32)) }

var unknownPlace core.Place

func (l Location) place() *core.Place {
	if p, _, _ := core.Location(l).Split(); p != nil {
		return p
	}
	return &unknownPlace
}

// At returns another position in the file of l, with no lookup or allocation.
// A range keeps its end. It panics if l is not a file location.
func (l Location) At(line, column int) Location {
	p := l.place()
	if p.Kind != core.FilePlace {
		panic("gomlir: At needs a file location")
	}
	return Location(core.At(p, coordinate(line), coordinate(column)))
}

// Kind returns the kind of l.
func (l Location) Kind() LocationKind { return LocationKind(l.place().Kind) }

// Position returns the file, line and column of a file location. For other kinds
// it returns those of the first file location within l, or false if there is none.
func (l Location) Position() (file string, line, column int, ok bool) {
	return l.position(make(map[Location]bool))
}

func (l Location) position(seen map[Location]bool) (file string, line, column int, ok bool) {
	if p, line, column := core.Location(l).Split(); p != nil && p.Kind == core.FilePlace {
		return p.Text, int(line), int(column), true
	}
	seen[l] = true // parts are shared, so a plain search could take exponential time
	for _, part := range l.place().Parts {
		if !seen[Location(part)] {
			if file, line, column, ok = Location(part).position(seen); ok {
				break
			}
		}
	}
	return file, line, column, ok
}

// End returns where a range ends, and false if l is not a range.
func (l Location) End() (line, column int, ok bool) {
	p := l.place()
	return int(p.EndLine), int(p.EndColumn), p.Numbers > 2
}

// Name returns the name in a name location, and "" for other kinds.
func (l Location) Name() string {
	if p := l.place(); p.Kind == core.NamePlace {
		return p.Text
	}
	return ""
}

// Parts returns the locations directly within l: the child of a name, the callee
// and caller of a call site, the parts of a fused location, or a fallback.
func (l Location) Parts() []Location {
	var parts []Location
	for _, part := range l.place().Parts {
		parts = append(parts, Location(part))
	}
	return parts
}

// Metadata returns the metadata of a fused location, or nil.
func (l Location) Metadata() Attribute {
	metadata, _ := l.place().Metadata.(Attribute)
	return metadata
}

// String returns l as MLIR text.
func (l Location) String() string {
	w := core.NewWriter(nil)
	w.LocationInFull(core.Location(l))
	return string(w.Buf)
}
