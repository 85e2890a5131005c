package slab

import (
	"sync/atomic"
	"unsafe"
)

// A slot holds a real pointer for the links that share it.
type slot struct {
	target unsafe.Pointer
	count  uint16 // of those links
	next   code   // among the free slots
}

// A slab's own slots are named by far plus their offsets. Further ones lie in chunks,
// and are numbered from chunked. The names cannot run out, since a body has room for
// fewer links than that.
const (
	chunked    code = 3 << 14
	chunkSlots      = 16

	slotSize    = code(unsafe.Sizeof(slot{}))
	pointerSize = code(unsafe.Sizeof(new(chunk)))
)

type chunk [chunkSlots]slot

func (s *Slab) slot(c code) *slot {
	if c < chunked {
		return (*slot)(unsafe.Add(unsafe.Pointer(s), int(c)-int(far)))
	}
	return &(*(**chunk)(unsafe.Add(atomic.LoadPointer(&s.chunks), (c-chunked)/chunkSlots*pointerSize)))[c%chunkSlots]
}

// acquire returns a slot that holds to, for one link.
func (s *Slab) acquire(to unsafe.Pointer) code {
	s.mu.Lock()
	c := s.free
	if c == 0 {
		c = s.takeFresh()
	}
	t := s.slot(c)
	s.free = t.next
	s.mu.Unlock()
	t.target, t.count = to, 1
	return c
}

func (s *Slab) takeFresh() code {
	if s.fresh == s.end {
		s.fresh = chunked
	}
	c := s.fresh
	if c < chunked {
		s.fresh += slotSize
		return c
	}
	if c%chunkSlots == 0 {
		s.addChunk(int(c-chunked) / chunkSlots)
	}
	s.fresh++
	return c
}

// addChunk adds to the n chunks that s has. Their array doubles when it is full.
func (s *Slab) addChunk(n int) {
	if n&(n-1) == 0 {
		grown := make([]*chunk, max(1, 2*n))
		copy(grown, unsafe.Slice((**chunk)(s.chunks), n))
		atomic.StorePointer(&s.chunks, unsafe.Pointer(&grown[0]))
	}
	c := new(chunk)
	c[0].count = 1 // see touch
	unsafe.Slice((**chunk)(s.chunks), n+1)[n] = c
}

// release takes one link from a slot.
func (s *Slab) release(c code) {
	if t := s.slot(c); t.count > 1 {
		t.count--
	} else {
		s.giveBack(t, c)
	}
}

func (s *Slab) giveBack(t *slot, c code) {
	t.target = nil
	s.mu.Lock()
	t.next, s.free = s.free, c
	s.mu.Unlock()
}
