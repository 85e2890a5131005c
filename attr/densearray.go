package attr

import (
	"fmt"

	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/internal/base/scalar"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// A DenseArray is a flat list of integers or floats, such as array<i64: 1, 2>.
// Their width is one bit, or a whole count of bytes.
type DenseArray struct {
	base
	data   string
	count  int
	layout scalar.Layout
}

// DenseArrayOf returns the array of the values, converted to the element type as
// by [DenseOf].
func DenseArrayOf[T Scalar](element ir.Type, values []T) *DenseArray {
	return DenseArrayOfRaw(element, core.Freeze(encode(element, values)))
}

// I32Array returns array<i32: values…>.
func I32Array(ctx *ir.Context, values ...int32) *DenseArray {
	return DenseArrayOf(types.I32(ctx), values)
}

// I64Array returns array<i64: values…>.
func I64Array(ctx *ir.Context, values ...int64) *DenseArray {
	return DenseArrayOf(types.I64(ctx), values)
}

// DenseArrayOfRaw returns the array with the data that [DenseArray.Raw] describes.
func DenseArrayOfRaw(element ir.Type, data string) *DenseArray {
	k := core.KeyOf(element)
	k.Text(data)
	return core.Intern(&k, &syntax,
		func(a *DenseArray) bool { return a.layout.Type == element && a.data == data },
		func() *DenseArray {
			l, ok := scalar.Of(element)
			if !ok || l.Parts != 1 {
				l = scalar.Layout{Type: element}
			}
			a := &DenseArray{layout: l, data: data}
			if l.Size > 0 {
				a.count = len(data) / l.Size
			}
			return a
		})
}

// Element returns the type of the elements.
func (a *DenseArray) Element() ir.Type { return a.layout.Type }

// Len returns the number of elements. A nil DenseArray has none.
func (a *DenseArray) Len() int {
	if a == nil {
		return 0
	}
	return a.count
}

// At returns the i'th element: an *[Integer] or a *[Float].
func (a *DenseArray) At(i int) ir.Attribute { return elementAt(a.layout, a.data, i) }

// Int returns the i'th element of an array of integers. A boolean is 0 or 1.
func (a *DenseArray) Int(i int) int64 { return a.layout.Int(a.data, i) }

// Ints returns the elements of an array of integers. [Values] reads any array.
func (a *DenseArray) Ints() []int64 {
	if a.Len() == 0 {
		return nil
	}
	values := make([]int64, a.Len())
	for i := range values {
		values[i] = a.Int(i)
	}
	return values
}

// Raw returns the elements, each little-endian in a whole count of bytes.
func (a *DenseArray) Raw() string { return a.data }

func (a *DenseArray) write(w *core.Writer) {
	w.Text("array<")
	w.Node(a.Element())
	for i := range a.Len() {
		if i == 0 {
			w.Text(": ")
		}
		w.Comma(i)
		w.Buf = a.layout.AppendText(w.Buf, a.data, i)
		w.Spill()
	}
	w.Byte('>')
}

func (a *DenseArray) check() error {
	if width, ok := types.Width(a.Element()); !ok || width != 1 && width%8 != 0 {
		return fmt.Errorf("expected integers or floats of one bit or of whole bytes in a dense array, found %v", a.Element())
	}
	if a.data != "" && (a.layout.Size == 0 || len(a.data)%a.layout.Size != 0) {
		return fmt.Errorf("expected %d bytes for each %v, found %d bytes in all", a.layout.Size, a.Element(), len(a.data))
	}
	return nil
}
