// Package slab is the memory that IR lies in, and the module's only use of package
// unsafe.
//
// # The model
//
// A [Slab] is one Go object: a header, a few slots that hold pointers, and a body
// that holds none, which the garbage collector therefore never reads. Records are
// taken from the body in turn. A pointer to a record is an ordinary pointer into the
// slab, and keeps it alive.
//
// A record refers to others by a [Link] of 16 bits. That is an offset where the
// target lies in the same slab, and otherwise names a slot with a real pointer.
// Links to one target may share a slot, which counts them and is cleared when the
// last lets go. So a slab keeps alive just what its links lead to, as plain pointers
// would. A [Ref] is the same for values that mostly live as long as the slab's
// owner, and that a [Registry] can therefore number.
//
// [Freeze], [Bytes] and [Numbers] see memory that has no pointers as another type.
//
// # Invariants
//
// The package keeps these:
//   - No address is kept as a number, and all arithmetic stays within one slab.
//   - No part of a body is handed out twice, so a stale pointer never names another
//     record.
//   - Slots never move, and are taken and given back under a lock. Goroutines may
//     therefore change different records of one slab.
//
// Its users, packages ir and core, must keep these:
//   - A record has no Go pointers, and is never copied. A type that is given to
//     [Take] or [Nest] begins with a [Cell].
//   - The offsets and types given to [At], [Nest] and [Outer] name part of what one
//     call of Take returned, and [Owner] is asked for the type that [New] was given.
//   - A Link or Ref is used with the slab that it lies in, and a Registry or Ledger is
//     asked only for what it holds.
//   - One goroutine at a time takes records from a slab, and one at a time changes
//     the links that share a slot.
package slab
