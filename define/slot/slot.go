// Package slot holds the interfaces by which pass mem2reg turns a variable in memory
// into values. Give them to an op as methods of its view, or with define.Attach.
//
// An [Allocation] makes a [Slot]. The slot is promoted if every op that uses its pointer
// can do without: an [Access], which loads or stores the whole of it, or a [User], which
// only mentions it.
package slot

import "github.com/gomlir/gomlir/ir"

// A Slot is memory for one value, which only its pointer can reach.
type Slot struct {
	Pointer *ir.Value
	Element ir.Type
}

// An Allocation is an op that makes a slot. It is erased once that is promoted.
type Allocation interface {
	// Slot returns the slot, and false if this op's memory is no slot.
	Slot() (Slot, bool)
	// Unset creates the value that a load gives before any store.
	Unset(b *ir.Builder, s Slot) *ir.Value
}

// An Access is an op that loads or stores the whole of a slot.
type Access interface {
	// Accesses reports whether the op loads the slot, and whether it stores it. It gives
	// neither if it does anything else with the pointer, such as storing that elsewhere.
	Accesses(s Slot) (loads, stores bool)
	// Promote creates what does the op's work with no slot, given the slot's value, and
	// replaces the uses of the op's results. It returns the slot's next value. The op is
	// then erased. Current creates nothing unless it is called.
	Promote(b *ir.Builder, s Slot, current func() *ir.Value) (next *ir.Value)
}

// A User is an op that mentions a pointer to a slot, and neither loads nor stores.
type User interface {
	// CanRelease reports whether the op can do without the pointer. If so, the ops that
	// use its results must be Users that can do without those.
	CanRelease(pointer *ir.Value) bool
	// Release makes the op do without the pointer, as by erasing it.
	Release(b *ir.Builder, pointer *ir.Value)
}

// An Observer is a User that follows the slot's value, as debug information does.
type Observer interface {
	User
	// Observe is called, before Release, with b at each place where the slot gets a value.
	Observe(b *ir.Builder, value *ir.Value)
}
