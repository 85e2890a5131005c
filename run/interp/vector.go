package interp

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/number"
	"github.com/gomlir/gomlir/run"
	"github.com/gomlir/gomlir/run/internal/library"
	"github.com/gomlir/gomlir/types"
)

func addVector(t table) {
	t["vector.shape_cast"] = forward
	t["vector.vscale"] = fixedIndex(1)
	t["vector.fma"] = elementwise(operations()["fma"])
	t["vector.bitcast"] = prepareRecast
	on(t, preparePrint)
	on(t, prepareExtract)
	on(t, prepareInsert)
	t["vector.step"] = prepareStep
	t["vector.from_elements"] = func(c *compiler, op *ir.Operation) step {
		elements := c.list(op.Operands())
		return c.lanewise(0, func(f *frame, i int, _ []int64) value { return f.slots[elements[i]] })
	}
	t["vector.to_elements"] = func(c *compiler, op *ir.Operation) step {
		source, results := c.operand(0), c.list(op.Results())
		return func(f *frame) {
			for i, lane := range f.lanes(source) {
				f.slots[results[i]] = lane
			}
		}
	}
	t["vector.broadcast"] = func(c *compiler, op *ir.Operation) step {
		if _, ok := op.Operand(0).Type().(*types.Vector); !ok {
			source := c.operand(0)
			return c.lanewise(0, func(f *frame, _ int, _ []int64) value { return f.slots[source] })
		}
		from := shapeOf(op.Operand(0))
		strides := append(make([]int64, len(shapeOf(op.Result(0)))-len(from)), rowMajor(from)...)
		for d, size := range from {
			if size == 1 {
				strides[len(strides)-len(from)+d] = 0
			}
		}
		return c.strided(0, 0, strides)
	}
	on(t, func(c *compiler, op vector.TransposeOp) step {
		return c.strided(0, 0, pick(rowMajor(shapeOf(op.Vector())), op.Permutation()))
	})
	on(t, func(c *compiler, op vector.ExtractStridedSliceOp) step {
		strides := rowMajor(shapeOf(op.Source()))
		return c.strided(0, dot(op.Offsets(), strides), strides)
	})
	on(t, func(c *compiler, op vector.InsertStridedSliceOp) step {
		return c.insertLanes(op.ValueToStore(), op.Dest(), op.Offsets())
	})
	on(t, func(c *compiler, op vector.ScalableExtractOp) step { return c.extractLanes(op.Pos()) })
	on(t, func(c *compiler, op vector.ScalableInsertOp) step {
		return c.insertLanes(op.ValueToStore(), op.Dest(), []int64{op.Pos()})
	})
	t.share("vector.interleave llvm.intr.vector.interleave2", func(c *compiler, _ *ir.Operation) step {
		sources := [...]slot{c.operand(0), c.operand(1)}
		return c.lanewise(0, func(f *frame, i int, _ []int64) value { return f.lanes(sources[i%2])[i/2] })
	})
	t["vector.deinterleave"] = func(c *compiler, op *ir.Operation) step {
		strides := rowMajor(shapeOf(op.Operand(0)))
		strides[len(strides)-1] = 2
		even, odd := c.strided(0, 0, strides), c.strided(1, 1, strides)
		return func(f *frame) {
			even(f)
			odd(f)
		}
	}
	on(t, func(c *compiler, op vector.ShuffleOp) step { return c.shuffle(op.Mask()) })
	on(t, func(c *compiler, op vector.ConstantMaskOp) step { return c.mask(c.mixed(op.MaskDimSizes(), nil)) })
	t["vector.create_mask"] = func(c *compiler, op *ir.Operation) step { return c.mask(c.terms(op.Operands())) }
}

func dot(index, strides []int64) (sum int64) {
	for d, i := range index {
		sum += i * strides[d]
	}
	return sum
}

// lanewise prepares a result that is a vector, each of whose lanes compute gives.
func (c *compiler) lanewise(result int, compute func(f *frame, i int, index []int64) value) step {
	v := c.op.Result(result)
	r, shape, n := c.slot(v), shapeOf(v), c.layout(v.Type()).count
	return func(f *frame) {
		lanes := f.newLanes(n)
		f.each(shape, func(i int, index []int64) { lanes[i] = compute(f, i, index) })
		f.slots[r] = aggregateOf(lanes)
	}
}

// strided prepares a result whose lanes lie at an offset and strides in the first operand.
func (c *compiler) strided(result int, offset int64, strides []int64) step {
	source := c.operand(0)
	return c.lanewise(result, func(f *frame, _ int, index []int64) value { return f.lanes(source)[offset+dot(index, strides)] })
}

// extractLanes prepares an op that takes consecutive lanes of a vector of rank 1.
func (c *compiler) extractLanes(first int64) step {
	if first < 0 || first+shapeOf(c.op.Result(0))[0] > shapeOf(c.op.Operand(0))[0] {
		return c.computing(c.undefinedOf(c.op.Result(0).Type(), run.ErrPoison))
	}
	return c.strided(0, first, []int64{1})
}

// insertLanes prepares an op that puts a vector in the last dimensions of another.
func (c *compiler) insertLanes(source, dest *ir.Value, offsets []int64) step {
	from, to, shape, strides := c.slot(source), c.slot(dest), shapeOf(source), rowMajor(shapeOf(dest))
	first, outer := dot(offsets, strides), len(strides)-len(shape)
	if first < 0 || first+dot(shape, strides[outer:])-dot(slices.Repeat([]int64{1}, len(shape)), strides[outer:]) >= c.layout(dest.Type()).count {
		return c.computing(c.undefinedOf(dest.Type(), run.ErrPoison))
	}
	return c.computing(func(f *frame) value {
		lanes := f.cloneLanes(f.lanes(to))
		f.each(shape, func(i int, index []int64) { lanes[first+dot(index, strides[outer:])] = f.lanes(from)[i] })
		return aggregateOf(lanes)
	})
}

func prepareStep(c *compiler, op *ir.Operation) step {
	width := c.scalars(op.Result(0)).width
	return c.lanewise(0, func(_ *frame, i int, _ []int64) value { return intValue(number.IntOf(int64(i), width)) })
}

// shuffle prepares an op that picks rows of two vectors. A negative position gives poison.
func (c *compiler) shuffle(positions []int64) step {
	x, y, row := c.operand(0), c.operand(1), int(c.layout(c.op.Result(0).Type()).count)/max(len(positions), 1)
	return c.lanewise(0, func(f *frame, i int, _ []int64) value {
		switch at, first := int(positions[i/row])*row+i%row, f.lanes(x); {
		case at < 0:
			return f.poison("the mask picks no lane")
		case at < len(first):
			return first[at]
		default:
			return f.lanes(y)[at-len(first)]
		}
	})
}

// mask prepares a vector that is true below some bounds.
func (c *compiler) mask(bounds []term) step {
	return c.lanewise(0, func(f *frame, _ int, index []int64) value {
		for d, bound := range bounds {
			if bound.slot >= 0 && f.slots[bound.slot].ref != nil {
				return f.slots[bound.slot]
			}
			if n := f.term(bound); n <= 0 || len(index) > 0 && index[d] >= n {
				return boolValue(false)
			}
		}
		return boolValue(true)
	})
}

// prepareRecast prepares an op that reads the bits of a scalar or a vector as another.
func prepareRecast(c *compiler, op *ir.Operation) step {
	source, from, to := c.operand(0), c.scalars(op.Operand(0)), c.scalars(op.Result(0))
	in, out := c.layout(op.Operand(0).Type()), c.layout(op.Result(0).Type())
	if from.form > wideForm || to.form > wideForm {
		refuse(op, "the interpreter casts only the bits of integers and floats")
	}
	if !in.hasParts() && !out.hasParts() {
		return elementwise(bitcast)(c, op)
	}
	return c.computing(func(f *frame) value {
		lanes := f.slots[source : source+1]
		if in.hasParts() {
			lanes = f.lanes(source)
		}
		if out.hasParts() {
			return aggregateOf(f.recast(lanes, from, to, out.count))
		}
		return f.recast(lanes, from, to, 1)[0]
	})
}

// firstLane returns where the part of a vector at a position begins. If the position is
// undefined or out of bounds, it returns instead the poison that is the op's result.
func (f *frame) firstLane(at []term, shape, strides []int64) (int64, value) {
	var first int64
	for d, t := range at {
		if t.slot >= 0 && f.slots[t.slot].ref != nil {
			return 0, f.slots[t.slot]
		}
		i := f.term(t)
		if i < 0 || i >= shape[d] {
			return 0, f.poison("the position is outside the vector")
		}
		first += i * strides[d]
	}
	return first, value{}
}

func prepareExtract(c *compiler, op vector.ExtractOp) step {
	source, at, shape := c.slot(op.Source()), c.mixed(op.StaticPosition(), op.DynamicPosition()), shapeOf(op.Source())
	l, strides := c.layout(c.op.Result(0).Type()), rowMajor(shape)
	return c.computing(func(f *frame) value {
		switch first, poison := f.firstLane(at, shape, strides); {
		case poison.ref != nil:
			return f.spread(l, poison)
		case l.hasParts():
			return aggregateOf(f.cloneLanes(f.lanes(source)[first : first+l.count]))
		default:
			return f.lanes(source)[first]
		}
	})
}

func prepareInsert(c *compiler, op vector.InsertOp) step {
	source, dest, at, shape := c.slot(op.ValueToStore()), c.slot(op.Dest()), c.mixed(op.StaticPosition(), op.DynamicPosition()), shapeOf(op.Dest())
	l, strides, isVector := c.layout(op.Dest().Type()), rowMajor(shape), c.layout(op.ValueToStore().Type()).hasParts()
	return c.computing(func(f *frame) value {
		first, poison := f.firstLane(at, shape, strides)
		if poison.ref != nil {
			return f.spread(l, poison)
		}
		lanes := f.cloneLanes(f.lanes(dest))
		if lanes[first] = f.slots[source]; isVector {
			copy(lanes[first:], f.lanes(source))
		}
		return aggregateOf(lanes)
	})
}

func preparePrint(c *compiler, op vector.PrintOp) step {
	text, isText := op.StringLiteral()
	if !isText {
		text = [...]string{
			vector.PrintPunctuationNewLine: "\n", vector.PrintPunctuationComma: ", ",
			vector.PrintPunctuationOpen: "( ", vector.PrintPunctuationClose: " )",
		}[op.Punctuation()]
	}
	source := c.optional(op.Source())
	var t ir.Type
	if source >= 0 {
		t = op.Source().Type()
		if _, ok := run.ElementOf(types.ElementOf(t)); !ok {
			refuse(c.op, "the interpreter cannot print %v", t)
		}
	}
	return func(f *frame) {
		var line []byte
		if source >= 0 {
			line = library.AppendVector(line, f.export(f.slots[source], t, read))
		}
		if _, err := f.program.config.Output.Write(append(line, text...)); err != nil {
			f.fault(err, "%v", err)
		}
	}
}
