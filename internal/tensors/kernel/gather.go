package kernel

import "slices"

// Slices says how an array of indices picks slices of an operand, for a gather or a scatter.
type Slices struct {
	// Window has the dimensions of the gathered array, or of the updates, that run within a slice.
	Window []int
	// Collapsed has the dimensions of the operand that a slice lacks, beside the batching ones.
	Collapsed []int
	// OperandBatching and IndicesBatching pair dimensions that run together.
	OperandBatching, IndicesBatching []int
	// Starts has the dimension of the operand that each entry of an index stands for.
	Starts []int
	// IndexVector is the dimension of the indices along which those entries lie.
	IndexVector int
}

// picks are the indices of some slices, in row-major order.
type picks struct {
	Slices
	batch   []int // the shape of the indices, less their vector
	entries []int64
	spanned []int // the dimensions of the operand that a slice has
}

func (m *Machine) picks(s Slices, operand, indices *Array) *picks {
	dims := Span(0, indices.Rank())
	if s.IndexVector == indices.Rank() {
		indices = indices.Broadcast(slices.Concat(indices.Shape, []int{1}), dims)
	} else {
		dims = Others(indices.Rank(), []int{s.IndexVector})
	}
	Others(operand.Rank(), s.Starts, s.OperandBatching)
	p := &picks{Slices: s, batch: pick(indices.Shape, dims), spanned: Others(operand.Rank(), s.Collapsed, s.OperandBatching)}
	if indices.Shape[s.IndexVector] != len(s.Starts) || len(s.Window) != len(p.spanned) ||
		!slices.Equal(pick(operand.Shape, s.OperandBatching), pick(indices.Shape, s.IndicesBatching)) {
		Fail(ErrRule, "indices of %s do not suit an operand of %s", ShapeText(indices.Shape), ShapeText(operand.Shape))
	}
	p.entries = m.Indices(indices.Transpose(append(dims, s.IndexVector)))
	return p
}

// batches returns where in x the batch of each index begins.
func (p *picks) batches(x *Array) walk {
	strides := make([]int, len(p.batch))
	for i, d := range p.IndicesBatching {
		strides[d-int(truth(d > p.IndexVector))] = x.strides[p.OperandBatching[i]]
	}
	return walkOf(p.batch, strides)
}

// start returns the offset in x of the nearest place at which the i'th slice fits, and
// whether that is just where its index says.
func (p *picks) start(i int, x *Array, sizes []int) (at int, fits bool) {
	fits = true
	for j, d := range p.Starts {
		wanted := p.entries[i*len(p.Starts)+j]
		start := clampIndex(wanted, x.Shape[d]-sizes[d])
		at, fits = at+start*x.strides[d], fits && int64(start) == wanted
	}
	return at, fits
}

// Gather returns slices of x of a size. One that would not fit is moved until it does.
func (m *Machine) Gather(x, indices *Array, s Slices, sizes []int) *Array {
	p := m.picks(s, x, indices)
	x.expectEach(sizes)
	shape := make([]int, len(p.batch)+len(p.spanned))
	outer := Others(len(shape), s.Window)
	for i, size := range slices.Concat(p.batch, pick(sizes, p.spanned)) {
		shape[slices.Concat(outer, s.Window)[i]] = size
	}
	z := m.New(x.Element, shape)
	for d, size := range sizes {
		if size < 0 || size > x.Shape[d] || !slices.Contains(p.spanned, d) && (size > 1 || x.Shape[d] == 0 && z.Len() > 0) {
			Fail(ErrRule, "a slice of %s does not suit an operand of %s", ShapeText(sizes), ShapeText(x.Shape))
		}
	}
	if z.Len() == 0 {
		return z
	}
	sizes = slices.Clone(sizes)
	for _, d := range s.Collapsed {
		sizes[d] = 1
	}
	n, places, batches := count(p.batch), z.walk(outer), p.batches(x)
	c := copierOf(z.only(s.Window), x.view(sizes, x.strides, 0).only(p.spanned))
	m.spreadRange(n, ceilDiv(block, z.Len()/n), 10*float64(n)+float64(z.Len())/4, func() func(int, int) {
		return func(first, n int) {
			for i := first; i < first+n; i++ {
				at, _ := p.start(i, x, sizes)
				c.copy(0, c.axes[0].size, places.offset(i), x.offset+batches.offset(i)+at)
			}
		}
	})
	return z
}

// Scatter combines slices of the targets, in place, with the updates, in the order of
// the indices. As in XLA, a slice that does not fit is left out whole.
func (m *Machine) Scatter(body *Formula, targets []*Array, indices *Array, updates []*Array, s Slices) {
	body.expect(slices.Concat(targets, updates), targets)
	x, shape := targets[0], sameShape(updates)
	p, outer, sizes := m.picks(s, x, indices), Others(len(shape), s.Window), slices.Repeat([]int{1}, len(sameShape(targets)))
	if !slices.Equal(pick(shape, outer), p.batch) {
		Fail(ErrRule, "updates of %s do not suit indices of %s", ShapeText(shape), ShapeText(indices.Shape))
	}
	for i, d := range p.spanned {
		if sizes[d] = shape[s.Window[i]]; sizes[d] > x.Shape[d] {
			Fail(ErrRule, "updates of %s do not fit in %s", ShapeText(shape), ShapeText(x.Shape))
		}
	}
	if count(shape) == 0 || x.Len() == 0 {
		return
	}
	k, length, batches := len(targets), count(sizes), p.batches(x)
	to, from, places := make([]cursor, k), make([]cursor, k), make([]walk, k)
	for i, u := range updates {
		to[i] = targets[i].cursor(walkOf(sizes, x.strides))
		from[i], places[i] = u.cursor(u.walk(s.Window)), u.walk(outer)
	}
	m.spread(count(p.batch), 0, func() func(int) {
		e := m.evaluator(body, min(length, block))
		return func(index int) {
			at, fits := p.start(index, x, sizes)
			at += batches.offset(index)
			for start := 0; fits && start < length; start += block {
				n := min(block, length-start)
				for i, u := range updates {
					// It is copied, since it may be the result for another target.
					to[i].load(e.register(e.inputs[i]), targets[i].offset+at, start, n)
					e.fetch(k+i, &from[i], u.offset+places[i].offset(index), start, n)
				}
				e.run(n)
				for i, z := range targets {
					to[i].store(e.result(i), z.offset+at, start, n)
				}
			}
		}
	})
}
