package core

import (
	"encoding/binary"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"
)

// An Elision says whether an attribute is written with its type.
type Elision uint8

// The choices of Elision.
const (
	WithType       Elision = iota // always write the type
	WithoutDefault                // leave out i64 and f64, as in an array
	WithoutType                   // never write it: the reader knows it
)

// DefaultHexAbove is the number of elements above which dense data is written
// in hexadecimal, unless the caller chooses another.
const DefaultHexAbove = 100

const flushAt = 64 << 10

// A Writer writes nodes as text. It carries what spans a whole file: aliases,
// and the numbering of distinct attributes and of resources.
type Writer struct {
	// Buf is the text not yet flushed. Append to it freely.
	Buf []byte
	// HexAbove and ElideAbove are the numbers of elements above which dense data
	// is written in hexadecimal, or left out. A negative number means never.
	HexAbove, ElideAbove int64
	// Elision applies to the attribute being written.
	Elision Elision
	// Resources lists the resources named so far, in order.
	Resources []Node
	// NumberDistinct, if it is set, replaces the numbering of [Writer.DistinctID].
	NumberDistinct func(Node) int
	// StandIn, if it is set, replaces the aliases: it may write something in place
	// of a node, and reports whether it did.
	StandIn func(Node) bool

	out       io.Writer
	err       error
	aliases   *Aliases
	survey    *survey // set during the dry run that finds aliases
	trailing  bool    // set within an op's location, the one place where an alias may precede its definition
	distinct  map[Node]int
	resources map[Node]string
	taken     map[string]int // resource names in use, with the last suffix tried
	open      []Node         // recursive nodes being written
	recent    *spellings     // nil until the text proves long
	forked    bool
	flushed   int64
	repeats   repeats
}

// NewWriter returns a Writer to out. If out is nil the text stays in Buf.
func NewWriter(out io.Writer) *Writer {
	return &Writer{out: out, HexAbove: DefaultHexAbove, ElideAbove: -1, repeats: repeats{limit: DefaultMaxExpansion}}
}

// Fork returns a Writer with w's settings and aliases, for another goroutine. It
// fails on what is numbered or counted in the order of the whole file.
func (w *Writer) Fork() *Writer {
	return &Writer{
		HexAbove: w.HexAbove, ElideAbove: w.ElideAbove,
		aliases: w.aliases, recent: new(spellings), forked: true,
	}
}

var errForked = errors.New("only the Writer of the whole file can number this")

// Redirect makes w, which has been flushed, start again and write to out.
func (w *Writer) Redirect(out io.Writer) { w.out, w.err, w.repeats = out, nil, repeats{} }

// Spill flushes the buffer if it is full. Call it between pieces of long output.
func (w *Writer) Spill() {
	if len(w.Buf) >= flushAt || w.survey != nil {
		_ = w.Flush() // the error is kept for the last Flush
		if w.recent == nil && w.survey == nil && !w.repeats.all {
			w.recent = new(spellings)
		}
	}
}

// Flush writes out the buffer, and returns the first error of any write, or else
// [ErrExpansion] if something has been left out.
func (w *Writer) Flush() error {
	if w.out != nil {
		if w.err == nil {
			_, w.err = w.out.Write(w.Buf)
		}
		w.Buf, w.flushed = w.Buf[:0], w.written()
	}
	if w.err == nil && w.repeats.cut {
		return ErrExpansion
	}
	return w.err
}

// Forward writes a long text that another Writer has made, with no copy if it can.
func (w *Writer) Forward(text []byte) {
	if w.out == nil {
		w.Buf = append(w.Buf, text...)
		return
	}
	_ = w.Flush() // the error is kept for the last Flush
	own := w.Buf
	w.Buf = text
	_ = w.Flush()
	w.Buf = own
}

// Failed reports whether a write has failed, after which all text is dropped.
func (w *Writer) Failed() bool { return w.err != nil }

// Text writes s as it is.
func (w *Writer) Text(s string) { w.Buf = append(w.Buf, s...) }

// Byte writes c.
func (w *Writer) Byte(c byte) { w.Buf = append(w.Buf, c) }

// Int writes v in decimal.
func (w *Writer) Int(v int64) { w.Buf = strconv.AppendInt(w.Buf, v, 10) }

// Comma writes the separator that comes before element i of a list.
func (w *Writer) Comma(i int) {
	if i > 0 {
		w.Buf = append(w.Buf, ',', ' ')
	}
}

const hexDigits = "0123456789ABCDEF"

// Quote writes s as a string literal.
func (w *Writer) Quote(s string) { w.Buf = AppendQuoted(w.Buf, s) }

// AppendQuoted appends s to dst as a string literal, in which every byte but
// printable ASCII is escaped.
func AppendQuoted(dst []byte, s string) []byte {
	dst = append(dst, '"')
	start := 0
	for i := range len(s) {
		c := s[i]
		if c >= ' ' && c <= '~' && c != '"' && c != '\\' {
			continue
		}
		dst = append(dst, s[start:i]...)
		start = i + 1
		if c == '\\' {
			dst = append(dst, `\\`...)
		} else {
			dst = append(dst, '\\', hexDigits[c>>4], hexDigits[c&15])
		}
	}
	return append(append(dst, s[start:]...), '"')
}

// Name writes s bare if it is an identifier, and as a string literal if not.
func (w *Writer) Name(s string) {
	if IsIdentifier(s) {
		w.Text(s)
	} else {
		w.Quote(s)
	}
}

// IsIdentifier reports whether s can stand with no quotes as a key or symbol.
func IsIdentifier(s string) bool {
	if s == "" || !IsLetter(s[0]) && s[0] != '_' {
		return false
	}
	for i := range len(s) {
		if c := s[i]; !IsLetter(c) && !IsDigit(c) && c != '_' && c != '$' && c != '.' {
			return false
		}
	}
	return true
}

// IsLetter reports whether c is an ASCII letter.
func IsLetter(c byte) bool { return (c|0x20)-'a' < 26 }

// IsDigit reports whether c is a decimal digit.
func IsDigit(c byte) bool { return c-'0' < 10 }

// Hex writes data as upper-case hexadecimal digits, flushing as it goes.
func Hex[Bytes string | []byte](w *Writer, data Bytes) {
	for len(data) > 0 && !w.Failed() {
		n := min(len(data), flushAt/2)
		at := len(w.Buf)
		w.Buf = append(w.Buf, make([]byte, 2*n)...)
		dst, src := w.Buf[at:], data[:n]
		for ; len(src) >= 4; dst, src = dst[8:], src[4:] {
			binary.BigEndian.PutUint64(dst, hexWord(uint64(src[0])<<48|uint64(src[1])<<32|uint64(src[2])<<16|uint64(src[3])))
		}
		for i := range len(src) {
			dst[2*i], dst[2*i+1] = hexDigits[src[i]>>4], hexDigits[src[i]&15]
		}
		data = data[n:]
		w.Spill()
	}
}

// hexWord returns the eight digits of four bytes, each of which has 16 bits of v.
func hexWord(v uint64) uint64 {
	const ones = 0x0101010101010101
	v = (v<<4 | v) & (0xF * ones)
	letters := (v + 6*ones) >> 4 & ones
	return v + '0'*ones + letters*('A'-'9'-1)
}

// DialectSymbol writes a dialect's type or attribute, given the text of its
// body: as sigil dialect.body where that reads back, else as sigil dialect<body>.
func (w *Writer) DialectSymbol(sigil byte, dialect, body string) {
	w.Byte(sigil)
	w.Text(dialect)
	rest := strings.TrimLeftFunc(body, func(r rune) bool {
		return r < 0x80 && (IsLetter(byte(r)) || IsDigit(byte(r))) || r == '.' || r == '_'
	})
	if body != "" && IsLetter(body[0]) && (rest == "" || rest[0] == '<' && rest[len(rest)-1] == '>') {
		w.Byte('.')
		w.Text(body)
		return
	}
	w.Byte('<')
	w.Text(body)
	w.Byte('>')
}

// Capture returns the text that write produces, in place of writing it.
func (w *Writer) Capture(write func()) string {
	text := w.hold(write)
	w.Buf = w.Buf[:len(w.Buf)-len(text)]
	return string(text)
}

// hold calls write with no flushing, and returns the end of the buffer that it adds.
func (w *Writer) hold(write func()) []byte {
	out, start := w.out, len(w.Buf)
	w.out = nil
	write()
	w.out = out
	return w.Buf[start:]
}

// Node writes a type or an attribute, or its alias.
func (w *Writer) Node(n Node) { w.Elided(n, WithType) }

// Elided writes an attribute, or its alias, with the given choice for its type.
func (w *Writer) Elided(n Node, elision Elision) {
	if n == nil {
		w.Text("<<nil>>")
		return
	}
	outer := w.Elision
	w.Elision = elision
	if h := n.header(); w.recent != nil && h.marks == 0 {
		w.recall(n, h)
	} else if !w.Alias(n) {
		w.Spell(n, func() { h.syntax.Write(w, n) })
	}
	w.Elision = outer
}

// A spelling is the text of a small node that reads the same wherever it stands.
type spelling struct {
	node     *Header
	hexAbove int64
	elision  Elision
	text     []byte
	room     [48]byte // for a short text
}

type spellings [2048]spelling

// recall writes such a node. A program repeats a few of them many times.
func (w *Writer) recall(n Node, h *Header) {
	s := &w.recent[h.hash%uint32(len(w.recent))]
	if s.node == h && s.elision == w.Elision && s.hexAbove == w.HexAbove {
		w.Buf = append(w.Buf, s.text...)
		return
	}
	text := w.hold(func() { h.syntax.Write(w, n) })
	if len(text) < flushAt {
		if s.text == nil {
			s.text = s.room[:]
		}
		s.node, s.elision, s.hexAbove, s.text = h, w.Elision, w.HexAbove, append(s.text[:0], text...)
	}
}

// List writes nodes with commas between them.
func List[N Node](w *Writer, nodes []N) {
	for i, n := range nodes {
		w.Comma(i)
		w.Node(n)
		w.Spill()
	}
}

// Enter marks the start of a node that may contain itself. It reports false if
// the node is being written already; if true, the caller ends it with [Writer.Leave].
func (w *Writer) Enter(n Node) bool {
	if slices.Contains(w.open, n) {
		return false
	}
	w.open = append(w.open, n)
	return true
}

// Leave ends the node last entered.
func (w *Writer) Leave() { w.open = w.open[:len(w.open)-1] }

// DistinctID numbers distinct attributes in the order in which they are written.
func (w *Writer) DistinctID(n Node) int {
	if w.forked {
		w.err = errForked
	}
	if w.NumberDistinct != nil {
		return w.NumberDistinct(n)
	}
	id, ok := w.distinct[n]
	if !ok {
		if w.distinct == nil {
			w.distinct = make(map[Node]int)
		}
		id = len(w.distinct)
		w.distinct[n] = id
	}
	return id
}

// ResourceName records the use of a resource, and returns its name in this
// file: the one that it wants, with a suffix if another resource has that.
func (w *Writer) ResourceName(resource Node, wanted string) string {
	if w.forked {
		w.err = errForked
	}
	if name, ok := w.resources[resource]; ok {
		return name
	}
	if w.resources == nil {
		w.resources, w.taken = make(map[Node]string), make(map[string]int)
	}
	name := wanted
	for _, clash := w.taken[name]; clash; _, clash = w.taken[name] {
		w.taken[wanted]++
		name = wanted + "_" + strconv.Itoa(w.taken[wanted])
	}
	w.resources[resource], w.taken[name] = name, 0
	w.Resources = append(w.Resources, resource)
	return name
}

// Results writes the types that follow an arrow: in parentheses, unless there is
// just one and it is not a Function, whose own arrow would be misread.
func Results[Function, T Type](w *Writer, types []T) {
	if len(types) == 1 {
		if _, ok := Type(types[0]).(Function); !ok {
			w.Node(types[0])
			return
		}
	}
	w.Byte('(')
	List(w, types)
	w.Byte(')')
}

// Entry writes an entry of a dictionary: name = value, or the name alone if the
// value is the Unit attribute.
func Entry[Unit Attribute](w *Writer, name string, value Attribute) {
	w.Name(name)
	if _, bare := value.(Unit); !bare {
		w.Text(" = ")
		w.Node(value)
	}
	w.Spill()
}
