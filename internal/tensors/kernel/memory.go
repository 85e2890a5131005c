package kernel

import (
	"slices"
	"unsafe"
)

// A buffer is the memory of some arrays.
type buffer struct {
	data []byte
	// holders is 0 if the memory is borrowed. Then many goroutines may share the buffer.
	holders int
	chunk   *chunk // nil unless data is part of the arena
	extent
}

// An arena hands out memory, and takes it back for the next request. Large requests
// are cut from chunks by best fit, so that what is held stays near what is in use.
type arena struct {
	chunks     []*chunk
	small      [smallSize/grain + 1][]*buffer // those that are free, by their grains
	held       int64                          // in chunks
	used       int64
	peak, last int64 // of used, in this run and the one before
}

type chunk struct {
	data []byte
	free []extent // in order, and apart
}

type extent struct{ at, size int }

const (
	grain     = 64 // a line of the cache
	smallSize = 1024
	smallKept = 256 // of each size
)

func (c *chunk) idle() bool { return len(c.free) == 1 && c.free[0].size == len(c.data) }

func grains(size int) int { return ceilDiv(max(size, 1), grain) }

// fresh allocates memory that any number can lie in.
func fresh(size int) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(&make([]uint64, size/8)[0])), size)
}

// take returns a buffer, whose contents are arbitrary.
func (a *arena) take(size int) *buffer {
	n := grains(size)
	room := n * grain
	a.used += int64(room)
	a.peak = max(a.peak, a.used)
	if room <= smallSize {
		last := len(a.small[n]) - 1
		if last < 0 {
			return &buffer{data: fresh(room)[:size], extent: extent{size: room}}
		}
		b := a.small[n][last]
		a.small[n], b.data = a.small[n][:last], b.data[:size]
		return b
	}
	var best *chunk
	var at int
	for _, c := range a.chunks {
		for i, e := range c.free {
			if e.size >= room && (best == nil || e.size < best.free[at].size) {
				best, at = c, i
			}
		}
	}
	if best == nil {
		a.held += int64(room)
		a.trim(max(a.peak, a.last))
		best = &chunk{fresh(room), []extent{{0, room}}}
		a.chunks = append(a.chunks, best)
	}
	e := &best.free[at]
	b := &buffer{data: best.data[e.at:][:size:size], chunk: best, extent: extent{e.at, room}}
	if e.at, e.size = e.at+room, e.size-room; e.size == 0 {
		best.free = slices.Delete(best.free, at, at+1)
	}
	return b
}

// trim lets idle chunks go while much more is held than is needed.
func (a *arena) trim(needed int64) {
	a.chunks = slices.DeleteFunc(a.chunks, func(c *chunk) bool {
		if a.held <= needed+needed/4 || !c.idle() {
			return false
		}
		a.held -= int64(len(c.data))
		return true
	})
}

func (a *arena) put(b *buffer) {
	a.used -= int64(b.size)
	c := b.chunk
	if c == nil {
		if n := b.size / grain; n > 0 && len(a.small[n]) < smallKept {
			a.small[n] = append(a.small[n], b)
		}
		return
	}
	i, _ := slices.BinarySearchFunc(c.free, b.at, func(e extent, at int) int { return e.at - at })
	c.free = slices.Insert(c.free, i, b.extent)
	for _, i := range [...]int{i + 1, i} { // join it with the next, and the one before
		if i > 0 && i < len(c.free) && c.free[i-1].at+c.free[i-1].size == c.free[i].at {
			c.free[i-1].size += c.free[i].size
			c.free = slices.Delete(c.free, i, i+1)
		}
	}
	*b = buffer{}
}

// disown lets b keep its memory for good, and reports whether it could: not if that
// is just part of a chunk.
func (a *arena) disown(b *buffer) bool {
	if c := b.chunk; c != nil {
		if b.size != len(c.data) {
			return false
		}
		a.chunks = slices.DeleteFunc(a.chunks, func(other *chunk) bool { return other == c })
		a.held -= int64(b.size)
	}
	a.used -= int64(b.size)
	*b = buffer{data: b.data}
	return true
}
