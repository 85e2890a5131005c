package tosa

import (
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// The ops here slide a window over the spatial dimensions, which are all but the
// first and the last.

// windows checks that the i'th spatial dimension of output has one element for each
// place of a window of the given extent.
func (c *check) windows(input, output tensor, i int, extent, stride int64, pad []int64) {
	if !c.ok() || !static(input.Dim(i+1), extent) {
		return
	}
	travel := input.Dim(i+1) + pad[2*i] + pad[2*i+1] - extent
	c.expect(travel%stride == 0, "the window's travel in dimension %d to be a multiple of the stride %d, found %d", i+1, stride, travel)
	c.size("the result's size in a spatial dimension", travel/stride+1, output.Dim(i+1))
}

func isFP8(t ir.Type) bool {
	return types.IsFloat(t, types.FormatF8E5M2) || types.IsFloat(t, types.FormatF8E4M3FN)
}

// accumulator checks acc_type against the input's elements, which are floats, or
// integers that integer gives the rule for.
func (c *check) accumulator(element ir.Type, integer is.Type) {
	want := integer
	switch {
	case is.F16.Holds(element):
		want = is.AnyOf(is.F16, is.F32)
	case is.BF16.Holds(element), is.F32.Holds(element):
		want = is.F32
	}
	found := stored.Type[ir.Type](c.op.Property("acc_type"))
	c.expect(want.Holds(found), "%v to accumulate %v in, found %v", want, element, found)
}

// convolution checks the types that all convolutions relate, and returns the weight.
func (c *check) convolution(input, output tensor) tensor {
	weight, bias := c.operand("weight"), c.operand("bias")
	in, by := input.storage(), weight.storage()
	c.expect(!is.Float.Holds(bias.Element()) || !is.Float.Holds(output.Element()) || bias.Element() == output.Element(),
		"a bias of the result's float type, found %v", bias)
	c.expect(!isFP8(in) && !isFP8(by) || in == by, "a weight of the input's element type, found %v and %v", by, in)
	c.expect(is.Float.Holds(in) == is.Float.Holds(by), "floats in both input and weight or in neither, found %v and %v", in, by)
	c.zeroPoint("input_zp", input)
	c.zeroPoint("weight_zp", weight)

	var want is.Type
	switch {
	case is.Integer(8).Holds(in):
		want = is.Integer(32)
	case is.Integer(16).Holds(in):
		want = is.Integer(48)
	case types.IsFloat(in, types.FormatF8E5M2), types.IsFloat(in, types.FormatF8E4M3):
		want = is.F16
	}
	c.accumulator(in, want)
	if output.HasRank() {
		channels, found := output.Dim(output.Rank()-1), bias.Dim(0)
		c.expect(!static(channels, found) || found == channels || found == 1, "a bias of %d channels or of 1, found %d", channels, found)
	}
	return weight
}

// verifyConvolution checks an op whose weight has its spatial dimensions from first on.
func verifyConvolution(op *ir.Operation, first int) error {
	c, input, output := checking(op)
	weight := c.convolution(input, output)
	pad, strides, dilations := c.atLeast("pad", 0), c.atLeast("stride", 1), c.atLeast("dilation", 1)
	for i, stride := range strides {
		if kernel := weight.Dim(first + i); static(kernel) && output.HasRank() {
			c.windows(input, output, i, (kernel-1)*dilations[i]+1, stride, pad)
		}
	}
	return c.err
}

func verifyConv2D(op *ir.Operation) error          { return verifyConvolution(op, 1) }
func verifyConv3D(op *ir.Operation) error          { return verifyConvolution(op, 1) }
func verifyDepthwiseConv2D(op *ir.Operation) error { return verifyConvolution(op, 0) }

func verifyTransposeConv2D(op *ir.Operation) error {
	c, input, output := checking(op)
	weight, pad := c.convolution(input, output), c.integers("out_pad")
	for i, stride := range c.atLeast("stride", 1) {
		kernel, before, after := weight.Dim(i+1), pad[2*i], pad[2*i+1]
		c.expect(!static(kernel) || min(before, after) > -kernel, "out_pad to crop less than the kernel's %d, found %v", kernel, pad)
		if size := input.Dim(i + 1); static(size, output.Dim(i+1)) && weight.HasRank() {
			c.expect(static(kernel), "a static kernel in dimension %d, as the input and the result are static there", i+1)
			c.size("the result's size in a spatial dimension", (size-1)*stride+before+after+kernel, output.Dim(i+1))
		}
	}
	return c.err
}

func (c *check) pooling(input, output tensor) {
	kernels, strides, pad := c.atLeast("kernel", 1), c.atLeast("stride", 1), c.atLeast("pad", 0)
	for i, kernel := range kernels {
		c.expect(max(pad[2*i], pad[2*i+1]) < kernel, "less padding than the kernel's %d, found %v", kernel, pad)
		if output.HasRank() {
			c.windows(input, output, i, kernel, strides[i], pad)
		}
	}
}

func verifyMaxPool2d(op *ir.Operation) error {
	c, input, output := checking(op)
	c.sameElements(input, output)
	c.pooling(input, output)
	return c.err
}

func verifyAvgPool2d(op *ir.Operation) error {
	c, input, output := checking(op)
	c.pooling(input, output)
	var want is.Type
	if is.Integer().Holds(input.storage()) {
		want = is.Integer(32)
	}
	c.accumulator(input.storage(), want)
	c.zeroPoint("input_zp", input)
	c.zeroPoint("output_zp", output)
	return c.err
}

func verifyResize(op ResizeOp) error {
	c, input, output := checking(op.Op())
	scale, a := sizesOf(op.Scale())
	offset, b := sizesOf(op.Offset())
	border, d := sizesOf(op.Border())
	if !a || !b || !d || len(scale) != 4 || len(offset) != 2 || len(border) != 2 {
		return nil
	}
	if !c.expect(min(scale[0], scale[1], scale[2], scale[3]) > 0, "a scale of positive numbers, found %v", scale) || !output.HasRank() {
		return c.err
	}
	for i := range 2 {
		if size := input.Dim(i + 1); static(size) && size != 1 { // a size of 1 is broadcast
			travel, step := (size-1)*scale[2*i]-offset[i]+border[i], scale[2*i+1]
			c.expect(travel%step == 0, "the scaled extent of dimension %d to be a multiple of %d, found %d", i+1, step, travel)
			c.size("the result's size in a spatial dimension", travel/step+1, output.Dim(i+1))
		}
	}
	return c.err
}

// fourier checks what both transforms require, given the sizes of the input.
func (c *check) fourier(height, width int64) {
	c.sameShape(tensorOf(c.op.Result(0)), tensorOf(c.op.Result(1)))
	for _, size := range [...]int64{height, width} {
		c.expect(!static(size) || is.PowerOfTwo.Holds(size), "a height and a width that are powers of two, found %d", size)
	}
}

func verifyFFT2d(op *ir.Operation) error {
	c, re, _ := checking(op)
	if im := c.operand("input_imag"); re.HasRank() && im.HasRank() {
		c.fourier(c.size("the height", re.Dim(1), im.Dim(1)), c.size("the width", re.Dim(2), im.Dim(2)))
	}
	return c.err
}

func verifyRFFT2d(op *ir.Operation) error {
	c, input, output := checking(op)
	c.fourier(input.Dim(1), input.Dim(2))
	c.size("the result's batch", input.Dim(0), output.Dim(0))
	c.size("the result's height", input.Dim(1), output.Dim(1))
	if width := input.Dim(2); static(width) {
		c.size("the result's width", width/2+1, output.Dim(2))
	}
	return c.err
}
