package kernel

import (
	"context"
	"slices"
)

// A Machine runs kernels for one goroutine, with the help of others. It keeps its memory
// from one run to the next. The zero Machine is ready to [Machine.Start].
type Machine struct {
	ctx   context.Context
	limit int64
	arena arena
	scope []*buffer
	team  *team
	spare evaluator
}

// Start begins a run, which may hold so many bytes and ends once ctx is done.
func (m *Machine) Start(ctx context.Context, limit int64) { m.ctx, m.limit = ctx, limit }

// Finish ends a run, after which nothing may be held.
func (m *Machine) Finish() {
	m.Unwind(0)
	m.arena.trim(m.arena.peak)
	m.ctx, m.arena.last, m.arena.peak = nil, m.arena.peak, 0
	if m.team != nil {
		m.team.dismiss()
	}
}

// Used returns the bytes that are held now.
func (m *Machine) Used() int64 { return m.arena.used }

// Poll faults if the context is done.
func (m *Machine) Poll() {
	if err := m.ctx.Err(); err != nil {
		Fail(err, "%v", context.Cause(m.ctx))
	}
}

// stopped is for a long task, which may give up once the context is done. The fault comes after it.
func (m *Machine) stopped() bool { return m.ctx.Err() != nil }

func (m *Machine) reserve(size int) {
	if int64(size) > m.limit-m.arena.used {
		Fail(ErrMemory, "a tensor of %d bytes has no room beside the %d that are in use", size, m.arena.used)
	}
}

func (m *Machine) allocate(size int) *buffer {
	m.reserve(size)
	b := m.arena.take(size)
	b.holders, m.scope = 1, append(m.scope, b)
	return b
}

// New returns a dense array whose elements are arbitrary.
func (m *Machine) New(e Element, shape []int) *Array {
	b := m.allocate(times(count(shape), e.Size()))
	return &Array{Element: e, Shape: shape, strides: rowMajor(shape), buffer: b}
}

// room returns n lanes to work in.
func (m *Machine) room(c class, n int) lanes { return lanesOf(m.allocate(times(n, c.size())).data) }

func (m *Machine) ints(n int) []int { return row[int](m.room(ints, n), n) }

// Own is like [Borrow] for memory that is given up, and so may be changed. It returns the array held.
func (*Machine) Own(e Element, data []byte, shape ...int) *Array {
	x := Borrow(e, data, shape...)
	x.buffer.holders = 1
	return x
}

// Hold keeps the memory of x until a matching [Machine.Drop].
func (*Machine) Hold(x *Array) {
	if x.buffer.holders > 0 {
		x.buffer.holders++
	}
}

// Drop ends a hold.
func (m *Machine) Drop(x *Array) { m.drop(x.buffer) }

func (m *Machine) drop(b *buffer) {
	if b.holders > 0 {
		if b.holders--; b.holders == 0 {
			m.arena.put(b)
		}
	}
}

// DropLater ends a hold at the next [Machine.Unwind].
func (m *Machine) DropLater(x *Array) { m.scope = append(m.scope, x.buffer) }

// Mark returns a point to unwind to.
func (m *Machine) Mark() int { return len(m.scope) }

// Unwind gives back all that was allocated since a mark, and is not held.
func (m *Machine) Unwind(mark int) {
	for _, b := range m.scope[mark:] {
		m.drop(b)
	}
	m.scope = slices.Delete(m.scope, mark, len(m.scope))
}

// Alone reports whether x is dense and has one holder, who may then write to it.
func (x *Array) Alone() bool { return x.buffer.holders == 1 && x.dense() }

// Compact returns x, or a copy if it is a sliver of a buffer that it would keep from being reused.
func (m *Machine) Compact(x *Array) *Array {
	if x.buffer.holders > 0 && x.Len() < len(x.buffer.data)/x.Element.Size()/64 {
		return m.Copy(x)
	}
	return x
}

// Export returns the elements of x, which is held, in row-major order. The machine never
// writes to them again. They are shared if anything else may still read them.
func (m *Machine) Export(x *Array) (data []byte, shared bool) {
	b := x.buffer
	if x.dense() {
		shared = b.holders != 1
		if b.holders == 0 || len(x.bytes()) == len(b.data) && m.arena.disown(b) {
			return x.bytes(), shared
		}
	}
	size := times(x.Len(), x.Element.Size())
	m.reserve(size)
	z := Borrow(x.Element, fresh(grains(size) * grain)[:size:size], x.Shape...)
	m.Assign(z, x)
	return z.bytes(), false
}
