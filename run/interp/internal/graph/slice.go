package graph

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/stablehlo"
	"github.com/gomlir/gomlir/internal/tensors/kernel"
)

func addSlices(t table) {
	on(t, moved, func(o *operation, op stablehlo.SliceOp) []*value {
		starts, limits, steps := kernel.Ints(op.StartIndices()), kernel.Ints(op.LimitIndices()), kernel.Ints(op.Strides())
		return o.whole(func(m *machine, x []*array) *array { return m.Compact(x[0].Slice(starts, limits, steps)) })
	})
	t["stablehlo.real_dynamic_slice"] = moved(func(o *operation) []*value {
		return o.whole(func(m *machine, x []*array) *array {
			return m.Compact(x[0].Slice(sizes(m, x[1]), sizes(m, x[2]), sizes(m, x[3])))
		})
	})
	on(t, moved, func(o *operation, op stablehlo.DynamicSliceOp) []*value {
		shape := kernel.Ints(op.SliceSizes())
		return o.whole(func(m *machine, x []*array) *array { return m.Compact(x[0].Window(m.Starts(x[1:]), shape)) })
	})
	t["stablehlo.dynamic_update_slice"] = moved(func(o *operation) []*value {
		return o.node(o.args, o.types, func(c *call) []*array {
			z := c.writable(0)
			c.Assign(z.Window(c.Starts(c.args[2:]), c.args[1].Shape), c.args[1])
			return c.result(z)
		})
	})
	on(t, moved, func(o *operation, op stablehlo.ConcatenateOp) []*value {
		d := kernel.Int(op.Dimension())
		return o.whole(func(m *machine, x []*array) *array { return m.Concatenate(x, d) })
	})
	on(t, moved, func(o *operation, op stablehlo.PadOp) []*value {
		low, high, between := kernel.Ints(op.EdgePaddingLow()), kernel.Ints(op.EdgePaddingHigh()), kernel.Ints(op.InteriorPadding())
		return o.whole(func(m *machine, x []*array) *array { return m.Pad(x[0], x[1], low, high, between) })
	})
	t["stablehlo.dynamic_pad"] = moved(func(o *operation) []*value {
		return o.whole(func(m *machine, x []*array) *array {
			return m.Pad(x[0], x[1], sizes(m, x[2]), sizes(m, x[3]), sizes(m, x[4]))
		})
	})
	on(t, moved, func(o *operation, op stablehlo.GatherOp) []*value {
		s, shape := gathering(op.DimensionNumbers()), kernel.Ints(op.SliceSizes())
		return o.whole(func(m *machine, x []*array) *array { return m.Gather(x[0], x[1], s, shape) })
	})
	on(t, moved, func(o *operation, op stablehlo.DynamicGatherOp) []*value {
		s := gathering(op.DimensionNumbers())
		return o.whole(func(m *machine, x []*array) *array { return m.Gather(x[0], x[1], s, sizes(m, x[2])) })
	})
	on(t, moved, func(o *operation, op stablehlo.TorchIndexSelectOp) []*value {
		d, batch := kernel.Int(op.Dim()), kernel.Int(op.BatchDims())
		return o.whole(func(m *machine, x []*array) *array { return selectIndices(m, x[0], x[1], d, batch) })
	})
}

func gathering(n stablehlo.GatherDimensions) kernel.Slices {
	return kernel.Slices{
		Window: kernel.Ints(n.Offset), Collapsed: kernel.Ints(n.Collapsed),
		OperandBatching: kernel.Ints(n.OperandBatching), IndicesBatching: kernel.Ints(n.IndicesBatching),
		Starts: kernel.Ints(n.StartIndexMap), IndexVector: kernel.Int(n.IndexVector),
	}
}

// fromEnd returns a dimension that may be counted from the end.
func fromEnd(d int, x *array) int {
	if d < 0 {
		return d + x.Rank()
	}
	return d
}

// selectIndices replaces a dimension of x by those of the indices that come after some batching ones.
func selectIndices(m *machine, x, indices *array, d, batch int) *array {
	d, batch = fromEnd(d, x), fromEnd(batch, indices)
	if batch < 0 || batch > min(d, indices.Rank()) || d >= x.Rank() {
		kernel.Fail(kernel.ErrRule, "dimension %d does not come after %d batching ones", d, batch)
	}
	own, batching, shape := indices.Rank()-batch, kernel.Span(0, batch), slices.Clone(x.Shape)
	for _, one := range append(kernel.Span(0, batch), d) {
		shape[one] = min(shape[one], 1)
	}
	return m.Gather(x, indices, kernel.Slices{
		Window: slices.Concat(kernel.Span(batch, d), kernel.Span(d+own, x.Rank()-1+own)), Collapsed: []int{d},
		OperandBatching: batching, IndicesBatching: batching, Starts: []int{d}, IndexVector: indices.Rank(),
	}, shape)
}
