package ir

import "iter"

// Ops iterates over b's ops. The loop may erase or move the current op or any other,
// and does not visit ops that it inserts beside the current one. An op that it moves
// further down the block is visited there. If it splits b, it goes on through the ops
// that were split off.
//
// It panics if it cannot tell where to go on: when one step has erased or moved both
// the current op and the next.
func (b *Block) Ops() iter.Seq[*Operation] {
	return func(yield func(*Operation) bool) { b.each(yield, false) }
}

// each is the loop of Ops, and if deep is set of Walk. It reports whether it ran to its end.
func (b *Block) each(yield func(*Operation) bool, deep bool) bool {
	loop := b.loop()
	for op := b.first; op != nil; {
		current, next := mark{op, op.moves}, markOf(op.next.Get(op.cell.Slab()))
		if next.op == nil {
			loop.piece = op.Block()
		}
		if !yield(op) || !op.rest.IsNil() && deep && !op.walkWithin(yield) {
			return false
		}
		if op = next.op; op == nil || !next.stayed() {
			op = loop.resume(current, next)
		}
	}
	return true
}

// A mark is an op, or nil, and how often it had been moved.
type mark struct {
	op    *Operation
	moves uint16
}

func markOf(op *Operation) mark {
	if op == nil {
		return mark{}
	}
	return mark{op, op.moves}
}

// stayed reports whether the op, which is not nil, has been neither moved nor erased.
// Splitting its block does not count as moving it.
func (m mark) stayed() bool { return m.op.moves == m.moves && !m.op.kind.IsZero() }

const lostPlace = "gomlir: a loop over a block removed both the current op and the next; collect the ops first"

// An opLoop goes through a block, and then through the blocks that are split off it.
type opLoop struct {
	piece, stop *Block // the block that it is in at its end, and the one that followed at first
	region      *Region
	splits      uint32 // of the region, at first
}

func (b *Block) loop() opLoop {
	b.mustLive()
	l := opLoop{piece: b, stop: b.next, region: b.region}
	if b.region != nil {
		l.splits = b.region.splits
	}
	return l
}

// resume returns the op to visit when the next is gone or there was none, or else nil.
func (l *opLoop) resume(current, next mark) *Operation {
	switch {
	case current.stayed():
		if after := current.op.Next(); next.op != nil && after != nil {
			return after
		}
		l.piece = current.op.Block()
	case next.op != nil:
		panic(lostPlace)
	}
	if l.region == nil || l.region.splits == l.splits || l.piece.region != l.region {
		return nil
	}
	for b := l.piece.next; b != nil && b != l.stop; b = b.next {
		if b.origin > l.splits && b.first != nil {
			return b.first
		}
	}
	return nil
}

// Backward is like [Block.Ops], but goes from the last op to the first. It panics
// if the loop splits off ops that it has yet to visit.
func (b *Block) Backward() iter.Seq[*Operation] {
	return func(yield func(*Operation) bool) {
		b.mustLive()
		for op := b.last; op != nil; {
			current, prev, splits := mark{op, op.moves}, markOf(op.prev.Get(op.cell.Slab())), b.splits
			if !yield(op) || prev.op == nil {
				return
			}
			if op = prev.op; !prev.stayed() || b.splits != splits {
				op = b.retreat(current, prev)
			}
		}
	}
}

func (b *Block) retreat(current, prev mark) *Operation {
	from := prev.op
	switch {
	case prev.stayed():
	case current.stayed():
		if from = current.op.Prev(); from == nil && current.op.Block() != b {
			return b.last
		}
	default:
		panic(lostPlace)
	}
	if from != nil && from.Block() != b {
		panic("gomlir: a backward loop over a block split off ops that it had yet to visit; collect the ops first")
	}
	return from
}

// Blocks iterates over r's blocks. The loop may erase or move the current block or any
// other, and does not visit blocks that it inserts beside the current one. It panics
// if one step has erased or moved both the current block and the next.
func (r *Region) Blocks() iter.Seq[*Block] {
	return func(yield func(*Block) bool) {
		for b := r.first; b != nil; {
			next, moves, nextMoves := b.next, b.moves, b.next.timesMoved()
			if !yield(b) {
				return
			}
			if next != nil && (next.region != r || next.moves != nextMoves) {
				if b.region != r || b.moves != moves {
					panic("gomlir: a loop over a region removed both the current block and the next; collect the blocks first")
				}
				next = b.next
			}
			b = next
		}
	}
}

func (b *Block) timesMoved() uint32 {
	if b == nil {
		return 0
	}
	return b.moves
}
