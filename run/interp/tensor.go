package interp

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/ir"
)

func addTensor(t table) {
	t["tensor.bitcast"] = elementwise(bitcast)
	t["tensor.empty"] = func(c *compiler, op *ir.Operation) step {
		return c.making(op.Operands(), func(f *frame, v *view) { f.uninitialized(v.buffer) })
	}
	on(t, func(c *compiler, op tensor.SplatOp) step {
		element := c.slot(op.Input())
		return c.making(op.DynamicSizes(), func(f *frame, v *view) { f.filled(v, f.slots[element]) })
	})
	on(t, func(c *compiler, op tensor.FromElementsOp) step {
		elements := c.list(op.Elements())
		return c.making(nil, func(f *frame, v *view) {
			for i, s := range elements {
				f.setAt(v, i, f.slots[s])
			}
		})
	})
	on(t, func(c *compiler, op tensor.GenerateOp) step {
		body := c.region(op.Body())
		return c.making(op.DynamicExtents(), func(f *frame, v *view) {
			f.each(v.sizes, func(i int, index []int64) { f.setAt(v, i, f.elementAt(body, index)) })
		})
	})
	on(t, func(c *compiler, op tensor.InsertOp) step {
		element, dest, indices := c.slot(op.Scalar()), c.slot(op.Dest()), c.terms(op.Indices())
		return c.computing(func(f *frame) value {
			index := f.terms(indices)
			result, v := f.update(dest, func(v *view) *view {
				return &view{buffer: v.buffer, layout: v.layout, base: int64(f.locate(v, index))}
			})
			f.set(v, index, f.slots[element])
			return result
		})
	})
	on(t, func(c *compiler, op tensor.ExtractSliceOp) step {
		source, shape := c.slot(op.Source()), shapeOf(c.op.Result(0))
		slice := c.slicing(op, shape)
		return c.computing(func(f *frame) value {
			part := slice(f, f.view(source))
			f.sameShape(shape, part.sizes)
			return tensorValue(f.copyOf(valueStorage, part))
		})
	})
	on(t, func(c *compiler, op tensor.InsertSliceOp) step { return c.insertSlice(op, c.result()) })
	on(t, func(c *compiler, op tensor.ParallelInsertSliceOp) step { return c.insertSlice(op, c.slot(op.Dest())) })
	on(t, preparePad)
	on(t, prepareConcat)
	on(t, prepareTensorGather)
	on(t, prepareTensorScatter)
}

// making prepares an op that fills a new tensor, of which some sizes are operands.
func (c *compiler) making(dynamic []*ir.Value, fill func(f *frame, v *view)) step {
	l, sizes := c.scalars(c.op.Result(0)), c.mixed(shapeOf(c.op.Result(0)), dynamic)
	r := c.result()
	return func(f *frame) {
		v := f.newTensor(l, f.terms(sizes))
		f.slots[r] = tensorValue(v) // so that it is counted while a region runs
		fill(f, v)
	}
}

// elementAt runs a region that gives the element at an index.
func (f *frame) elementAt(body *block, index []int64) value {
	for d, i := range index {
		f.slots[body.args[d]] = indexValue(i)
	}
	return f.slots[f.run(body).results[0]]
}

func (c *compiler) insertSlice(op slicer, r slot) step {
	source, dest, slice := c.operand(0), c.operand(1), c.slicing(op, shapeOf(c.op.Operand(0)))
	return func(f *frame) {
		if f.slots[source].ref == f.slots[dest].ref {
			f.pinned(dest)
		}
		from := f.view(source)
		result, v := f.update(dest, func(v *view) *view { return slice(f, v) })
		f.copy(slice(f, v), from)
		f.slots[r] = result
	}
}

func preparePad(c *compiler, op tensor.PadOp) step {
	source, body, shape := c.slot(op.Source()), c.region(op.Region()), shapeOf(c.op.Result(0))
	before, after := c.mixed(op.StaticLow(), op.Low()), c.mixed(op.StaticHigh(), op.High())
	return c.computing(func(f *frame) value {
		v, low, sizes := f.pinned(source), f.terms(before), f.terms(after)
		for d := range sizes {
			sizes[d] += low[d] + v.sizes[d]
		}
		f.sameShape(shape, sizes)
		result, inner := f.newTensor(v.layout, sizes), make([]int64, len(sizes))
		f.each(sizes, func(i int, index []int64) {
			for d := range inner {
				inner[d] = index[d] - low[d]
			}
			if v.has(inner) {
				f.setAt(result, i, f.get(v, inner))
			} else {
				f.setAt(result, i, f.elementAt(body, index))
			}
		})
		return tensorValue(result)
	})
}

func prepareConcat(c *compiler, op tensor.ConcatOp) step {
	inputs, d, shape := c.list(op.Inputs()), op.Dim(), shapeOf(c.op.Result(0))
	return c.computing(func(f *frame) value {
		sizes := slices.Clone(f.sizes(inputs[0]))
		for _, s := range inputs[1:] {
			sizes[d] += f.sizes(s)[d]
		}
		f.sameShape(shape, sizes)
		result, offsets := f.newTensor(f.view(inputs[0]).layout, sizes), make([]int64, len(sizes))
		for _, s := range inputs {
			part := slices.Clone(sizes)
			part[d] = f.sizes(s)[d]
			f.copy(f.slice(result, offsets, part, nil), f.view(s))
			offsets[d] += part[d]
		}
		return tensorValue(result)
	})
}

// eachCoordinate visits the slices of v that a tensor of coordinates along some
// dimensions picks. The slices keep those dimensions, with the size 1.
func (f *frame) eachCoordinate(v, coordinates *view, dims []int64, visit func(i int, part *view)) {
	offsets, sizes := make([]int64, len(v.sizes)), slices.Clone(v.sizes)
	for _, d := range dims {
		sizes[d] = 1
	}
	f.each(coordinates.sizes[:len(coordinates.sizes)-1], func(i int, _ []int64) {
		for j, d := range dims {
			coordinate := f.getAt(coordinates, i*len(dims)+j)
			offsets[d] = f.signed(&coordinate, coordinates.layout.width)
		}
		visit(i, f.slice(v, offsets, sizes, nil))
	})
}

// nth returns the i'th stretch of a tensor's elements that has the shape.
func (f *frame) nth(v *view, i int, shape []int64) *view {
	part := dense(v.buffer, v.layout, shape)
	part.offset = int64(i) * f.count(shape)
	return part
}

func prepareTensorGather(c *compiler, op tensor.GatherOp) step {
	source, indices, dims, rank := c.slot(op.Source()), c.slot(op.Indices()), op.GatherDims(), len(shapeOf(c.op.Result(0)))
	return c.computing(func(f *frame) value {
		v, coordinates := f.view(source), f.view(indices)
		sizes := slices.Clone(coordinates.sizes[:len(coordinates.sizes)-1])
		keepsDims := rank == len(sizes)+len(v.sizes)
		for d, size := range v.sizes {
			if !slices.Contains(dims, int64(d)) {
				sizes = append(sizes, size)
			} else if keepsDims {
				sizes = append(sizes, 1)
			}
		}
		result := f.newTensor(v.layout, sizes)
		f.eachCoordinate(v, coordinates, dims, func(i int, part *view) { f.copy(f.nth(result, i, part.sizes), part) })
		return tensorValue(result)
	})
}

func prepareTensorScatter(c *compiler, op tensor.ScatterOp) step {
	source, dest, indices, dims := c.slot(op.Source()), c.slot(op.Dest()), c.slot(op.Indices()), op.ScatterDims()
	return c.computing(func(f *frame) value {
		result := f.copyOf(valueStorage, f.view(dest))
		f.eachCoordinate(result, f.view(indices), dims, func(i int, part *view) { f.copy(part, f.nth(f.view(source), i, part.sizes)) })
		return tensorValue(result)
	})
}
