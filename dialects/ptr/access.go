package ptr

import (
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// A restrictedSpace is a memory space in which not every type may be loaded and stored.
type restrictedSpace interface {
	AllowsAccess(op *ir.Operation, t ir.Type, atomic bool) bool
}

// verifyAccess checks that op may move the data through the pointer, or pointers.
func verifyAccess(op *ir.Operation, pointers, data *ir.Value, atomic bool) error {
	space := types.ElementOf(pointers.Type()).(*PtrType).MemorySpace()
	if restricted, ok := space.(restrictedSpace); ok && !restricted.AllowsAccess(op, data.Type(), atomic) {
		return op.Errorf("expected a type that can be accessed so in %v, found %v", space, data.Type())
	}
	if given := stored.Only(op.Property("alignment")); given != nil {
		if alignment, ok := given.(*attr.Integer); !ok || !is.PowerOfTwo.Holds(alignment.Int64()) {
			return op.Errorf("expected a power of two as the alignment, found %v", given)
		}
	}
	return nil
}

// verifyOrdered checks a load or a store, which cannot have the ordering of the other.
func verifyOrdered(op *ir.Operation, pointer, data *ir.Value, ordering, other AtomicOrdering) error {
	atomic := ordering != AtomicOrderingNotAtomic
	switch {
	case !atomic && op.Property("syncscope") != nil:
		return op.Errorf("expected no syncscope where the access is not atomic")
	case ordering == other || ordering == AtomicOrderingAcqRel:
		return op.Errorf("expected an ordering other than %v and acq_rel, found %v", other, ordering)
	case atomic && stored.Only(op.Property("alignment")) == nil:
		return op.Errorf("expected an alignment, as the access is atomic")
	}
	return verifyAccess(op, pointer, data, atomic)
}

func verifyLoad(op LoadOp) error {
	return verifyOrdered(op.Op(), op.Ptr(), op.Value(), op.Ordering(), AtomicOrderingRelease)
}

func verifyStore(op StoreOp) error {
	return verifyOrdered(op.Op(), op.Ptr(), op.Value(), op.Ordering(), AtomicOrderingAcquire)
}

func verifyGather(op GatherOp) error   { return verifyAccess(op.Op(), op.Ptrs(), op.Result(), false) }
func verifyScatter(op ScatterOp) error { return verifyAccess(op.Op(), op.Ptrs(), op.Value(), false) }
func verifyMaskedLoad(op MaskedLoadOp) error {
	return verifyAccess(op.Op(), op.Ptr(), op.Result(), false)
}
func verifyMaskedStore(op MaskedStoreOp) error {
	return verifyAccess(op.Op(), op.Ptr(), op.Value(), false)
}

// accessesOf takes an access that is volatile or ordered to touch all memory.
func accessesOf(effect define.Effect, pointer *ir.Value, ordered bool) []define.Access {
	if ordered {
		return []define.Access{{Effect: effect, Value: pointer}, {Effect: define.Read | define.Write}}
	}
	return []define.Access{{Effect: effect, Value: pointer}}
}

func accessesLoad(op LoadOp) []define.Access {
	return accessesOf(define.Read, op.Ptr(), op.Volatile() || op.Ordering() > AtomicOrderingUnordered)
}

func accessesStore(op StoreOp) []define.Access {
	return accessesOf(define.Write, op.Ptr(), op.Volatile() || op.Ordering() > AtomicOrderingUnordered)
}

func accessesGather(op GatherOp) []define.Access   { return accessesOf(define.Read, op.Ptrs(), false) }
func accessesScatter(op ScatterOp) []define.Access { return accessesOf(define.Write, op.Ptrs(), false) }
func accessesMaskedLoad(op MaskedLoadOp) []define.Access {
	return accessesOf(define.Read, op.Ptr(), false)
}
func accessesMaskedStore(op MaskedStoreOp) []define.Access {
	return accessesOf(define.Write, op.Ptr(), false)
}
