package mlirbc

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/bits"

	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/ir"
)

// A cursor is what is left to read of some part of the file.
type cursor struct {
	pos, end int
	part     string // what ends at end
}

// bailout carries the first error up to Read.
type bailout struct{ err *ir.Diagnostic }

func (r *reader) diagnostic(severity ir.Severity, format string, args ...any) *ir.Diagnostic {
	return &ir.Diagnostic{
		Severity: severity,
		Loc:      ir.NameLoc(r.ctx, r.config.Filename, ir.Location{}),
		Message:  fmt.Sprintf("at offset %d: ", r.pos) + core.Sprintf(format, args...),
	}
}

func (r *reader) Failf(format string, args ...any) {
	err := r.diagnostic(ir.Error, format, args...)
	if r.laidOut != nil {
		err = err.Notef(err.Loc, "this is in the properties of %v, which may have changed since %.60q wrote the file", r.laidOut, r.producer)
	}
	panic(bailout{err})
}

func (r *reader) failAt(offset int, format string, args ...any) {
	r.pos = offset
	r.Failf(format, args...)
}

func (r *reader) warnf(format string, args ...any) {
	if r.config.Warn != nil {
		r.config.Warn(r.diagnostic(ir.Warning, format, args...))
	}
}

func (r *reader) left() int { return r.end - r.pos }

// finish checks that the present part has been read to its end.
func (r *reader) finish() {
	if r.pos != r.end {
		r.Failf("expected the end of %s, found %d more bytes", r.part, r.left())
	}
}

// skip passes over n bytes, and returns a cursor for them.
func (r *reader) skip(n uint64, part string) cursor {
	if n > uint64(r.left()) {
		r.Failf("expected %d bytes for %s, found %d before the end of %s", n, part, r.left(), r.part)
	}
	r.pos += int(n)
	return cursor{r.pos - int(n), r.pos, part}
}

func (r *reader) bytes(n uint64, part string) []byte {
	c := r.skip(n, part)
	return r.data[c.pos:c.end:c.end]
}

func (r *reader) byte() byte {
	if r.pos == r.end {
		r.Failf("expected a byte, found the end of %s", r.part)
	}
	r.pos++
	return r.data[r.pos-1]
}

func (r *reader) Uint() uint64 {
	if r.end-r.pos < 1 || len(r.data)-r.pos < 8 {
		return r.slowUint()
	}
	word := binary.LittleEndian.Uint64(r.data[r.pos:])
	if word&1 != 0 {
		r.pos++
		return word & 0xFF >> 1
	}
	n := bits.TrailingZeros8(byte(word)) + 1
	if n > 8 || n > r.end-r.pos {
		return r.slowUint()
	}
	r.pos += n
	return word << (uint(64-8*n) & 63) >> (uint(64-7*n) & 63)
}

func (r *reader) slowUint() uint64 {
	if r.pos == r.end {
		r.Failf("expected a number, found the end of %s", r.part)
	}
	var word [9]byte
	n := bits.TrailingZeros8(r.data[r.pos]) + 1
	if copy(word[:], r.bytes(uint64(n), "a number")); n > 8 {
		return binary.LittleEndian.Uint64(word[1:])
	}
	return binary.LittleEndian.Uint64(word[:]) >> n
}

func (r *reader) Int() int64 {
	v := r.Uint()
	return int64(v>>1) ^ -int64(v&1)
}

func (r *reader) Float() float64 { return math.Float64frombits(uint64(r.Int())) }

func (r *reader) Bool() bool {
	b := r.byte()
	if b > 1 {
		r.failAt(r.pos-1, "expected 0 or 1, found %d", b)
	}
	return b == 1
}

// flagged reads a number and the flag that is packed with it, if there is one.
func (r *reader) flagged(packed bool) (n uint64, flag bool) {
	if n = r.Uint(); packed {
		return n >> 1, n&1 != 0
	}
	return n, true
}

func (r *reader) Count() int { return r.count(r.Uint()) }

// count checks the length of a list, each item of which takes a byte or more.
func (r *reader) count(n uint64) int {
	if n > uint64(r.left()) {
		r.Failf("expected %d items, found %d bytes before the end of %s", n, r.left(), r.part)
	}
	return int(n)
}

// index reads a position in a table of the given size.
func (r *reader) index(size int, table string) int {
	at := r.pos
	return r.within(at, r.Uint(), size, table)
}

// flaggedIndex is index for a position that may have a flag packed with it.
func (r *reader) flaggedIndex(packed bool, size int, table string) (i int, flag bool) {
	at := r.pos
	n, flag := r.flagged(packed)
	return r.within(at, n, size, table), flag
}

func (r *reader) within(at int, i uint64, size int, table string) int {
	if i >= uint64(size) {
		r.outside(at, i, size, table)
	}
	return int(i)
}

func (r *reader) outside(at int, i uint64, size int, table string) {
	r.failAt(at, "expected one of the %d %s, found number %d", size, table, i)
}

// alignment reads a power of two.
func (r *reader) alignment() int {
	at, n := r.pos, r.Uint()
	if bits.OnesCount64(n) != 1 || n > math.MaxInt32 {
		r.failAt(at, "expected a power of two as an alignment, found %d", n)
	}
	return int(n)
}

// align passes over padding. It goes by the offset in the file, so the bytes may
// be anywhere in memory.
func (r *reader) align(alignment int) {
	for range paddingAt(r.pos, alignment) {
		if b := r.byte(); b != paddingByte {
			r.failAt(r.pos-1, "expected padding, found the byte %#02x", b)
		}
	}
}

// section passes over a section, and returns a cursor for its contents.
func (r *reader) section() (section, cursor) {
	b := r.byte()
	id := section(b &^ alignedSection)
	if id >= numSections {
		r.failAt(r.pos-1, "expected a known kind of section, found %d", uint8(id))
	}
	size := r.Uint()
	if b&alignedSection != 0 {
		r.align(r.alignment())
	}
	return id, r.skip(size, id.String())
}

// innerSection is section for one that lies within another.
func (r *reader) innerSection(want section) cursor {
	at := r.pos
	id, contents := r.section()
	if id != want {
		r.failAt(at, "expected %v, found %v", want, id)
	}
	return contents
}

// list reads a count and so many items.
func list[T any](r *reader, item func() T) []T {
	items := make([]T, r.Count())
	for i := range items {
		items[i] = item()
	}
	return items
}
