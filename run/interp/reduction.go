package interp

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/ir"
)

// takeMask returns the slot of the mask around the op, or -1.
func (c *compiler) takeMask() slot {
	mask := c.optional(c.masking)
	c.masking = nil
	return mask
}

// enabled reports whether a lane of a mask is set. Each lane of the mask -1 is.
func (f *frame) enabled(mask slot, i int) bool { return mask < 0 || f.word(&f.lanes(mask)[i]) != 0 }

func addReductions(t table) {
	on(t, prepareMask)
	on(t, prepareContract)
	on(t, prepareOuterProduct)
	on(t, prepareMultiReduction)
	on(t, prepareScan)
	on(t, func(c *compiler, op vector.ReductionOp) step {
		mask := c.takeMask()
		l := c.scalars(op.Vector())
		return c.reduction(op.Vector(), op.Acc(), mask, c.combiner(op.Kind(), l), identity(atomicKind(op.Kind(), l), l))
	})
}

func prepareMask(c *compiler, op vector.MaskOp) step {
	end := op.MaskRegion().Entry().Last()
	if end.Prev() != nil {
		c.masking = op.Mask()
	}
	masked := c.choice(op.Op(), func(*frame) int { return 0 })
	if c.masking != nil {
		refuse(end.Prev(), "the interpreter has no meaning for this op under a mask")
	}
	if op.Passthru() == nil {
		return masked
	}
	choose := c.lift(selection, []*ir.Value{op.Mask(), c.op.Result(0), op.Passthru()}, op.Passthru().Type(), c.result())
	return func(f *frame) {
		masked(f)
		choose(f)
	}
}

func atomicKind(kind vector.CombiningKind, l *layout) arith.AtomicRMWKind {
	switch {
	case l.element.IsFloat() && kind == vector.CombiningAdd:
		return arith.AtomicRMWAddf
	case l.element.IsFloat() && kind == vector.CombiningMul:
		return arith.AtomicRMWMulf
	}
	return [...]arith.AtomicRMWKind{
		vector.CombiningAdd: arith.AtomicRMWAddi, vector.CombiningMul: arith.AtomicRMWMuli,
		vector.CombiningMinui: arith.AtomicRMWMinu, vector.CombiningMinsi: arith.AtomicRMWMins,
		vector.CombiningMaxui: arith.AtomicRMWMaxu, vector.CombiningMaxsi: arith.AtomicRMWMaxs,
		vector.CombiningMinnumf: arith.AtomicRMWMinnumf, vector.CombiningMaxnumf: arith.AtomicRMWMaxnumf,
		vector.CombiningMinimumf: arith.AtomicRMWMinimumf, vector.CombiningMaximumf: arith.AtomicRMWMaximumf,
		vector.CombiningAnd: arith.AtomicRMWAndi, vector.CombiningOr: arith.AtomicRMWOri, vector.CombiningXor: arith.AtomicRMWXori,
	}[kind]
}

func (c *compiler) combiner(kind vector.CombiningKind, l *layout) kernel {
	k := atomicKind(kind, l)
	if l.form > wideForm || strings.HasSuffix(k.String(), "f") != l.element.IsFloat() {
		refuse(c.op, "the interpreter cannot combine its elements by %v", kind)
	}
	return atomicKernel(k, l)
}

// reduction prepares an op that combines the enabled lanes of a vector, in order, after
// a first value that may be nil. With neither, the result is empty.
func (c *compiler) reduction(source, first *ir.Value, mask slot, combine kernel, empty value) step {
	from, initial, r := c.slot(source), c.optional(first), c.result()
	return func(f *frame) {
		result, begun := &f.slots[r], initial >= 0
		if *result = empty; begun {
			*result = f.slots[initial]
		}
		for i := range f.lanes(from) {
			switch lane := &f.lanes(from)[i]; {
			case !f.enabled(mask, i):
			case begun:
				*result = combine(f, result, lane, lane)
			default:
				*result, begun = *lane, true
			}
		}
	}
}

// accumulating prepares an op whose result starts as acc, a scalar or a vector.
func (c *compiler) accumulating(acc *ir.Value, accumulate func(f *frame, lanes []value)) step {
	initial, isVector := c.slot(acc), c.layout(acc.Type()).hasParts()
	return c.computing(func(f *frame) value {
		if !isVector {
			lanes := []value{f.slots[initial]}
			accumulate(f, lanes)
			return lanes[0]
		}
		lanes := f.cloneLanes(f.lanes(initial))
		accumulate(f, lanes)
		return aggregateOf(lanes)
	})
}

// stridesWithout returns how far each dimension of a shape moves through an array that lacks some.
func stridesWithout(shape, dropped []int64) []int64 {
	kept := slices.Clone(shape)
	for _, d := range dropped {
		kept[d] = 1
	}
	strides := rowMajor(kept)
	for _, d := range dropped {
		strides[d] = 0
	}
	return strides
}

func prepareMultiReduction(c *compiler, op vector.MultiReductionOp) step {
	mask := c.takeMask()
	source, shape, combine := c.slot(op.Source()), shapeOf(op.Source()), c.combiner(op.Kind(), c.scalars(op.Source()))
	if slices.ContainsFunc(op.ReductionDims(), func(d int64) bool { return d < 0 || d >= int64(len(shape)) }) {
		refuse(c.op, "it reduces a dimension that %v lacks", op.Source().Type())
	}
	strides := stridesWithout(shape, op.ReductionDims())
	return c.accumulating(op.Acc(), func(f *frame, lanes []value) {
		f.each(shape, func(i int, index []int64) {
			if sum := &lanes[dot(index, strides)]; f.enabled(mask, i) {
				*sum = combine(f, sum, &f.lanes(source)[i], sum)
			}
		})
	})
}

// widening returns the kernel that extends an operand of a contraction to the result's type.
func (c *compiler) widening(from, to *layout) kernel {
	name := "extsi"
	switch {
	case from == to:
		return replacement
	case from.element.IsFloat() != to.element.IsFloat():
		refuse(c.op, "it mixes integers and floats")
	case to.element.IsFloat():
		name = "extf"
	}
	return operations()[name](signature{in: from, second: from, out: to})
}

func prepareContract(c *compiler, op vector.ContractOp) step {
	mask := c.takeMask()
	loops, strides := make([]int64, len(op.IteratorTypes())), [3][]int64{}
	for i, m := range op.IndexingMaps() {
		shape := shapeOf(c.op.Operand(i))
		strides[i] = make([]int64, len(loops))
		for d, loop := range dimsOf(m) {
			loops[loop], strides[i][loop] = shape[d], rowMajor(shape)[d]
		}
	}
	l, x, y := c.scalars(op.Acc()), c.slot(op.Lhs()), c.slot(op.Rhs())
	widenX, widenY := c.widening(c.scalars(op.Lhs()), l), c.widening(c.scalars(op.Rhs()), l)
	multiply, combine := c.combiner(vector.CombiningMul, l), c.combiner(op.Kind(), l)
	return c.accumulating(op.Acc(), func(f *frame, lanes []value) {
		var a, b value
		f.each(loops, func(i int, index []int64) {
			if sum := &lanes[dot(index, strides[2])]; f.enabled(mask, i) {
				a, b = f.lanes(x)[dot(index, strides[0])], f.lanes(y)[dot(index, strides[1])]
				a, b = widenX(f, &a, &a, &a), widenY(f, &b, &b, &b)
				a = multiply(f, &a, &b, &b)
				*sum = combine(f, sum, &a, &a)
			}
		})
	})
}

func prepareOuterProduct(c *compiler, op vector.OuterProductOp) step {
	mask := c.takeMask()
	l, x, y, acc := c.scalars(op.Lhs()), c.slot(op.Lhs()), c.slot(op.Rhs()), c.optional(op.Acc())
	multiply, combine := c.combiner(vector.CombiningMul, l), c.combiner(op.Kind(), l)
	fused, isFused := plain(named("fma"), l), l.element.IsFloat() && op.Kind() == vector.CombiningAdd
	return c.lanewise(0, func(f *frame, i int, index []int64) value {
		a, b := &f.lanes(x)[index[0]], &f.slots[y]
		if len(index) > 1 {
			b = &f.lanes(y)[index[1]]
		}
		switch {
		case acc < 0:
			return multiply(f, a, b, b)
		case !f.enabled(mask, i):
			return f.lanes(acc)[i]
		case isFused:
			return fused(f, a, b, &f.lanes(acc)[i])
		}
		product := multiply(f, a, b, b)
		return combine(f, &product, &f.lanes(acc)[i], b)
	})
}

func prepareScan(c *compiler, op vector.ScanOp) step {
	source, initial, results, shape := c.slot(op.Source()), c.slot(op.InitialValue()), c.list(c.op.Results()), shapeOf(op.Source())
	along, inclusive, combine := op.ReductionDim(), op.Inclusive(), c.combiner(op.Kind(), c.scalars(op.Source()))
	strides, back := stridesWithout(shape, []int64{along}), int(rowMajor(shape)[along])
	return func(f *frame) {
		in := f.lanes(source)
		out, sums := f.cloneLanes(in), f.cloneLanes(f.lanes(initial))
		f.each(shape, func(i int, index []int64) {
			sum := &sums[dot(index, strides)]
			switch {
			case inclusive && index[along] == 0:
				*sum = in[i]
			case inclusive:
				*sum = combine(f, sum, &in[i], sum)
			case index[along] > 0:
				*sum = combine(f, sum, &in[i-back], sum)
			}
			out[i] = *sum
		})
		f.slots[results[0]], f.slots[results[1]] = aggregateOf(out), aggregateOf(sums)
	}
}
