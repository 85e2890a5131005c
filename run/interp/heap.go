package interp

import (
	"bytes"
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/gomlir/gomlir/run"
)

// A heap is the memory that a call, or else all the calls of a program, can reach.
type heap struct {
	used      int64
	serial    int64
	allocated map[*buffer]bool // with heapStorage, and not yet freed
	globals   map[*global]*buffer

	// A buffer gets an address when it needs one. Its number is in the high bits,
	// so that no pointer strays into another.
	addressed map[uint64]*buffer
	numbers   uint64
}

const (
	bufferOverhead = 128 // what an allocation counts for, beyond its bytes

	offsetBits     = 36
	middle         = 1 << (offsetBits - 1) // of a number's range, where its buffer begins
	functionNumber = 1<<(63-offsetBits) - 1
)

func functionAddress(i int) uint64 { return functionNumber<<offsetBits + uint64(i) }

// product returns a × b, for sizes of memory.
func (f *frame) product(a, b int64) int64 {
	if a < 0 || b < 0 {
		f.fault(run.ErrUndefined, "the size %d is negative", min(a, b))
	}
	if b != 0 && a > math.MaxInt64/2/b {
		f.exhausted()
	}
	return a * b
}

func (f *frame) exhausted() {
	f.fault(run.ErrMemory, "the program needs more than its limit of %d bytes", f.program.config.MemoryLimit)
}

// reserve counts the bytes of a frame, a tensor or a vector. Nothing tells when such a
// value dies, so all those in use are counted anew when the limit seems to be reached.
func (f *frame) reserve(bytes int64) {
	if f.values+f.heap.used+bytes > f.program.config.MemoryLimit {
		if f.values = f.countValues(); f.values+f.heap.used+bytes > f.program.config.MemoryLimit {
			f.exhausted()
		}
	}
	f.values += bytes
}

func (f *frame) countValues() (bytes int64) {
	var t tracer
	for _, g := range f.frames {
		if t.values(g.slots); g.fn != nil {
			bytes += g.fn.size()
		}
	}
	for b := range f.heap.allocated {
		t.buffer(b)
	}
	t.trace()
	f.spend(len(t.objects) + len(t.buffers))
	return bytes + t.bytes
}

// A tracer finds all that some values refer to.
type tracer struct {
	addressed map[uint64]*buffer // if pointers are followed
	objects   map[object]bool
	buffers   map[*buffer]bool
	pending   []func()
	bytes     int64 // of the tensors and vectors
}

func (t *tracer) trace() {
	for ; len(t.pending) > 0; t.pending = t.pending[1:] { // it grows meanwhile
		t.pending[0]()
	}
}

func (t *tracer) values(values []value) {
	for _, v := range values {
		if b := t.addressed[v.bits>>offsetBits]; b != nil {
			t.buffer(b)
		}
		if v.ref == nil || t.objects[v.ref] {
			continue
		}
		if t.objects == nil {
			t.objects = map[object]bool{}
		}
		t.objects[v.ref] = true
		switch o := v.ref.(type) {
		case *wide:
			t.bytes += int64(o.Width() / 8)
		case *aggregate:
			t.bytes += int64(len(o.parts)) * valueSize
			t.values(o.parts)
		case *view:
			t.buffer(o.buffer)
		case *version:
			if t.buffer(o.buffer); o.newer != nil {
				t.buffer(o.saved.buffer)
				t.pending = append(t.pending, func() { t.values([]value{{ref: o.newer}}) })
			}
		}
	}
}

func (t *tracer) buffer(b *buffer) {
	if t.buffers[b] {
		return
	}
	if t.buffers == nil {
		t.buffers = map[*buffer]bool{}
	}
	if t.buffers[b] = true; b.kind == valueStorage {
		t.bytes += int64(len(b.data)) + bufferOverhead
	}
	t.pending = append(t.pending, func() {
		t.values(slices.Collect(maps.Values(b.refs)))
		for at := 0; len(t.addressed) > 0 && at+8 <= len(b.data); at += 8 {
			t.values([]value{{bits: readWord(b.data[at:], 8)}})
		}
	})
}

// unreachable returns, oldest first, the allocations after a serial number that
// neither a global nor one of some values leads to.
func (h *heap) unreachable(after int64, roots []value) []*buffer {
	if len(h.allocated) == 0 {
		return nil
	}
	t := tracer{addressed: h.addressed}
	t.values(roots)
	for _, b := range h.globals {
		t.buffer(b)
	}
	t.trace()
	lost := slices.DeleteFunc(slices.Collect(maps.Keys(h.allocated)), func(b *buffer) bool { return b.serial <= after || t.buffers[b] })
	slices.SortFunc(lost, func(a, b *buffer) int { return cmp.Compare(a.serial, b.serial) })
	return lost
}

// allocate returns a buffer of zeros.
func (f *frame) allocate(kind storage, size int64) *buffer {
	f.reserve(f.product(size, 1) + bufferOverhead)
	f.spend(int(size >> 6))
	b := &buffer{data: make([]byte, size), kind: kind, origin: f.at}
	switch kind {
	case valueStorage:
		return b
	case heapStorage:
		if f.heap.allocated == nil {
			f.heap.allocated = map[*buffer]bool{}
		}
		f.heap.serial++
		b.serial, f.heap.allocated[b] = f.heap.serial, true
	case stackStorage:
		f.stack = append(f.stack, b)
	}
	f.values -= size + bufferOverhead
	f.heap.used += size + bufferOverhead
	return b
}

// uninitialized marks all of b as not yet written, and returns it.
func (f *frame) uninitialized(b *buffer) *buffer {
	b.marks = bytes.Repeat([]byte{1}, len(b.data))
	b.reasons = []*undefined{{run.ErrUninitialized, f.at, "the memory comes from here"}}
	return b
}

// free ends an allocation at the program's request.
func (f *frame) free(b *buffer) {
	if f.alive(b); b.kind != heapStorage && b.kind != hostStorage || b.readOnly {
		f.raise(run.ErrUndefined, f.note(f.diagnostic("it frees memory that is not on the heap"), b.origin, "that comes from here"))
	}
	f.heap.release(b, f.at)
}

func (h *heap) release(b *buffer, at siteID) {
	if !b.isFreed && b.kind != hostStorage {
		h.used -= int64(len(b.data)) + bufferOverhead
	}
	delete(h.allocated, b)
	delete(h.addressed, b.address>>offsetBits)
	*b = buffer{isFreed: true, kind: b.kind, origin: b.origin, end: at, address: b.address}
}

// popStack frees all but the first n allocations on the stack.
func (f *frame) popStack(n int, at siteID) {
	for _, b := range f.stack[n:] {
		f.heap.release(b, at)
	}
	f.stack = slices.Delete(f.stack, n, len(f.stack))
}

// addressOf returns a pointer to the start of b.
func (f *frame) addressOf(b *buffer) uint64 {
	h := f.heap
	if b.address != 0 {
		return b.address
	}
	if h.addressed == nil {
		h.addressed = map[uint64]*buffer{}
	}
	for b.address == 0 || h.addressed[b.address>>offsetBits] != nil {
		if len(h.addressed) >= functionNumber-1 {
			f.exhausted()
		}
		h.numbers++
		b.address = ((h.numbers-1)%(functionNumber-1)+1)<<offsetBits + middle
	}
	if !b.isFreed {
		h.addressed[b.address>>offsetBits] = b
	}
	return b.address
}

// deref returns the buffer and the offset of size bytes at a pointer, or faults.
func (f *frame) deref(pointer uint64, size int64) (*buffer, int) {
	b, n := f.heap.addressed[pointer>>offsetBits], pointer>>offsetBits
	switch {
	case b != nil:
	case n > 0 && n <= f.heap.numbers && n < functionNumber:
		f.fault(run.ErrFreed, "%v", run.ErrFreed)
	default:
		f.fault(run.ErrBounds, "the pointer %#x leads to no memory", pointer)
	}
	return b, f.within(b, int64(pointer-b.address), size)
}

// A global is memory that lasts as long as its heap. It is made when it is first used.
type global struct {
	site       siteID
	size       func(f *frame) int64
	readOnly   bool
	shared     []byte // what a constant holds, if that is known at once
	initialize func(f *frame, b *buffer)
}

func (f *frame) global(g *global) *buffer {
	if b := f.heap.globals[g]; b != nil {
		return b
	}
	if f.heap.globals == nil {
		f.heap.globals = map[*global]*buffer{}
	}
	if g.shared != nil {
		f.heap.globals[g] = &buffer{data: g.shared, kind: globalStorage, readOnly: true, origin: g.site}
		return f.heap.globals[g]
	}
	b, ready := f.allocate(globalStorage, g.size(f)), false
	f.heap.globals[g], b.origin = b, g.site // first, since it may hold its own address
	defer func() {
		if !ready {
			delete(f.heap.globals, g)
			f.heap.release(b, g.site)
		}
	}()
	g.initialize(f, b)
	b.readOnly, ready = g.readOnly, true
	return b
}
