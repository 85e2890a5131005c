package stablehlo

import (
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/dialects/quant"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// These constructors take only the part of a result's type that is a choice.

// ConstantOf creates a constant of the element type and the shape, which is a scalar
// if there is none. The values are in row-major order, or are one for all. It
// panics where [attr.DenseOf] does, as on uint16 for bf16, which might be values or bits.
func ConstantOf[T attr.Scalar](b *ir.Builder, element ir.Type, values []T, shape ...int64) *ir.Value {
	return Constant(b, attr.DenseOf(types.TensorOf(element, shape...), values))
}

// ConstantOfBits is like [ConstantOf] for floats that are given by their bits, as 0x3F80
// is 1 in bf16.
func ConstantOfBits[T attr.Bits](b *ir.Builder, element ir.Type, bits []T, shape ...int64) *ir.Value {
	return Constant(b, attr.DenseOfBits(types.TensorOf(element, shape...), bits))
}

// ConvertTo creates a [Convert] of each element to the type.
func ConvertTo(b *ir.Builder, operand *ir.Value, element ir.Type) *ir.Value {
	return Convert(b, types.WithElement(operand.Type(), element), operand)
}

// QuantizeTo creates a [UniformQuantize] of each element to the type.
func QuantizeTo(b *ir.Builder, operand *ir.Value, element quant.QuantizedType) *ir.Value {
	return UniformQuantize(b, types.WithElement(operand.Type(), element), operand)
}

// BitcastTo creates a [BitcastConvert] to elements of the type. Narrower ones make a
// new last dimension, and wider ones use it up.
func BitcastTo(b *ir.Builder, operand *ir.Value, element ir.Type) *ir.Value {
	return BitcastConvert(b, derived(operand, func(t *types.Tensor) ir.Type { return bitcastOf(t, element) }), operand)
}

// ReshapeTo creates a [Reshape] to the shape.
func ReshapeTo(b *ir.Builder, operand *ir.Value, shape ...int64) *ir.Value {
	return Reshape(b, derived(operand, func(t *types.Tensor) ir.Type { return types.TensorOf(reshapedElement(t, shape), shape...) }), operand)
}

// BroadcastTo creates a [BroadcastInDim] to the shape. Dimensions has the place in
// that of each dimension of the operand, and so is empty for a scalar.
func BroadcastTo(b *ir.Builder, operand *ir.Value, shape []int64, dimensions ...int64) *ir.Value {
	return BroadcastInDim(b, derived(operand, func(t *types.Tensor) ir.Type {
		return types.TensorOf(broadcastElement(t, dimensions, sizedDims(shape)), shape...)
	}), operand, dimensions)
}

// ReduceWith creates a [Reduce] of one input across the dimensions, whose body is a
// binary op such as [Add] or [Maximum].
func ReduceWith(b *ir.Builder, combine func(b *ir.Builder, lhs, rhs *ir.Value) *ir.Value, input, initial *ir.Value, dimensions ...int64) *ir.Value {
	return Reduce(b, []*ir.Value{input}, []*ir.Value{initial}, dimensions, func(total, next []*ir.Value) []*ir.Value {
		return []*ir.Value{combine(b, total[0], next[0])}
	}).Op().Result(0)
}

// RandomBits creates a [RngBitGenerator] whose output is of the type, and returns its results.
func RandomBits(b *ir.Builder, state *ir.Value, algorithm RngAlgorithm, output ir.Type) (next, bits *ir.Value) {
	op := RngBitGenerator(b, state.Type(), output, state, algorithm)
	return op.OutputState(), op.Output()
}

// derived applies derive to the type of v. If that is no tensor it is returned as it
// is, for the verifier to refuse.
func derived(v *ir.Value, derive func(*types.Tensor) ir.Type) ir.Type {
	if t, ok := v.Type().(*types.Tensor); ok {
		return derive(t)
	}
	return v.Type()
}
