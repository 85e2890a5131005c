package interp

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/linalg"
)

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
