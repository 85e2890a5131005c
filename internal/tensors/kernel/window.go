package kernel

import "slices"

// A Window says how a window slides along one dimension.
type Window struct {
	Size, Stride int
	Low, High    int // padding
	// The elements of the operand lie BaseDilation apart, and those of the window Dilation.
	BaseDilation, Dilation int
}

func dilated(size, by int) int { return times(max(size-1, 0), by) + min(size, 1) }

// places returns at how many places the window fits, in a dimension of a size.
func (w Window) places(size int) int {
	if w.Stride < 1 || w.BaseDilation < 1 || w.Dilation < 1 {
		Fail(ErrRule, "expected positive strides and dilations")
	}
	padded, span := w.Low+dilated(size, w.BaseDilation)+w.High, dilated(w.Size, w.Dilation)
	if padded <= 0 || span > padded {
		return 0
	}
	return (padded-span)/w.Stride + 1
}

func (w Window) isPoint() bool { return w == Window{1, 1, 0, 0, 1, 1} }

// windows returns the view of x, once padded, whose first dimensions are the places of a
// window, and whose last are those within it.
func (m *Machine) windows(x, filler *Array, windows []Window) *Array {
	rank := x.Rank()
	if len(windows) != rank {
		Fail(ErrRule, "expected a window of %d dimensions, found %d", rank, len(windows))
	}
	shape, strides := make([]int, 2*rank), make([]int, 2*rank)
	low, high, between := make([]int, rank), make([]int, rank), make([]int, rank)
	for d, w := range windows {
		shape[d], shape[rank+d] = w.places(x.Shape[d]), w.Size
		low[d], high[d], between[d] = w.Low, w.High, w.BaseDilation-1
	}
	if count(shape) == 0 {
		return x.view(shape, strides, 0)
	}
	x = m.Pad(x, filler, low, high, between)
	for d, w := range windows {
		strides[d], strides[rank+d] = x.strides[d]*w.Stride, x.strides[d]*w.Dilation
	}
	return x.view(shape, strides, x.offset)
}

// Span returns the numbers from first up to end.
func Span(first, end int) []int {
	numbers := make([]int, max(end-first, 0))
	for i := range numbers {
		numbers[i] = first + i
	}
	return numbers
}

// ReduceWindow reduces each window of the inputs, which are padded with the inits.
func (m *Machine) ReduceWindow(body *Formula, inputs, inits []*Array, windows []Window) []*Array {
	shape := sameShape(inputs)
	if d, backward, ok := cumulative(shape, windows); ok && body.usual() != nil {
		body.expect(slices.Concat(inits, inputs), inits)
		// The padding can be left out if more of it changes nothing.
		if init := inits[0]; init.Rank() == 0 && slices.Equal(m.Map(body, []*Array{init, init}, nil).bytes(), init.bytes()) {
			return []*Array{m.accumulate(body, inputs[0], init, d, backward)}
		}
	}
	views := make([]*Array, len(inputs))
	for i, x := range inputs {
		views[i] = m.windows(x, inits[i], windows)
	}
	return m.Reduce(body, views, inits, Span(len(shape), 2*len(shape)))
}

// cumulative recognises the windows that reach from each element to one end of a
// dimension, as JAX writes a running sum.
func cumulative(shape []int, windows []Window) (d int, backward, ok bool) {
	d = slices.IndexFunc(windows, func(w Window) bool { return !w.isPoint() })
	if d < 0 || len(windows) != len(shape) || slices.ContainsFunc(windows[d+1:], func(w Window) bool { return !w.isPoint() }) {
		return 0, false, false
	}
	n := shape[d]
	backward = windows[d] == Window{n, 1, 0, n - 1, 1, 1}
	return d, backward, n > 64 && (backward || windows[d] == Window{n, 1, n - 1, 0, 1, 1})
}

// accumulate returns the running totals along a dimension. It combines pairs, totals
// those, and fills in the rest, so the work is linear and the error grows slowly.
func (m *Machine) accumulate(body *Formula, x, init *Array, d int, backward bool) *Array {
	var totals func(z, x *Array)
	totals = func(z, x *Array) {
		n := x.Shape[d]
		m.Assign(z.Along(d, 0, 1, 1), m.Map(body, []*Array{init, x.Along(d, 0, 1, 1)}, nil))
		if n > 1 {
			totals(z.Along(d, 1, n/2, 2), m.Map(body, []*Array{x.Along(d, 0, n/2, 2), x.Along(d, 1, n/2, 2)}, nil))
			rest := (n - 1) / 2
			m.Assign(z.Along(d, 2, rest, 2), m.Map(body, []*Array{z.Along(d, 1, rest, 2), x.Along(d, 2, rest, 2)}, nil))
		}
	}
	z := m.New(x.Element, x.Shape)
	if backward {
		totals(z.Reverse([]int{d}), x.Reverse([]int{d}))
	} else {
		totals(z, x)
	}
	return z
}

// SelectAndScatter finds the element that choose prefers in each window of x, and
// combines that place of the result, which begins as init, with the window's element of source.
func (m *Machine) SelectAndScatter(choose, combine *Formula, x, source, init *Array, windows []Window) *Array {
	choose.expect([]*Array{x, x}, []*Array{Scalar(Bool(), 0)})
	combine.expect([]*Array{init, source}, []*Array{init})
	n, rank := x.Len(), x.Rank()
	// The windows are those of the elements' positions, in which padding is -1.
	positions := m.windows(m.Reshape(m.Iota(ints.element(), []int{n}, 0), x.Shape), Scalar(ints.element(), -1), windows)
	source.Expect(positions.Shape[:rank])
	z := m.Copy(init.Broadcast(x.Shape, nil))
	values, sources, out := x.cursor(walkOf(x.Shape, x.strides)), source.cursor(walkOf(source.Shape, source.strides)), z.cursor(walk{{n, 1}})
	places, within, all := positions.walk(Span(0, rank)), positions.walk(Span(rank, 2*rank)), as[int64](positions.buffer.data)
	m.spread(source.Len(), 0, func() func(int) {
		chooser, combiner := m.evaluator(choose, 1), m.evaluator(combine, 1)
		return func(place int) {
			chosen, base := -1, positions.offset+places.offset(place)
			for i := range within.len() {
				next := int(all[base+within.offset(i)])
				if next >= 0 && chosen >= 0 {
					chooser.fetch(0, &values, x.offset, chosen, 1)
					chooser.fetch(1, &values, x.offset, next, 1)
				}
				if next >= 0 && (chosen < 0 || !chooser.holds()) {
					chosen = next
				}
			}
			if chosen >= 0 {
				combiner.fetch(0, &out, 0, chosen, 1)
				combiner.fetch(1, &sources, source.offset, place, 1)
				combiner.run(1)
				out.store(combiner.result(0), 0, chosen, 1)
			}
		}
	})
	return z
}
