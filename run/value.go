package run

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/big"
	"reflect"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/internal/base/floats"
	"github.com/gomlir/gomlir/internal/base/slab"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/number"
	"github.com/gomlir/gomlir/types"
)

// A Value is an argument or a result: a scalar, an array, or a Go value that stands
// for a type of a user's dialect.
type Value struct {
	element Element
	bits    uint64    // of a scalar of at most 8 bytes
	more    *contents // of all else
}

type contents struct {
	isArray bool
	isGiven bool
	shape   []int64
	data    []byte
	opaque  any
	memory  Memory // in place of data
}

// Scalar returns a number as a Value. An int has 64 bits.
func Scalar[T Number | ~int](v T) Value {
	switch v := any(v).(type) { // the commonest need no reflection
	case int64:
		return Value{element: Element{width: 64, class: signless}, bits: uint64(v)}
	case int:
		return Value{element: Element{width: 64, class: signless}, bits: uint64(v)}
	case int32:
		return Value{element: Element{width: 32, class: signless}, bits: uint64(uint32(v))}
	case float64:
		return Value{element: Element{width: 64, class: float, format: floats.F64}, bits: math.Float64bits(v)}
	case float32:
		return Value{element: Element{width: 32, class: float, format: floats.F32}, bits: uint64(math.Float32bits(v))}
	}
	switch r := reflect.ValueOf(v); r.Kind() {
	case reflect.Bool:
		return OfInt(number.Bool(r.Bool()))
	case reflect.Float32:
		return ScalarOfBits(floatElement(floats.F32), uint64(math.Float32bits(float32(r.Float()))))
	case reflect.Float64:
		return ScalarOfBits(floatElement(floats.F64), math.Float64bits(r.Float()))
	case reflect.Complex64:
		return Array([]complex64{complex64(r.Complex())}).At(0)
	case reflect.Complex128:
		return Array([]complex128{r.Complex()}).At(0)
	case reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64:
		return ScalarOfBits(Element{width: int32(r.Type().Bits()), class: unsigned}, r.Uint())
	case reflect.Int:
		return OfInt(number.IntOf(r.Int(), 64))
	default:
		return OfInt(number.IntOf(r.Int(), r.Type().Bits()))
	}
}

// Array returns the array of a shape whose elements are data, in row-major order. It
// shares that memory. With no shape it has rank 0, and so one element.
func Array[T Number](data []T, shape ...int64) Value {
	return ArrayOfBytes(elementFor[T](), slab.Bytes(data), shape...)
}

// ArrayOfBytes is like [Array] for any Element, laid out as [Element.Size] says.
func ArrayOfBytes(e Element, data []byte, shape ...int64) Value {
	return Value{element: e, more: &contents{isArray: true, shape: slices.Clone(shape), data: data}}
}

// Give returns an array that the caller has no more use for. An engine may then write a
// result over it, though it stands for a tensor. It must not overlap another argument.
func Give(array Value) Value {
	if array.IsArray() {
		given := *array.more
		given.isGiven, array.more = true, &given
	}
	return array
}

// IsGiven reports whether v comes from [Give].
func (v Value) IsGiven() bool { return v.more != nil && v.more.isGiven }

// ScalarOfBits returns the scalar that is stored as the low bytes of bits. Its Element
// must take no more than 8.
func ScalarOfBits(e Element, bits uint64) Value {
	if !e.isComplex && e.width < 64 {
		bits &= 1<<e.width - 1
	}
	return Value{element: e, bits: bits}
}

// OfInt returns an integer of any width as a Value.
func OfInt(x number.Int) Value { return ofBits(Element{width: int32(x.Width()), class: signless}, x) }

// OfFloat returns a float of any format as a Value.
func OfFloat(x number.Float) Value {
	return ofBits(floatElement(floats.Format(x.Format())), x.Bitcast())
}

func ofBits(e Element, x number.Int) Value {
	if e.width <= 64 {
		return Value{element: e, bits: x.Uint64()}
	}
	data := x.Unsigned().FillBytes(make([]byte, e.Size()))
	slices.Reverse(data)
	return Value{element: e, more: &contents{data: data}}
}

// Opaque returns a Value that holds x, for a type that no engine knows. Only host
// functions and an [Evaluator] look within it.
func Opaque(x any) Value { return Value{more: &contents{opaque: x}} }

// Opaque returns what was given to [Opaque], or nil.
func (v Value) Opaque() any {
	if v.more == nil {
		return nil
	}
	return v.more.opaque
}

// Element returns the type of a scalar, or of an array's elements.
func (v Value) Element() Element { return v.element }

// IsArray reports whether v is an array.
func (v Value) IsArray() bool { return v.more != nil && v.more.isArray }

// Shape returns the sizes of an array's dimensions. The caller must not change them.
func (v Value) Shape() []int64 {
	if v.more == nil {
		return nil
	}
	return v.more.shape
}

// Len returns the number of elements in v: 1 for a scalar.
func (v Value) Len() int {
	if v.more == nil {
		return 1
	}
	return len(v.more.data) / v.element.Size()
}

// Bytes returns the memory of an array, or that in which a scalar would be stored.
func (v Value) Bytes() []byte {
	if v.more == nil {
		return binary.LittleEndian.AppendUint64(nil, v.bits)[:v.element.Size()]
	}
	return v.more.data
}

// Bits returns the bytes of a scalar that takes no more than 8.
func (v Value) Bits() uint64 { return v.bits }

// At returns the i'th element of v in row-major order, as a scalar.
func (v Value) At(i int) Value {
	size := v.element.Size()
	return scalarOf(v.element, v.Bytes()[i*size:][:size])
}

func scalarOf(e Element, data []byte) Value {
	var word [8]byte
	if copy(word[:], data) < len(data) {
		return Value{element: e, more: &contents{data: slices.Clone(data)}}
	}
	return ScalarOfBits(e, binary.LittleEndian.Uint64(word[:]))
}

// Parts returns the real and the imaginary part of a complex scalar.
func (v Value) Parts() (re, im Value) {
	data, part := v.Bytes(), v.element.Part()
	return scalarOf(part, data[:len(data)/2]), scalarOf(part, data[len(data)/2:])
}

// Int returns the bits of a scalar that is not complex.
func (v Value) Int() number.Int {
	if v.more == nil {
		return number.IntOfUnsigned(v.bits, v.element.Width())
	}
	data := slices.Clone(v.more.data)
	slices.Reverse(data)
	return number.IntOfBig(new(big.Int).SetBytes(data), v.element.Width())
}

// Float returns a scalar that is a float.
func (v Value) Float() number.Float { return v.Int().Bitcast(v.element.Format()) }

// As returns a scalar as a Go number.
func As[T Number](v Value) (T, error) {
	var x [1]T
	if v.IsArray() || !elementFor[T]().standsFor(v.element) {
		return x[0], fmt.Errorf("run: %s is no %v", v.describe(), reflect.TypeFor[T]())
	}
	to := slab.Bytes(x[:])
	if v.more != nil {
		copy(to, v.more.data)
		return x[0], nil
	}
	var word [8]byte
	if binary.LittleEndian.PutUint64(word[:], v.bits); v.element.lacksSign() {
		binary.LittleEndian.PutUint64(word[:], uint64(v.Int().Int64()))
	}
	copy(to, word[:])
	return x[0], nil
}

// lacksSign reports whether a number of e needs its sign extended to fill its bytes.
func (e Element) lacksSign() bool {
	return !e.IsFloat() && !e.IsUnsigned() && !e.isComplex && e.width > 1 && e.Width() < 8*e.Size()
}

// Elements returns the elements of an array in row-major order. They are its very
// memory, unless that is not aligned for T, or its integers are narrower than T.
func Elements[T Number](v Value) ([]T, error) {
	if !v.IsArray() || !elementFor[T]().standsFor(v.element) {
		return nil, fmt.Errorf("run: %s is no array of %v", v.describe(), reflect.TypeFor[T]())
	}
	if elements, ok := slab.Numbers[T](v.more.data); ok && !v.element.lacksSign() {
		return elements, nil
	}
	elements := make([]T, v.Len())
	for i := range elements {
		elements[i], _ = As[T](v.At(i)) // the types were compared above
	}
	return elements, nil
}

// describe names the type of v, for a message.
func (v Value) describe() string {
	switch {
	case v.IsArray():
		var dims strings.Builder
		for _, size := range v.Shape() {
			fmt.Fprintf(&dims, "%dx", size)
		}
		return fmt.Sprintf("array<%s%v>", dims.String(), v.element)
	case v.element.class == noNumber:
		return fmt.Sprintf("Go's %T", v.Opaque())
	}
	return v.element.String()
}

// ArrayType returns the shape and the Element of the array that stands for a vector,
// a tensor or a memref. Where the elements are vectors, their dimensions come last. The
// shape of an unranked type has only those.
func ArrayType(t types.Shaped) (shape []int64, e Element, ok bool) {
	if inner, ok := t.Element().(*types.Vector); ok {
		e, ok = ElementOf(inner.Element())
		return slices.Concat(t.Shape(), inner.Shape()), e, ok
	}
	e, ok = ElementOf(t.Element())
	return t.Shape(), e, ok
}

// Check returns an error unless v can be given for type t. An array can also be given
// for a type of no builtin kind, such as !llvm.ptr.
func (v Value) Check(t ir.Type) error {
	if v.IsArray() && v.more.memory == nil && !fills(len(v.more.data), v.element.Size(), v.Shape()) {
		return fmt.Errorf("expected as many elements as %s has, found %d", v.describe(), v.Len())
	}
	fits := v.IsArray() || v.Opaque() != nil
	if e, ok := ElementOf(t); ok {
		fits = !v.IsArray() && v.element.standsFor(e)
	} else if shaped, ok := t.(types.Shaped); ok {
		want, e, ok := ArrayType(shaped)
		shape := v.Shape()
		if !shaped.HasRank() {
			shape = shape[max(len(shape)-len(want), 0):]
		}
		fits = ok && v.IsArray() && v.element.standsFor(e) && len(shape) == len(want) && types.CompatibleDims(want, shape)
	}
	if !fits {
		return fmt.Errorf("expected %v, found %s", t, v.describe())
	}
	return nil
}

// fills reports whether bytes are just those of an array of the shape.
func fills(bytes, size int, shape []int64) bool {
	if len(shape) > 0 && slices.Min(shape) <= 0 {
		return slices.Min(shape) == 0 && bytes == 0
	}
	left := int64(bytes)
	for _, n := range shape {
		if left%n != 0 {
			return false
		}
		left /= n
	}
	return left == int64(size)
}
