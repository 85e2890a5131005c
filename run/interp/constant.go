package interp

import (
	"math"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/dialects/ub"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/number"
	"github.com/gomlir/gomlir/run"
	"github.com/gomlir/gomlir/types"
)

// constant returns what gives the value of an attribute, as one of type t.
func (c *compiler) constant(a ir.Attribute, t ir.Type) func(f *frame) value {
	fixed := func(v value) func(*frame) value { return func(*frame) value { return v } }
	switch a := a.(type) {
	case *ub.PoisonAttr:
		return c.undefinedOf(t, run.ErrPoison)
	case *attr.Integer:
		if l := c.layout(t); l.form <= wideForm {
			return fixed(l.ofBits(number.IntOfAttribute(a).ResizeS(l.width)))
		}
	case *attr.Float:
		if l, x := c.layout(t), number.FloatOfAttribute(a); l.element.IsFloat() && l.form <= wideForm {
			if x.Format() != l.format {
				x, _ = x.Convert(l.format)
			}
			return fixed(floatValue(x))
		} else if l.form <= wideForm {
			return fixed(intValue(x.Bitcast().ResizeU(l.width)))
		}
	case *attr.Array:
		if l := c.layout(t); l.form == complexForm && a.Len() == 2 {
			part := t.(*types.Complex).Element()
			return fixed(l.complexOf(c.constant(a.At(0), part)(nil), c.constant(a.At(1), part)(nil)))
		}
	case attr.Elements:
		elements := c.elementsOf(a)
		if isTensor(t) {
			return func(f *frame) value { return sharedTensorValue(elements(f)) }
		}
		if l := c.layout(t); l.form == listForm && l.inner.size == c.layout(a.ShapedType().Element()).size {
			return func(f *frame) value { return f.load(elements(f).buffer, 0, l) }
		}
	}
	refuse(c.op, "the interpreter has no value of type %v for %v", t, a)
	return nil
}

// undefinedOf returns what gives a value of type t that is undefined for a cause.
func (c *compiler) undefinedOf(t ir.Type, cause error) func(f *frame) value {
	fill, u := c.filler(t), value{ref: &undefined{cause, c.siteOf(c.op), "the value comes from here"}}
	return func(f *frame) value { return fill(f, u) }
}

// spelledOut reports whether the attribute takes about as much room as its elements.
// Only then are they laid out once and for all, and not counted against the limit.
func spelledOut(a attr.Elements) bool {
	switch a := a.(type) {
	case *attr.Dense:
		return !a.IsSplat() || a.Len() <= 16
	case *attr.Sparse:
		return false
	}
	return true
}

// elementsOf returns what gives the elements of a constant, which must not be changed.
func (c *compiler) elementsOf(a attr.Elements) func(f *frame) *view {
	l, shape := c.layout(a.ShapedType().Element()), a.ShapedType().Shape()
	if l.form == referenceForm {
		refuse(c.op, "the interpreter has no elements of type %v", a.ShapedType().Element())
	}
	if !spelledOut(a) {
		return func(f *frame) *view {
			f.reserve(f.product(f.count(shape), int64(l.size)))
			v, err := run.Constant(a, f.program.config.MemoryLimit)
			if err != nil {
				f.fault(run.ErrUnsupported, "%v", err)
			}
			return dense(&buffer{data: v.Bytes(), origin: f.at}, l, shape)
		}
	}
	v, err := run.Constant(a, math.MaxInt)
	if err != nil {
		refuse(c.op, "%v", err)
	}
	elements := dense(&buffer{data: v.Bytes(), kind: globalStorage, readOnly: true, origin: c.siteOf(c.op)}, l, shape)
	return func(*frame) *view { return elements }
}
