package quant

import (
	"slices"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/internal/strided"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

func relationSameScalarOrTensorShape() define.Trait {
	return define.Holds("two scalars, or two tensors of the same shape", func(op *ir.Operation) bool {
		from, fromShaped := op.Operand(0).Type().(types.Shaped)
		to, toShaped := op.Result(0).Type().(types.Shaped)
		return fromShaped == toShaped && (!fromShaped || from.Rank() == to.Rank() && slices.Equal(from.Shape(), to.Shape()))
	})
}

func relationIntegerAndQuantizedCombination() define.Trait {
	return define.Holds("integers on one side and quantized values on the other", func(op *ir.Operation) bool {
		return (quantizedOf(op.Operand(0)) == nil) != (quantizedOf(op.Result(0)) == nil)
	})
}

func quantizedOf(v *ir.Value) QuantizedType {
	t, _ := types.ElementOf(v.Type()).(QuantizedType)
	return t
}

func verifyDcast(op DcastOp) error { return verifyExpressed(op.Op(), op.Input(), op.Result()) }
func verifyQcast(op QcastOp) error { return verifyExpressed(op.Op(), op.Result(), op.Input()) }

func verifyExpressed(op *ir.Operation, quantized, floats *ir.Value) error {
	if want, found := quantizedOf(quantized).Expressed(), types.ElementOf(floats.Type()); found != want {
		return op.Errorf("expected floats of the expressed type %v, found %v", want, found)
	}
	return verifyContainer(op, quantized)
}

func verifyScast(op ScastOp) error {
	quantized, integers := op.Input(), op.Result()
	if quantizedOf(quantized) == nil {
		quantized, integers = integers, quantized
	}
	if want, found := quantizedOf(quantized).Storage().Type, types.ElementOf(integers.Type()); found != ir.Type(want) {
		return op.Op().Errorf("expected integers of the storage type of %v, found %v", quantizedOf(quantized), found)
	}
	return verifyContainer(op.Op(), quantized)
}

// verifyContainer checks that a value has a scale for each of its parts.
func verifyContainer(op *ir.Operation, v *ir.Value) error {
	tensor, isRanked := v.Type().(*types.Tensor)
	switch q := quantizedOf(v).(type) {
	case *UniformPerAxisType:
		if _, isUnranked := v.Type().(*types.UnrankedTensor); isUnranked {
			return nil
		}
		if n := int64(len(q.Scales())); !isRanked || q.Axis() >= int64(tensor.Rank()) || !strided.Agree(tensor.Dim(int(q.Axis())), n) {
			return op.Errorf("expected a tensor with the size %d in dimension %d, one for each scale, found %v", n, q.Axis(), v.Type())
		}
	case *UniformSubChannelType:
		if blocks := q.Blocks(); !isRanked || !blocks.divide(tensor.Shape()) {
			return op.Errorf("expected a tensor of %v blocks, of the sizes %v along the axes %v, found %v", blocks.Shape, blocks.Sizes, blocks.Axes, v.Type())
		}
	}
	return nil
}

func (b Blocks) divide(shape []int64) bool {
	counts := slices.Repeat([]int64{1}, len(shape))
	for i, axis := range b.Axes {
		if axis >= int64(len(shape)) || shape[axis] != types.Dynamic && shape[axis]%b.Sizes[i] != 0 {
			return false
		}
		counts[axis] = shape[axis]
		if shape[axis] != types.Dynamic {
			counts[axis] /= b.Sizes[i]
		}
	}
	return !slices.Contains(shape, 0) && types.CompatibleDims(counts, b.Shape)
}
