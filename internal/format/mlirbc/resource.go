package mlirbc

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"math"
	"math/bits"
	"strings"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// The kinds of resource.
const (
	blobResource = iota
	boolResource
	stringResource
)

// resourceTable reads the index of the resources in contents, and those. The
// external ones come first, in groups, and then those of dialects.
func (r *reader) resourceTable(contents cursor) {
	// group calls read within the bytes of each resource of a group.
	group := func(read func(key string, kind byte)) {
		for range r.Count() {
			key, size, kind := r.Text(), r.Uint(), r.byte()
			index := r.cursor
			r.cursor = contents
			r.cursor = r.skip(size, "a resource")
			read(key, kind)
			r.finish()
			contents.pos, r.cursor = r.pos, index
		}
	}
	for range r.Count() {
		name := strings.Clone(r.Text())
		group(func(key string, kind byte) {
			r.external = append(r.external, ir.ExternalResource{Group: name, Key: strings.Clone(key), Value: r.externalValue(kind)})
		})
	}
	for r.left() > 0 {
		d := &r.dialects[r.index(len(r.dialects), "dialects")]
		group(func(key string, kind byte) {
			if !d.builtin {
				r.Failf("expected resources of the builtin dialect, found those of %.60q", d.name)
			}
			r.builtinResource(key, kind)
		})
	}
}

func (r *reader) builtinResource(key string, kind byte) {
	resource := attr.NewResource(r.ctx, key)
	r.resources, r.named[resource.Name()] = append(r.resources, resource), resource
	if r.left() == 0 { // it was saved without its data
		return
	}
	if kind != blobResource {
		r.Failf("expected bytes as the resource %.60q, found a value of kind %d", key, kind)
	}
	data, alignment := r.alignedBlob()
	if !r.keep {
		data = bytes.Clone(data)
	}
	if len(data) == 0 && alignment == 1 {
		alignment = 0 // as it was before it was written
	}
	resource.SetData(data, alignment)
}

func (r *reader) alignedBlob() (data []byte, alignment int) {
	at := r.pos
	if alignment, size := r.Uint(), r.Uint(); alignment == 0 && size == 0 { // how MLIR writes no bytes
		return nil, 0
	}
	r.pos = at
	alignment, size := r.alignment(), r.Uint()
	r.align(alignment)
	return r.bytes(size, "a blob"), alignment
}

// externalValue reads an external resource. A blob becomes the string that text has for it.
func (r *reader) externalValue(kind byte) ir.Attribute {
	switch kind {
	case boolResource:
		return attr.Bool(r.ctx, r.Bool())
	case stringResource:
		return attr.StringOf(r.ctx, r.Text())
	case blobResource:
		data, alignment := r.alignedBlob()
		w := core.NewWriter(nil)
		w.Text("0x")
		core.Hex(w, binary.LittleEndian.AppendUint32(nil, uint32(alignment)))
		core.Hex(w, data)
		return attr.StringOf(r.ctx, core.Freeze(w.Buf))
	}
	r.Failf("expected a known kind of resource, found %d", kind)
	return nil
}

// resourceNumber returns r's place among the resources, which entries that are
// text may have added to.
func (w *writer) resourceNumber(r *attr.Resource) int {
	w.text.ResourceName(r, r.Name())
	for _, added := range w.text.Resources[len(w.resources):] {
		w.resources[added] = len(w.resources)
	}
	return w.resources[r]
}

// resourceSections are the two sections of a file's resources.
type resourceSections struct {
	index, data buffer
	alignment   int // the greatest
	indexed     int // the bytes of data that the index accounts for
}

// add indexes what has been written to s.data since the last call.
func (s *resourceSections) add(key int, kind byte) {
	s.index.number(key)
	s.index.number(s.data.size() - s.indexed)
	s.index.byte(kind)
	s.indexed = s.data.size()
}

func (s *resourceSections) blob(data []byte, alignment int) {
	s.alignment = max(s.alignment, alignment)
	s.data.number(alignment)
	s.data.number(len(data))
	s.data.raw(padding(s.data.size(), alignment))
	s.data.raw(core.Freeze(data))
}

func (w *writer) resourceTable(external []ir.ExternalResource) *resourceSections {
	var s resourceSections
	var names []string
	groups := make(map[string][]ir.ExternalResource)
	for _, e := range external {
		if groups[e.Group] == nil {
			names = append(names, e.Group)
		}
		groups[e.Group] = append(groups[e.Group], e)
	}
	s.index.number(len(names))
	for _, name := range names {
		s.index.number(w.stringNumber(name))
		s.index.number(len(groups[name]))
		for _, e := range groups[name] {
			s.add(w.stringNumber(e.Key), w.externalValue(&s, e))
		}
	}

	if len(w.text.Resources) > 0 {
		s.index.number(builtinNumber)
		s.index.number(len(w.text.Resources))
	}
	for _, n := range w.text.Resources {
		r := n.(*attr.Resource)
		if data, alignment, ok := r.Data(); ok {
			s.blob(data, max(alignment, 1)) // MLIR cannot read its own 0
		}
		s.add(w.stringNumber(w.text.ResourceName(r, r.Name())), blobResource)
	}
	return &s
}

func (w *writer) externalValue(s *resourceSections, e ir.ExternalResource) (kind byte) {
	if flag, ok := e.Value.(*attr.Integer); ok && types.IsSignless(flag.Type(), 1) {
		s.data.Bool(flag.Bool())
		return boolResource
	}
	text, ok := e.Value.(*attr.String)
	if !ok {
		w.failf("expected a boolean or a string as the external resource %q, found %v", e.Key, e.Value)
		return stringResource
	}
	if digits, ok := strings.CutPrefix(text.Value(), "0x"); ok && !strings.ContainsAny(digits, "abcdef") {
		if blob, err := hex.DecodeString(digits); err == nil && len(blob) >= 4 {
			if alignment := binary.LittleEndian.Uint32(blob); bits.OnesCount32(alignment) == 1 && alignment <= math.MaxInt32 {
				s.blob(blob[4:], int(alignment))
				return blobResource
			}
		}
	}
	s.data.number(w.stringNumber(text.Value()))
	return stringResource
}
