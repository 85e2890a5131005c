package kernel

import (
	"math"
	"slices"
)

// A copier copies the elements of one view to those of another, from any two offsets.
type copier struct {
	to, from []byte
	size     int
	axes     []pairedAxis
}

type pairedAxis struct{ size, to, from int }

func copierOf(to, from *Array) copier {
	c := copier{to.buffer.data, from.buffer.data, to.Element.Size(), make([]pairedAxis, 0, max(to.Rank(), 1))}
	for d, size := range to.Shape {
		a := pairedAxis{size, to.strides[d], from.strides[d]}
		switch last := len(c.axes) - 1; {
		case size == 1:
		case last >= 0 && c.axes[last].to == size*a.to && c.axes[last].from == size*a.from:
			c.axes[last] = pairedAxis{c.axes[last].size * size, a.to, a.from}
		default:
			c.axes = append(c.axes, a)
		}
	}
	if len(c.axes) == 0 {
		c.axes = append(c.axes, pairedAxis{1, 1, 1})
	}
	return c
}

// copy copies n steps of an axis, with all the axes after it.
func (c *copier) copy(d, n, to, from int) {
	const strip = 32
	a := c.axes[d]
	if d == len(c.axes)-1 {
		move(line{c.to, to, a.to}, line{c.from, from, a.from}, n, c.size)
		return
	}
	next := c.axes[d+1]
	width := next.size
	if d == len(c.axes)-2 && a.from == 1 && next.from > 1 { // a transposition, which goes in strips that stay in the cache
		width = strip
	}
	for j := 0; j < next.size; j += width {
		for i := range n {
			c.copy(d+1, min(width, next.size-j), to+i*a.to+j*next.to, from+i*a.from+j*next.from)
		}
	}
}

// Assign writes the elements of x to z, which must not overlap it.
func (m *Machine) Assign(z, x *Array) {
	x.Expect(z.Shape)
	n := z.Len()
	if n == 0 {
		return
	}
	c := copierOf(z, x)
	outer := c.axes[0]
	if n <= block {
		c.copy(0, outer.size, z.offset, x.offset)
		return
	}
	m.spreadRange(outer.size, ceilDiv(16*block, n/outer.size), float64(n)/4, func() func(int, int) {
		return func(start, n int) { c.copy(0, n, z.offset+start*outer.to, x.offset+start*outer.from) }
	})
}

// Copy returns a dense copy of x.
func (m *Machine) Copy(x *Array) *Array {
	z := m.New(x.Element, x.Shape)
	m.Assign(z, x)
	return z
}

// dense returns x, or a copy if it has gaps.
func (m *Machine) dense(x *Array) *Array {
	if x.dense() {
		return x
	}
	return m.Copy(x)
}

// Concatenate joins arrays along a dimension.
func (m *Machine) Concatenate(parts []*Array, d int) *Array {
	Others(parts[0].Rank(), []int{d})
	shape := slices.Clone(parts[0].Shape)
	for _, part := range parts[1:] {
		part.expectEach(shape)
		shape[d] = Int(int64(shape[d] + part.Shape[d]))
	}
	z, at := m.New(parts[0].Element, shape), 0
	for _, part := range parts {
		m.Assign(z.Along(d, at, part.Shape[d], 1), part)
		at += part.Shape[d]
	}
	return z
}

// Pad returns x with a scalar before, after and between its elements. Negative padding at an edge cuts it.
func (m *Machine) Pad(x, filler *Array, low, high, between []int) *Array {
	x.expectEach(low, high, between)
	shape, starts, kept := make([]int, x.Rank()), make([]int, x.Rank()), x.view(slices.Clone(x.Shape), slices.Clone(x.strides), x.offset)
	for d, size := range x.Shape {
		step := between[d] + 1
		if shape[d] = low[d] + size + times(max(size-1, 0), between[d]) + high[d]; shape[d] < 0 {
			Fail(ErrRule, "padding of %d and %d leaves dimension %d a size of %d", low[d], high[d], d, shape[d])
		}
		first := min(ceilDiv(max(-low[d], 0), step), size)
		starts[d] = low[d] + first*step
		kept.narrow(d, first, min(ceilDiv(max(shape[d]-starts[d], 0), step), size-first), 1)
	}
	if slices.Equal(shape, kept.Shape) {
		return kept
	}
	z := m.New(x.Element, shape)
	inner := z.view(slices.Clone(shape), slices.Clone(z.strides), 0)
	if kept.Len() == 0 || slices.Max(between) > 0 {
		m.Assign(z, filler.Broadcast(shape, nil))
	}
	for d, size := range kept.Shape {
		if end := starts[d] + size; kept.Len() > 0 && slices.Max(between) == 0 {
			for _, edge := range [...]*Array{inner.Along(d, 0, starts[d], 1), inner.Along(d, end, shape[d]-end, 1)} {
				m.Assign(edge, filler.Broadcast(edge.Shape, nil))
			}
		}
		inner.narrow(d, starts[d], size, between[d]+1)
	}
	m.Assign(inner, kept)
	return z
}

// Indices returns the elements of an array of integers or booleans, until the next
// [Machine.Unwind]. One that is too large for an int64 is the greatest.
func (m *Machine) Indices(x *Array) []int64 {
	if x.Element.class() != ints {
		Fail(ErrRule, "expected integers, found %v", x.Element)
	}
	values := as[int64](m.allocate(times(x.Len(), 8)).data)
	if len(values) > 0 {
		var axes [4]axis
		c := x.cursor(appendWalk(axes[:0], x.Shape, x.strides))
		c.load(lanesOf(values), x.offset, 0, len(values))
	}
	for i, v := range values {
		if v < 0 && x.Element.kind == unsigned {
			values[i] = math.MaxInt64
		}
	}
	return values
}

// Starts is like [Machine.Indices] for some scalars.
func (m *Machine) Starts(scalars []*Array) []int64 {
	values := make([]int64, len(scalars))
	for i, x := range scalars {
		x.Expect(nil)
		values[i] = m.Indices(x)[0]
	}
	return values
}

// Bitcast returns the bits of x as elements of another type. Narrower ones make a new
// last dimension, and wider ones take up the last, with the lowest bits first.
func (m *Machine) Bitcast(x *Array, e Element) *Array {
	from, to, shape := x.Element.Bits(), e.Bits(), x.Shape
	switch {
	case from == to:
		z := *x
		z.Element = e
		return &z
	case max(from, to)%min(from, to) != 0 || to > from && (x.Rank() == 0 || shape[x.Rank()-1] != to/from):
		Fail(ErrRule, "%s of %v are no whole number of %v", ShapeText(shape), x.Element, e)
	case to > from:
		shape = shape[:x.Rank()-1]
	default:
		shape = slices.Concat(shape, []int{from / to})
	}
	z, source := m.New(e, shape), m.dense(x).bytes()
	target := z.bytes()
	if min(from, to) >= 8 {
		copy(target, source)
		return z
	}
	clear(target)
	for bit := range times(x.Len(), from) {
		i, j := bit/from*x.Element.Size()+bit%from/8, bit/to*e.Size()+bit%to/8
		target[j] |= source[i] >> (bit % from % 8) & 1 << (bit % to % 8)
	}
	return z
}
