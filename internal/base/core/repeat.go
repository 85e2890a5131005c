package core

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
)

// Nodes share their parts, so a few of them can stand for more text than could ever
// be written. Where no alias takes the place of a shared part, a Writer counts the
// text that it writes again, and beyond a limit writes an ellipsis instead.
const (
	// DefaultMaxExpansion is the limit, in bytes, unless the caller chooses another.
	DefaultMaxExpansion = 1 << 30
	// ExpansionShares is how many times smaller the limit is for any one type or
	// attribute, whose text may have to be held in memory.
	ExpansionShares = 16

	minRepeat      = 1 << 10 // the size from which a node counts
	maxTextRepeats = 4 << 20 // the limit of [Text]
	maxQuoted      = 4 << 10 // the most that a message shows of a node or a list
)

// ErrExpansion is what a Writer fails with once it has passed its limit.
var ErrExpansion = errors.New("the types and attributes that are shared take too much text to spell out")

// repeats is a Writer's account of the nodes that it has written more than once.
type repeats struct {
	limit int64
	all   bool // every node counts, not only those that ask for an alias

	sizes       map[*Header]int64
	total, part int64 // the bytes so far: in all, and within the outermost node
	depth       int
	paid        bool // the node being written is within one that has been counted
	cut         bool
}

// LimitExpansion sets the most bytes that w spends on writing again the nodes that
// ask for an alias and have none.
func (w *Writer) LimitExpansion(bytes int64) { w.repeats.limit = bytes }

// AsksForAlias reports whether a whole file has an alias in n's place.
func AsksForAlias(n Node) bool {
	h := n.header()
	return h.marks&aliased != 0 && h.syntax.Alias != nil && h.syntax.Alias(h.self()) != ""
}

// Spell calls write, which writes n in full, unless that would pass w's limit.
func (w *Writer) Spell(n Node, write func()) {
	r, h := &w.repeats, n.header()
	if r.paid || !r.all && !AsksForAlias(n) {
		write()
		return
	}
	if r.depth == 0 {
		r.part = 0
	}
	if size, again := r.sizes[h]; again {
		r.total, r.part = r.total+size, r.part+size
		if r.cut = r.cut || r.total > r.limit || r.part > r.limit/ExpansionShares; r.cut {
			w.Text("…")
			return
		}
		r.paid = true
		write()
		r.paid = false
		return
	}
	start := w.written()
	r.depth++
	write()
	r.depth--
	if size := w.written() - start; size >= minRepeat || r.cut {
		if r.sizes == nil {
			r.sizes = make(map[*Header]int64)
		}
		r.sizes[h] = size
	}
}

func (w *Writer) written() int64 { return w.flushed + int64(len(w.Buf)) }

// Text returns n as text, with no aliases. Once it has repeated some megabytes, it
// has an ellipsis for each further part that it has shown before.
func Text(n Node) string {
	w := NewWriter(nil)
	w.repeats = repeats{limit: maxTextRepeats * ExpansionShares, all: true}
	w.Node(Self(n))
	return string(w.Buf)
}

// WholeText returns n as text, with no aliases, or false if that passes the limit.
func WholeText(n Node, limit int64) (string, bool) {
	w := NewWriter(nil)
	w.LimitExpansion(limit)
	w.Node(Self(n))
	return string(w.Buf), !w.repeats.cut
}

// Sprintf is fmt.Sprintf for messages. It shows only the start of a long type or
// attribute, or of a long list of them, and does not make the rest.
func Sprintf(format string, args ...any) string {
	var shortened []any
	for i, arg := range args {
		if start, long := abridge(reflect.ValueOf(arg)); long {
			if shortened == nil {
				shortened = slices.Clone(args)
			}
			shortened[i] = start
		}
	}
	if shortened == nil {
		return fmt.Sprintf(format, args...)
	}
	return fmt.Sprintf(format, shortened...)
}

// abridge returns the start of a node or of a slice of them, if the whole is long.
func abridge(v reflect.Value) (start string, long bool) {
	var text opening
	var w *Writer
	write := func(v reflect.Value) {
		if v.Kind() == reflect.Interface {
			v = v.Elem()
		}
		if v.Kind() != reflect.Pointer || v.IsNil() {
			return
		}
		if n, ok := v.Interface().(Node); ok && Self(n) != nil {
			if w == nil {
				w = NewWriter(&text)
				w.repeats = repeats{limit: maxQuoted * ExpansionShares, all: true}
			} else {
				w.Byte(' ')
			}
			w.Node(Self(n))
			long = w.Flush() != nil
		}
	}
	if v.Kind() != reflect.Slice {
		write(v)
	} else {
		text = append(text, '[')
		for i := 0; i < v.Len() && !long; i++ {
			write(v.Index(i))
		}
	}
	return string(text) + "…", long
}

// An opening keeps the first bytes that it is given, and fails on any more.
type opening []byte

func (o *opening) Write(text []byte) (int, error) {
	n := min(len(text), maxQuoted-len(*o))
	if *o = append(*o, text[:n]...); n < len(text) {
		return n, ErrExpansion
	}
	return n, nil
}
