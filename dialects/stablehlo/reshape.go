package stablehlo

import (
	"cmp"
	"slices"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

func reshapeOps() []define.Op {
	size := is.TensorOf(is.SignlessInteger(32))
	return []define.Op{{
		Name:     "reshape",
		Operands: operand(every),
		Results:  values{value("result", isStaticOrBounded())},
		Traits:   traits{sameElements()},
		Verify:   verifyReshape,
		Format:   "operands" + signature,
	}, {
		Name:          "dynamic_reshape",
		Operands:      values{value("operand", every.tensor()), value("output_shape", (integers | indices).shape())},
		Results:       result(every),
		Infer:         inferDynamicReshape,
		VerifyRegions: verifyReshape,
		Format:        "operands" + signature,
	}, {
		Name:          "transpose",
		Operands:      operand(every),
		Properties:    properties{listProperty("permutation")},
		Results:       result(every),
		Infer:         inferTranspose,
		VerifyRegions: func(op *ir.Operation) error { return verifyResultElement(op, transposedElement(op)) },
		Format:        "$operand `,` `dims` `=` $permutation" + signature,
	}, {
		Name:       "reverse",
		Operands:   operand(general),
		Properties: properties{listProperty("dimensions")},
		Results:    result(general),
		Traits:     traits{define.SameOperandsAndResultElementType},
		Infer: func(op *ir.Operation) ([]ir.Type, error) {
			return op.OperandTypes(), first(op, checkDimensions("dimensions", tensorAt(op, 0).Rank(), list(op, "dimensions")))
		},
		Format: "$operand `,` `dims` `=` $dimensions attr-dict `:` custom<OneType>(type($operand), type($result))",
	}, {
		Name:     "bitcast_convert",
		Operands: operand(every),
		Results:  result(every),
		Verify:   verifyBitcast,
		Format:   "operands" + signature,
	}, {
		Name:       "get_dimension_size",
		Operands:   operand(every),
		Properties: properties{dimensionProperty("dimension")},
		Results:    values{value("result", size)},
		Infer: func(op *ir.Operation) ([]ir.Type, error) {
			return []ir.Type{types.TensorOf(types.I32(op.Context()))}, verifyDimension(op, "dimension", tensorAt(op, 0))
		},
		Format: "$operand `,` `dim` `=` $dimension" + signature,
	}, {
		Name:       "set_dimension_size",
		Operands:   values{value("operand", general.tensor()), value("size", is.AllOf(size, is.Rank(is.Equal(0))))},
		Properties: properties{dimensionProperty("dimension")},
		Results:    result(general),
		Infer:      inferSetDimensionSize,
		Format:     "$operand `,` $size `,` `dim` `=` $dimension" + signature,
	}}
}

// product returns the number of elements in a shape, or types.Dynamic.
func product(sizes []int64) int64 {
	n := int64(1)
	for _, size := range sizes {
		if size == types.Dynamic {
			return size
		}
		n *= size
	}
	return n
}

func verifyCount(op *ir.Operation, from, to *types.Tensor) error {
	if a, b := product(from.Shape()), product(to.Shape()); !compatibleSizes(a, b) {
		return op.Errorf("expected a result with the %d elements of %v, found %v with %d", a, from, to, b)
	}
	return nil
}

// reshapedElement returns the element of t once that has the shape. If it is
// quantized per axis, the axis is the one of that size with as much before it.
func reshapedElement(t *types.Tensor, shape []int64) ir.Type {
	if axis, ok := axisOf(t.Element()); ok && axis < int64(t.Rank()) {
		for i := range shape {
			if keepsAxis(t.Shape(), axis, shape, int64(i)) {
				return withAxis(t.Element(), int64(i), 1)
			}
		}
	}
	return t.Element()
}

func keepsAxis(from []int64, axis int64, to []int64, moved int64) bool {
	return compatibleSizes(from[axis], to[moved]) && compatibleSizes(product(from[:axis]), product(to[:moved]))
}

func verifyReshape(op *ir.Operation) error {
	from, to := tensorAt(op, 0), resultTensor(op)
	moved, _ := axisOf(to.Element())
	if axis, ok := axisOf(from.Element()); ok && !keepsAxis(from.Shape(), axis, to.Shape(), moved) {
		return op.Errorf("expected the quantized dimension of %v to keep its size, and the size of all before it, found %v", from, to)
	}
	return cmp.Or(verifyCount(op, from, to), verifyResultElement(op, withAxis(from.Element(), moved, 1)))
}

func inferDynamicReshape(op *ir.Operation) ([]ir.Type, error) {
	dims, err := shapeAt(op, 1)
	if err != nil {
		return nil, err
	}
	from := tensorAt(op, 0)
	to := tensorOf(from.Element(), dims)
	return []ir.Type{types.WithElement(to, reshapedElement(from, to.Shape()))}, verifyCount(op, from, to)
}

func transposedElement(op *ir.Operation) ir.Type {
	element := tensorAt(op, 0).Element()
	axis, _ := axisOf(element)
	return withAxis(element, int64(slices.Index(list(op, "permutation"), axis)), 1)
}

func inferTranspose(op *ir.Operation) ([]ir.Type, error) {
	const name = "permutation"
	t, permutation := tensorAt(op, 0), list(op, name)
	if err := first(op, checkLength(name, len(permutation), t.Rank()), checkDimensions(name, t.Rank(), permutation)); err != nil {
		return nil, err
	}
	return only(tensorOf(transposedElement(op), pick(dimsOf(t), permutation)))
}

// bitcastOf returns the tensor of the element that has the bits of t. A wide element
// is a last dimension of narrow ones.
func bitcastOf(t *types.Tensor, element ir.Type) *types.Tensor {
	dims := dimsOf(t)
	switch from, to := widthOf(t.Element()), widthOf(element); {
	case from > to && to > 0:
		dims = append(dims, sized(int64(from/to)))
	case from < to && len(dims) > 0:
		dims = dims[:len(dims)-1]
	}
	return tensorOf(element, dims)
}

func verifyBitcast(op *ir.Operation) error {
	wide, narrow := tensorAt(op, 0), resultTensor(op)
	if widthOf(wide.Element()) < widthOf(narrow.Element()) {
		wide, narrow = narrow, wide
	}
	// Between elements of one width, jaxlib compares only the dimensions that both sides have.
	want := bitcastOf(wide, narrow.Element())
	switch rank := min(want.Rank(), narrow.Rank()); {
	case (kindOf(wide.Element()) == complexes) != (kindOf(narrow.Element()) == complexes):
		return op.Errorf("expected complex numbers on both sides or on neither, found %v and %v", tensorAt(op, 0), resultTensor(op))
	case widthOf(wide.Element())%widthOf(narrow.Element()) != 0:
		return op.Errorf("expected the width of %v to be a multiple of that of %v", wide.Element(), narrow.Element())
	case !types.CompatibleDims(want.Shape()[:rank], narrow.Shape()[:rank]) || want.Rank() != narrow.Rank() && want.Rank() != wide.Rank():
		return op.Errorf("expected %v, which has the bits of %v, found %v", want, wide, narrow)
	}
	return nil
}

func inferSetDimensionSize(op *ir.Operation) ([]ir.Type, error) {
	t := tensorAt(op, 0)
	if err := verifyDimension(op, "dimension", t); err != nil {
		return nil, err
	}
	dims := dimsOf(t)
	d := &dims[integer(op, "dimension")]
	if size, ok := constantAt(op, 1); ok && size[0] == d.most() {
		*d = sized(size[0])
	} else {
		*d = dim{types.Dynamic, d.most()}
	}
	return only(withDims(t, dims))
}
