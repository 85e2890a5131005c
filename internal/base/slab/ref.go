package slab

import (
	"math/bits"
	"sync/atomic"
	"unsafe"
)

// A Ref is a T within a record: its number, as in a [Registry], or else a slot with a copy
// of it. The zero Ref is empty.
type Ref[T any] struct{ code uint32 }

// firstNumber lies above the codes of slots.
const firstNumber = 1 << 16

// MaxNumber is the highest number that a Ref can be.
const MaxNumber = 1<<32 - 1 - firstNumber

// Numbered returns the Ref that is a number.
func Numbered[T any](number uint32) Ref[T] { return Ref[T]{firstNumber + number} }

// Number is the inverse of [Numbered].
func (r Ref[T]) Number() uint32 { return r.code - firstNumber }

// IsZero reports whether r is empty.
func (r Ref[T]) IsZero() bool { return r.code == 0 }

// IsHeld reports whether r takes a slot. Any other Ref means the same in every slab,
// and may be copied freely.
func (r Ref[T]) IsHeld() bool { return r.code>>15 == 1 }

// IsNumbered reports whether r is a number.
func (r Ref[T]) IsNumbered() bool { return r.code >= firstNumber }

// Bits returns r as a number, which is 0 if it is empty.
func (r Ref[T]) Bits() uint32 { return r.code }

// Held returns the value of a Ref that takes a slot.
func (r Ref[T]) Held(s *Slab) T { return *(*T)(s.slot(code(r.code)).target) }

// Hold returns a Ref that keeps value alive until it is cleared.
func Hold[T any](s *Slab, value T) Ref[T] {
	return Ref[T]{s.hold(unsafe.Pointer(&value))}
}

func (s *Slab) hold(value unsafe.Pointer) uint32 {
	s.held.Store(true)
	return uint32(s.acquire(value))
}

// MayHoldRefs reports false if no Ref of s needs clearing.
func (s *Slab) MayHoldRefs() bool { return s.held.Load() }

// CopyTo returns a Ref for another slab, or the same, with the value that r has in s.
func (r Ref[T]) CopyTo(to, s *Slab) Ref[T] {
	if r.code>>15 == 1 {
		r.code = to.copySlot(s, r.code)
	}
	return r
}

func (s *Slab) copySlot(from *Slab, c uint32) uint32 {
	return s.hold(from.slot(code(c)).target)
}

// Clear makes r empty.
func (r *Ref[T]) Clear(s *Slab) {
	if r.code>>15 == 1 {
		s.release(code(r.code))
	}
	r.code = 0
}

// A Registry is a list to which values are only added, and that any number of goroutines
// may read while one adds. The zero Registry is empty and ready to use.
type Registry[T any] struct {
	first  unsafe.Pointer // to the values; replaced atomically
	values []T
}

// Add adds a value, and returns its index.
func (r *Registry[T]) Add(value T) uint32 {
	i := len(r.values)
	if i == cap(r.values) {
		r.values = append(make([]T, 0, max(8, 2*i)), r.values...)
		atomic.StorePointer(&r.first, unsafe.Pointer(unsafe.SliceData(r.values)))
	}
	r.values = append(r.values, value)
	return uint32(i)
}

// At returns the value at an index that Add has returned.
func (r *Registry[T]) At(i uint32) (value T) {
	return *(*T)(unsafe.Add(atomic.LoadPointer(&r.first), uintptr(i)*unsafe.Sizeof(value)))
}

// A Ledger is a [Registry] for very many values. It never copies them, and is a little
// slower to read. The zero Ledger is empty and ready to use.
type Ledger[T any] struct {
	count uint32
	parts [32 - ledgerBits]unsafe.Pointer // to arrays, each twice as long as the last
}

const ledgerBits = 3 // of the length of the first part

// place returns the part in which an index lies, and where in that.
func place(i uint32) (part int, offset uint32) {
	i += 1 << ledgerBits
	top := bits.Len32(i) - 1
	return top - ledgerBits, i &^ (1 << (top & 31))
}

// Len returns the number of values. It is for the goroutine that adds.
func (l *Ledger[T]) Len() int { return int(l.count) }

// Add adds a value, and returns its index.
func (l *Ledger[T]) Add(value T) uint32 {
	part, offset := place(l.count)
	if offset == 0 {
		l.parts[part] = unsafe.Pointer(unsafe.SliceData(make([]T, 1<<(part+ledgerBits))))
	}
	unsafe.Slice((*T)(l.parts[part]), offset+1)[offset] = value
	l.count++
	return l.count - 1
}

// At returns the value at an index that Add has returned.
func (l *Ledger[T]) At(i uint32) (value T) {
	part, offset := place(i)
	return *(*T)(unsafe.Add(l.parts[part], uintptr(offset)*unsafe.Sizeof(value)))
}
