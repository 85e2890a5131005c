package define

import (
	"slices"
	"sync/atomic"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/internal/format/writer"
	"github.com/gomlir/gomlir/ir"
)

// Holds reports whether op's custom syntax reads back as op. It spares most ops the
// printer's trial: a format with nothing hand-written in it treats all ops of one
// pattern alike, so only the first of those is tried.
func (d *opDef) Holds(op *ir.Operation, c *writer.Checker) bool {
	f := d.format
	switch {
	case d.Generic != nil && d.Generic(op):
		return false
	case d.Lossless != nil && op.NumAttributes() == 0 && d.Lossless(op):
		return true
	case f == nil || f.irregular || !f.typesFollow(op):
		return c.ReadsBack(op)
	}
	pattern := f.patternOf(op).Int(int(c.Follower()))
	if f.sound.has(pattern) {
		return true
	}
	holds := c.ReadsBack(op)
	if holds {
		f.sound.add(pattern)
	}
	return holds
}

// patterns is a small set that goroutines share. It may forget.
type patterns struct{ list atomic.Pointer[[]writer.Hash] }

const maxPatterns = 128

func (s *patterns) has(pattern writer.Hash) bool {
	list := s.list.Load()
	return list != nil && slices.Contains(*list, pattern)
}

func (s *patterns) add(pattern writer.Hash) {
	list := []writer.Hash{pattern}
	if old := s.list.Load(); old != nil && len(*old) < maxPatterns {
		list = slices.Concat(*old, list)
	}
	s.list.Store(&list)
}

// patternOf sums up which parts op has, which is all that steers a regular format.
func (f *opFormat) patternOf(op *ir.Operation) writer.Hash {
	const several = 2
	h := writer.Hash(0).Int(min(op.NumAttributes(), 1) + 2*min(op.NumSuccessors(), len(f.Successors)+1))
	for _, values := range [...]*valueFields{&f.operands, &f.results} {
		for i := 0; values.flexible > 0 && i < len(values.fields); i++ {
			from, to := values.span(op, i)
			h = h.Int(min(to-from, several))
		}
	}
	for i := range f.properties {
		if p, value := &f.properties[i], op.PropertyAt(i); p.isSet(value) {
			h = h.KindOf(value).Bool(isBlank(value) || p.hidesType(value))
		} else {
			h = h.Bool(value == nil)
		}
	}
	for i := range op.NumRegions() {
		entry := op.Region(i).Entry()
		h = h.Bool(entry == nil)
		if entry != nil {
			h = h.Bool(entry.Next() == nil).Bool(entry.NumArgs() == 0)
			if entry.Last() != nil {
				h = h.Bool(entry.Last().Has(ir.Terminator)).Bool(entry.Last().Name() == f.terminator).Bool(isBare(entry.Last()))
			}
		}
	}
	return h
}

// hidesType reports whether value has another type than the one that a format leaves out.
func (v *variable) hidesType(value ir.Attribute) bool {
	if v.valueType == nil {
		return false
	}
	typed, ok := value.(attr.Typed)
	return ok && typed.Type() != v.valueType
}

// typesFollow reports whether op has the types that its format takes to be those of
// other fields. The verifier may ask only that they be compatible.
func (f *opFormat) typesFollow(op *ir.Operation) bool {
	if len(f.steps) == 0 || hasOneType(op, true) {
		return true
	}
	for i := range f.steps {
		s := &f.steps[i]
		if s.built != nil || s.one != nil || s.list != nil || s.from.kind == propertyField {
			continue
		}
		source, target := f.valuesOfKind(s.from.kind), f.valuesOfKind(s.to.kind)
		model, end := source.span(op, s.from.index)
		for at, to := target.span(op, s.to.index); at < to; at++ {
			if model == end || source.at(op, model).Type() != target.at(op, at).Type() {
				return false
			}
			if s.pairwise {
				model++
			}
		}
	}
	return true
}

// Alike reports whether twin, which was read from op's custom syntax, has op's
// properties and attributes, but for how defaults are spelled.
func (d *opDef) Alike(op, twin *ir.Operation) bool {
	for i := range d.properties {
		if !d.properties[i].same(op.PropertyAt(i), twin.PropertyAt(i)) {
			return false
		}
	}
	for name, value := range op.Attributes() {
		if twin.Attribute(name) != value {
			return false
		}
	}
	for name, value := range twin.Attributes() {
		// What AfterParse adds, it adds to the generic form too.
		if op.Attribute(name) == nil && !isZero(value) && d.AfterParse == nil {
			return false
		}
	}
	return !op.HasUnknownProperties()
}

// same reports whether b, which was read back, says what a does.
func (v *variable) same(a, b ir.Attribute) bool {
	if v.Native && v.isSet(a) {
		a = v.convert(a)
	}
	return a == b || !v.isSet(a) && !v.isSet(b) || a == nil && v.fallback == nil && isZero(b)
}

// isZero reports whether value is the integer 0. Where a parser gives that for what was
// absent, it is a default that no declaration states.
func isZero(value ir.Attribute) bool {
	number, ok := value.(*attr.Integer)
	return ok && number.IsZero()
}

// isBlank reports whether value is a list that says nothing.
func isBlank(value ir.Attribute) bool {
	switch list := value.(type) {
	case *attr.DenseArray:
		return list.Len() == 0
	case *attr.Array:
		return list.Len() == 0
	}
	return false
}
