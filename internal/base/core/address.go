package core

import (
	"math/bits"
	"reflect"

	"github.com/gomlir/gomlir/internal/base/slab"
)

// An AddressMap maps pointers to values several times as fast as a Go map, for
// the passes that touch every value of a module. Objects that are neighbours in
// memory get neighbouring slots, and the collector need not scan the keys: so the
// caller must keep them alive, and they must be on the heap, where nothing moves.
// The zero AddressMap is empty and ready to use.
type AddressMap[K, V any] struct {
	slots []addressSlot[V]
	count int
}

const minSlots = 32

type addressSlot[V any] struct {
	address uintptr
	value   V
}

func (m *AddressMap[K, V]) slot(address uintptr) *addressSlot[V] {
	const pageBits, objectBits = 13, 6
	page := bits.RotateLeft64(uint64(address>>pageBits)*0x9E3779B97F4A7C15, 32)
	mask := uint(len(m.slots) - 1)
	for i, step := uint(page)+uint(address>>objectBits), uint(1); ; i, step = i+step, step+1 {
		if s := &m.slots[i&mask]; s.address == address || s.address == 0 {
			return s
		}
	}
}

// Get returns the value for key, and whether there is one.
func (m *AddressMap[K, V]) Get(key *K) (value V, ok bool) {
	if m.count == 0 {
		return value, false
	}
	s := m.slot(slab.Address(key))
	return s.value, s.address != 0
}

// Clear empties m. It keeps the memory only if that was well used, so it takes no longer than filling m did.
func (m *AddressMap[K, V]) Clear() {
	if len(m.slots) > max(minSlots, 16*m.count) {
		m.slots = nil
	}
	clear(m.slots)
	m.count = 0
}

// Set gives key, which is not nil, a value.
func (m *AddressMap[K, V]) Set(key *K, value V) { *m.At(key) = value }

// At returns the place of key's value, which is zero if key is new. It is good
// until another key is added.
func (m *AddressMap[K, V]) At(key *K) *V {
	if 2*m.count >= len(m.slots) {
		old := m.slots
		m.slots = make([]addressSlot[V], max(minSlots, 2*len(old)))
		clear(m.slots) // a fresh page that is read before it is written faults twice
		for _, s := range old {
			if s.address != 0 {
				*m.slot(s.address) = s
			}
		}
	}
	address := reflect.ValueOf(key).Pointer() // which also keeps key off the stack
	s := m.slot(address)
	if s.address == 0 {
		s.address = address
		m.count++
	}
	return &s.value
}
