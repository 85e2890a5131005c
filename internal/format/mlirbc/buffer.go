package mlirbc

import (
	"bufio"
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/internal/base/core"
)

// A buffer collects a part of a file.
type buffer struct {
	bytes   []byte
	splices []splice
	spliced int // the bytes in splices
}

// A splice is bytes that belong at an offset in a buffer but are kept beside it,
// because they are many or because they were known too late.
type splice struct {
	at   int
	data string
}

func (b *buffer) size() int { return len(b.bytes) + b.spliced }

// reserve makes room for a few more bytes, by doubling: see [chunked].
func (b *buffer) reserve() {
	if cap(b.bytes)-len(b.bytes) < 256 {
		b.bytes = append(make([]byte, 0, 2*cap(b.bytes)+512), b.bytes...)
	}
}

func (b *buffer) splice(at int, data string) {
	b.splices, b.spliced = append(b.splices, splice{at, data}), b.spliced+len(data)
}

func (b *buffer) byte(v byte)   { b.bytes = append(b.bytes, v) }
func (b *buffer) number(n int)  { b.bytes = appendUint(b.bytes, uint64(n)) }
func (b *buffer) Uint(v uint64) { b.bytes = appendUint(b.bytes, v) }
func (b *buffer) Int(v int64)   { b.Uint(uint64(v<<1 ^ v>>63)) }
func (b *buffer) Bool(v bool)   { b.byte(byte(flagged(0, v))) }

func (b *buffer) Float(v float64) { b.Int(int64(math.Float64bits(v))) }

func (b *buffer) Blob(data string) {
	b.number(len(data))
	b.raw(data)
}

func (b *buffer) raw(data string) {
	if len(data) >= largeBlob {
		b.splice(len(b.bytes), data)
	} else {
		b.bytes = append(b.bytes, data...)
	}
}

// pieces calls add with the contents of b, in order. Nothing may be added to b afterwards.
func (b *buffer) pieces(add func(string)) {
	slices.SortStableFunc(b.splices, func(x, y splice) int { return cmp.Compare(x.at, y.at) })
	done := 0
	for _, s := range b.splices {
		add(core.Freeze(b.bytes[done:s.at]))
		add(s.data)
		done = s.at
	}
	add(core.Freeze(b.bytes[done:]))
}

// A stream is a file being written. The first error waits for Flush.
type stream struct {
	*bufio.Writer
	offset int
}

func (s *stream) put(b *buffer) {
	b.pieces(func(piece string) { _, _ = s.WriteString(piece) })
	s.offset += b.size()
}

func (s *stream) section(id section, alignment int, contents ...*buffer) {
	size := 0
	for _, b := range contents {
		size += b.size()
	}
	var head buffer
	head.byte(byte(id))
	if head.number(size); alignment > 1 {
		head.bytes[0] |= alignedSection
		head.number(alignment)
		head.raw(padding(s.offset+head.size(), alignment))
	}
	s.put(&head)
	for _, b := range contents {
		s.put(b)
	}
}

// padding returns the bytes that lead from offset to the next aligned one.
func padding(offset, alignment int) string {
	return strings.Repeat(string([]byte{paddingByte}), paddingAt(offset, alignment))
}

// groups is a list of numbers, written in runs that each have a dialect.
type groups struct {
	done          buffer
	run           buffer
	dialect, size int // of the run
}

func (g *groups) add(dialect int, v uint64) {
	if dialect != g.dialect {
		g.close()
		g.dialect = dialect
	}
	g.run.reserve()
	g.run.Uint(v)
	g.size++
}

func (g *groups) close() *buffer {
	if g.size > 0 {
		g.done.number(g.dialect)
		g.done.number(g.size)
		g.done.bytes = append(g.done.bytes, g.run.bytes...)
		g.run.bytes, g.size = g.run.bytes[:0], 0
	}
	return &g.done
}
