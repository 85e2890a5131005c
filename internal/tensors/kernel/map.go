package kernel

import "slices"

// Map applies a formula of one result to the elements of some arrays. Those have one
// shape, but for any scalars. The result may take the place of spare, if that is not nil.
func (m *Machine) Map(f *Formula, args []*Array, spare *Array) *Array {
	f.expect(args, nil)
	var shape []int
	uniform := f.opaque == nil
	for _, x := range args {
		if uniform = uniform && x.IsUniform(); shape == nil && x.Rank() > 0 {
			shape = x.Shape
		} else if x.Rank() > 0 {
			x.Expect(shape)
		}
	}
	element, n := f.Element(f.outputs[0]), count(shape)
	var z *Array
	switch {
	case uniform: // so is the result
		z, n = m.New(element, nil), 1
	case spare != nil && spare.Element.Size() == element.Size() && slices.Equal(spare.Shape, shape):
		z = spare.view(shape, spare.strides, spare.offset)
		z.Element = element
	default:
		z = m.New(element, shape)
	}
	if n > block || f.opaque != nil {
		m.mapBlocks(f, args, z)
	} else if n > 0 {
		m.mapBlock(f, args, z)
	}
	if uniform && shape != nil {
		return z.Broadcast(shape, nil)
	}
	return z
}

// mapBlock serves for small arrays, of which a model has many, and so allocates little.
func (m *Machine) mapBlock(f *Formula, args []*Array, z *Array) {
	mark, n, e := m.Mark(), z.Len(), &m.spare
	e.prepare(m, f, n)
	var axes [4]axis
	for i, x := range args {
		c := x.cursor(append(axes[:0], axis{n, 0}))
		if !x.IsUniform() {
			c.walk = appendWalk(axes[:0], x.Shape, x.strides)
		}
		e.fetch(i, &c, x.offset, 0, n)
	}
	e.run(n)
	z.Element.store(line{z.buffer.data, z.offset, 1}, e.result(0), n)
	clear(e.values)
	m.Unwind(mark)
}

func (m *Machine) mapBlocks(f *Formula, args []*Array, z *Array) {
	n, last := z.Len(), f.outputs[0]
	out, inPlace := z.cursor(walk{{n, 1}}), int(last) == len(f.terms)-1 && f.terms[last].step != nil
	m.spreadRange(n, blockFor(z.Shape), f.work(n), func() func(int, int) {
		e, readers := m.evaluator(f, min(n, block)), make([]reader, len(args))
		for i, x := range args {
			if readers[i] = x.reader(e.register(f.inputs[i])); x.Rank() == 0 {
				readers[i].walk[0] = axis{n, 0}
			}
		}
		return func(start, n int) {
			for i := range readers {
				e.set(i, readers[i].read(start, n))
			}
			if to, ok := out.direct(z.offset, start, n); ok && inPlace {
				e.values[last] = to
				e.run(n)
				return
			}
			e.run(n)
			out.store(e.result(0), z.offset, start, n)
		}
	})
}

// blockFor returns a size of block that is whole rows of a shape if it can, since a row is often broadcast.
func blockFor(shape []int) int {
	if len(shape) > 1 {
		if size := shape[len(shape)-1]; size >= 8 && size <= block {
			return block / size * size
		}
	}
	return block
}

// Apply is [Machine.Map] for one operation on arrays of one type.
func (m *Machine) Apply(name string, args ...*Array) *Array {
	return m.Map(Operation(name, args[0].Element, len(args)), args, nil)
}

// Convert returns x with elements of another type.
func (m *Machine) Convert(x *Array, e Element) *Array {
	if x.Element == e {
		return x
	}
	f := new(Formula)
	return m.Map(f.Yield(f.Convert(f.Input(x.Element), e)), []*Array{x}, nil)
}
