package mlirbc

import (
	"math"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/ir"
)

// opLocation reads the location of an op or of a block's argument. As in text,
// each is held to the limit of expansion by itself.
func (r *reader) opLocation() ir.Location {
	paid := r.cost.bytes
	r.cost.bytes = 0
	loc := r.location()
	r.cost.bytes = paid
	return loc
}

func (r *reader) location() ir.Location {
	at, i := r.pos, r.attributeIndex()
	e := r.entries[i]
	// Most ops have a position of their own, which is quicker to read than to keep.
	if e.dialect&1 != 0 && r.dialects[e.dialect>>1].builtin && e.begin < r.entries[i+1].begin && r.data[e.begin] == positionCode<<1|1 {
		outer := r.enter(i)
		r.pay(cost{bytes: int64(r.left())})
		r.pos++
		loc := r.decodePosition()
		r.finish()
		r.cursor = outer
		return loc
	}
	d := r.resolve(i)
	if !d.isLocation {
		r.failAt(at, "expected a location, found %.200v", d.node)
	}
	return d.loc
}

func (r *reader) decodePosition() ir.Location {
	return ir.Location(core.At(r.file(), r.coordinate(), r.coordinate()))
}

// file reads the name of a file.
func (r *reader) file() *core.Place {
	at := r.pos
	d := r.resolve(r.attributeIndex())
	name, ok := d.node.(*attr.String)
	if !ok {
		r.failAt(at, "expected a string as the name of a file")
	}
	if d.loc == (ir.Location{}) {
		d.loc = ir.FileLoc(r.ctx, name.Value(), 0, 0)
	}
	place, _, _ := core.Location(d.loc).Split()
	return place
}

func (r *reader) coordinate() uint32 {
	at, n := r.pos, r.Uint()
	if n > math.MaxUint32 {
		r.failAt(at, "expected a line or a column, found %d", n)
	}
	return uint32(n)
}

func (r *reader) decodeLocation(code uint64) ir.Location {
	switch code {
	case positionCode:
		return r.decodePosition()
	case rangeCode:
		return r.decodeRange()
	case callSiteCode:
		return ir.CallSiteLoc(r.ctx, r.location(), r.location())
	case nameCode:
		return ir.NameLoc(r.ctx, r.name(), r.location())
	case fusedCode, fusedWithMetadataCode:
		// The parts stay as they are: ir.FusedLoc could copy a long list for each few bytes.
		fused := core.Place{Kind: core.FusedPlace, Parts: list(r, func() core.Location { return core.Location(r.location()) })}
		if code == fusedWithMetadataCode {
			fused.Metadata = r.Attribute()
		}
		return ir.Location(core.At(core.InternPlace(r.ctx, fused), 0, 0))
	}
	return ir.Location{}
}

// decodeRange reads a line, a column, an end's line and an end's column. Of three
// numbers, it is the end's line that is left out.
func (r *reader) decodeRange() ir.Location {
	place := core.Place{Kind: core.FilePlace, Text: r.file().Text}
	at, n := r.pos, r.Count()
	var numbers [4]uint32
	if n > len(numbers) {
		r.failAt(at, "expected at most 4 numbers in a range, found %d", n)
	}
	for i := range n {
		numbers[i] = r.coordinate()
	}
	switch n {
	case 0, 1:
		place.Numbers = 1
	case 3:
		place.Numbers, place.EndLine, place.EndColumn = 3, numbers[0], numbers[2]
	case 4:
		place.Numbers, place.EndLine, place.EndColumn = 4, numbers[2], numbers[3]
	}
	return ir.Location(core.At(core.InternPlace(r.ctx, place), numbers[0], numbers[1]))
}

// locationNumbers remembers the entries of locations. Positions in files are many
// and seldom used again far apart, so only recent ones are kept; one that has been
// forgotten gets a second entry, which does no harm.
type locationNumbers struct {
	recent [1 << 10]struct {
		loc    ir.Location
		number int
	}
	others     map[ir.Location]int
	file       *core.Place // that of the last position encoded
	fileNumber int
}

func (w *writer) locationNumber(loc ir.Location) int {
	known := &w.locations
	place, line, column := core.Location(loc).Split()
	if place != nil && place.Kind == core.FilePlace {
		slot := &known.recent[slotFor(mix(mix(0, int(line)), int(column)), len(known.recent))]
		if slot.loc != loc {
			slot.loc, slot.number = loc, w.attributes.add(item{loc: loc})
		}
		return slot.number
	}
	if place != nil && place.Kind == core.OpaquePlace {
		return w.locationNumber(ir.Location(place.Parts[0]))
	}
	n, ok := known.others[loc]
	if !ok {
		if known.others == nil {
			known.others = make(map[ir.Location]int)
		}
		n = w.attributes.add(item{loc: loc})
		known.others[loc] = n
	}
	return n
}

func (w *writer) location(loc core.Location) { w.number(w.locationNumber(ir.Location(loc))) }

func (w *writer) encodeLocation(loc ir.Location) {
	place, line, column := core.Location(loc).Split()
	switch {
	case place == nil:
		w.Uint(unknownCode)
	case place.Kind == core.FilePlace:
		w.encodeFileLocation(place, line, column)
	case place.Kind == core.NamePlace:
		w.Uint(nameCode)
		w.name(place.Text)
		w.location(place.Parts[0])
	case place.Kind == core.CallSitePlace:
		w.Uint(callSiteCode)
		w.location(place.Parts[0])
		w.location(place.Parts[1])
	case place.Metadata == nil:
		w.Uint(fusedCode)
		each(w, place.Parts, w.location)
	default:
		w.Uint(fusedWithMetadataCode)
		each(w, place.Parts, w.location)
		w.Attribute(loc.Metadata())
	}
}

func (w *writer) encodeFileLocation(place *core.Place, line, column uint32) {
	known := &w.locations
	if place != known.file {
		known.file, known.fileNumber = place, w.nameNumber(place.Text)
	}
	numbers, n := [4]uint32{line, column, place.EndLine, place.EndColumn}, int(place.Numbers)
	switch { // ir.Location.At may have moved the start of a range
	case n == 0 || n == 1 && column != 0:
		w.Uint(positionCode)
		w.number(known.fileNumber)
		w.Uint(uint64(line))
		w.Uint(uint64(column))
		return
	case n == 3 && line == place.EndLine:
		numbers[2] = place.EndColumn
	case n == 3:
		n = 4
	}
	w.Uint(rangeCode)
	w.number(known.fileNumber)
	each(w, numbers[:n], func(v uint32) { w.Uint(uint64(v)) })
}
