package interp

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/run"
)

// destination returns the view that an op writes its output to: the memref in a slot, or
// else a new tensor of that shape, which is then the op's result.
func (c *compiler) destination(dest *ir.Value) func(f *frame) *view {
	s, results := c.slot(dest), c.list(c.op.Results())
	return func(f *frame) *view {
		v := f.view(s)
		if isTensor(dest.Type()) {
			v = f.newTensor(v.layout, v.sizes)
			f.slots[results[0]] = tensorValue(v)
		}
		return v
	}
}

func prepareSoftmax(c *compiler, op linalg.SoftmaxOp) step {
	input, output, along, l := c.slot(op.Input()), c.destination(op.Output()), op.Dimension(), c.scalars(op.Input())
	if !l.element.IsFloat() || l.form == complexForm || c.scalars(op.Output()) != l || isTensor(op.Output().Type()) != (c.op.NumResults() == 1) {
		refuse(c.op, "the interpreter takes a softmax only of floats, into their own type")
	}
	of := func(name string) func(f *frame, x, y value) value {
		k := plain(operations()[name], l)
		return func(f *frame, x, y value) value { return k(f, &x, &y, &y) }
	}
	greater, minus, exp, plus, over := of("maxnumf"), of("subf"), of("exp"), of("addf"), of("divf")
	return func(f *frame) {
		in, out := f.view(input), output(f)
		f.sameShape(in.sizes, out.sizes)
		row, rows := f.newLanes(in.sizes[along]), slices.Clone(in.sizes)
		rows[along] = min(rows[along], 1)
		f.each(rows, func(_ int, start []int64) {
			index := slices.Clone(start)
			most, sum := f.get(in, index), f.spread(l, value{})
			for i := range row {
				index[along] = int64(i)
				row[i] = f.get(in, index)
				most = greater(f, most, row[i])
			}
			for i := range row {
				row[i] = exp(f, minus(f, row[i], most), most)
				sum = plus(f, sum, row[i])
			}
			for i := range row {
				index[along] = int64(i)
				f.set(out, index, over(f, row[i], sum))
			}
		})
	}
}

// eachPacked visits each element of a packed view, with its index in the plain form.
func (f *frame) eachPacked(outer, inner []int64, packed *view, visit func(plain, index []int64)) {
	rank := len(packed.sizes) - len(inner)
	plain := make([]int64, rank)
	f.each(packed.sizes, func(_ int, index []int64) {
		copy(plain, index)
		for i, d := range outer {
			plain[d] = index[i]
		}
		for i, d := range inner {
			plain[d] = plain[d]*packed.sizes[rank+i] + index[rank+i]
		}
		visit(plain, index)
	})
}

func preparePack(c *compiler, op linalg.PackOp) step {
	source, dest, outer, inner, padding := c.slot(op.Source()), c.destination(op.Dest()), op.OuterDimsPerm(), op.InnerDimsPos(), c.optional(op.PaddingValue())
	return func(f *frame) {
		from, to := f.view(source), dest(f)
		f.eachPacked(outer, inner, to, func(plain, index []int64) {
			if padding >= 0 && !from.has(plain) {
				f.set(to, index, f.slots[padding])
			} else {
				f.set(to, index, f.get(from, plain))
			}
		})
	}
}

func prepareUnpack(c *compiler, op linalg.UnPackOp) step {
	source, dest, outer, inner := c.slot(op.Source()), c.destination(op.Dest()), op.OuterDimsPerm(), op.InnerDimsPos()
	return func(f *frame) {
		from, to := f.view(source), dest(f)
		left := f.count(to.sizes)
		f.eachPacked(outer, inner, from, func(plain, index []int64) {
			if to.has(plain) {
				f.set(to, plain, f.get(from, index))
				left--
			}
		})
		if left != 0 {
			f.fault(run.ErrUndefined, "the tiles %s do not cover the shape %s", shapeText(from.sizes), shapeText(to.sizes))
		}
	}
}
