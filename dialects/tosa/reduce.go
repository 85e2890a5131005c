package tosa

import (
	"slices"

	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/dialects/quant"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

var (
	inferReduceAll, compatibleReduceAll, verifyReduceAll             = inferReduction, compatibleTensors, verifyReduction
	inferReduceAny, compatibleReduceAny, verifyReduceAny             = inferReduction, compatibleTensors, verifyReduction
	inferReduceMax, compatibleReduceMax, verifyReduceMax             = inferReduction, compatibleTensors, verifyReduction
	inferReduceMin, compatibleReduceMin, verifyReduceMin             = inferReduction, compatibleTensors, verifyReduction
	inferReduceProduct, compatibleReduceProduct, verifyReduceProduct = inferReduction, compatibleTensors, verifyReduction
	inferReduceSum, compatibleReduceSum, verifyReduceSum             = inferReduction, compatibleTensors, verifyReduction
)

func compatibleTensors(inferred, stated []ir.Type) bool {
	return types.ElementOf(inferred[0]) == types.ElementOf(stated[0]) && types.CompatibleShapes(inferred[0], stated[0])
}

func inferReduction(op *ir.Operation) ([]ir.Type, error) {
	c, input := check{op: op}, tensorOf(op.Operand(0))
	axis, shape := c.axis(input), input.Shape()
	if !c.ok() || !input.HasRank() {
		return []ir.Type{types.UnrankedTensorOf(input.Element())}, nil
	}
	shape[axis] = 1
	return []ir.Type{types.TensorOf(input.Element(), shape...)}, nil
}

// axisOfBoth returns the property axis, which must be a dimension of both tensors.
func (c *check) axisOfBoth(input, output tensor) int {
	c.axis(input)
	c.sameRank(input, output)
	axis := c.axis(output)
	c.expect(axis >= 0, "an axis of at least 0, found %d", axis)
	return axis
}

func verifyReduction(op *ir.Operation) error {
	c, input, output := checking(op)
	if axis := c.axisOfBoth(input, output); c.ok() {
		c.size("the result's size along the axis", 1, output.Dim(axis))
	}
	return c.err
}

func verifyArgMax(op *ir.Operation) error {
	c, input, output := checking(op)
	c.expect(is.AnyOf(is.Integer(), is.Index).Holds(output.Element()), "a result of integers, found %v", output)
	if axis := c.axis(input); c.ok() && input.HasRank() {
		c.sameShape(tensor{types.TensorOf(output.Element(), slices.Delete(input.Shape(), axis, axis+1)...)}, output)
	}
	return c.err
}

func verifyMatMul(op *ir.Operation) error {
	c, a, _ := checking(op)
	b := c.operand("b")
	if quantized := is.Kind[*quant.UniformType](); quantized.Holds(a.Element()) || quantized.Holds(b.Element()) {
		c.expect(quantized.Holds(a.Element()) && quantized.Holds(b.Element()) && a.storage() == b.storage(),
			"factors that are quantized to one width, found %v and %v", a, b)
	}
	c.zeroPoint("a_zp", a)
	c.zeroPoint("b_zp", b)
	return c.err
}

func verifyMatmulTBlockScaled(op MatmulTBlockScaledOp) error {
	c, a, output := checking(op.Op())
	aScale, b, bScale := tensorOf(op.AScale()), tensorOf(op.BData()), tensorOf(op.BScale())
	c.sameElements(a, b)
	batch, other := c.size("the batch of a", a.Dim(0), aScale.Dim(0)), c.size("the batch of b", b.Dim(0), bScale.Dim(0))
	c.expect(!static(batch, other) || other == batch || other == 1, "b to have a batch of %d or of 1, found %d", batch, other)
	c.size("the result's batch", batch, output.Dim(0))
	c.size("the number of rows", a.Dim(1), aScale.Dim(1), output.Dim(1))
	c.size("the number of columns", b.Dim(1), bScale.Dim(1), output.Dim(2))
	c.blocks(c.size("the inner size", a.Dim(2), b.Dim(2)), c.size("the number of scales", aScale.Dim(2), bScale.Dim(2)), op.BlockSize())
	return c.err
}

// blocks checks that there is a scale for each block of so many elements.
func (c *check) blocks(elements, scales int64, block BlockSize) {
	if static(elements) {
		c.expect(elements%int64(block) == 0, "whole blocks of %d, found %d elements", int64(block), elements)
		c.size("the number of scales", elements/int64(block), scales)
	}
}

// blockScaled checks a cast between plain numbers and data with a scale for each block.
func (c *check) blockScaled(plain, data, scale tensor, block BlockSize) error {
	c.sameShape(plain, data)
	if !data.HasRank() {
		return c.err
	}
	last := data.Rank() - 1
	if c.sameRank(data, scale) {
		for i := range last {
			c.size("a dimension of the scale", data.Dim(i), scale.Dim(i))
		}
		c.blocks(data.Dim(last), scale.Dim(last), block)
	}
	return c.err
}

func verifyCastFromBlockScaled(op CastFromBlockScaledOp) error {
	c, data, plain := checking(op.Op())
	return c.blockScaled(plain, data, tensorOf(op.InputScale()), op.BlockSize())
}

func verifyCastToBlockScaled(op CastToBlockScaledOp) error {
	c, plain, data := checking(op.Op())
	if plain.HasRank() {
		c.blocks(plain.Dim(plain.Rank()-1), types.Dynamic, op.BlockSize())
	}
	return c.blockScaled(plain, data, tensorOf(op.OutputScale()), op.BlockSize())
}
