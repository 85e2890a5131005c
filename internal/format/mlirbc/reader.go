package mlirbc

import (
	"bytes"
	"math"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/internal/base/core"
	text "github.com/gomlir/gomlir/internal/format/reader"
	"github.com/gomlir/gomlir/ir"
)

// A reader is the state of the reading of one file. It is the define.Decoder that
// dialects are given.
type reader struct {
	cursor
	data   []byte
	keep   bool // the IR may share data
	ctx    *ir.Context
	config text.Config

	version    uint64
	producer   string
	release    release
	strings    []string
	dialects   []dialect
	kinds      []readKind
	properties []span
	resources  []*attr.Resource
	external   []ir.ExternalResource

	entryTable
	opReader
}

// A span is some bytes of the file.
type span struct{ begin, end int }

// A dialect is one that the file names.
type dialect struct {
	name     string
	known    bool
	builtin  bool
	encoding define.Encoding
}

func dialectNamed(ctx *ir.Context, name string) dialect {
	d := dialect{name: name, known: ctx.Definition(name) != nil, builtin: name == "builtin"}
	if declaration := define.DeclarationOf(ctx, name); declaration != nil {
		d.encoding = declaration.Bytecode
	}
	return d
}

// Read returns a block of a file's top-level ops, which are not verified, and the
// external resources that came with them. If keep is true, resources and large
// constants are parts of data, which must then never change.
func Read(ctx *ir.Context, data []byte, keep bool, config text.Config) (top *ir.Block, external []ir.ExternalResource, err *ir.Diagnostic) {
	r := &reader{cursor: cursor{0, len(data), "the file"}, data: data, keep: keep, ctx: ctx, config: config}
	r.named, r.allowance = make(map[string]*attr.Resource), min(config.MaxExpansion, math.MaxInt64/4)+text.Sharing*int64(len(data))
	defer func() {
		if top == nil {
			cause := recover()
			if b, ok := cause.(bailout); ok {
				err = b.err
			} else if cause != nil {
				panic(cause)
			}
		}
	}()
	r.unwrapExport()
	r.header()
	sections := r.sections()
	for _, step := range [...]struct {
		id   section
		read func()
	}{
		{stringSection, r.stringTable},
		{dialectSection, r.dialectTable},
		{propertiesSection, r.propertyTable},
		{resourceSizeSection, func() { r.resourceTable(sections[resourceSection]) }},
		{entrySizeSection, func() { r.entrySizes(sections[entrySection]) }},
	} {
		if r.cursor = sections[step.id]; r.part != "" {
			step.read()
			r.finish()
		}
	}
	r.cursor = sections[opSection]
	top = r.topBlock()
	return top, r.external, r.upgrade(top)
}

// upgrade lets each dialect of the file bring it up to date.
func (r *reader) upgrade(top *ir.Block) *ir.Diagnostic {
	done := make(map[string]bool)
	for _, d := range r.dialects {
		if d.encoding.Upgrade == nil || done[d.name] {
			continue
		}
		done[d.name] = true
		if err := d.encoding.Upgrade(top); err != nil {
			return ir.Errorf(ir.NameLoc(r.ctx, r.config.Filename, ir.Location{}), "%v; the file's producer is %.60q", err, r.producer)
		}
	}
	return nil
}

func (r *reader) header() {
	if !hasMagic(r.data) {
		r.Failf("expected MLIR bytecode, which begins with %q, found %q", magic, r.data[:min(len(r.data), len(magic))])
	}
	r.pos = len(magic)
	r.version = r.Uint()
	name, _, ended := bytes.Cut(r.data[r.pos:], []byte{0})
	if !ended {
		r.Failf("expected the name of the file's producer, found the end of the file")
	}
	if r.producer = string(name); r.version > Version {
		r.failAt(len(magic), "the file is in version %d of bytecode, and the latest that can be read is %d; its producer is %.60q", r.version, Version, r.producer)
	}
	r.release = releaseOf(r.producer)
	r.pos += len(name) + 1
}

// sections finds the sections of the file. One that is absent has no part.
func (r *reader) sections() (found [numSections]cursor) {
	for r.left() > 0 {
		at := r.pos
		id, contents := r.section()
		if found[id].part != "" {
			r.failAt(at, "found %v a second time", id)
		}
		found[id] = contents
	}
	hasResources := found[resourceSection].part != "" || found[resourceSizeSection].part != ""
	for id := range numSections {
		required := id <= opSection || id <= resourceSizeSection && hasResources || id == propertiesSection && r.version >= propertySection
		if required && found[id].part == "" {
			r.Failf("expected %v, found the end of the file", id)
		}
	}
	return found
}

func (r *reader) stringTable() {
	r.strings = make([]string, r.Count())
	for i := range slices.Backward(r.strings) { // the first size is of the last string
		at, size := r.pos, r.Uint()
		if size == 0 || size > uint64(r.left()) || r.data[r.end-1] != 0 {
			r.failAt(at, "expected the size of a string that ends in a NUL byte, found %d", size)
		}
		r.strings[i] = core.Freeze(r.data[r.end-int(size) : r.end-1])
		r.end -= int(size)
	}
}

func (r *reader) Text() string {
	s := r.strings[r.index(len(r.strings), "strings")]
	r.pay(cost{bytes: int64(len(s))})
	return s
}

func (r *reader) Blob() string {
	data := r.bytes(r.Uint(), "a blob")
	if r.keep && len(data) >= largeBlob {
		return core.Freeze(data)
	}
	return string(data)
}

func (r *reader) Context() *ir.Context { return r.ctx }

func (r *reader) dialectTable() {
	r.dialects = list(r, func() dialect {
		name, versioned := r.flaggedIndex(r.version >= dialectVersions, len(r.strings), "strings")
		d := dialectNamed(r.ctx, r.strings[name])
		if versioned && r.version >= dialectVersions {
			if d.known {
				r.Failf("the file is for a particular version of dialect %s, and versions of dialects are not supported", d.name)
			}
			r.warnf("the version of dialect %.60q is dropped", d.name)
			r.innerSection(dialectVersionSection)
		}
		return d
	})
	stated := -1
	if r.version >= optionalLocations {
		stated = r.Count()
	}
	for r.left() > 0 {
		d := &r.dialects[r.index(len(r.dialects), "dialects")]
		for range r.Count() {
			name, registered := r.flaggedIndex(r.version >= propertySection, len(r.strings), "strings")
			r.kinds = append(r.kinds, readKind{dialect: d, mnemonic: r.strings[name], wasRegistered: registered})
		}
	}
	if stated >= 0 && stated != len(r.kinds) {
		r.Failf("expected %d names of ops, found %d", stated, len(r.kinds))
	}
}

// unknownDialect ends the reading at something that only its dialect can read.
func (r *reader) unknownDialect(d *dialect, remedy string) {
	if d.name == "vhlo" {
		r.Failf("the file is a portable artifact of StableHLO, and dialect vhlo is not known: pass vhlo.Dialect to ir.NewContext")
	}
	r.Failf("dialect %.60q is not known%s", d.name, remedy)
}

// isOurs reports whether the file follows the conventions of this package's writer.
func (r *reader) isOurs() bool { return strings.HasPrefix(r.producer, Producer) }
