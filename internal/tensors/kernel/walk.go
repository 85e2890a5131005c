package kernel

// A walk says where the elements of some dimensions lie, in row-major order. Dimensions
// that continue each other are one axis, and there is at least one.
type walk []axis

type axis struct{ size, stride int }

func walkOf(shape, strides []int) walk { return appendWalk(nil, shape, strides) }

// appendWalk is like walkOf, with room for the axes.
func appendWalk(room []axis, shape, strides []int) walk {
	w := append(walk(room), axis{1, 1})
	for d, size := range shape {
		w = w.then(size, strides[d])
	}
	return w
}

// then adds an inner dimension.
func (w walk) then(size, stride int) walk {
	switch last := &w[len(w)-1]; {
	case size == 1:
	case last.size == 1 || last.stride == size*stride:
		*last = axis{last.size * size, stride}
	default:
		return append(w, axis{size, stride})
	}
	return w
}

// walk returns that of some dimensions of x.
func (x *Array) walk(dims []int) walk {
	w := walk{{1, 1}}
	for _, d := range dims {
		w = w.then(x.Shape[d], x.strides[d])
	}
	return w
}

func (w walk) inner() axis { return w[len(w)-1] }

func (w walk) len() int {
	n := 1
	for _, a := range w {
		n *= a.size
	}
	return n
}

// offset returns where the i'th element lies.
func (w walk) offset(i int) (at int) {
	for d := len(w) - 1; d > 0; d-- {
		at += i % w[d].size * w[d].stride
		i /= w[d].size
	}
	return at + i*w[0].stride
}

// A cursor reads and writes the elements of a walk as lanes. The walk starts at some base.
type cursor struct {
	element Element
	data    []byte
	walk    walk
}

func (x *Array) cursor(w walk) cursor { return cursor{x.Element, x.buffer.data, w} }

// lines visits the lines that n elements from the start'th make, with how many came before.
func (c *cursor) lines(base, start, n int, visit func(l line, done, n int)) {
	inner, outer := c.walk.inner(), c.walk[:len(c.walk)-1]
	if len(outer) == 0 {
		visit(line{c.data, base + start*inner.stride, inner.stride}, 0, n)
		return
	}
	i, skip, next := start/inner.size, start%inner.size, outer.inner()
	for at, left, done := 0, 0, 0; done < n; i, skip, left, at = i+1, 0, left-1, at+next.stride {
		if left == 0 {
			at, left = base+outer.offset(i), next.size-i%next.size
		}
		length := min(inner.size-skip, n-done)
		visit(line{c.data, at + skip*inner.stride, inner.stride}, done, length)
		done += length
	}
}

func (c *cursor) load(z lanes, base, start, n int) {
	class := c.element.class()
	if size := class.size(); c.element.native() && c.walk.inner().stride == 1 { // the usual case, whose lines may be short
		to := row[byte](z, n*size)
		c.lines(base, start, n, func(l line, done, n int) { copy(to[done*size:], l.data[l.at*size:][:n*size]) })
		return
	}
	c.lines(base, start, n, func(l line, done, n int) { c.element.load(z.from(done, class), l, n) })
}

func (c *cursor) store(x lanes, base, start, n int) {
	class := c.element.class()
	c.lines(base, start, n, func(l line, done, n int) { c.element.store(l, x.from(done, class), n) })
}

// direct returns the very memory of n elements, if that can serve as lanes.
func (c *cursor) direct(base, start, n int) (lanes, bool) {
	inner := c.walk.inner()
	if !c.element.native() || inner.stride != 1 && n > 1 || len(c.walk) > 1 && start%inner.size+n > inner.size {
		return lanes{}, false
	}
	size := c.element.class().size()
	return lanesOf(c.data[(base+c.walk.offset(start))*size:][:n*size]), true
}

// fetch returns n elements to read: in place, or else loaded into room.
func (c *cursor) fetch(room lanes, base, start, n int) lanes {
	if x, ok := c.direct(base, start, n); ok {
		return x
	}
	c.load(room, base, start, n)
	return room
}

// A reader fetches the blocks of a whole array. What a broadcast repeats, it loads once.
type reader struct {
	cursor
	room         lanes
	base, period int
	start, held  int // what is in room
}

func (x *Array) reader(room lanes) reader {
	r := reader{cursor: x.cursor(walkOf(x.Shape, x.strides)), room: room, base: x.offset}
	if r.period = r.walk.len(); r.walk[0].stride == 0 {
		r.period = r.walk[1:].len()
	}
	return r
}

func (r *reader) read(start, n int) lanes {
	if x, ok := r.direct(r.base, start, n); ok {
		return x
	}
	if start %= r.period; start != r.start || n > r.held {
		r.load(r.room, r.base, start, n)
		r.start, r.held = start, n
	}
	return r.room
}
