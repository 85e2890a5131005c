package kernel

import (
	"fmt"
	"math"
	"math/bits"
	"unsafe"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/internal/base/floats"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// An Element is the type of an array's elements. One takes a power of two of bytes,
// and lies in their low bits.
type Element struct {
	kind   kind
	width  uint8 // of a number, or of each part of a complex one
	format floats.Format
	via    class // in which an integer is read: ints, but for a short one in a product
}

type kind uint8

const (
	boolean kind = iota
	signed
	unsigned
	floating
	complexNumber
)

// Bool returns the Element of i1.
func Bool() Element { return Element{kind: boolean, width: 1} }

// Integer returns the Element of integers of up to 64 bits.
func Integer(width int, isSigned bool) Element {
	if isSigned {
		return Element{kind: signed, width: uint8(width)}
	}
	return Element{kind: unsigned, width: uint8(width)}
}

func floatOf(format floats.Format) Element {
	return Element{kind: floating, width: uint8(format.Width()), format: format}
}

// ElementOf returns the Element of a type, and false if it has none. An integer with
// no sign is signed, as in StableHLO.
func ElementOf(t ir.Type) (Element, bool) {
	switch t := t.(type) {
	case *types.Integer:
		if t.Width() == 1 {
			return Bool(), true
		}
		e := Integer(t.Width(), t.Signedness() != types.Unsigned)
		return e, t.Width() > 1 && t.Width() <= 64 && (t.Width()+7)/8 == e.Size()
	case *types.IndexType:
		return Integer(64, true), true
	case *types.Float:
		format := floats.Format(t.Format())
		return floatOf(format), format < floats.F80 && format != floats.TF32
	case *types.Complex:
		part, ok := ElementOf(t.Element())
		return part.complex(), ok && part.IsFloat() && part.width >= 32
	}
	return Element{}, false
}

// IsFloat reports whether e is a float.
func (e Element) IsFloat() bool { return e.kind == floating }

// IsComplex reports whether e is a complex number.
func (e Element) IsComplex() bool { return e.kind == complexNumber }

// IsSigned reports whether e is a signed integer.
func (e Element) IsSigned() bool { return e.kind == signed }

// Bits returns the number of bits in an element.
func (e Element) Bits() int {
	if e.IsComplex() {
		return 2 * int(e.width)
	}
	return int(e.width)
}

// Size returns the number of bytes in an element.
func (e Element) Size() int { return 1 << bits.Len(uint(e.Bits()-1)>>3) }

// part returns the Element of each part of a complex number, and otherwise e.
func (e Element) part() Element {
	if e.IsComplex() {
		e.kind = floating
	}
	return e
}

// complex undoes part.
func (e Element) complex() Element {
	e.kind = complexNumber
	return e
}

func (e Element) String() string {
	switch e.kind {
	case complexNumber:
		return fmt.Sprintf("complex<%v>", e.format)
	case floating:
		return e.format.String()
	case unsigned:
		return fmt.Sprintf("ui%d", e.width)
	default:
		return fmt.Sprintf("i%d", e.width)
	}
}

// A wrap cuts an int64 to the width of an integer, and extends it again.
type wrap struct{ mask, sign int64 }

func (e Element) wrap() wrap {
	w := wrap{mask: int64(uint64(math.MaxUint64) >> (64 - e.width))}
	if e.kind == signed {
		w.sign = 1 << (e.width - 1)
	}
	return w
}

func (w wrap) of(x int64) int64 { return (x&w.mask ^ w.sign) - w.sign }

// Constant returns the array that shares the memory of dense or resource elements,
// and false if a is of another kind, or has no data. E is how they are read.
func Constant(a ir.Attribute, e Element) (*Array, bool) {
	var data []byte
	switch a := a.(type) {
	case *attr.Dense:
		data = unsafe.Slice(unsafe.StringData(a.Raw()), len(a.Raw()))
	case *attr.DenseResource:
		data, _, _ = a.Resource().Data()
	default:
		return nil, false
	}
	shape := Ints(a.(attr.Elements).ShapedType().Shape())
	if dense, ok := a.(*attr.Dense); ok && dense.IsSplat() && len(data) >= e.Size() {
		return Borrow(e, data[:e.Size()]).Broadcast(shape, nil), true
	}
	if len(data)%e.Size() != 0 || len(data)/e.Size() != count(shape) {
		return nil, false
	}
	return Borrow(e, data, shape...), true
}

// Attribute returns x as a constant of type t, which has its shape.
func (m *Machine) Attribute(x *Array, t types.Shaped) *attr.Dense {
	if x.IsUniform() {
		x = x.first()
	}
	data := m.Copy(x).bytes()
	if x.Element.width < 8 {
		for i := range data {
			data[i] &= 1<<x.Element.width - 1
		}
	}
	return attr.DenseOfRaw(t, string(data))
}
