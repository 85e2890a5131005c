package run

import (
	"math/bits"
	"reflect"
	"strconv"

	"github.com/gomlir/gomlir/internal/base/floats"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// A Number is a Go type that has a counterpart in MLIR. A bool is an i1. An integer
// stands for any integer type that is stored in as many bytes, whatever its sign, so
// an int64 serves for an index and an int8 for an i4.
type Number interface {
	~bool | ~int8 | ~int16 | ~int32 | ~int64 | ~uint8 | ~uint16 | ~uint32 | ~uint64 |
		~float32 | ~float64 | ~complex64 | ~complex128
}

// An Element is the type of a scalar, or of each element of an array: an integer, an
// index, a float or a complex number. Unlike an [ir.Type], it needs no Context.
type Element struct {
	width     int32 // of a number, or of each part of a complex one
	class     class
	format    floats.Format
	isComplex bool
}

type class uint8

const (
	noNumber class = iota
	signless
	signed
	unsigned
	index
	float
)

// ElementOf returns the Element of t, and false if t is not a number. That of a quantized
// type is the integer that stores it.
func ElementOf(t ir.Type) (Element, bool) {
	switch t := t.(type) {
	case *types.Integer:
		e := Element{width: int32(t.Width()), class: signless}
		switch t.Signedness() {
		case types.Signed:
			e.class = signed
		case types.Unsigned:
			e.class = unsigned
		}
		return e, true
	case *types.IndexType:
		return Element{width: 64, class: index}, true
	case *types.Float:
		return floatElement(floats.Format(t.Format())), true
	case *types.Complex:
		e, ok := ElementOf(t.Element())
		e.isComplex = ok
		return e, ok
	case interface{ StoredAs() ir.Type }:
		return ElementOf(t.StoredAs())
	}
	return Element{}, false
}

func floatElement(format floats.Format) Element {
	return Element{width: int32(format.Width()), class: float, format: format}
}

func elementFor[T Number]() Element {
	t := reflect.TypeFor[T]()
	switch t.Kind() {
	case reflect.Bool:
		return Element{width: 1, class: signless}
	case reflect.Float32, reflect.Complex64:
		return Element{width: 32, class: float, format: floats.F32, isComplex: t.Kind() == reflect.Complex64}
	case reflect.Float64, reflect.Complex128:
		return Element{width: 64, class: float, format: floats.F64, isComplex: t.Kind() == reflect.Complex128}
	case reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64:
		return Element{width: 8 * int32(t.Size()), class: unsigned}
	}
	return Element{width: 8 * int32(t.Size()), class: signless}
}

// Type returns e as a type. It is nil for the zero Element.
func (e Element) Type(ctx *ir.Context) ir.Type {
	switch {
	case e.isComplex:
		return types.ComplexOf(e.Part().Type(ctx))
	case e.class == noNumber:
		return nil
	case e.class == index:
		return types.Index(ctx)
	case e.class == float:
		return types.FloatOf(ctx, e.Format())
	}
	signedness := [...]types.Signedness{signless: types.Signless, signed: types.Signed, unsigned: types.Unsigned}
	return types.IntegerOf(ctx, e.Width(), signedness[e.class])
}

// Width returns the number of bits in e, or in each part if it is complex.
func (e Element) Width() int { return int(e.width) }

// IsFloat reports whether e is a float, or has floats as its parts.
func (e Element) IsFloat() bool { return e.class == float }

// IsUnsigned reports whether e is an integer type such as ui8.
func (e Element) IsUnsigned() bool { return e.class == unsigned }

// IsIndex reports whether e is index.
func (e Element) IsIndex() bool { return e.class == index }

// IsComplex reports whether e is a complex number.
func (e Element) IsComplex() bool { return e.isComplex }

// Format returns the format of e's floats.
func (e Element) Format() types.FloatFormat { return types.FloatFormat(e.format) }

// Part returns the Element of each part of a complex number, and otherwise e.
func (e Element) Part() Element {
	e.isComplex = false
	return e
}

// Size returns the number of bytes from one element of an array to the next. As in
// LLVM it is a power of two, or a multiple of 16. A number is stored little-endian in
// its low bits, and a complex one has its real part first.
func (e Element) Size() int {
	size := max(e.Width()+7, 8) / 8
	if size = min(1<<bits.Len(uint(size-1)), (size+15)&^15); e.isComplex {
		return 2 * size
	}
	return size
}

// standsFor reports whether a number of Element e can be given for one of another.
func (e Element) standsFor(other Element) bool {
	if e.IsFloat() || other.IsFloat() || e.class == noNumber || other.class == noNumber {
		return e == other
	}
	return e.isComplex == other.isComplex && (e.width == other.width || e.Width() == 8*other.Part().Size() && other.width > 1)
}

// String returns e as MLIR writes it.
func (e Element) String() string {
	switch {
	case e.isComplex:
		return "complex<" + e.Part().String() + ">"
	case e.class == noNumber:
		return "none"
	case e.class == index:
		return "index"
	case e.class == float:
		return e.format.String()
	}
	return [...]string{signless: "i", signed: "si", unsigned: "ui"}[e.class] + strconv.Itoa(e.Width())
}
