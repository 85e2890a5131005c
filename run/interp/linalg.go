package interp

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/run"
	"github.com/gomlir/gomlir/types"
)

func addLinalg(t table) {
	on(t, func(c *compiler, op linalg.IndexOp) step {
		if op.Dim() >= int64(len(c.counters)) {
			refuse(c.op, "there is no loop %d around it", op.Dim())
		}
		from, to := c.counters[op.Dim()], c.result()
		return func(f *frame) { f.slots[to] = f.slots[from] }
	})
	on(t, prepareSoftmax)
	on(t, preparePack)
	on(t, prepareUnpack)
}

// An access is how a structured op reaches one of its operands.
type access struct {
	slot     slot
	shaped   bool
	isTensor bool
	arg      slot // of the body, or -1 if that does not use it
	dims     []int
	index    []expression
	linear   [][]int64 // each index as multiples of the counters and a constant, or nil
}

// A nest is a structured op: loops around a body. A named op goes by its body and its
// maps, as a generic one does.
type nest struct {
	counters []slot
	accesses []access
	inputs   int
	results  []slot
	body     *block
}

func (c *compiler) structured(s linalg.Structured) step {
	op := s.Op()
	iterators, maps := s.Loops()
	n := &nest{counters: make([]slot, len(iterators)), inputs: len(s.Inputs()), results: c.list(op.Results())}
	for d := range n.counters {
		n.counters[d] = c.newSlot()
	}
	args := op.Region(0).Entry().Args()
	for i, v := range op.Operands() {
		a := access{slot: c.slot(v), isTensor: isTensor(v.Type()), arg: -1, dims: dimsOf(maps[i])}
		if maps[i].NumSymbols() > 0 {
			refuse(op, "one of its maps has symbols")
		}
		a.index = prepareMap(maps[i], n.counters)
		_, isMemRef := v.Type().(*types.MemRef)
		if a.shaped = a.isTensor || isMemRef; !a.shaped && (i >= n.inputs || len(a.index) > 0) {
			refuse(op, "the interpreter has no meaning for its operand of type %v", v.Type())
		}
		if i < len(args) && args[i].HasUses() {
			a.arg = c.slot(args[i])
		}
		a.linear = make([][]int64, len(a.index))
		for d, e := range maps[i].Results() {
			if a.linear[d] = make([]int64, len(iterators)+1); !linear(a.linear[d], e, 1, nil) {
				a.linear = nil
				break
			}
		}
		n.accesses = append(n.accesses, a)
	}
	outer := c.counters
	c.counters = n.counters
	n.body = c.region(op.Region(0))
	c.counters = outer
	return n.run
}

// A cursor is the place in one operand of a nest.
type cursor struct {
	*access
	*view
	at    int
	steps []int // in bytes, for each loop; nil if the access is not linear
}

func (n *nest) run(f *frame) {
	var cursors []cursor
	results, firstOutput := n.results, 0
	for i := range n.accesses {
		a := &n.accesses[i]
		switch {
		case !a.shaped:
			if a.arg >= 0 {
				f.slots[a.arg] = f.slots[a.slot]
			}
			continue
		case i < n.inputs:
			cursors, firstOutput = append(cursors, cursor{access: a, view: f.pinned(a.slot)}), firstOutput+1
			continue
		}
		v := f.view(a.slot)
		if a.isTensor {
			v = f.copyOf(valueStorage, v)
			f.slots[results[0]], results = tensorValue(v), results[1:]
		}
		f.writable(v.buffer)
		cursors = append(cursors, cursor{access: a, view: v})
	}
	sizes := n.sizes(f, cursors)
	if slices.Contains(sizes, 0) {
		return
	}
	for i := range cursors {
		cursors[i].begin(f, sizes)
	}
	for _, s := range n.counters {
		f.slots[s] = indexValue(0)
	}
	for d := 0; d >= 0; d = n.advance(f, cursors, sizes) {
		for i := range cursors {
			c := &cursors[i]
			if c.steps == nil {
				var room [8]int64
				c.at = f.locate(c.view, f.evaluate(room[:0], c.index))
			}
			if f.alive(c.buffer); c.arg >= 0 {
				f.slots[c.arg] = f.load(c.buffer, c.at, c.layout)
			}
		}
		for i, s := range f.run(n.body).results {
			c := &cursors[firstOutput+i]
			f.alive(c.buffer)
			f.store(c.buffer, c.at, c.layout, &f.slots[s])
		}
	}
}

// sizes returns how often each loop runs, on which the operands must agree.
func (n *nest) sizes(f *frame, cursors []cursor) []int64 {
	sizes := slices.Repeat([]int64{-1}, len(n.counters))
	for _, c := range cursors {
		for d, loop := range c.dims {
			if loop < 0 {
				continue
			}
			if sizes[loop] >= 0 && sizes[loop] != c.sizes[d] {
				f.fault(run.ErrUndefined, "its operands give loop %d both %d and %d steps", loop, sizes[loop], c.sizes[d])
			}
			sizes[loop] = c.sizes[d]
		}
	}
	if loop := slices.Index(sizes, -1); loop >= 0 {
		f.fault(run.ErrUndefined, "no operand gives the size of loop %d", loop)
	}
	return sizes
}

// begin checks all of a linear access at once, and puts the cursor at its first element.
func (c *cursor) begin(f *frame, sizes []int64) {
	if c.linear == nil {
		return
	}
	first := make([]int64, len(c.linear))
	c.steps = make([]int, len(sizes))
	for d, sum := range c.linear {
		first[d] = sum[len(sizes)]
		least, most := first[d], first[d]
		for loop, size := range sizes {
			reach := f.product(size-1, max(sum[loop], -sum[loop]))
			if sum[loop] < 0 {
				least -= reach
			} else {
				most += reach
			}
			for _, i := range [...]int64{least, most} {
				if i < 0 || i >= c.sizes[d] {
					f.badIndex(i, d, c.sizes[d])
				}
			}
			c.steps[loop] += int(sum[loop]*c.strides[d]) * c.layout.size
		}
	}
	f.accessible(c.view)
	c.at = f.locate(c.view, first)
}

// advance goes to the next point, and returns the outermost loop that has stepped, or -1 at the end.
func (n *nest) advance(f *frame, cursors []cursor, sizes []int64) int {
	for d, size := range slices.Backward(sizes) {
		counter, by := &f.slots[n.counters[d]].bits, 1
		if *counter++; *counter == uint64(size) {
			*counter, by = 0, 1-int(size)
		}
		for i := range cursors {
			if c := &cursors[i]; c.steps != nil {
				c.at += by * c.steps[d]
			}
		}
		if *counter != 0 {
			return d
		}
	}
	return -1
}
