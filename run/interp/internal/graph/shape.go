package graph

import (
	"math"
	"slices"

	"github.com/gomlir/gomlir/dialects/chlo"
	"github.com/gomlir/gomlir/dialects/stablehlo"
	"github.com/gomlir/gomlir/internal/tensors/kernel"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/run"
	"github.com/gomlir/gomlir/types"
)

func addShapes(t table) {
	for _, dialect := range []string{"stablehlo", "chlo", "sdy"} {
		t[dialect+".constant"] = func(o *operation) []*value {
			return []*value{o.constant(constantOf(o.op.Property("value"), o.element()), o.types[0])}
		}
	}
	on(t, expressed, func(o *operation, op chlo.ConstantLikeOp) []*value {
		value, e := constantOf(op.Value(), o.element()), o.element()
		return o.whole(func(m *machine, x []*array) *array { return m.Convert(value, e).Broadcast(x[0].Shape, nil) })
	})
	on(t, expressed, func(o *operation, op stablehlo.IotaOp) []*value {
		e, shape, d := o.element(), o.shape(), kernel.Int(op.IotaDimension())
		return o.whole(func(m *machine, _ []*array) *array { return m.Iota(e, shape, d) })
	})
	on(t, expressed, func(o *operation, op stablehlo.DynamicIotaOp) []*value {
		e, d := o.element(), kernel.Int(op.IotaDimension())
		return o.whole(func(m *machine, x []*array) *array { return m.Iota(e, sizes(m, x[0]), d) })
	})
	on(t, moved, func(o *operation, op stablehlo.BroadcastOp) []*value {
		first := kernel.Ints(op.BroadcastSizes())
		return o.view(func(x *array) *array {
			return x.Broadcast(slices.Concat(first, x.Shape), kernel.Span(len(first), len(first)+x.Rank()))
		})
	})
	on(t, moved, func(o *operation, op stablehlo.BroadcastInDimOp) []*value {
		shape, dims := openShape(o.types[0]), kernel.Ints(op.BroadcastDimensions())
		if o.args[0].t == o.types[0] && slices.IsSorted(dims) {
			return o.args
		}
		if !slices.Contains(shape, open) {
			return o.view(func(x *array) *array { return x.Broadcast(shape, dims) })
		}
		return o.view(func(x *array) *array {
			known := slices.Clone(shape)
			for d, at := range dims {
				if known[at] == open {
					known[at] = x.Shape[d]
				}
			}
			return x.Broadcast(known, dims)
		})
	})
	on(t, moved, func(o *operation, op stablehlo.DynamicBroadcastInDimOp) []*value {
		dims := kernel.Ints(op.BroadcastDimensions())
		return o.whole(func(m *machine, x []*array) *array { return x[0].Broadcast(sizes(m, x[1]), dims) })
	})
	t["stablehlo.reshape"] = moved(func(o *operation) []*value {
		shape := openShape(o.types[0])
		if o.args[0].t == o.types[0] {
			return o.args
		}
		return o.whole(func(m *machine, x []*array) *array { return m.Reshape(x[0], filled(shape, x[0].Len())) })
	})
	t["stablehlo.dynamic_reshape"] = moved(func(o *operation) []*value {
		return o.whole(func(m *machine, x []*array) *array { return m.Reshape(x[0], sizes(m, x[1])) })
	})
	on(t, moved, func(o *operation, op stablehlo.TransposeOp) []*value {
		order := kernel.Ints(op.Permutation())
		return o.view(func(x *array) *array { return x.Transpose(order) })
	})
	on(t, moved, func(o *operation, op stablehlo.ReverseOp) []*value {
		dims := kernel.Ints(op.Dimensions())
		return o.view(func(x *array) *array { return x.Reverse(dims) })
	})
	on(t, asStored, func(o *operation, op stablehlo.GetDimensionSizeOp) []*value {
		e, d := o.element(), kernel.Int(op.Dimension())
		return o.whole(func(_ *machine, x []*array) *array {
			if kernel.Others(x[0].Rank(), []int{d}); x[0].Shape[d] > math.MaxInt32 {
				kernel.Fail(kernel.ErrRule, "the size %d is too large for %v", x[0].Shape[d], e)
			}
			return kernel.Scalar(e, float64(x[0].Shape[d]))
		})
	})
	on(t, moved, func(o *operation, op stablehlo.SetDimensionSizeOp) []*value {
		d := kernel.Int(op.Dimension())
		return o.whole(func(m *machine, x []*array) *array { // what it adds is zero
			kernel.Others(x[0].Rank(), []int{d})
			none, high := make([]int, x[0].Rank()), make([]int, x[0].Rank())
			high[d] = sizes(m, x[1])[0] - x[0].Shape[d]
			return m.Pad(x[0], kernel.Scalar(x[0].Element, 0), none, high, none)
		})
	})
}

// open is a size that has only a bound, and follows from the operand.
const open = -1

func openShape(t types.Shaped) []int {
	shape := make([]int, len(t.Shape()))
	for d, size := range t.Shape() {
		shape[d] = kernel.Int(max(size, open))
	}
	return shape
}

// filled gives an open size of a shape what the others leave of n elements.
func filled(shape []int, n int) []int {
	d := slices.Index(shape, open)
	if d < 0 {
		return shape
	}
	for _, size := range shape {
		n /= max(size, 1)
	}
	return slices.Concat(shape[:d], []int{n}, shape[d+1:])
}

// maxSparse is the most bytes of a sparse constant, which is spelled out when it is loaded.
const maxSparse = 1 << 30

// constantOf returns the value of an attribute. Dense elements are read as e, and are not copied.
func constantOf(a ir.Attribute, e kernel.Element) *array {
	if x, ok := kernel.Constant(a, e); ok {
		return x
	}
	v, err := run.Constant(a, maxSparse)
	if err != nil {
		refuse("%v", err)
	}
	own, ok := kernel.ElementOf(v.Element().Type(a.Context()))
	if !ok {
		refuse("the interpreter has no tensors of %v", v.Element())
	}
	return kernel.Borrow(own, v.Bytes(), kernel.Ints(v.Shape())...)
}
