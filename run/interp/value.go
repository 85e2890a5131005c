package interp

import (
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/number"
	"github.com/gomlir/gomlir/run"
	"github.com/gomlir/gomlir/types"
)

// A value is what a slot holds. A number that is defined and fits the two words has no
// object: an integer or a pointer is in bits, with zeros above its width; a float is in
// bits and high; and a complex number has a part in each.
type value struct {
	bits, high uint64
	ref        object
}

const valueSize = 32

// An object is the part of a value that has no room in a slot. Nothing changes what one stands for.
type object interface{ isObject() }

func (*undefined) isObject() {}
func (*wide) isObject()      {}
func (*aggregate) isObject() {}
func (*opaque) isObject()    {}
func (*function) isObject()  {}
func (*view) isObject()      {}
func (*version) isObject()   {}

// An undefined is poison, or what was read from memory that nothing had written.
type undefined struct {
	cause  error
	origin siteID
	why    string
}

// A wide is an integer of more than 64 bits.
type wide struct{ number.Int }

// An aggregate holds the lanes of a vector in row-major order, the members of a struct
// or an array of llvm, or the parts of a wide complex number. Only they can be undefined.
type aggregate struct{ parts []value }

// An opaque is a value that only Go understands.
type opaque struct{ run.Value }

func indexValue(n int64) value { return value{bits: uint64(n)} }

func boolValue(b bool) value { return intValue(number.Bool(b)) }

func intValue(x number.Int) value {
	if x.Width() > 64 {
		return value{ref: &wide{x}}
	}
	return value{bits: x.Uint64()}
}

func floatValue(x number.Float) value {
	low, high := x.Bits()
	return value{bits: low, high: high}
}

func aggregateOf(parts []value) value { return value{ref: &aggregate{parts}} }

func (v *value) int(width int) number.Int {
	if width > 64 {
		return v.ref.(*wide).Int
	}
	return number.IntOfUnsigned(v.bits, width)
}

func (v *value) float(format types.FloatFormat) number.Float {
	return number.FloatOfBits(v.bits, v.high, format)
}

// set copies w a word at a time, which is faster than at once if a word was just written.
func (v *value) set(w *value) {
	if v.bits, v.high = w.bits, w.high; v.ref != nil || w.ref != nil {
		v.ref = w.ref
	}
}

func (v *value) parts() []value { return v.ref.(*aggregate).parts }

func (v *value) isUndefined() bool {
	_, is := v.ref.(*undefined)
	return is
}

// spoiled returns the first of three values that is undefined, or nil.
func spoiled(x, y, z *value) *value {
	switch {
	case x.isUndefined():
		return x
	case y.isUndefined():
		return y
	case z.isUndefined():
		return z
	}
	return nil
}

// poison returns poison that arises at the running op.
func (f *frame) poison(why string) value {
	return value{ref: &undefined{run.ErrPoison, f.at, why}}
}

// observe faults if v is undefined.
func (f *frame) observe(v *value) {
	if u, ok := v.ref.(*undefined); ok {
		f.raise(u.cause, f.note(f.diagnostic("%v", u.cause), u.origin, u.why))
	}
}

// word observes an index, a pointer or a truth value, and returns its bits.
func (f *frame) word(v *value) uint64 {
	if v.ref != nil {
		f.observe(v)
	}
	return v.bits
}

func (f *frame) index(s slot) int64 { return int64(f.word(&f.slots[s])) }

func (f *frame) truth(s slot) bool { return f.word(&f.slots[s]) != 0 }

// signed observes an integer of any width, and returns its low 64 bits with the sign.
func (f *frame) signed(v *value, width int) int64 {
	f.observe(v)
	return v.int(width).Int64()
}

func (f *frame) lanes(s slot) []value { return f.slots[s].parts() }

// newLanes returns room for the lanes of a vector.
func (f *frame) newLanes(n int64) []value {
	f.reserve(f.product(n, valueSize))
	f.spend(int(n))
	return make([]value, n)
}

func (f *frame) cloneLanes(lanes []value) []value {
	return append(f.newLanes(int64(len(lanes)))[:0], lanes...)
}

// filler returns what makes a value of type t from one undefined value or zero, which
// goes in each of its lanes and members.
func (c *compiler) filler(t ir.Type) func(f *frame, v value) value {
	if tensorType, ok := t.(*types.Tensor); ok && types.HasStaticShape(tensorType) {
		element := c.layout(tensorType.Element())
		return func(f *frame, v value) value {
			return tensorValue(f.filled(f.newTensor(element, tensorType.Shape()), f.spread(element, v)))
		}
	}
	l := c.layout(t)
	return func(f *frame, v value) value { return f.spread(l, v) }
}

// assemble returns the value of a layout whose scalars next gives, in order.
func (f *frame) assemble(l *layout, next func(scalar *layout) value) value {
	if !l.hasParts() {
		return next(l)
	}
	parts := f.newLanes(l.count)
	for i := range parts {
		member, _ := l.member(i)
		parts[i] = f.assemble(member, next)
	}
	return aggregateOf(parts)
}

// appendLeaves appends the scalars of a value, in order.
func appendLeaves(leaves []value, v value) []value {
	whole, ok := v.ref.(*aggregate)
	if !ok {
		return append(leaves, v)
	}
	for _, part := range whole.parts {
		leaves = appendLeaves(leaves, part)
	}
	return leaves
}

// spread returns the value of a layout all of whose scalars are v: undefined, or zero.
func (f *frame) spread(l *layout, v value) value {
	return f.assemble(l, func(scalar *layout) value {
		switch {
		case v.isUndefined():
			return v
		case scalar.form == complexForm:
			zero := f.spread(scalar.inner, v)
			return scalar.complexOf(zero, zero)
		}
		return scalar.ofBits(number.IntOf(0, scalar.width))
	})
}
