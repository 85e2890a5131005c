package kernel

import (
	"math/bits"
	"slices"
)

// usual returns the operation of a body that is just one, and may be taken in any order, or nil.
func (f *Formula) usual() *term {
	if len(f.terms) != 3 || len(f.inputs) != 2 || len(f.outputs) != 1 {
		return nil
	}
	t := &f.terms[f.outputs[0]]
	if len(t.args) != 2 || t.args[0] == t.args[1] || !slices.Contains([]string{"add", "multiply", "maximum", "minimum", "and", "or", "xor"}, t.name) {
		return nil
	}
	return t
}

// Reduce combines the elements along some dimensions, beginning with the scalars of
// inits. The body takes the totals, and then the next elements.
func (m *Machine) Reduce(body *Formula, inputs, inits []*Array, dims []int) []*Array {
	shape := sameShape(inputs)
	body.expect(slices.Concat(inits, inputs), inits)
	dims = slices.Sorted(slices.Values(dims))
	kept := Others(len(shape), dims)
	results := make([]*Array, len(inputs))
	for i, x := range inits {
		x.Expect(nil)
		results[i] = m.New(x.Element, pick(shape, kept))
	}
	switch n, length := results[0].Len(), count(pick(shape, dims)); {
	case n == 0 || length == 0:
		for i, z := range results {
			m.Assign(z, inits[i].Broadcast(z.Shape, nil))
		}
	case body.usual() != nil:
		m.reduceUsual(body.usual().step, results[0], inputs[0], inits[0], kept, dims)
	case n < 32 && length > 256 && body.opaque == nil:
		inputs, dims = m.shorten(body, inputs, kept, dims), []int{1}
		m.reduceInOrder(body, results, inputs, inits, []int{0}, dims)
	default:
		m.reduceInOrder(body, results, inputs, inits, kept, dims)
	}
	return results
}

// reduceUsual combines in a tree, which is quick and loses few digits.
func (m *Machine) reduceUsual(combine step, z, x, init *Array, kept, dims []int) {
	across, along, class := x.cursor(x.walk(kept)), x.cursor(x.walk(dims)), x.Element.class()
	n, length, out := z.Len(), along.walk.len(), z.cursor(walk{{z.Len(), 1}})
	work := float64(n) * float64(length) / 8
	// The lanes are either many results, or many elements of one.
	a, b := across.walk.inner(), along.walk.inner()
	lengthwise := length >= 32 && (n < 8 || b.stride == 1 && a.stride != 1)
	size := min(block, max(64, ceilDiv(n, workers(work))), n)
	width := size
	if lengthwise {
		size, width = min(n, max(1, 16*block/length), 64), min(length, block)
	}
	m.spreadRange(n, size, work, func() func(int, int) {
		t := &tree{m: m, combine: combine, class: class, width: width, room: m.room(class, width*(bits.Len(uint(length))+2))}
		totals, first := m.room(class, size), m.room(class, size)
		init.Element.load(first, line{init.buffer.data, init.offset, 0}, size)
		return func(start, n int) {
			if lengthwise {
				for i := range n {
					class.copy(totals.from(i, class), t.total(&along, x.offset+across.walk.offset(start+i), length), 1)
				}
				combine(n, totals, first, totals, lanes{})
			} else {
				sum := t.fold(0, 0, length, n, func(room lanes, j int) lanes { return across.fetch(room, x.offset+along.walk.offset(j), start, n) })
				combine(n, totals, first, sum, lanes{})
			}
			out.store(totals, 0, start, n)
		}
	})
}

// A tree combines rows of lanes. It has room for a row at each level.
type tree struct {
	m       *Machine
	combine step
	class   class
	width   int
	room    lanes
}

func (t *tree) level(i int) lanes { return t.room.from(i*t.width, t.class) }

// fold combines some rows of n lanes, with the room from a level on.
func (t *tree) fold(level, first, rows, n int, fetch func(room lanes, i int) lanes) lanes {
	z := t.level(level)
	if rows > block && t.m.stopped() {
		return z
	}
	if half := rows / 2; rows > 16 {
		t.combine(n, z, t.fold(level, first, half, n, fetch), t.fold(level+1, first+half, rows-half, n, fetch), lanes{})
		return z
	}
	x := fetch(z, first)
	for i := 1; i < rows; i, x = i+1, z {
		t.combine(n, z, x, fetch(t.level(level+1), first+i), lanes{})
	}
	return x
}

// total combines all the elements of a walk in one lane.
func (t *tree) total(c *cursor, base, length int) lanes {
	n, z := t.width, t.level(0)
	x := t.fold(0, 0, length/n, n, func(room lanes, i int) lanes { return c.fetch(room, base, i*n, n) })
	if rest := length % n; rest > 0 {
		t.class.copy(z, x, n)
		t.combine(rest, z, z, c.fetch(t.level(1), base, length-rest, rest), lanes{})
		x = z
	}
	for ; n > 1; n, x = (n+1)/2, z {
		half := n / 2
		t.combine(half, z, x, x.from(n-half, t.class), lanes{})
		t.class.copy(z.from(half, t.class), x.from(half, t.class), n%2)
	}
	return x
}

// shorten returns matrices with a row for each result, in which runs of neighbours are
// already combined. So a few long reductions fill the lanes, and keep their order.
func (m *Machine) shorten(body *Formula, inputs []*Array, kept, dims []int) []*Array {
	const run = 16
	n, length := count(pick(inputs[0].Shape, kept)), count(pick(inputs[0].Shape, dims))
	rows, runs, totals := make([]*Array, len(inputs)), make([]*Array, len(inputs)), make([]*Array, len(inputs))
	for i, x := range inputs {
		rows[i] = m.Reshape(x.Transpose(slices.Concat(kept, dims)), []int{n, length})
	}
	for ; length > 4*run; length = length/run + length%run {
		whole := length / run
		for i, x := range rows {
			runs[i], totals[i] = x.Along(1, 0, whole*run, 1).split(1, whole), m.New(x.Element, []int{n, whole})
		}
		m.reduceInOrder(body, totals, runs, nil, []int{0, 1}, []int{2})
		for i, x := range rows {
			rows[i] = m.Concatenate([]*Array{totals[i], x.Along(1, whole*run, length%run, 1)}, 1)
		}
	}
	return rows
}

// reduceInOrder takes the elements one after another. With no inits it begins with the first.
func (m *Machine) reduceInOrder(body *Formula, results, inputs, inits []*Array, kept, dims []int) {
	across, along := make([]cursor, len(inputs)), make([]walk, len(inputs))
	for i, x := range inputs {
		across[i], along[i] = x.cursor(x.walk(kept)), x.walk(dims)
	}
	n, length := results[0].Len(), along[0].len()
	size := min(n, block/4)
	m.spreadRange(n, size, body.work(n)*float64(length), func() func(int, int) {
		a := m.accumulator(body, size)
		return func(start, n int) {
			for i, x := range inputs {
				if inits == nil {
					across[i].load(a.totals[i], x.offset, start, n)
				} else {
					x.Element.load(a.totals[i], line{inits[i].buffer.data, inits[i].offset, 0}, n)
				}
			}
			for j := int(truth(inits == nil)); j < length && (j%block != 0 || !m.stopped()); j++ {
				for i, x := range inputs {
					a.fetch(len(inputs)+i, &across[i], x.offset+along[i].offset(j), start, n)
				}
				a.step(n)
			}
			for i, z := range results {
				z.Element.store(line{z.buffer.data, start, 1}, a.totals[i], n)
			}
		}
	})
}

// An accumulator evaluates a body whose first arguments are its last results.
type accumulator struct {
	*evaluator
	totals, next []lanes
}

func (m *Machine) accumulator(body *Formula, width int) *accumulator {
	a := &accumulator{evaluator: m.evaluator(body, width)}
	for _, t := range body.outputs {
		class := body.Element(t).class()
		a.totals, a.next = append(a.totals, m.room(class, width)), append(a.next, m.room(class, width))
	}
	return a
}

func (a *accumulator) step(n int) {
	for i, x := range a.totals {
		a.set(i, x)
	}
	a.run(n)
	for i, t := range a.outputs {
		a.Element(t).class().copy(a.next[i], a.result(i), n)
	}
	a.totals, a.next = a.next, a.totals
}
