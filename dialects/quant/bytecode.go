package quant

import (
	"slices"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// The codes of the types in bytecode.
const (
	anyCode = iota + 1
	expressedAnyCode
	calibratedCode
	uniformCode
	perAxisCode
	subChannelCode
)

func writeType(e define.Encoder, t ir.Type) bool {
	s, expressed := t.(QuantizedType).Storage(), t.(QuantizedType).Expressed()
	begin := func(code uint64) {
		e.Uint(code)
		if s.Signed {
			e.Uint(1)
		} else {
			e.Uint(0)
		}
		e.Type(s.Type)
		if expressed != nil {
			e.Type(expressed)
		}
	}
	limits := func() {
		e.Int(s.Min)
		e.Int(s.Max)
	}
	switch t := t.(type) {
	case *AnyType:
		if expressed == nil {
			begin(anyCode)
		} else {
			begin(expressedAnyCode)
		}
		limits()
	case *CalibratedType:
		least, most := t.Range()
		e.Uint(calibratedCode)
		e.Type(expressed)
		e.Float(least)
		e.Float(most)
	case *UniformType:
		begin(uniformCode)
		e.Float(t.Scale())
		e.Int(t.ZeroPoint())
		limits()
	case *UniformPerAxisType:
		begin(perAxisCode)
		e.Uint(uint64(t.Axis()))
		limits()
		define.WriteList(e, t.Scales(), e.Float)
		define.WriteList(e, t.ZeroPoints(), e.Int)
	case *UniformSubChannelType:
		blocks := t.Blocks()
		begin(subChannelCode)
		limits()
		define.WriteList(e, blocks.Axes, e.Int)
		define.WriteList(e, blocks.Sizes, e.Int)
		e.Attribute(attr.DenseOf(types.TensorOf(expressed, blocks.Shape...), t.Scales()))
		e.Attribute(attr.DenseOf(types.TensorOf(s.Type, blocks.Shape...), t.ZeroPoints()))
	}
	return true
}

func readType(d define.Decoder) ir.Type {
	ctx, code := d.Context(), d.Uint()
	if code == calibratedCode {
		return CalibratedTypeOf(ctx, d.Type(), d.Float(), d.Float())
	} else if code < anyCode || code > subChannelCode {
		return nil
	}
	flags, storage := d.Uint(), d.Type()
	s := Storage{Signed: flags == 1}
	s.Type, _ = storage.(*types.Integer)
	if s.Type == nil || flags > 1 {
		d.Failf("expected integers with a sign or none as quantized storage, found %v with the flags %d", storage, flags)
	}
	var expressed ir.Type
	if code != anyCode {
		expressed = d.Type()
	}
	limited := func() Storage {
		s.Min, s.Max = d.Int(), d.Int()
		return s
	}
	switch code {
	case uniformCode:
		scale, zeroPoint := d.Float(), d.Int()
		return UniformTypeOf(ctx, limited(), expressed, scale, zeroPoint)
	case perAxisCode:
		axis := int64(d.Uint())
		return UniformPerAxisTypeOf(ctx, limited(), expressed, axis, define.ReadList(d, d.Float), define.ReadList(d, d.Int))
	case subChannelCode:
		return readSubChannel(d, limited(), expressed)
	}
	return AnyTypeOf(ctx, limited(), expressed)
}

func readSubChannel(d define.Decoder, s Storage, expressed ir.Type) ir.Type {
	blocks := Blocks{Axes: define.ReadList(d, d.Int), Sizes: define.ReadList(d, d.Int)}
	float, ok := expressed.(*types.Float)
	if !ok {
		d.Failf("expected a float type to express, found %v", expressed)
	}
	scales, shape := readElements[float64](d, float)
	zeroPoints, other := readElements[int64](d, s.Type)
	blocks.Shape = shape
	if !slices.Equal(shape, other) {
		d.Failf("expected scales and zero points of one shape, found %v and %v", shape, other)
	}
	return UniformSubChannelTypeOf(d.Context(), s, float, blocks, scales, zeroPoints)
}

func readElements[T int64 | float64](d define.Decoder, element ir.Type) (values []T, shape []int64) {
	a := d.Attribute()
	dense, ok := a.(*attr.Dense)
	if !ok || dense.ShapedType().Element() != element {
		d.Failf("expected dense elements of %v, found %.200v", element, a)
	}
	d.Expand(dense.Len(), 64) // a splat is written out, and copied a few times
	values, err := attr.Values[T](dense)
	if err != nil {
		d.Failf("%v", err)
	}
	return values, dense.ShapedType().Shape()
}
