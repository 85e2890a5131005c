package ir

import (
	"iter"
	"slices"
)

// A Block is a list of ops with arguments. Control enters at its start.
type Block struct {
	region      *Region
	prev, next  *Block
	first, last *Operation
	args        []*Value
	firstUse    *BlockUse
	id          int32
	erased      bool
}

// NewBlock returns a block that is in no region, with arguments of the given
// types at unknown locations.
func NewBlock(args ...Type) *Block {
	b := &Block{args: make([]*Value, 0, len(args))}
	for _, t := range args {
		b.AddArg(t, Location{})
	}
	return b
}

func (b *Block) mustLive() {
	if b == nil {
		panic("gomlir: nil Block")
	}
	if b.erased {
		panic("gomlir: use of an erased Block")
	}
}

// context returns the Context of what is in or around b, or nil if nothing tells.
func (b *Block) context() *Context {
	switch {
	case b.first != nil:
		return b.first.Context()
	case len(b.args) > 0:
		return b.args[0].typ.Context()
	case b.Parent() != nil:
		return b.Parent().Context()
	}
	return nil
}

func (b *Block) mustAccept(ctx *Context) {
	b.mustLive()
	if own := b.context(); own != nil && own != ctx {
		panic("gomlir: the block belongs to another Context")
	}
}

// Region returns the region that holds b, or nil.
func (b *Block) Region() *Region { return b.region }

// Parent returns the op whose region holds b, or nil.
func (b *Block) Parent() *Operation {
	if b.region == nil {
		return nil
	}
	return b.region.op
}

// IsEntry reports whether b is the first block of a region.
func (b *Block) IsEntry() bool { return b.region != nil && b.prev == nil }

// ID returns a number that no other block of b's region has, and that is less
// than twice the number of its blocks: an index for tables of facts about blocks.
// It says nothing of order, and may change when a block leaves the region.
func (b *Block) ID() int { return int(b.id) }

// Next returns the block after b in its region, or nil.
func (b *Block) Next() *Block { return b.next }

// Prev returns the block before b in its region, or nil.
func (b *Block) Prev() *Block { return b.prev }

// NumArgs returns the number of b's arguments.
func (b *Block) NumArgs() int { return len(b.args) }

// Arg returns the i'th argument.
func (b *Block) Arg(i int) *Value { return b.args[i] }

// Args returns b's arguments.
func (b *Block) Args() []*Value { return slices.Clone(b.args) }

// ArgTypes returns the types of b's arguments.
func (b *Block) ArgTypes() []Type { return TypesOf(b.args) }

// AddArg adds a last argument, and returns it.
func (b *Block) AddArg(t Type, loc Location) *Value { return b.InsertArg(len(b.args), t, loc) }

// InsertArg adds an argument at position i, and returns it.
func (b *Block) InsertArg(i int, t Type, loc Location) *Value {
	if t == nil {
		panic("gomlir: nil type for a block argument")
	}
	b.mustAccept(t.Context())
	arg := newValue(t, valueInfo{block: b, loc: loc})
	b.args = slices.Insert(b.args, i, arg)
	b.renumberArgs(i)
	return arg
}

func newValue(t Type, info valueInfo) *Value {
	both := &struct {
		value Value
		info  valueInfo
	}{Value{typ: t}, info}
	both.value.info = &both.info
	return &both.value
}

// EraseArg removes the i'th argument. It panics if that is still used.
func (b *Block) EraseArg(i int) {
	arg := b.args[i]
	arg.mustBeUnused(func(*Operation) bool { return false })
	b.args = slices.Delete(b.args, i, i+1)
	b.renumberArgs(i)
	*arg = Value{}
}

func (b *Block) renumberArgs(from int) {
	for i := from; i < len(b.args); i++ {
		b.args[i].info.index = i
	}
}

// First returns b's first op, or nil if it is empty.
func (b *Block) First() *Operation { return b.first }

// Last returns b's last op, or nil if it is empty. In valid IR that is the
// terminator, where the block needs one.
func (b *Block) Last() *Operation { return b.last }

// Ops iterates over b's ops. The loop may erase or move the current op, and
// does not visit ops that it inserts beside that. An op that it moves further
// down the block is visited again.
func (b *Block) Ops() iter.Seq[*Operation] {
	return func(yield func(*Operation) bool) {
		for op := b.first; op != nil; {
			next := op.next
			if !yield(op) {
				return
			}
			if next != nil && next.block != b {
				next = b.stillHolding(op).next
			}
			op = next
		}
	}
}

// Backward is like [Block.Ops], but goes from the last op to the first.
func (b *Block) Backward() iter.Seq[*Operation] {
	return func(yield func(*Operation) bool) {
		for op := b.last; op != nil; {
			prev := op.prev
			if !yield(op) {
				return
			}
			if prev != nil && prev.block != b {
				prev = b.stillHolding(op).prev
			}
			op = prev
		}
	}
}

// stillHolding returns the op from which a loop resumes when it has removed the
// op that was to come next.
func (b *Block) stillHolding(op *Operation) *Operation {
	if op.block != b {
		panic("gomlir: a loop over a block removed both the current op and the next; collect the ops first")
	}
	return op
}

// Split moves op and the ops after it into a new block, which it puts after b
// and returns. It adds no branch.
func (b *Block) Split(op *Operation) *Block {
	if op.mustBeInBlock() != b {
		panic("gomlir: Split needs an op of the block")
	}
	tail := &Block{first: op, last: b.last}
	if b.last = op.prev; b.last == nil {
		b.first = nil
	} else {
		b.last.next = nil
	}
	for op.prev = nil; op != nil; op = op.next {
		op.block = tail
	}
	if b.region != nil {
		b.region.insert(tail, b.next)
	}
	return tail
}

// HasUses reports whether any op names b as a successor.
func (b *Block) HasUses() bool { return b.firstUse != nil }

// HasOneUse reports whether exactly one edge leads to b.
func (b *Block) HasOneUse() bool { return b.firstUse != nil && b.firstUse.next == nil }

// Uses iterates over the places where b is named as a successor, the newest
// first. The loop may change them.
func (b *Block) Uses() iter.Seq[*BlockUse] {
	return func(yield func(*BlockUse) bool) {
		uses := make([]*BlockUse, 0, 4)
		for u := b.firstUse; u != nil; u = u.next {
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
			if u.owner.block != nil && !yield(u.owner.block) {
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
}

// Block returns the successor.
func (u *BlockUse) Block() *Block { return u.block }

// Owner returns the op that has the successor.
func (u *BlockUse) Owner() *Operation { return u.owner }

// Index returns the position of u among its op's successors.
func (u *BlockUse) Index() int { return indexIn(u.owner.successors(), u) }

// Set changes the successor.
func (u *BlockUse) Set(b *Block) {
	u.owner.mustLive()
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
