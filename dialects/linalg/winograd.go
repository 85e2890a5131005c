package linalg

import (
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// winograd returns m and r of the algorithm F(m, r), which gives m outputs for a
// filter of size r from a tile of m+r-1 inputs. It works on the height and on the
// width, but leaves alone one whose filter has the size 1.
func winograd(fmr WinogradConv2DFmr) (m, r, tile int64) {
	switch fmr {
	case WinogradConv2DFmrF4_3:
		return 4, 3, 6
	case WinogradConv2DFmrF2_5:
		return 2, 5, 6
	}
	return 2, 3, 4
}

func verifyTransformed(op *ir.Operation, shape []int64) error {
	if output := op.Operand(1); !types.CompatibleDims(shape, shapeOf(output)) {
		return op.Errorf("expected an output of the shape %s, found %v", formatShape(shape), output.Type())
	}
	return nil
}

func impliedWinogradFilterTransformResult(output *ir.Value) ir.Type { return output.Type() }
func impliedWinogradInputTransformResult(output *ir.Value) ir.Type  { return output.Type() }
func impliedWinogradOutputTransformResult(output *ir.Value) ir.Type { return output.Type() }

func verifyWinogradFilterTransform(op WinogradFilterTransformOp) error {
	_, r, tile := winograd(op.Fmr())
	filter := shapeOf(op.Filter())
	shape := []int64{1, 1, filter[3], filter[0]}
	for i, size := range filter[1:3] {
		if size == r {
			shape[i] = tile
		} else if size != 1 || filter[1] == filter[2] {
			return op.Op().Errorf("expected a filter of %[1]dx%[1]d, %[1]dx1 or 1x%[1]d, found %v", r, op.Filter().Type())
		}
	}
	return verifyTransformed(op.Op(), shape)
}

func verifyWinogradInputTransform(op WinogradInputTransformOp) error {
	m, r, tile := winograd(op.Fmr())
	input, output := shapeOf(op.Input()), shapeOf(op.Output())
	shape := []int64{tile, tile, types.Dynamic, types.Dynamic, input[0], input[3]}
	for i, size := range input[1:3] {
		switch {
		case size == types.Dynamic:
		case output[i] == 1:
			shape[i], shape[2+i] = 1, size
		default:
			shape[2+i] = (size - (r - 1)) / m
		}
	}
	return verifyTransformed(op.Op(), shape)
}

func verifyWinogradOutputTransform(op WinogradOutputTransformOp) error {
	m, _, tile := winograd(op.Fmr())
	value := shapeOf(op.Value())
	shape := []int64{value[4], types.Dynamic, types.Dynamic, value[5]}
	for i, size := range value[:2] {
		switch tiles := value[2+i]; {
		case size == types.Dynamic || tiles == types.Dynamic:
		case size == 1:
			shape[1+i] = tiles
		case size == tile:
			shape[1+i] = m * tiles
		default:
			return op.Op().Errorf("expected tiles of size %d or 1, found %v", tile, op.Value().Type())
		}
	}
	return verifyTransformed(op.Op(), shape)
}
