package slab

import (
	"sync"
	"sync/atomic"
	"unsafe"
)

// A Slab is the header of a slab. Its slots follow it, and then the records.
type Slab struct {
	owner      unsafe.Pointer
	chunks     unsafe.Pointer // to an array of *chunk; replaced atomically
	used, size uint16         // offsets: of the next record, and of the end

	mu               sync.Mutex  // guards the taking and giving back of slots
	fresh, end, free code        // the first slot never taken, the end of the slab's own, and the last given back
	held             atomic.Bool // some Ref has taken a slot
}

// MaxRecord is the size of the largest record.
const MaxRecord = 16 << 10

const word = 8 // records are aligned to it

// A class is a size of slab.
type class struct {
	start, size uint16 // of the body, and of the whole
	allocate    func() *Slab
}

func classOf[Slots, Body any]() class {
	type whole struct {
		Slab
		slots Slots //nolint:unused // reached by offset
		body  Body
	}
	return class{uint16(unsafe.Offsetof(whole{}.body)), uint16(unsafe.Sizeof(whole{})), func() *Slab {
		w := new(whole)
		w.used = 1 // see touch; a check for nil reads
		return &w.Slab
	}}
}

// classes fill the allocator's own size classes on 64 bits, less the word that it
// keeps before an object of over 512 bytes.
var classes = [...]class{
	classOf[[2]slot, [5]uint64](),     // 112 bytes
	classOf[[4]slot, [7]uint64](),     // 160
	classOf[[4]slot, [9]uint64](),     // 176
	classOf[[4]slot, [19]uint64](),    // 256
	classOf[[5]slot, [25]uint64](),    // 320
	classOf[[6]slot, [31]uint64](),    // 384
	classOf[[8]slot, [43]uint64](),    // 512
	classOf[[9]slot, [56]uint64](),    // 640
	classOf[[10]slot, [70]uint64](),   // 768
	classOf[[12]slot, [98]uint64](),   // 1,024
	classOf[[16]slot, [154]uint64](),  // 1,536
	classOf[[20]slot, [210]uint64](),  // 2,048
	classOf[[24]slot, [330]uint64](),  // 3,072
	classOf[[28]slot, [450]uint64](),  // 4,096
	classOf[[32]slot, [698]uint64](),  // 6,144
	classOf[[36]slot, [946]uint64](),  // 8,192
	classOf[[40]slot, [1450]uint64](), // 12,288
	classOf[[48]slot, [1946]uint64](), // 16,384
	classOf[[48]slot, [2970]uint64](), // 24,576
	classOf[[48]slot, [3994]uint64](), // 32,768
}

// New returns the smallest slab that has the room, or else the largest.
func New[O any](owner *O, room int) *Slab {
	i := 0
	for i < len(classes)-1 && int(classes[i].size&^(word-1))-Aligned(int(classes[i].start)) < room {
		i++
	}
	c := &classes[i]
	s := c.allocate()
	s.used, s.size = uint16(Aligned(int(c.start))), c.size&^(word-1)
	s.fresh, s.end = far+code(unsafe.Sizeof(*s)), far+code(c.start)
	s.owner = unsafe.Pointer(owner)
	s.touch()
	return s
}

// touch writes to each page of a new slab's body. A fresh page that is read before it is
// written faults twice, and the second fault interrupts every other thread.
func (s *Slab) touch() {
	const page = 4096
	for at := int(s.size) - 1; at >= int(s.used); at -= page {
		*(*byte)(unsafe.Add(unsafe.Pointer(s), at)) = 0
	}
}

// Owner returns the owner that s was made with.
func Owner[O any](s *Slab) *O { return (*O)(s.owner) }

// Has reports whether s, which may be nil, has room for a record of the size.
func (s *Slab) Has(size int) bool { return s != nil && size <= int(s.size-s.used) }

// Taken returns the size of the records of s, which may be nil.
func (s *Slab) Taken() int {
	if s == nil {
		return 0
	}
	return int(s.used) - Aligned(int(s.end-far))
}

// Aligned rounds the size of a record up to one that [Take] accepts.
func Aligned(size int) int { return (size + word - 1) &^ (word - 1) }

// Take returns the T that lies offset bytes into a new, zeroed record. The size and
// the offset are aligned.
func Take[T any](s *Slab, size, offset int) *T {
	if uint(size) > uint(s.size-s.used) {
		panic("slab: no room")
	}
	at := s.used + uint16(offset)
	s.used += uint16(size)
	p := unsafe.Add(unsafe.Pointer(s), at)
	(*Cell)(p).at = at
	return (*T)(p)
}

// A Cell begins a part of a record, and leads from it to its slab.
type Cell struct {
	_  noCopy
	at uint16
}

// noCopy has go vet report copies.
type noCopy struct{}

func (*noCopy) Lock()   {}
func (*noCopy) Unlock() {}

// Slab returns the slab that c lies in.
func (c *Cell) Slab() *Slab { return (*Slab)(unsafe.Add(unsafe.Pointer(c), -int(c.at))) }

// At returns the T that lies offset bytes from c.
func At[T any](c *Cell, offset int) *T { return (*T)(unsafe.Add(unsafe.Pointer(c), offset)) }

// Nest readies the Cell of the T that lies offset bytes from c, and returns that T.
func Nest[T any](c *Cell, offset int) *T {
	p := unsafe.Add(unsafe.Pointer(c), offset)
	(*Cell)(p).at = c.at + uint16(offset)
	return (*T)(p)
}

// Outer returns the T that begins with c.
func Outer[T any](c *Cell) *T { return (*T)(unsafe.Pointer(c)) }

// Address returns p as a number, for hashing. It must never be made a pointer again.
func Address[T any](p *T) uintptr { return uintptr(unsafe.Pointer(p)) }
