package ir

import "math"

// MoveBefore moves op, from wherever it is, to just before other.
func (op *Operation) MoveBefore(other *Operation) { op.moveTo(other.mustBeInBlock(), other) }

// MoveAfter moves op, from wherever it is, to just after other.
func (op *Operation) MoveAfter(other *Operation) { op.moveTo(other.mustBeInBlock(), other.next) }

// Append moves op, from wherever it is, to the end of b.
func (b *Block) Append(op *Operation) { op.moveTo(b, nil) }

// Prepend moves op, from wherever it is, to the start of b.
func (b *Block) Prepend(op *Operation) { op.moveTo(b, b.first) }

// Detach takes op out of its block, leaving its operands and uses as they are.
func (op *Operation) Detach() {
	op.mustLive()
	b := op.block
	if b == nil {
		return
	}
	if op.prev != nil {
		op.prev.next = op.next
	} else {
		b.first = op.next
	}
	if op.next != nil {
		op.next.prev = op.prev
	} else {
		b.last = op.prev
	}
	op.block, op.prev, op.next = nil, nil, nil
}

func (op *Operation) mustBeInBlock() *Block {
	op.mustLive()
	if op.block == nil {
		panic("gomlir: " + op.Name() + " is not in a block")
	}
	return op.block
}

func (op *Operation) moveTo(b *Block, before *Operation) {
	op.mustLive()
	b.mustAccept(op.Context())
	if op.NumRegions() > 0 && op.Contains(b.Parent()) {
		panic("gomlir: " + op.Name() + " cannot be moved into itself")
	}
	if op != before {
		op.Detach()
		b.insert(op, before)
	}
}

// insert links a detached op into b before another, or at the end if that is nil.
func (b *Block) insert(op, before *Operation) {
	op.block = b
	if before == nil {
		op.prev, b.last = b.last, op
	} else {
		op.prev, op.next, before.prev = before.prev, before, op
	}
	if op.prev == nil {
		b.first = op
	} else {
		op.prev.next = op
	}
	op.assignOrder()
}

// The order of ops in a block is kept by labels with gaps between them. They are
// always valid, so that comparing two ops writes nothing and readers need no lock.
const (
	firstOrder  = 1 << 63
	orderStride = 1 << 28
)

func (op *Operation) assignOrder() {
	prev, next := op.prev, op.next
	switch {
	case prev == nil && next == nil:
		op.order = firstOrder
	case next == nil && prev.order < math.MaxUint64-orderStride:
		op.order = prev.order + orderStride
	case prev == nil && next.order > orderStride:
		op.order = next.order - orderStride
	case prev == nil || next == nil:
		spread(op.block.first, nil, firstOrder, orderStride)
	default:
		op.makeRoom()
	}
}

// makeRoom labels an op that has two neighbours. It widens a window over the ops
// that follow until their labels are sparse, and spaces those evenly: Dietz and
// Sleator's list labelling, which relabels few ops on average in any pattern.
func (op *Operation) makeRoom() {
	base, end, n := op.prev.order, op.next, uint64(2)
	for end != nil && end.order-base <= n*n {
		end, n = end.next, n+1
	}
	switch {
	case end != nil:
		spread(op, end, base, (end.order-base)/n)
	case (math.MaxUint64-base)/n > orderStride:
		spread(op, nil, base, orderStride)
	default:
		spread(op.block.first, nil, firstOrder, orderStride)
	}
}

func spread(from, to *Operation, base, step uint64) {
	for op := from; op != to; op = op.next {
		base += step
		op.order = base
	}
}
