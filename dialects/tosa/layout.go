package tosa

import (
	"slices"

	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// The ops here move elements about, and compute nothing.

var compatibleConcat = compatibleTensors

func inferConcat(op ConcatOp) ([]ir.Type, error) {
	c, inputs := check{op: op.Op()}, op.Input1()
	if !c.expect(len(inputs) > 0, "at least one input") {
		return nil, c.err
	}
	element, i := tensorOf(inputs[0]).Element(), slices.IndexFunc(inputs, func(v *ir.Value) bool { return tensorOf(v).HasRank() })
	if i < 0 {
		return []ir.Type{types.UnrankedTensorOf(element)}, nil
	}
	first := tensorOf(inputs[i])
	axis, shape, sum := c.axis(first), first.Shape(), int64(0)
	for _, v := range inputs {
		input := tensorOf(v)
		if !c.sameRank(first, input) {
			return nil, c.err
		}
		for d, size := range shape {
			if d != axis {
				shape[d] = c.size("a dimension other than the axis", size, input.Dim(d))
			}
		}
		if static(sum, input.Dim(axis)) {
			sum += input.Dim(axis)
		} else {
			sum = types.Dynamic
		}
	}
	shape[axis] = sum
	return []ir.Type{types.TensorOf(element, shape...)}, c.err
}

func verifyConcat(op ConcatOp) error {
	c := check{op: op.Op()}
	for _, input := range op.Input1() {
		c.sameElements(tensorOf(input), tensorOf(op.Output()))
	}
	return c.err
}

func verifyPad(op PadOp) error {
	c, input, output := checking(op.Op())
	c.sameElements(input, output)
	c.sameElements(tensorOf(op.PadConst()), output)
	padding, constant := sizesOf(op.Padding())
	if !c.sameRank(input, output) || !input.HasRank() || !output.HasRank() || !constant ||
		!c.expect(len(padding) == 2*input.Rank(), "two paddings for each of %d dimensions, found %d", input.Rank(), len(padding)) {
		return c.err
	}
	for i, size := range input.Shape() {
		before, after := padding[2*i], padding[2*i+1]
		c.expect(min(before, after) >= unknownSize, "paddings of at least 0, or -1 for not known, found %v", padding)
		if static(size) {
			c.size("a dimension of the result", before+size+after, output.Dim(i))
		}
	}
	return c.err
}

func inferReshape(op ReshapeOp) ([]ir.Type, error) {
	input := tensorOf(op.Input1())
	sizes, constant := sizesOf(op.Shape())
	if !constant {
		const mostDimensions = 1 << 16
		if rankOf(op.Shape()) > mostDimensions {
			return []ir.Type{types.UnrankedTensorOf(input.Element())}, nil
		}
		sizes = slices.Repeat([]int64{unknownSize}, int(rankOf(op.Shape())))
	}
	shape, product := replaced(sizes, unknownSize, types.Dynamic), int64(1)
	for _, size := range sizes {
		if size != unknownSize {
			product *= size
		}
	}
	if n, known := types.NumElements(input); known && constant && product > 0 {
		shape = replaced(shape, types.Dynamic, n/product)
	}
	for _, size := range shape {
		if size < 0 && static(size) {
			return nil, op.Op().Errorf("expected sizes of at least 0, or -1 for what is left, found %v", sizes)
		}
	}
	return []ir.Type{types.TensorOf(input.Element(), shape...)}, nil
}

func compatibleReshape(inferred, stated []ir.Type) bool {
	return types.ElementOf(inferred[0]) == types.ElementOf(stated[0])
}

func verifyReshape(op ReshapeOp) error {
	c, input, output := checking(op.Op())
	c.sameElements(input, output)
	sizes, constant := sizesOf(op.Shape())
	if !constant {
		return c.err
	}
	first := slices.Index(sizes, unknownSize)
	c.expect(first < 0 || !slices.Contains(sizes[first+1:], unknownSize), "at most one size of -1, found %v", sizes)
	if !output.HasRank() || !c.expect(len(sizes) == output.Rank(), "a size for each dimension of %v, found %v", output, sizes) {
		return c.err
	}
	product := int64(1)
	for i, size := range sizes {
		if size != unknownSize {
			c.size("a dimension of the result", size, output.Dim(i))
		}
		if size > 0 {
			product *= size
		}
	}
	if n, known := types.NumElements(input); known {
		if m, known := types.NumElements(output); known {
			c.size("the number of elements", n, m)
		}
		c.expect(product == n || product < n && slices.ContainsFunc(sizes, func(size int64) bool { return size <= 0 }),
			"a shape for %d elements, found %v", n, sizes)
	}
	return c.err
}

func verifyReverse(op *ir.Operation) error {
	c, input, output := checking(op)
	c.sameElements(input, output)
	c.axisOfBoth(input, output)
	return c.err
}

func verifySlice(op SliceOp) error {
	c, input, output := checking(op.Op())
	c.sameElements(input, output)
	if c.sameRank(input, output) && input.HasRank() {
		c.size("the length of start and of size", int64(input.Rank()), rankOf(op.Start()), rankOf(op.Size()))
	}
	return c.err
}

func verifyTile(op TileOp) error {
	c, input, output := checking(op.Op())
	c.sameElements(input, output)
	for _, t := range [...]tensor{input, output} {
		if t.HasRank() {
			c.size("the length of multiples", int64(t.Rank()), rankOf(op.Multiples()))
		}
	}
	multiples, _ := sizesOf(op.Multiples())
	for _, n := range multiples {
		c.expect(n > 0 || n == unknownSize, "multiples of at least 1, or -1 for not known, found %v", multiples)
	}
	return c.err
}

func verifyTranspose(op *ir.Operation) error {
	c, input, output := checking(op)
	c.sameElements(input, output)
	order := c.integers("perms")
	for i, d := range slices.Sorted(slices.Values(order)) {
		c.expect(d == int64(i), "a permutation, found %v", order)
	}
	for _, t := range [...]tensor{input, output} {
		c.expect(!t.HasRank() || t.Rank() == len(order), "a permutation of the dimensions of %v, found %v", t, order)
	}
	for i := 0; i < len(order) && c.ok(); i++ {
		c.size("a dimension of the result", input.Dim(int(order[i])), output.Dim(i))
	}
	return c.err
}

func verifyGather(op *ir.Operation) error {
	c, values, output := checking(op)
	indices := c.operand("indices")
	c.sameElements(values, output)
	c.size("the batch", values.Dim(0), indices.Dim(0), output.Dim(0))
	c.size("the number of indices", indices.Dim(1), output.Dim(1))
	c.size("the number of channels", values.Dim(2), output.Dim(2))
	return c.err
}

func verifyScatter(op *ir.Operation) error {
	c, values, output := checking(op)
	indices, input := c.operand("indices"), c.operand("input")
	c.sameElements(values, output)
	c.sameElements(input, output)
	c.size("the batch", values.Dim(0), indices.Dim(0), input.Dim(0), output.Dim(0))
	c.size("the number of channels", values.Dim(2), input.Dim(2), output.Dim(2))
	places, updates := c.size("the number of places", values.Dim(1), output.Dim(1)), c.size("the number of indices", indices.Dim(1), input.Dim(1))
	c.expect(!static(places, updates) || updates <= places, "at most %d indices, one for each place, found %d", places, updates)
	return c.err
}
