package attr

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/big"
	"reflect"

	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/internal/base/floats"
	"github.com/gomlir/gomlir/internal/base/scalar"
	"github.com/gomlir/gomlir/ir"
)

// A Scalar is a Go type in which elements can be given and read.
type Scalar interface {
	bool | int | int8 | int16 | int32 | int64 | uint | uint8 | uint16 | uint32 | uint64 |
		float32 | float64 | complex64 | complex128
}

// sameLayout reports whether Go stores a T just as l stores an element, so that
// the bytes can be copied, which keeps even the payload of a NaN.
func sameLayout[T Scalar](l scalar.Layout) bool {
	var zero T
	v := reflect.ValueOf(zero)
	if binary.Size(zero) != l.Stride() || l.Width%8 != 0 || v.CanComplex() != (l.Parts == 2) {
		return false
	}
	return l.IsFloat == (v.CanFloat() || v.CanComplex()) && v.Kind() != reflect.Bool
}

func isHalf(l scalar.Layout) bool { return l.IsFloat && l.Parts == 1 && l.Format.IsHalf() }

// encode lays values out as elements of the type. If that is no number it
// returns nothing, and the attribute's check gives the cause.
func encode[T Scalar](element ir.Type, values []T) []byte {
	l, ok := scalar.Of(element)
	if !ok || len(values) == 0 {
		return nil
	}
	if mayBeBits[T](l) {
		panic(fmt.Sprintf("gomlir: a %T may be the value or the bits of a %v: convert values to float32 or float64, "+
			"and give bits to attr.DenseOfBits or stablehlo.ConstantOfBits", values[0], element))
	}
	if values, ok := any(values).([]float32); ok && isHalf(l) {
		return floats.EncodeHalves(l.Format, values)
	}
	data := make([]byte, 0, len(values)*l.Stride())
	if sameLayout[T](l) {
		data, _ = binary.Append(data, binary.LittleEndian, values) // T has a fixed size
		return data
	}
	list := reflect.ValueOf(values)
	for i := range values {
		switch v := list.Index(i); {
		case v.CanComplex() != (l.Parts == 2), (v.CanFloat() || v.CanComplex()) && !l.IsFloat:
			panic(fmt.Sprintf("gomlir: a %T cannot be an element of type %v", values[i], element))
		case v.CanComplex():
			data = l.AppendBits(data, l.Format.FromFloat64(real(v.Complex())))
			data = l.AppendBits(data, l.Format.FromFloat64(imag(v.Complex())))
		case v.CanFloat():
			data = l.AppendBits(data, l.Format.FromFloat64(v.Float()))
		case l.IsFloat && v.CanUint() && v.Uint() > maxExact:
			data = l.AppendBits(data, l.Format.Round(new(big.Float).SetUint64(v.Uint())).Bits)
		case l.IsFloat && v.CanInt() && (v.Int() > maxExact || v.Int() < -maxExact):
			data = l.AppendBits(data, l.Format.Round(new(big.Float).SetInt64(v.Int())).Bits)
		case v.CanUint() && v.Uint() > math.MaxInt64:
			data = l.AppendBig(data, new(big.Int).SetUint64(v.Uint()))
		case l.IsFloat:
			data = l.AppendBits(data, l.Format.FromFloat64(float64(asInt(v))))
		default:
			data = l.AppendInt(data, asInt(v))
		}
	}
	return data
}

// maxExact bounds the integers that a float64 holds, so that rounding it is rounding once.
const maxExact = 1 << 53

// mayBeBits reports whether a T is what programs keep the bits of such floats in: an
// unsigned integer of their size or, where Go has no float of that size, a signed one.
func mayBeBits[T Scalar](l scalar.Layout) bool {
	var zero T
	v, size := reflect.ValueOf(zero), binary.Size(zero) // which is -1 for int and uint
	return l.IsFloat && l.Parts == 1 && size >= l.Size && size < 2*l.Size && (v.CanUint() || v.CanInt() && size < 4)
}

// Bits is a Go type in which the bits of floats can be given.
type Bits interface {
	uint8 | uint16 | uint32 | uint64
}

// encodeBits lays out floats that are given by their bits.
func encodeBits[T Bits](element ir.Type, bits []T) []byte {
	l, _ := scalar.Of(element)
	if !mayBeBits[T](l) {
		panic(fmt.Sprintf("gomlir: a %v cannot be the bits of a %v", reflect.TypeFor[T](), element))
	}
	data := make([]byte, 0, len(bits)*l.Size)
	for _, v := range bits {
		if uint64(v)>>l.Width != 0 {
			panic(fmt.Sprintf("gomlir: %#x has more than the %d bits of a %v", v, l.Width, element))
		}
		data = l.AppendBits(data, floats.Bits{Lo: uint64(v)})
	}
	return data
}

func asInt(v reflect.Value) int64 {
	switch {
	case v.CanInt():
		return v.Int()
	case v.CanUint():
		return int64(v.Uint())
	case v.Bool():
		return 1
	}
	return 0
}

// maxExpansion bounds the elements that Values makes from a splat or from sparse
// elements, whose types may name far more than memory could hold.
const maxExpansion = 1<<31 - 1

// Values returns the elements of a *[Dense], *[DenseResource], *[Sparse] or
// *[DenseArray], in row-major order. It gives an error if T is of the wrong sort
// or too narrow for the element type, or if a resource lacks the data. Integers
// read as a Go type of their own width keep their bits, whatever the signs.
func Values[T Scalar](a ir.Attribute) ([]T, error) {
	if err := core.Fault(a); err != nil {
		return nil, err
	}
	switch a := a.(type) {
	case *DenseArray:
		return decode[T](a.Element(), a.data, int64(a.Len()))
	case *DenseResource:
		data, _, ok := a.resource.Data()
		if !ok {
			return nil, fmt.Errorf("the resource %q has no data", a.resource.name)
		}
		if err := a.checkStatic(); err != nil {
			return nil, err
		}
		return decode[T](a.typ.Element(), core.Freeze(data), a.Len())
	case *Dense:
		if !a.IsSplat() && len(a.data) > 0 {
			return decode[T](a.typ.Element(), a.data, a.Len())
		}
		return expand[T](a)
	case *Sparse:
		return scatter[T](a)
	}
	return nil, fmt.Errorf("a %T holds no numbers", a)
}

func zeros[T Scalar](a *shaped) ([]T, error) {
	if a.Len() > maxExpansion {
		return nil, fmt.Errorf("%v has too many elements for a slice", a.typ)
	}
	return make([]T, a.Len()), nil
}

func expand[T Scalar](a *Dense) ([]T, error) {
	one, err := decode[T](a.typ.Element(), a.data, int64(min(len(a.data), 1)))
	if err != nil {
		return nil, err
	}
	values, err := zeros[T](&a.shaped)
	for i := 0; i < len(values) && len(one) > 0; i++ {
		values[i] = one[0]
	}
	return values, err
}

func scatter[T Scalar](a *Sparse) ([]T, error) {
	stored, err := Values[T](a.values)
	if err != nil {
		return nil, err
	}
	values, err := zeros[T](&a.shaped)
	for i := a.distinctIndices() - 1; i >= 0 && err == nil; i-- { // the first of equal indices wins
		var at int64
		for d := range a.typ.Rank() {
			at = at*a.typ.Dim(d) + a.coordinate(i, d)
		}
		values[at] = stored[i]
	}
	return values, err
}

func decode[T Scalar](element ir.Type, data string, n int64) ([]T, error) {
	l, ok := scalar.Of(element)
	if !ok || !fits[T](l) {
		return nil, fmt.Errorf("elements of type %v cannot be read as %v", element, reflect.TypeFor[T]())
	}
	if !l.Holds(len(data), n) || n > maxExpansion && l.Size == 0 {
		return nil, fmt.Errorf("expected %d elements of %d bytes, found %d bytes", n, l.Stride(), len(data))
	}
	values := make([]T, n)
	if sameLayout[T](l) {
		_, err := binary.Decode([]byte(data), binary.LittleEndian, values)
		return values, err
	}
	if singles, ok := any(values).([]float32); ok && isHalf(l) {
		floats.DecodeHalves(l.Format, data, singles)
		return values, nil
	}
	list := reflect.ValueOf(values)
	for i := range values {
		switch v := list.Index(i); {
		case v.CanComplex():
			v.SetComplex(complex(l.Format.Float64(l.Bits(data, 2*i)), l.Format.Float64(l.Bits(data, 2*i+1))))
		case v.CanFloat():
			v.SetFloat(l.Format.Float64(l.Bits(data, i)))
		case v.CanInt():
			v.SetInt(l.Int(data, i))
		case v.CanUint():
			v.SetUint(l.Bits(data, i).Lo)
		default:
			v.SetBool(l.Int(data, i) != 0)
		}
	}
	return values, nil
}

// fits reports whether a T can hold every element of the layout.
func fits[T Scalar](l scalar.Layout) bool {
	var zero T
	v := reflect.ValueOf(zero)
	if v.Kind() == reflect.Bool {
		return l.IsBool()
	}
	return v.CanComplex() == (l.Parts == 2) && (v.CanFloat() || v.CanComplex()) == l.IsFloat && v.Type().Bits() >= l.Width*l.Parts
}

func elementAt(l scalar.Layout, data string, i int) ir.Attribute {
	if l.Parts == 2 {
		l.Parts = 1
		return ArrayOf(l.Type.Context(), elementAt(l, data, 2*i), elementAt(l, data, 2*i+1))
	}
	switch {
	case l.IsFloat:
		return internFloat(l.Type, l.Bits(data, i))
	case l.Width > 64:
		return BigIntegerOf(l.Type, l.Big(data, i))
	}
	return IntegerOf(l.Type, l.Int(data, i))
}

func appendAttribute(data []byte, l scalar.Layout, a ir.Attribute) []byte {
	switch a := a.(type) {
	case *Integer:
		if a.typ == l.Type && a.large != nil {
			return l.AppendBig(data, a.large)
		} else if a.typ == l.Type {
			return l.AppendInt(data, a.small)
		}
	case *Float:
		if a.typ == l.Type {
			return l.AppendBits(data, a.bits)
		}
	}
	panic(fmt.Sprintf("gomlir: %v is not a number of type %v", a, l.Type))
}
