package interp

import (
	"slices"

	"github.com/gomlir/gomlir/affinemap"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/run"
	"github.com/gomlir/gomlir/types"
)

// addViews adds the ops that ask about or rearrange a memref, and their like for tensors.
func addViews(t table) {
	t.share("memref.assume_alignment memref.distinct_objects memref.memory_space_cast", forward)
	t.share("memref.dim tensor.dim", func(c *compiler, _ *ir.Operation) step {
		source, dimension := c.operand(0), c.operand(1)
		return c.computing(func(f *frame) value {
			sizes, d := f.sizes(source), f.index(dimension)
			if d < 0 || d >= int64(len(sizes)) {
				f.fault(run.ErrBounds, "there is no dimension %d at rank %d", d, len(sizes))
			}
			return indexValue(sizes[d])
		})
	})
	t.share("memref.rank tensor.rank", func(c *compiler, _ *ir.Operation) step {
		source := c.operand(0)
		return c.computing(func(f *frame) value { return indexValue(int64(len(f.sizes(source)))) })
	})
	t.share("memref.cast tensor.cast", prepareCast)
	t.share("memref.reshape tensor.reshape", func(c *compiler, op *ir.Operation) step {
		shape, width := c.operand(1), c.scalars(op.Operand(1)).width
		return c.rearranging(func(f *frame, v *view) *view {
			list := f.view(shape)
			var sizes []int64
			f.each(list.sizes, func(_ int, index []int64) {
				size := f.get(list, index)
				sizes = append(sizes, f.signed(&size, width))
			})
			if f.count(sizes) != f.count(v.sizes) {
				f.fault(run.ErrUndefined, "the shape %s has not as many elements as %s", shapeText(sizes), shapeText(v.sizes))
			}
			result := *v
			result.sizes, result.strides = sizes, rowMajor(sizes)
			return &result
		})
	})
	on(t, prepareCollapse[memref.CollapseShapeOp])
	on(t, prepareCollapse[tensor.CollapseShapeOp])
	on(t, prepareExpand[memref.ExpandShapeOp])
	on(t, prepareExpand[tensor.ExpandShapeOp])
	on(t, func(c *compiler, op memref.SubViewOp) step {
		return c.rearranging(c.slicing(op, shapeOf(c.op.Result(0))))
	})
	on(t, func(c *compiler, op memref.TransposeOp) step {
		order := dimsOf(op.Permutation())
		return c.rearranging(func(_ *frame, v *view) *view { return v.permuted(order) })
	})
	on(t, func(c *compiler, op memref.ReinterpretCastOp) step {
		offset, sizes, strides := c.mixed(op.StaticOffsets(), op.Offsets()), c.mixed(op.StaticSizes(), op.Sizes()), c.mixed(op.StaticStrides(), op.Strides())
		return c.rearranging(func(f *frame, v *view) *view {
			result := *v
			result.offset, result.sizes, result.strides = f.term(offset[0]), f.terms(sizes), f.terms(strides)
			f.count(result.sizes)
			return &result
		})
	})
	on(t, func(c *compiler, op memref.ViewOp) step {
		l, shift, sizes := c.scalars(c.op.Result(0)), c.slot(op.ByteShift()), c.mixed(shapeOf(c.op.Result(0)), op.Sizes())
		return c.rearranging(func(f *frame, v *view) *view {
			result := dense(v.buffer, l, f.terms(sizes))
			f.count(result.sizes)
			result.base = int64(v.start()) + f.index(shift)
			return result
		})
	})
	t["vector.type_cast"] = func(c *compiler, op *ir.Operation) step {
		l, sizes := c.scalars(op.Result(0)), shapeOf(op.Result(0))
		return c.rearranging(func(_ *frame, v *view) *view {
			result := dense(v.buffer, l, sizes)
			result.base = int64(v.start())
			return result
		})
	}
	t["memref.extract_strided_metadata"] = func(c *compiler, op *ir.Operation) step {
		source, results := c.operand(0), c.list(op.Results())
		return func(f *frame) {
			v := f.view(source)
			f.slots[results[0]] = viewValue(&view{buffer: v.buffer, layout: v.layout, base: v.base})
			for i, n := range slices.Concat([]int64{v.offset}, v.sizes, v.strides) {
				f.slots[results[1+i]] = indexValue(n)
			}
		}
	}
	t["memref.extract_aligned_pointer_as_index"] = func(c *compiler, _ *ir.Operation) step {
		source := c.operand(0)
		return c.computing(func(f *frame) value {
			v := f.view(source)
			return value{bits: f.addressOf(v.buffer) + uint64(v.base)}
		})
	}
}

// sizes returns the shape of a memref or a tensor, with no look at its elements.
func (f *frame) sizes(s slot) []int64 {
	if t, ok := f.slots[s].ref.(*version); ok {
		return t.sizes
	}
	return f.view(s).sizes
}

// dimsOf returns the dimension that each result of m is, or -1 for any other expression.
func dimsOf(m *affinemap.Map) []int {
	dims := make([]int, m.NumResults())
	for i, e := range m.Results() {
		if dims[i] = -1; e.Kind() == affinemap.KindDim {
			dims[i] = e.Position()
		}
	}
	return dims
}

// statedLayout returns the strides and the offset that a memref's type fixes, of which
// any may be dynamic. The strides are nil if it has no strided layout.
func statedLayout(t ir.Type) (strides []int64, offset int64) {
	memref, ok := t.(*types.MemRef)
	if !ok {
		return nil, types.Dynamic
	}
	if strided, ok := memref.Layout().(*attr.Strided); ok {
		return strided.Strides(), strided.Offset()
	}
	if memref.Layout() != nil {
		return nil, types.Dynamic
	}
	strides = rowMajor(memref.Shape())
	for d := range strides {
		if slices.Contains(memref.Shape()[d+1:], types.Dynamic) {
			strides[d] = types.Dynamic
		}
	}
	return strides, 0
}

// rearranging prepares an op whose result is a new view of its first operand's elements.
func (c *compiler) rearranging(rearrange func(f *frame, v *view) *view) step {
	source, t := c.operand(0), c.op.Result(0).Type().(types.Shaped)
	shape := t.Shape()
	stated, _ := statedLayout(t)
	return c.computing(func(f *frame) value {
		v := rearrange(f, f.pinned(source))
		if t.HasRank() {
			f.sameShape(shape, v.sizes)
		}
		if isTensor(t) {
			return sharedTensorValue(dense(v.buffer, v.layout, v.sizes))
		}
		for d, stride := range stated { // where no step is ever taken, the type decides
			if v.sizes[d] == 1 && stride != types.Dynamic {
				v.strides[d] = stride
			}
		}
		return viewValue(v)
	})
}

func prepareCast(c *compiler, op *ir.Operation) step {
	source, t := c.operand(0), op.Result(0).Type().(types.Shaped)
	shape := t.Shape()
	strides, offset := statedLayout(t)
	return c.computing(func(f *frame) value {
		if !t.HasRank() || f.slots[source].isUndefined() {
			return f.slots[source]
		}
		f.sameShape(shape, f.sizes(source))
		if v, ok := f.slots[source].ref.(*view); ok && !slices.Contains(v.sizes, 0) {
			fits := offset == types.Dynamic || offset == v.offset
			for d, stride := range strides {
				fits = fits && (stride == types.Dynamic || stride == v.strides[d] || v.sizes[d] == 1)
			}
			if !fits {
				f.fault(run.ErrUndefined, "expected the layout of %v, found the strides %s and the offset %d", t, shapeText(v.strides), v.offset)
			}
		}
		return f.slots[source]
	})
}

type regrouping interface {
	ir.Viewer
	Reassociation() [][]int64
}

func prepareCollapse[V regrouping](c *compiler, op V) step {
	groups := op.Reassociation()
	return c.rearranging(func(f *frame, v *view) *view {
		result := *v
		result.sizes, result.strides = make([]int64, len(groups)), make([]int64, len(groups))
		for g, group := range groups {
			size, stride := int64(1), v.strides[group[len(group)-1]]
			for _, d := range slices.Backward(group) {
				switch {
				case v.sizes[d] == 1:
				case size == 1:
					stride = v.strides[d]
				case v.strides[d] != size*stride && !slices.Contains(v.sizes, 0):
					f.fault(run.ErrUndefined, "dimension %d has gaps between its steps", d)
				}
				size *= v.sizes[d]
			}
			result.sizes[g], result.strides[g] = size, stride
		}
		return &result
	})
}

type expansion interface {
	regrouping
	OutputShape() []*ir.Value
	StaticOutputShape() []int64
}

func prepareExpand[V expansion](c *compiler, op V) step {
	groups, sizes := op.Reassociation(), c.mixed(op.StaticOutputShape(), op.OutputShape())
	return c.rearranging(func(f *frame, v *view) *view {
		result := *v
		result.sizes = f.terms(sizes)
		result.strides = rowMajor(result.sizes)
		for g, group := range groups {
			if n := f.count(pick(result.sizes, group)); n != v.sizes[g] {
				f.fault(run.ErrUndefined, "dimension %d has the size %d, and is expanded to %d elements", g, v.sizes[g], n)
			}
			stride := v.strides[g]
			for _, d := range slices.Backward(group) {
				result.strides[d], stride = stride, stride*result.sizes[d]
			}
		}
		if len(groups) == 0 && f.count(result.sizes) != 1 {
			f.fault(run.ErrUndefined, "one element is expanded to the shape %s", shapeText(result.sizes))
		}
		return &result
	})
}
