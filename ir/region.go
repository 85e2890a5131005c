package ir

import "slices"

// A Region is a list of blocks within an op. The first is its entry block. The
// zero Region is empty and in no op, ready to be filled and given to [Builder.Create].
// Once it is in an op, the struct must not be copied or assigned to.
type Region struct {
	op          *Operation
	first, last *Block
	count, ids  int32  // how many blocks it has, and how many IDs it has given out
	splits      uint32 // how many of its blocks have been split
	touched     bool   // only written, and first: a fresh page that is read before that faults twice

	rest rest       // of its op, if it is the first region
	room [2]*Region // for the regions of that
}

// Parent returns the op that holds r, or nil.
func (r *Region) Parent() *Operation { return r.op }

// Index returns the position of r among its op's regions, or -1 if it is in no op.
func (r *Region) Index() int {
	if r.op == nil {
		return -1
	}
	return slices.Index(r.op.regions(), r)
}

// Entry returns r's first block, or nil if it is empty.
func (r *Region) Entry() *Block { return r.first }

// Last returns r's last block, or nil if it is empty.
func (r *Region) Last() *Block { return r.last }

// Empty reports whether r has no block.
func (r *Region) Empty() bool { return r.first == nil }

// HasOneBlock reports whether r has exactly one block.
func (r *Region) HasOneBlock() bool { return r.first != nil && r.first == r.last }

// Contains reports whether op lies within r, at any depth.
func (r *Region) Contains(op *Operation) bool {
	for ; op != nil; op = op.Parent() {
		if b := op.Block(); b != nil && b.region == r {
			return true
		}
	}
	return false
}

// AddBlock adds a last block with arguments of the given types, and returns it.
func (r *Region) AddBlock(args ...Type) *Block {
	b := NewBlock(args...)
	r.Append(b)
	return b
}

// Append moves b, from wherever it is, to the end of r.
func (r *Region) Append(b *Block) {
	r.touched = true
	b.moveTo(r, nil)
}

// TakeBlocks moves all the blocks of other to the end of r.
func (r *Region) TakeBlocks(other *Region) {
	if other != r && other.Contains(r.op) {
		panic("gomlir: a region cannot be moved into itself")
	}
	for other != r && other.first != nil {
		r.Append(other.first)
	}
}

// MoveBefore moves b, from wherever it is, to just before other.
func (b *Block) MoveBefore(other *Block) { b.moveTo(other.mustBeInRegion(), other) }

// MoveAfter moves b, from wherever it is, to just after other.
func (b *Block) MoveAfter(other *Block) { b.moveTo(other.mustBeInRegion(), other.next) }

// Detach takes b out of its region, leaving its ops and uses as they are.
func (b *Block) Detach() {
	b.mustLive()
	r := b.region
	if r == nil {
		return
	}
	if b.prev != nil {
		b.prev.next = b.next
	} else {
		r.first = b.next
	}
	if b.next != nil {
		b.next.prev = b.prev
	} else {
		r.last = b.prev
	}
	b.region, b.prev, b.next, b.id, b.origin = nil, nil, nil, 0, 0
	b.moves++
	if r.count--; r.ids/2 >= r.count {
		r.renumber()
	}
}

func (r *Region) renumber() {
	r.ids = 0
	for b := r.first; b != nil; b = b.next {
		b.id = r.ids
		r.ids++
	}
}

func (b *Block) mustBeInRegion() *Region {
	b.mustLive()
	if b.region == nil {
		panic("gomlir: the block is not in a region")
	}
	return b.region
}

func (b *Block) moveTo(r *Region, before *Block) {
	b.mustLive()
	if r.op != nil {
		b.mustAccept(r.op.Context())
	}
	for op := r.op; op != nil && b.first != nil; op = op.Parent() {
		if op.Block() == b {
			panic("gomlir: a block cannot be moved into itself")
		}
	}
	if b != before {
		b.Detach()
		r.insert(b, before)
	}
}

func (r *Region) insert(b, before *Block) {
	b.region, b.next, b.id = r, before, r.ids
	r.count++
	r.ids++
	if before == nil {
		b.prev, r.last = r.last, b
	} else {
		b.prev, before.prev = before.prev, b
	}
	if b.prev == nil {
		r.first = b
	} else {
		b.prev.next = b
	}
}
