package attr

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/internal/base/scalar"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// Elements is an attribute that gives a value for each element of a shaped type:
// a *[Dense], *[DenseStrings], *[DenseResource] or *[Sparse].
type Elements interface {
	Typed
	// ShapedType returns the attribute's type.
	ShapedType() types.Shaped
}

// shaped is the part that all Elements have.
type shaped struct {
	base
	typ types.Shaped
}

// Type returns the attribute's type.
func (a *shaped) Type() ir.Type { return a.typ }

// ShapedType returns the attribute's type.
func (a *shaped) ShapedType() types.Shaped { return a.typ }

// Len returns the number of elements in the attribute's type, or 0 if its shape
// is not static.
func (a *shaped) Len() int64 {
	n, _ := types.NumElements(a.typ)
	return n
}

func (a *shaped) checkStatic() error {
	if !types.HasStaticShape(a.typ) {
		return fmt.Errorf("expected a static shape for elements, found %v", a.typ)
	}
	return nil
}

// writeNested writes each element, within a pair of brackets for each dimension.
func (a *shaped) writeNested(w *core.Writer, element func(i int)) {
	n, shape := int(a.Len()), a.typ.Shape()
	index := make([]int64, len(shape))
	closed := len(shape)
	for i := 0; i < n && !w.Failed(); i++ {
		w.Comma(i)
		for ; closed > 0; closed-- {
			w.Byte('[')
		}
		element(i)
		for d, size := range slices.Backward(shape) {
			if index[d]++; index[d] < size {
				break
			}
			index[d] = 0
			closed++
			w.Byte(']')
		}
		w.Spill()
	}
}

// A literal is Elements that are written out one by one.
type literal interface {
	Elements
	Len() int64
	IsSplat() bool
	writeLiteral(w *core.Writer, allowHex bool)
}

func elided(w *core.Writer, a literal) bool {
	return w.ElideAbove >= 0 && a.Len() > w.ElideAbove && !a.IsSplat()
}

const elidedText = "dense_resource<__elided__>"

func writeDense(w *core.Writer, a literal) {
	if elided(w, a) || w.Surveying() {
		w.Text(elidedText)
	} else {
		w.Text("dense<")
		a.writeLiteral(w, true)
		w.Byte('>')
	}
	writeType(w, a.Type())
}

// A Dense holds a number for each element of a shaped type, such as
// dense<[1, 2]> : tensor<2xi32>. If all are the same it is a splat, and stores one.
type Dense struct {
	shaped
	data string
}

// DenseOf returns the attribute of type t with the values in row-major order, or
// with one value for all. Each is converted to t's element type as Go would
// convert it. It panics if they are of the wrong sort: complex for real numbers
// or the reverse, or floats for integers. It also panics on integers that might be
// meant as the bits of floats, as a uint16 or an int16 for bf16, or a uint32 for
// f32. [DenseOfBits] takes those.
func DenseOf[T Scalar](t types.Shaped, values []T) *Dense {
	return DenseOfRaw(t, core.Freeze(encode(t.Element(), values)))
}

// DenseOfBits is like [DenseOf] for floats that are given by their bits, as 0x3F80 is
// 1 in bf16. It panics unless T is the narrowest that holds an element of t.
func DenseOfBits[T Bits](t types.Shaped, bits []T) *Dense {
	return DenseOfRaw(t, core.Freeze(encodeBits(t.Element(), bits)))
}

// DenseOfAttributes is like [DenseOf] for values that are attributes of t's
// element type: an *[Integer] or a *[Float], or an *[Array] of two for a complex
// number. It panics if one is not.
func DenseOfAttributes(t types.Shaped, values ...ir.Attribute) *Dense {
	l, _ := scalar.Of(t.Element())
	var data []byte
	for _, v := range values {
		if pair, ok := v.(*Array); ok && l.Parts == 2 && pair.Len() == 2 {
			data = appendAttribute(appendAttribute(data, l, pair.At(0)), l, pair.At(1))
		} else if l.Parts == 1 {
			data = appendAttribute(data, l, v)
		} else {
			panic(fmt.Sprintf("gomlir: %v is not an element of %v", v, t))
		}
	}
	return DenseOfRaw(t, core.Freeze(data))
}

// DenseOfRaw returns the attribute of type t with the data that [Dense.Raw]
// describes. It keeps data, and makes no copy.
func DenseOfRaw(t types.Shaped, data string) *Dense {
	k := core.KeyOf(t)
	if l, ok := scalar.Of(t.Element()); ok && l.Size > 0 && len(data) > l.Stride() {
		n, _ := types.NumElements(t)
		if size := l.Stride(); l.Holds(len(data), n) && data[size:] == data[:len(data)-size] {
			data = strings.Clone(data[:size])
		}
	}
	k.Text(data)
	return core.Intern(&k, &syntax,
		func(a *Dense) bool { return a.typ == t && a.data == data },
		func() *Dense { return &Dense{shaped{typ: t}, data} })
}

func (a *Dense) layout() scalar.Layout {
	l, _ := scalar.Of(a.typ.Element())
	return l
}

// IsSplat reports whether one stored value stands for all the elements.
func (a *Dense) IsSplat() bool { return len(a.data) > 0 && len(a.data) == a.layout().Stride() }

// Raw returns the stored elements: one for a splat, else all, in row-major order.
// Each number is little-endian in a whole count of bytes, so a boolean takes one.
func (a *Dense) Raw() string { return a.data }

// At returns the i'th element in row-major order: an *[Integer], a *[Float], or
// for a complex number an *[Array] of two.
func (a *Dense) At(i int64) ir.Attribute {
	if i < 0 || i >= max(a.Len(), 1) {
		panic(fmt.Sprintf("gomlir: %v has no element %d", a.typ, i))
	}
	if a.IsSplat() {
		i = 0
	}
	return elementAt(a.layout(), a.data, int(i))
}

func (a *Dense) write(w *core.Writer) { writeDense(w, a) }

func (a *Dense) writeLiteral(w *core.Writer, allowHex bool) {
	l := a.layout()
	switch valid := core.Fault(a) == nil; {
	case valid && a.IsSplat():
		w.Buf = l.AppendText(w.Buf, a.data, 0)
	case !valid || allowHex && w.HexAbove >= 0 && a.Len() > w.HexAbove:
		w.Text(`"0x`)
		if l.IsBool() {
			core.Hex(w, scalar.PackBits(a.data))
		} else {
			core.Hex(w, a.data)
		}
		w.Byte('"')
	default:
		a.writeNested(w, func(i int) { w.Buf = l.AppendText(w.Buf, a.data, i) })
	}
}

func (a *Dense) check() error {
	l, ok := scalar.Of(a.typ.Element())
	switch err := a.checkStatic(); {
	case err != nil:
		return err
	case !ok:
		return fmt.Errorf("expected elements that are integers, floats or complex numbers, found %v", a.typ)
	case a.IsSplat() || l.Holds(len(a.data), a.Len()):
		return nil
	case l.Size > 0 && len(a.data)%l.Stride() == 0:
		return fmt.Errorf("expected %d elements for %v, or one for all, found %d", a.Len(), a.typ, len(a.data)/l.Stride())
	}
	return fmt.Errorf("expected %d bytes for each element of %v, found %d bytes in all", l.Stride(), a.typ, len(a.data))
}
