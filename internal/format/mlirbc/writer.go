package mlirbc

import (
	"bufio"
	"io"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// A writer is the state of the writing of one file. It is the define.Encoder that
// dialects are given.
type writer struct {
	*buffer // where the next bytes go
	ctx     *ir.Context
	version int
	op      *ir.Operation // the one being written
	err     *ir.Diagnostic

	strings       []tableString
	stringNumbers map[string]int
	dialects      []dialect
	text          *core.Writer // writes entries as text, and names resources
	maxExpansion  int64        // of text
	resources     map[core.Node]int

	attributes, types table
	numbers           map[core.Node]int
	locations         locationNumbers

	propertyWriter
	opWriter
}

// A tableString is an item of the table of strings.
type tableString struct {
	text string
	// One more than the number of the attribute that it is, and of the dialect
	// that it names; or 0.
	attribute, dialect int32
}

// A table is the attributes, or the types, of a file. An entry is numbered when
// it is first referred to, and waits to be encoded until those before it are.
type table struct {
	count   int
	waiting []item
	data    buffer
	sizes   groups
}

// An item is an entry that waits to be encoded. At most one field is set.
type item struct {
	node core.Node
	loc  ir.Location
	name int // one more than the number of a string
}

func (t *table) add(i item) int {
	t.waiting = append(t.waiting, i)
	t.count++
	return t.count - 1
}

// builtinNumber is the number of the builtin dialect in a written file.
const builtinNumber = 0

// Write writes root as a file of the given version. If the IR cannot be stored,
// the error is a Diagnostic and nothing has been written.
func Write(out io.Writer, root *ir.Operation, version int, producer string, maxExpansion int64) error {
	w := &writer{
		ctx: root.Context(), version: version, op: root, text: core.NewWriter(nil),
		stringNumbers: make(map[string]int), resources: make(map[core.Node]int), numbers: make(map[core.Node]int),
	}
	w.maxExpansion = maxExpansion
	w.text.LimitExpansion(maxExpansion)
	w.text.NumberDistinct = func(n core.Node) int { return w.attributeNumber(n.(ir.Attribute)) }
	w.dialectNumber("builtin")
	w.topBlock(root)
	resources := w.resourceTable(root.ExternalResources())
	if w.err != nil {
		return w.err
	}

	var head, counts buffer
	head.raw(magic)
	head.number(version)
	head.raw(producer + "\x00")
	counts.number(w.attributes.count)
	counts.number(w.types.count)
	s := stream{Writer: bufio.NewWriterSize(out, 64<<10)}
	s.put(&head)
	s.section(dialectSection, 1, w.dialectTable(), w.opNames.close())
	s.section(entrySizeSection, 1, &counts, w.attributes.sizes.close(), w.types.sizes.close())
	s.section(entrySection, 1, &w.attributes.data, &w.types.data)
	s.section(opSection, 1, &w.ops)
	s.section(resourceSizeSection, 1, &resources.index)
	s.section(resourceSection, resources.alignment, &resources.data)
	s.section(stringSection, 1, w.stringTable())
	if version >= propertySection {
		var count buffer
		count.number(w.numProperties)
		s.section(propertiesSection, 1, &count, &w.propertyData)
	}
	return s.Flush()
}

// failf records that the op being written cannot be stored. Writing goes on, to no purpose.
func (w *writer) failf(format string, args ...any) {
	if w.err == nil {
		w.err = w.op.Errorf(format, args...)
	}
}

func (w *writer) stringNumber(s string) int {
	n, ok := w.stringNumbers[s]
	if !ok {
		n, w.strings = len(w.strings), append(w.strings, tableString{text: s})
		w.stringNumbers[s] = n
	}
	return n
}

func (w *writer) Text(s string) { w.number(w.stringNumber(s)) }

func (w *writer) stringTable() *buffer {
	var b buffer
	b.number(len(w.strings))
	for _, s := range slices.Backward(w.strings) {
		b.number(len(s.text) + 1)
	}
	for _, s := range w.strings {
		b.raw(s.text)
		b.byte(0)
	}
	return &b
}

func (w *writer) dialectNumber(name string) int {
	n := w.stringNumber(name)
	if w.strings[n].dialect == 0 {
		w.dialects = append(w.dialects, dialectNamed(w.ctx, name))
		w.strings[n].dialect = int32(len(w.dialects))
	}
	return int(w.strings[n].dialect) - 1
}

// dialectTable returns all of the section of dialects but the names of ops.
func (w *writer) dialectTable() *buffer {
	var b buffer
	b.number(len(w.dialects))
	for _, d := range w.dialects {
		b.Uint(w.flaggedSince(dialectVersions, w.stringNumber(d.name), false))
	}
	if w.version >= optionalLocations {
		b.number(w.numKinds)
	}
	return &b
}

// flaggedSince packs a flag with n, if the file's version has that flag.
func (w *writer) flaggedSince(version, n int, flag bool) uint64 {
	if w.version < version {
		return uint64(n)
	}
	return flagged(n, flag)
}

func (w *writer) entryNumber(t *table, node core.Node) int {
	n, ok := w.numbers[node]
	if !ok {
		if err := core.Fault(node); err != nil {
			w.failf("%v", err)
			return 0
		}
		n = t.add(item{node: node})
		w.numbers[node] = n
	}
	return n
}

// nameNumber returns the number of the attribute that is the string s.
func (w *writer) nameNumber(s string) int {
	n := w.stringNumber(s)
	if w.strings[n].attribute == 0 {
		w.strings[n].attribute = int32(w.attributes.add(item{name: n + 1})) + 1
	}
	return int(w.strings[n].attribute) - 1
}

func (w *writer) attributeNumber(a ir.Attribute) int {
	switch a := a.(type) {
	case *attr.String:
		if _, plain := a.Type().(*types.NoneType); plain {
			return w.nameNumber(a.Value())
		}
	case *attr.Location:
		return w.locationNumber(a.Value())
	}
	return w.entryNumber(&w.attributes, a)
}

func (w *writer) Type(t ir.Type)           { w.number(w.entryNumber(&w.types, t)) }
func (w *writer) Attribute(a ir.Attribute) { w.number(w.attributeNumber(a)) }
func (w *writer) name(s string)            { w.number(w.nameNumber(s)) }

func (w *writer) OptionalAttribute(a ir.Attribute) {
	if a == nil {
		w.number(0)
	} else {
		w.Uint(flagged(w.attributeNumber(a), true))
	}
}

// encodeWaiting encodes the entries that have been numbered, and those that they
// refer to. It needs no recursion, however deep they nest.
func (w *writer) encodeWaiting() {
	outer := w.buffer
	for len(w.attributes.waiting)+len(w.types.waiting) > 0 {
		for _, t := range [...]*table{&w.attributes, &w.types} {
			w.buffer = &t.data
			for i := 0; i < len(t.waiting); i++ { //nolint:intrange // the list grows
				w.reserve()
				begin := w.size()
				dialect, custom := w.encode(t.waiting[i])
				t.sizes.add(dialect, flagged(w.size()-begin, custom))
			}
			t.waiting = t.waiting[:0]
		}
	}
	w.buffer = outer
}

// addEncoded adds a builtin attribute whose bytes are ready, and returns its number.
func (w *writer) addEncoded(encoded []byte) int {
	w.encodeWaiting()
	t := &w.attributes
	t.data.bytes = append(t.data.bytes, encoded...)
	t.sizes.add(builtinNumber, flagged(len(encoded), true))
	t.count++
	return t.count - 1
}

// encode writes an entry, and reports whether that is in its dialect's encoding.
func (w *writer) encode(i item) (dialect int, custom bool) {
	switch {
	case i.node != nil:
		return w.encodeNode(i.node)
	case i.name != 0:
		w.Uint(stringCode)
		w.number(i.name - 1)
	default:
		w.encodeLocation(i.loc)
	}
	return builtinNumber, true
}

func (w *writer) encodeNode(node core.Node) (dialect int, custom bool) {
	t, isType := node.(ir.Type)
	switch n := node.(type) {
	case define.Instance:
		name, _, _ := strings.Cut(define.NameOf(n), ".")
		dialect = w.dialectNumber(name)
		before, encoding := *w.buffer, w.dialects[dialect].encoding
		if isType {
			custom = encoding.WriteType != nil && encoding.WriteType(w, t)
		} else {
			custom = encoding.WriteAttribute != nil && encoding.WriteAttribute(w, node.(ir.Attribute))
		}
		if !custom {
			*w.buffer = before
		}
	case *types.Opaque:
		dialect = w.dialectNumber(n.Dialect())
	case *attr.Opaque:
		dialect = w.dialectNumber(n.Dialect())
	case ir.Attribute:
		custom = w.builtinAttribute(n)
	default:
		custom = w.builtinType(t)
	}
	if !custom {
		w.text.Buf = w.text.Buf[:0]
		if w.text.Node(node); w.text.Flush() != nil {
			w.failf("what bytecode stores as text repeats more than the limit of %d bytes, or a sixteenth of that in one place: "+
				"write the file as text, or raise it with bytecode.MaxExpansion (--max-expansion)", w.maxExpansion)
		}
		w.bytes = append(append(w.bytes, w.text.Buf...), 0)
	}
	return dialect, custom
}

// each writes a count and so many items.
func each[T any](w *writer, items []T, write func(T)) {
	w.number(len(items))
	for _, item := range items {
		write(item)
	}
}
