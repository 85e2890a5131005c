package stablehlo

import (
	"slices"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/quant"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

func quantizeOps() []define.Op {
	const quantized = perTensor | perAxis
	quantize := unary("uniform_quantize", floats|quantized)
	quantize.Results, quantize.Infer, quantize.Verify = result(quantized), nil, verifyQuantize
	dequantize := unary("uniform_dequantize", quantized)
	dequantize.Results = result(floats)
	dequantize.Infer = func(op *ir.Operation) ([]ir.Type, error) {
		return only(types.WithElement(tensorAt(op, 0), expressed(tensorAt(op, 0).Element())))
	}
	return []define.Op{quantize, dequantize}
}

// canStore reports whether StableHLO has the storage, and the zero points lie in it.
func canStore(s quant.Storage, zeroPoints ...int64) bool {
	return kindOf(s.Type)&integers != 0 && s.Type.Width() <= 32 &&
		!slices.ContainsFunc(zeroPoints, func(z int64) bool { return z < s.Min || z > s.Max })
}

func isQuantized(element ir.Type) bool { return kindOf(element)&(perTensor|perAxis) != 0 }

// expressed returns the type that a quantized element stands for, and any other as it is.
func expressed(element ir.Type) ir.Type {
	if q, ok := element.(quant.QuantizedType); ok {
		return q.Expressed()
	}
	return element
}

func storageOf(element ir.Type) quant.Storage { return element.(quant.QuantizedType).Storage() }

// axisOf returns the dimension along which an element is quantized, if there is one.
func axisOf(element ir.Type) (axis int64, ok bool) {
	q, ok := element.(*quant.UniformPerAxisType)
	if !ok {
		return 0, false
	}
	return q.Axis(), true
}

// withAxis returns an element that is quantized per axis as it is along another, of the
// given size, to which a single scale spreads. It returns any other element as it is.
func withAxis(element ir.Type, axis, size int64) ir.Type {
	q, ok := element.(*quant.UniformPerAxisType)
	if !ok {
		return element
	}
	scales, zeroPoints := q.Scales(), q.ZeroPoints()
	if len(scales) == 1 && size > 1 && size <= maxSplat {
		scales, zeroPoints = slices.Repeat(scales, int(size)), slices.Repeat(zeroPoints, int(size))
	}
	return quant.UniformPerAxisTypeOf(q.Context(), q.Storage(), q.Expressed(), axis, scales, zeroPoints)
}

// verifyResultElement checks the very element of a result, scales and all.
func verifyResultElement(op *ir.Operation, want ir.Type) error {
	if found := resultTensor(op).Element(); found != want {
		return op.Errorf("expected a result with elements of %v, found %v", want, found)
	}
	return nil
}

func verifyQuantize(op *ir.Operation) error {
	if from, to := expressed(tensorAt(op, 0).Element()), expressed(resultTensor(op).Element()); from != to {
		return op.Errorf("expected a result that expresses %v, found one that expresses %v", from, to)
	}
	return nil
}

func verifyQuantizedAdd(op *ir.Operation, lhs, rhs, sum ir.Type) error {
	axis, alongAxis := axisOf(sum)
	for _, term := range []ir.Type{lhs, rhs} {
		if a, b := storageOf(term), storageOf(sum); a.Type != b.Type || a.Signed != b.Signed || expressed(term) != expressed(sum) {
			return op.Errorf("expected operands that are stored and expressed as the result's %v is, found %v", sum, term)
		}
		if own, ok := axisOf(term); ok && (!alongAxis || own != axis) {
			return op.Errorf("expected a result that is quantized along dimension %d, found %v", own, sum)
		}
	}
	if alongAxis && kindOf(lhs) != perAxis && kindOf(rhs) != perAxis {
		return op.Errorf("expected a result that is quantized per tensor, as the operands are, found %v", sum)
	}
	return nil
}

// verifyQuantizedProduct has the rules that dot_general and convolution share. Either
// all is quantized, or only the weights on the right, or nothing.
func verifyQuantizedProduct(op *ir.Operation) error {
	lhs, rhs, product := tensorAt(op, 0).Element(), tensorAt(op, 1).Element(), resultTensor(op).Element()
	switch {
	case isQuantized(lhs) != isQuantized(product) || isQuantized(lhs) && !isQuantized(rhs):
		return op.Errorf("expected both operands and the result to be quantized, or rhs alone, found %v, %v and %v", lhs, rhs, product)
	case !isQuantized(rhs):
	case expressed(lhs) != expressed(rhs) || expressed(lhs) != expressed(product):
		return op.Errorf("expected operands and a result that express one type, found %v, %v and %v", lhs, rhs, product)
	case isQuantized(lhs) && storageOf(lhs).Type != storageOf(rhs).Type:
		return op.Errorf("expected operands that are stored alike, found %v and %v", lhs, rhs)
	case kindOf(rhs) == perTensor && kindOf(product) == perAxis:
		return op.Errorf("expected a result that is quantized per tensor, as rhs is, found %v", product)
	}
	return nil
}

// verifyAxis checks that t, if it is quantized per axis, is so along the given one.
func verifyAxis(op *ir.Operation, t *types.Tensor, want int64) error {
	if axis, ok := axisOf(t.Element()); ok && axis != want {
		return op.Errorf("expected %v to be quantized along its features, dimension %d", t, want)
	}
	return nil
}
