package stablehlo

import (
	"cmp"
	"slices"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/quant"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// Compatible reports whether a value could have both types at run time: whether
// they are the same but for dynamic dimensions, their bounds, other encodings, and
// the scales and zero points of quantized elements. A memref counts as a tensor.
func Compatible(a, b ir.Type) bool {
	if a == b {
		return true
	}
	switch a := a.(type) {
	case *types.Tuple:
		b, ok := b.(*types.Tuple)
		return ok && compatibleLists(a.Types(), b.Types())
	case types.Shaped:
		return compatibleShapes(a, b) && compatibleElements(a.Element(), types.ElementOf(b))
	}
	return false
}

func compatibleLists(a, b []ir.Type) bool { return slices.EqualFunc(a, b, Compatible) }

// anyElements is the Compatible of an op whose result may have other elements than inferred.
func anyElements(a, b []ir.Type) bool { return slices.EqualFunc(a, b, compatibleShapes) }

// exactElements is the Compatible of an op that keeps even the scales of quantized elements.
func exactElements(a, b []ir.Type) bool {
	return slices.EqualFunc(a, b, func(a, b ir.Type) bool { return compatibleShapes(a, b) && types.ElementOf(a) == types.ElementOf(b) })
}

// anyTypes is the Compatible of an op whose inferred types are only a suggestion.
func anyTypes(a, b []ir.Type) bool { return len(a) == len(b) }

func identical(a, b []ir.Type) bool { return slices.Equal(a, b) }

// compatibleShapes reports whether a and b are shaped, and could have one shape.
func compatibleShapes(a, b ir.Type) bool {
	x, rankedX := a.(*types.Tensor)
	y, rankedY := b.(*types.Tensor)
	if rankedX && rankedY {
		return slices.EqualFunc(dimsOf(x), dimsOf(y), dim.compatible)
	}
	_, shapedX := a.(types.Shaped)
	_, shapedY := b.(types.Shaped)
	return shapedX && shapedY && types.CompatibleShapes(a, b)
}

func compatibleSizes(a, b int64) bool { return a == b || a == types.Dynamic || b == types.Dynamic }

func compatibleElements(a, b ir.Type) bool {
	x, quantizedX := a.(quant.QuantizedType)
	y, quantizedY := b.(quant.QuantizedType)
	if quantizedX && quantizedY {
		s, t := x.Storage(), y.Storage()
		return s.Type == t.Type && s.Min == t.Min && s.Max == t.Max && x.Expressed() == y.Expressed() && kindOf(a) == kindOf(b)
	}
	return a == b
}

// sameElements is the rule that all operands and results have compatible elements.
func sameElements() define.Trait {
	return define.Trait{Name: "CompatibleElements", Verify: func(op *ir.Operation) error {
		return verifyElements(op, slices.Concat(op.OperandTypes(), op.ResultTypes())...)
	}}
}

func verifyElements(op *ir.Operation, list ...ir.Type) error {
	for _, t := range list {
		if a, b := types.ElementOf(list[0]), types.ElementOf(t); !compatibleElements(a, b) {
			return op.Errorf("expected one type of element, found %v and %v", a, b)
		}
	}
	return nil
}

// commonShape returns the first of some ranked tensors, with all that the others
// tell about the shape that they share.
func commonShape(op *ir.Operation, list ...ir.Type) (*types.Tensor, error) {
	common := list[0].(*types.Tensor)
	for _, t := range list[1:] {
		if t == ir.Type(common) {
			continue
		}
		if !compatibleShapes(common, t) {
			return nil, op.Errorf("expected operands of one shape, found %v and %v", common, t)
		}
		dims := dimsOf(common)
		for i, d := range dimsOf(t.(*types.Tensor)) {
			dims[i] = dims[i].narrow(d)
		}
		common = withDims(common, dims)
	}
	return common, nil
}

// commonType is commonShape for tensors that must have compatible elements too.
func commonType(op *ir.Operation, list ...ir.Type) ([]ir.Type, error) {
	common, err := commonShape(op, list...)
	return []ir.Type{common}, cmp.Or(err, verifyElements(op, list...))
}

func inferCommon(op *ir.Operation) ([]ir.Type, error) { return commonType(op, op.OperandTypes()...) }

// inferOperands is the Infer of an op whose results are as its operands.
func inferOperands(op *ir.Operation) ([]ir.Type, error) { return op.OperandTypes(), nil }
