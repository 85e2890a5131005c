package slab

import "unsafe"

// A Link is a *T within a record. The zero Link is nil.
//
// A Link is far if it leads out of its slab. Any other is a plain number, which may
// be assigned to a Link of the same slab that is not far either.
type Link[T any] struct{ code code }

// A code is 0 for nil, below far an offset in the slab, and otherwise names a slot.
type code uint16

const far code = 1 << 15

// Near returns the Link to the T that begins with c, for the records of c's slab.
func Near[T any](c *Cell) Link[T] { return Link[T]{code(c.at)} }

// IsNil reports whether l leads nowhere.
func (l Link[T]) IsNil() bool { return l.code == 0 }

// IsFar reports whether l leads out of its slab.
func (l Link[T]) IsFar() bool { return l.code >= far }

// IsNear reports whether l leads to a record of its own slab.
func (l Link[T]) IsNear() bool { return int16(l.code) > 0 }

// Get returns l's target.
func (l Link[T]) Get(s *Slab) *T {
	if l.code == 0 {
		return nil
	}
	if l.code < far {
		return (*T)(unsafe.Add(unsafe.Pointer(s), l.code))
	}
	return (*T)(s.slot(l.code).target)
}

// GetNear is Get for a Link that is known to be near.
func (l Link[T]) GetNear(s *Slab) *T { return (*T)(unsafe.Add(unsafe.Pointer(s), l.code)) }

// Set makes l lead to a T in any slab, or in none.
func (l *Link[T]) Set(s *Slab, to *T) { s.point(&l.code, unsafe.Pointer(to)) }

// Replace is Set for a Link that shares no slot, and whose old target lies in the same
// slab as the new one, which begins with c.
func (l *Link[T]) Replace(s *Slab, c *Cell) {
	if l.code < far {
		l.code = code(c.at)
	} else {
		s.slot(l.code).target = unsafe.Pointer(c)
	}
}

// Clear makes l nil.
func (l *Link[T]) Clear(s *Slab) {
	if l.code >= far {
		s.release(l.code)
	}
	l.code = 0
}

// Leave returns the target of l, which is not nil, and lets go of its slot: the caller
// must then overwrite l. It does nothing and returns nil if l is the last to hold a slot,
// which takes Clear.
func (l Link[T]) Leave(s *Slab) *T {
	if l.code < far {
		return (*T)(unsafe.Add(unsafe.Pointer(s), l.code))
	}
	if t := s.slot(l.code); t.count > 1 {
		t.count--
		return (*T)(t.target)
	}
	return nil
}

// Shared returns another Link like l for the same slab, which takes no further slot.
func (l Link[T]) Shared(s *Slab) Link[T] {
	if l.code >= far {
		s.slot(l.code).count++
	}
	return l
}

func (s *Slab) point(c *code, to unsafe.Pointer) {
	old := *c
	switch offset := uintptr(to) - uintptr(unsafe.Pointer(s)); {
	case offset < uintptr(s.size):
		*c = code(offset)
	case to == nil:
		*c = 0
	case old >= far && s.slot(old).count == 1:
		s.slot(old).target = to
		return
	default:
		*c = s.acquire(to)
	}
	if old >= far {
		s.release(old)
	}
}
