package ir

import "iter"

func (op *Operation) successors() []BlockUse {
	op.mustLive()
	return op.readRest().successors
}

// setSuccessors gives a new op its successors.
func (op *Operation) setSuccessors(blocks []*Block) {
	var uses []BlockUse
	if n := len(blocks); n <= 2 && op.rest.IsNil() { // a branch takes one allocation
		both := new(struct {
			rest
			uses [2]BlockUse
		})
		uses = both.uses[:n]
		op.rest.Set(op.cell.Slab(), &both.rest)
	} else {
		uses = make([]BlockUse, n)
	}
	for i, b := range blocks {
		uses[i].owner, uses[i].index = op, i
		uses[i].link(b)
	}
	op.ensureRest().successors = uses
}

// NumSuccessors returns the number of op's successors.
func (op *Operation) NumSuccessors() int {
	if op.mustLive(); op.rest.IsNil() {
		return 0
	}
	return len(op.successors())
}

func (op *Operation) successor(i int) *BlockUse {
	if uses := op.successors(); uint(i) < uint(len(uses)) {
		return &uses[i]
	}
	panic(op.outOfRange("successor", i))
}

// Successor returns the i'th successor.
func (op *Operation) Successor(i int) *Block { return op.successor(i).block }

// Successors returns op's successors.
func (op *Operation) Successors() []*Block {
	blocks := make([]*Block, op.NumSuccessors())
	for i := range blocks {
		blocks[i] = op.Successor(i)
	}
	return blocks
}

// SetSuccessor changes the i'th successor.
func (op *Operation) SetSuccessor(i int, b *Block) { op.successor(i).Set(b) }

// HasUses reports whether any op names b as a successor.
func (b *Block) HasUses() bool { return b.live().firstUse != nil }

// HasOneUse reports whether exactly one edge leads to b.
func (b *Block) HasOneUse() bool { return b.HasUses() && b.firstUse.next == nil }

// Uses iterates over the places where b is named as a successor, the newest
// first. The loop may change them.
func (b *Block) Uses() iter.Seq[*BlockUse] {
	return func(yield func(*BlockUse) bool) {
		uses := make([]*BlockUse, 0, 4)
		for u := b.live().firstUse; u != nil; u = u.next {
			uses = append(uses, u)
		}
		for _, u := range uses {
			if u.block == b && !yield(u) {
				return
			}
		}
	}
}

// Predecessors iterates over the blocks that branch to b, once for each edge.
func (b *Block) Predecessors() iter.Seq[*Block] {
	return func(yield func(*Block) bool) {
		for u := range b.Uses() {
			if from := u.owner.Block(); from != nil && !yield(from) {
				return
			}
		}
	}
}

// ReplaceAllUses makes every branch to b a branch to other.
func (b *Block) ReplaceAllUses(other *Block) {
	for u := range b.Uses() {
		u.Set(other)
	}
}

// A BlockUse is one successor of an op.
type BlockUse struct {
	block *Block
	owner *Operation
	next  *BlockUse
	prev  **BlockUse
	index int
}

// Block returns the successor.
func (u *BlockUse) Block() *Block { return u.block }

// Owner returns the op that has the successor.
func (u *BlockUse) Owner() *Operation { return u.owner }

// Index returns the position of u among its op's successors.
func (u *BlockUse) Index() int { return u.index }

// Set changes the successor.
func (u *BlockUse) Set(b *Block) {
	if u.owner == nil {
		panic("gomlir: use of an erased successor")
	}
	b.mustAccept(u.owner.Context())
	u.unlink()
	u.link(b)
}

func (u *BlockUse) link(b *Block) {
	u.block, u.next, u.prev = b, b.firstUse, &b.firstUse
	if u.next != nil {
		u.next.prev = &u.next
	}
	b.firstUse = u
}

func (u *BlockUse) unlink() {
	*u.prev = u.next
	if u.next != nil {
		u.next.prev = u.prev
	}
}
