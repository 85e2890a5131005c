package graph

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/quant"
	"github.com/gomlir/gomlir/internal/tensors/kernel"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// asStored gives a meaning the integers that store quantized operands and results.
func asStored(m meaning) meaning { return m }

// expressed gives a meaning the floats that quantized operands and results stand for.
func expressed(m meaning) meaning {
	return func(o *operation) []*value {
		wanted := slices.Clone(o.types)
		for i, v := range o.args {
			o.args[i] = o.dequantize(v)
		}
		for i, t := range wanted {
			o.types[i] = expressedType(t)
		}
		results := slices.Clone(m(o))
		for i, v := range results {
			results[i] = o.quantize(v, wanted[i])
		}
		return results
	}
}

// moved serves for an op that just moves elements. It is like asStored, unless an operand
// has another scale than the result.
func moved(m meaning) meaning {
	return func(o *operation) []*value {
		to, uniform := o.types[0].Element().(*quant.UniformType)
		if uniform && slices.ContainsFunc(o.args, func(v *value) bool { return expressedType(v.t) != v.t && v.t.Element() != to }) {
			return expressed(m)(o)
		}
		return m(o)
	}
}

func expressedType(t types.Shaped) types.Shaped {
	if q, ok := t.Element().(quant.QuantizedType); ok {
		return withElement(t, q.Expressed())
	}
	return t
}

// parameters returns the scale and the zero point of a quantized type, for each element of like.
func (b *builder) parameters(q quant.QuantizedType, like *value) (scale, zero *value) {
	ctx := q.Context()
	if uniform, ok := q.(*quant.UniformType); ok {
		t := types.TensorOf(q.Expressed())
		return b.constant(kernel.Scalar(elementOf(t), uniform.Scale()), t),
			b.constant(kernel.Scalar(kernel.Integer(64, true), float64(uniform.ZeroPoint())), types.TensorOf(types.I64(ctx)))
	}
	each := q.(*quant.UniformPerAxisType)
	list, axis := []types.Shaped{withElement(like.t, q.Expressed()), withElement(like.t, types.I64(ctx))}, []int{kernel.Int(each.Axis())}
	scales, zeros, e := kernel.Vector(each.Scales()), kernel.Vector(each.ZeroPoints()), elementOf(list[0])
	both := b.node([]*value{like}, list, func(c *call) []*array {
		return []*array{c.Convert(scales, e).Broadcast(c.args[0].Shape, axis), zeros.Broadcast(c.args[0].Shape, axis)}
	})
	return both[0], both[1]
}

// scalesOf returns the scales of a quantized type whose zero points are 0: one, or a vector
// along one of some dimensions, with the position of that among them.
func scalesOf(element ir.Type, dims []int) (scales *array, axes []int, ok bool) {
	switch q := element.(type) {
	case *quant.UniformType:
		return kernel.Vector([]float64{q.Scale()}).At(0, 0), nil, q.ZeroPoint() == 0
	case *quant.UniformPerAxisType:
		i := slices.Index(dims, kernel.Int(q.Axis()))
		return kernel.Vector(q.Scales()), []int{i}, i >= 0 && !slices.ContainsFunc(q.ZeroPoints(), func(z int64) bool { return z != 0 })
	}
	return nil, nil, false
}

// dequantize returns the floats that v stands for, or v if it is not quantized.
func (b *builder) dequantize(v *value) *value {
	q, ok := v.t.Element().(quant.QuantizedType)
	if !ok {
		return v
	}
	scale, zero := b.parameters(q, v)
	return b.each(expressedType(v.t), func(f *kernel.Formula, x []kernel.Term) kernel.Term { return f.Dequantize(x[0], x[1], x[2]) }, v, scale, zero)
}

// quantize undoes dequantize, for a type.
func (b *builder) quantize(v *value, t types.Shaped) *value {
	q, ok := t.Element().(quant.QuantizedType)
	if !ok {
		return v
	}
	scale, zero := b.parameters(q, v)
	s, e := q.Storage(), elementOf(t)
	return b.each(t, func(f *kernel.Formula, x []kernel.Term) kernel.Term {
		return f.Quantize(x[0], x[1], f.Convert(x[2], f.Element(x[1])), s.Min, s.Max, e)
	}, v, scale, zero)
}

// convert returns v with elements of another type. Either may be quantized.
func (b *builder) convert(v *value, element ir.Type) *value {
	if v.t.Element() == element {
		return v
	}
	t := withElement(v.t, element)
	from, e := b.dequantize(v), elementOf(expressedType(t))
	z := b.each(expressedType(t), func(f *kernel.Formula, x []kernel.Term) kernel.Term { return f.Convert(x[0], e) }, from)
	if e.IsFloat() && (from.element.Bits() < 32 && e.Bits() == 32 || !from.element.IsFloat() && from.element.Bits() <= 8 && e.Bits() >= 16) {
		z.narrower = from
	}
	return b.quantize(z, t)
}
