package mlirbc

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// A propertyWriter holds the properties of ops, and knows their dictionaries.
type propertyWriter struct {
	scratch       buffer
	entries       []ir.NamedAttribute
	propertyData  buffer
	numProperties int

	knownProperties, knownDictionaries recent
}

// intoScratch sends what follows to an empty w.scratch.
func (w *writer) intoScratch() {
	w.scratch.bytes = w.scratch.bytes[:0]
	w.buffer = &w.scratch
}

// attributesOf returns the number of the dictionary of op's attributes, or absent.
// Before version 5 that holds its properties too.
func (w *writer) attributesOf(op *ir.Operation, k *writeKind) int {
	if op.NumAttributes() == 0 && w.version >= propertySection {
		return absent
	}
	w.entries = w.entries[:0]
	for name, value := range op.Attributes() {
		w.entries = append(w.entries, ir.NamedAttribute{Name: name, Value: value})
	}
	if w.version < propertySection {
		w.addPropertiesAsAttributes(op, k)
	}
	if len(w.entries) == 0 {
		return absent
	}
	w.intoScratch()
	w.Uint(dictionaryCode)
	w.number(len(w.entries))
	for _, e := range w.entries {
		w.namedAttribute(e.Name, e.Value)
	}
	w.buffer = &w.ops
	return w.knownDictionaries.numberOf(w.scratch.bytes, w.addEncoded)
}

func (w *writer) addPropertiesAsAttributes(op *ir.Operation, k *writeKind) {
	for name, value := range op.Properties() {
		if op.OpName().Reserves(name) {
			w.entries = append(w.entries, ir.NamedAttribute{Name: name, Value: value})
		} else if !slices.ContainsFunc(k.layout, func(f field) bool { return f.name == name && f.fallback == value }) {
			w.failf("version %d of bytecode cannot hold the property %q; write version %d or later", w.version, name, propertySection)
		}
	}
	slices.SortFunc(w.entries, func(a, b ir.NamedAttribute) int { return strings.Compare(a.Name, b.Name) })
}

// propertiesOf returns the number of op's properties, or absent.
func (w *writer) propertiesOf(op *ir.Operation, k *writeKind) int {
	switch {
	case w.version < propertySection:
		return absent
	case op.Definition() == nil:
		return w.looseProperties(op)
	case len(k.layout) == 0:
		return absent
	case k.last != nil && sameProperties(op, k.last, len(k.layout)):
		return k.lastProperties
	}
	w.intoScratch()
	for i := range k.layout {
		f := &k.layout[i]
		if value := op.PropertyAt(f.slot); !w.property(f, value) {
			w.failf("expected a valid value for the property %s, found %v", f.name, value)
		}
	}
	k.last, k.lastProperties = op, w.keepProperties()
	return k.lastProperties
}

func sameProperties(a, b *ir.Operation, n int) bool {
	for i := range n {
		if a.PropertyAt(i) != b.PropertyAt(i) {
			return false
		}
	}
	return true
}

// looseProperties is propertiesOf for an unregistered op, whose properties are one attribute.
func (w *writer) looseProperties(op *ir.Operation) int {
	w.entries = w.entries[:0]
	for name, value := range op.Properties() {
		w.entries = append(w.entries, ir.NamedAttribute{Name: name, Value: value})
	}
	if len(w.entries) == 0 {
		return absent
	}
	if w.intoScratch(); len(w.entries) == 1 && w.entries[0].Name == "" {
		w.Attribute(w.entries[0].Value)
	} else {
		w.Attribute(attr.DictionaryOf(w.ctx, w.entries...))
	}
	return w.keepProperties()
}

// keepProperties returns the number of the properties in w.scratch.
func (w *writer) keepProperties() int {
	w.buffer = &w.ops
	return w.knownProperties.numberOf(w.scratch.bytes, func(encoded []byte) int {
		data := &w.propertyData
		data.reserve()
		data.number(len(encoded))
		data.bytes = append(data.bytes, encoded...)
		w.numProperties++
		return w.numProperties - 1
	})
}

// property writes a value, and reports whether it suits the field's form.
func (w *writer) property(f *field, value ir.Attribute) bool {
	switch f.form {
	case asOptionalAttribute:
		w.OptionalAttribute(value)
		return true
	case asAttribute:
		if value != nil {
			w.Attribute(value)
		}
		return value != nil
	}
	switch value := value.(type) {
	case *attr.UnitAttr:
		w.Bool(true)
		return f.form == asBool
	case *attr.Integer:
		if f.form == asBool {
			w.Bool(value.Bool())
		} else {
			w.Uint(value.Uint64())
		}
		fallback, ok := f.fallback.(*attr.Integer)
		return ok && value.Type() == fallback.Type()
	case *attr.String:
		w.Text(value.Value())
		return f.form == asString
	case *attr.Array:
		return f.form == asOptionalInteger && w.optionalInteger(value)
	case *attr.DenseArray:
		return f.form == asSegments && value.Len() == f.segments && w.segments(value)
	}
	return false
}

func (w *writer) optionalInteger(list *attr.Array) bool {
	if w.Bool(list.Len() > 0); list.Len() != 1 {
		return list.Len() == 0
	}
	value, ok := list.At(0).(*attr.Integer)
	if ok {
		w.Uint(uint64(value.Int64()))
	}
	return ok && value.IsInt64()
}

func (w *writer) segments(sizes *attr.DenseArray) bool {
	if !types.IsSignless(sizes.Element(), 32) {
		return false
	}
	w.Uint(flagged(sizes.Len(), false))
	for i := range sizes.Len() {
		if w.Uint(uint64(sizes.Int(i))); sizes.Int(i) < 0 {
			return false
		}
	}
	return true
}
