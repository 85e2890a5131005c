package ir

import (
	"math"

	"github.com/gomlir/gomlir/internal/base/slab"
)

// MoveBefore moves op, from wherever it is, to just before other.
func (op *Operation) MoveBefore(other *Operation) { op.moveTo(other.mustBeInBlock(), other) }

// MoveAfter moves op, from wherever it is, to just after other.
func (op *Operation) MoveAfter(other *Operation) { op.moveTo(other.mustBeInBlock(), other.Next()) }

// Append moves op, from wherever it is, to the end of b.
func (b *Block) Append(op *Operation) { op.moveTo(b, nil) }

// Prepend moves op, from wherever it is, to the start of b.
func (b *Block) Prepend(op *Operation) {
	b.mustLive()
	op.moveTo(b, b.first)
}

// Detach takes op out of its block, leaving its operands and uses as they are.
func (op *Operation) Detach() {
	op.mustLive()
	switch s := op.cell.Slab(); {
	case op.block.IsNil():
		return
	case op.prev.IsNear() && op.next.IsNear():
		op.prev.GetNear(s).next, op.next.GetNear(s).prev = op.next, op.prev
	default:
		op.block.Get(s).join(op.prev.Get(s), op.next.Get(s))
	}
	op.leave()
	op.moves++
}

// leave clears op's links to its block and neighbours.
func (op *Operation) leave() {
	s := op.cell.Slab()
	op.block.Clear(s)
	op.prev.Clear(s)
	op.next.Clear(s)
}

// join makes two ops of b neighbours. Nil stands for an end of b.
func (b *Block) join(prev, next *Operation) {
	if prev != nil {
		prev.next.Set(prev.cell.Slab(), next)
	} else {
		b.first = next
	}
	if next != nil {
		next.prev.Set(next.cell.Slab(), prev)
	} else {
		b.last = prev
	}
}

func (op *Operation) mustBeInBlock() *Block {
	b := op.Block()
	if b == nil {
		panic("gomlir: " + op.Name() + " is not in a block")
	}
	return b
}

func (op *Operation) moveTo(b *Block, before *Operation) {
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
	prev := b.last
	if s := op.cell.Slab(); before == nil && prev != nil && prev.cell.Slab() == s && prev.order < lastOrder {
		op.block, op.order = prev.block.Shared(s), prev.order+orderStride
		op.prev, prev.next, b.last = slab.Near[Operation](&prev.cell), slab.Near[Operation](&op.cell), op
		return
	}
	if before != nil {
		prev = before.Prev()
	}
	op.enter(b, prev, before)
	b.join(prev, op)
	b.join(op, before)
	op.assignOrder(b, prev, before)
}

// enter links op to b, by the link of a neighbour in the same slab if it has one.
func (op *Operation) enter(b *Block, prev, next *Operation) {
	switch s := op.cell.Slab(); {
	case prev != nil && prev.cell.Slab() == s:
		op.block = prev.block.Shared(s)
	case next != nil && next.cell.Slab() == s:
		op.block = next.block.Shared(s)
	default:
		op.block = b.linkIn(s)
	}
}

// The order of ops in a block is kept by labels with gaps between them. They are
// always valid, so that comparing two ops writes nothing and readers need no lock.
const (
	firstOrder  = 1 << 63
	orderStride = 1 << 28
	lastOrder   = math.MaxUint64 - orderStride
)

func (op *Operation) assignOrder(b *Block, prev, next *Operation) {
	switch {
	case prev == nil && next == nil:
		op.order = firstOrder
	case next == nil && prev.order < lastOrder:
		op.order = prev.order + orderStride
	case prev == nil && next.order > orderStride:
		op.order = next.order - orderStride
	case prev == nil || next == nil:
		spread(b.first, nil, firstOrder, orderStride)
	default:
		op.makeRoom(b)
	}
}

// makeRoom labels an op that has two neighbours. It widens a window over the ops
// that follow until their labels are sparse, and spaces those evenly: Dietz and
// Sleator's list labelling, which relabels few ops on average in any pattern.
func (op *Operation) makeRoom(b *Block) {
	base, end, n := op.Prev().order, op.Next(), uint64(2)
	for end != nil && end.order-base <= n*n {
		end, n = end.Next(), n+1
	}
	switch {
	case end != nil:
		spread(op, end, base, (end.order-base)/n)
	case (math.MaxUint64-base)/n > orderStride:
		spread(op, nil, base, orderStride)
	default:
		spread(b.first, nil, firstOrder, orderStride)
	}
}

func spread(from, to *Operation, base, step uint64) {
	for op := from; op != to; op = op.Next() {
		base += step
		op.order = base
	}
}
