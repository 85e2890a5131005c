package interp

import (
	"slices"

	"github.com/gomlir/gomlir/affinemap"
	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/run"
	"github.com/gomlir/gomlir/types"
)

func addTransfers(t table) {
	on(t, prepareTransferRead)
	on(t, prepareTransferWrite)
	on(t, prepareGather)
	on(t, prepareScatter)
	on(t, func(c *compiler, op vector.LoadOp) step {
		return c.vectorLoad(op.Base(), c.indices(op.Indices()), nil, nil)
	})
	on(t, func(c *compiler, op vector.MaskedLoadOp) step {
		return c.vectorLoad(op.Base(), c.indices(op.Indices()), op.Mask(), op.PassThru())
	})
	on(t, func(c *compiler, op vector.StoreOp) step {
		return c.vectorStore(op.Base(), c.indices(op.Indices()), nil, op.ValueToStore())
	})
	on(t, func(c *compiler, op vector.MaskedStoreOp) step {
		return c.vectorStore(op.Base(), c.indices(op.Indices()), op.Mask(), op.ValueToStore())
	})
	on(t, func(c *compiler, op vector.ExpandLoadOp) step {
		visit, passthru := c.compressed(op.Base(), op.Indices(), op.Mask()), c.slot(op.PassThru())
		return c.computing(func(f *frame) value {
			lanes := f.cloneLanes(f.lanes(passthru))
			visit(f, func(i int, v *view, index []int64) { lanes[i] = f.get(v, index) })
			return aggregateOf(lanes)
		})
	})
	on(t, func(c *compiler, op vector.CompressStoreOp) step {
		visit, source := c.compressed(op.Base(), op.Indices(), op.Mask()), c.slot(op.ValueToStore())
		return func(f *frame) { visit(f, func(i int, v *view, index []int64) { f.set(v, index, f.lanes(source)[i]) }) }
	})
}

// compressed returns what visits the enabled lanes of a mask, each with the next element of its row.
func (c *compiler) compressed(base *ir.Value, indices []*ir.Value, enabled *ir.Value) func(*frame, func(i int, v *view, index []int64)) {
	memref, start, mask, shape := c.slot(base), c.indices(indices), c.slot(enabled), shapeOf(enabled)
	return func(f *frame, visit func(int, *view, []int64)) {
		v, first := f.view(memref), f.evaluate(nil, start)
		index, taken := make([]int64, len(first)), int64(0)
		f.each(shape, func(i int, lane []int64) {
			if lane[len(lane)-1] == 0 {
				taken = 0
			}
			if f.enabled(mask, i) {
				f.moveBy(index, first, append(slices.Clone(lane[:len(lane)-1]), taken))
				visit(i, v, index)
				taken++
			}
		})
	}
}

// moved sets index to first, with a lane's position added to its last dimensions. It
// reports whether the lane lies along none but those.
func moved(index, first, lane []int64) bool {
	copy(index, first)
	for d := 1; d <= len(lane); d++ {
		if d <= len(index) {
			index[len(index)-d] += lane[len(lane)-d]
		} else if lane[len(lane)-d] != 0 {
			return false
		}
	}
	return true
}

// moveBy is like moved, but faults in place of reporting.
func (f *frame) moveBy(index, first, lane []int64) {
	if !moved(index, first, lane) {
		f.fault(run.ErrBounds, "the lane %s is outside a memref of rank %d", shapeText(lane), len(index))
	}
}

// consecutive returns the index of what lies some elements along from a row's start. A
// row may run on into the next, where the memref has no gaps.
func (v *view) consecutive(index []int64) []int64 {
	for d := len(index) - 1; d > 0 && v.sizes[d] > 0 && v.strides[d-1] == v.sizes[d]*v.strides[d]; d-- {
		carry := index[d] / v.sizes[d]
		if index[d]%v.sizes[d] < 0 {
			carry--
		}
		index[d], index[d-1] = index[d]-carry*v.sizes[d], index[d-1]+carry
	}
	return index
}

// vectorLoad prepares a load of a block of elements. With no mask, a lane out of bounds is poison.
func (c *compiler) vectorLoad(base *ir.Value, start []expression, enabled, otherwise *ir.Value) step {
	memref, mask, passthru, shape := c.slot(base), c.optional(enabled), c.optional(otherwise), shapeOf(c.op.Result(0))
	whole, n := c.scalars(base).hasParts(), c.layout(c.op.Result(0).Type()).count
	return c.computing(func(f *frame) value {
		v, first := f.view(memref), f.evaluate(nil, start)
		if whole {
			return f.get(v, first)
		}
		lanes, index := f.newLanes(n), make([]int64, len(first))
		f.each(shape, func(i int, lane []int64) {
			switch inside := moved(index, first, lane) && v.has(v.consecutive(index)); {
			case !f.enabled(mask, i):
				lanes[i] = f.lanes(passthru)[i]
			case inside:
				lanes[i] = f.get(v, index)
			case mask < 0:
				lanes[i] = f.poison("the lane is out of bounds")
			default:
				f.fault(run.ErrBounds, "the lane %s is outside the shape %s", shapeText(lane), shapeText(v.sizes))
			}
		})
		return aggregateOf(lanes)
	})
}

func (c *compiler) vectorStore(base *ir.Value, start []expression, enabled, stored *ir.Value) step {
	memref, mask, source, shape, whole := c.slot(base), c.optional(enabled), c.slot(stored), shapeOf(stored), c.scalars(base).hasParts()
	return func(f *frame) {
		v, first := f.view(memref), f.evaluate(nil, start)
		if whole {
			f.set(v, first, f.slots[source])
			return
		}
		index := make([]int64, len(first))
		f.each(shape, func(i int, lane []int64) {
			if f.enabled(mask, i) {
				f.moveBy(index, first, lane)
				f.set(v, v.consecutive(index), f.lanes(source)[i])
			}
		})
	}
}

type scattering interface {
	Offsets() []*ir.Value
	Indices() *ir.Value
	Mask() *ir.Value
}

// scattered returns what visits the enabled lanes of a gather or a scatter, each with its index.
func (c *compiler) scattered(op scattering) func(f *frame, v *view, visit func(i int, index []int64)) {
	outer := c.takeMask()
	start, offsets, mask, width := c.indices(op.Offsets()), c.slot(op.Indices()), c.slot(op.Mask()), c.scalars(op.Indices()).width
	return func(f *frame, v *view, visit func(int, []int64)) {
		first := f.evaluate(nil, start)
		index := make([]int64, len(first))
		for i := range f.lanes(offsets) {
			if f.enabled(outer, i) && f.enabled(mask, i) {
				f.moveBy(index, first, []int64{f.signed(&f.lanes(offsets)[i], width)})
				visit(i, v.consecutive(index))
			}
		}
	}
}

func prepareGather(c *compiler, op vector.GatherOp) step {
	each, base, passthru := c.scattered(op), c.slot(op.Base()), c.slot(op.PassThru())
	return c.computing(func(f *frame) value {
		v, lanes := f.view(base), f.cloneLanes(f.lanes(passthru))
		each(f, v, func(i int, index []int64) { lanes[i] = f.get(v, index) })
		return aggregateOf(lanes)
	})
}

func prepareScatter(c *compiler, op vector.ScatterOp) step {
	each, base, source, results := c.scattered(op), c.slot(op.Base()), c.slot(op.ValueToStore()), c.list(c.op.Results())
	return func(f *frame) {
		v := f.view(base)
		for _, r := range results {
			f.slots[r], v = f.update(base, func(whole *view) *view { return whole })
		}
		each(f, v, func(i int, index []int64) { f.set(v, index, f.lanes(source)[i]) })
	}
}

// A transfer is where the lanes of a vector lie in a memref or a tensor, whose elements
// may be vectors themselves.
type transfer struct {
	start       []expression
	shape       []int64 // of the vector, less the dimensions of an element
	dims        []int   // that each dimension of the vector runs along, or -1
	inBounds    []bool
	mask        slot
	maskStrides []int64
}

type transferring interface {
	Indices() []*ir.Value
	PermutationMap() *affinemap.Map
	InBounds() []bool
	Mask() *ir.Value
}

func (c *compiler) transfer(op transferring, lanes *ir.Value) *transfer {
	t := &transfer{start: c.indices(op.Indices()), dims: dimsOf(op.PermutationMap()), inBounds: op.InBounds()}
	t.shape = shapeOf(lanes)[:len(t.dims)]
	if t.mask = c.takeMask(); op.Mask() != nil {
		if t.mask >= 0 {
			refuse(c.op, "it has two masks")
		}
		t.mask = c.slot(op.Mask())
	}
	// A mask has the dimensions that are not broadcast, in the order of the source.
	t.maskStrides = make([]int64, len(t.dims))
	for i, d := range t.dims {
		if d < 0 {
			continue
		}
		t.maskStrides[i] = 1
		for j, later := range t.dims {
			if later > d {
				t.maskStrides[i] *= t.shape[j]
			}
		}
	}
	return t
}

// each visits each element of the transfer, with a nil index where that is masked or may be left out.
func (t *transfer) each(f *frame, v *view, visit func(i int, index []int64)) {
	first := f.evaluate(nil, t.start)
	index := make([]int64, len(first))
	f.each(t.shape, func(i int, lane []int64) {
		skipped := !f.enabled(t.mask, int(dot(lane, t.maskStrides)))
		copy(index, first)
		for j, d := range t.dims {
			if d >= 0 {
				index[d] += lane[j]
				skipped = skipped || !t.inBounds[j] && index[d] >= v.sizes[d]
			}
		}
		if skipped {
			visit(i, nil)
		} else {
			visit(i, index)
		}
	})
}

// box returns a part of v that holds all that the transfer may touch.
func (t *transfer) box(f *frame, v *view) *view {
	first, sizes := f.evaluate(nil, t.start), slices.Repeat([]int64{1}, len(v.sizes))
	for j, d := range t.dims {
		sizes[d] = t.shape[j]
	}
	for d, size := range v.sizes {
		end := min(max(first[d], -sizes[d])+sizes[d], size)
		first[d] = min(max(first[d], 0), size)
		sizes[d] = max(end-first[d], 0)
	}
	return f.slice(v, first, sizes, nil)
}

func prepareTransferRead(c *compiler, op vector.TransferReadOp) step {
	t, base, padding, n := c.transfer(op, op.Vector()), c.slot(op.Base()), c.slot(op.Padding()), c.layout(op.Vector().Type()).count
	c.sameScalars(op.Base(), op.Vector())
	return c.computing(func(f *frame) value {
		v, lanes := f.view(base), f.newLanes(n)[:0]
		t.each(f, v, func(_ int, index []int64) {
			element := f.slots[padding]
			if index != nil {
				element = f.get(v, index)
			}
			if v.layout.hasParts() {
				lanes = append(lanes, element.parts()...)
			} else {
				lanes = append(lanes, element)
			}
		})
		return aggregateOf(lanes)
	})
}

func prepareTransferWrite(c *compiler, op vector.TransferWriteOp) step {
	t, base, source, results := c.transfer(op, op.ValueToStore()), c.slot(op.Base()), c.slot(op.ValueToStore()), c.list(c.op.Results())
	c.sameScalars(op.Base(), op.ValueToStore())
	return func(f *frame) {
		v, lanes := f.view(base), f.lanes(source)
		if _, isTensor := f.slots[base].ref.(*version); isTensor {
			if len(results) == 0 {
				return
			}
			f.slots[results[0]], v = f.update(base, func(v *view) *view { return t.box(f, v) })
		}
		t.each(f, v, func(i int, index []int64) {
			switch n := int(v.layout.count); {
			case index == nil:
			case v.layout.hasParts():
				f.set(v, index, aggregateOf(lanes[i*n:][:n]))
			default:
				f.set(v, index, lanes[i])
			}
		})
	}
}

// sameScalars refuses a transfer that would change the type or the grouping of what it moves.
func (c *compiler) sameScalars(base, lanes *ir.Value) {
	element, shape := types.ElementOf(base.Type()), shapeOf(lanes)
	inner, nested := element.(*types.Vector)
	if nested {
		element = inner.Element()
	}
	if element != types.ElementOf(lanes.Type()) || nested && !slices.Equal(inner.Shape(), shape[max(len(shape)-inner.Rank(), 0):]) {
		refuse(c.op, "the interpreter has no meaning for a transfer between %v and %v", base.Type(), lanes.Type())
	}
}
