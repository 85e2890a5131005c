package ir

import (
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/internal/base/slab"
)

// A Block is a list of ops with arguments. Control enters at its start.
type Block struct {
	region      *Region
	prev, next  *Block
	first, last *Operation
	args        []*Value
	room        [2]*Value  // for the first args
	filler      *Builder   // set within [Builder.Within], when arguments can lie beside their users
	argSlab     *slab.Slab // for the arguments that are added at other times
	firstUse    *BlockUse
	id          int32
	origin      uint32 // which of its region's splits made it, or 0
	moves       uint32 // tells a loop that the block has left its place
	splits      uint16 // how often it has been split
	erased      bool
}

// NewBlock returns a block that is in no region, with arguments of the given
// types at unknown locations.
func NewBlock(args ...Type) *Block {
	b := newBlock(len(args))
	for i, t := range args {
		b.insertArg(i, t, Location{}, len(args)-i)
	}
	return b
}

func newBlock(args int) *Block {
	b := new(Block)
	b.args = slices.Grow(b.room[:0], args)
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

func (b *Block) live() *Block {
	b.mustLive()
	return b
}

// Erased reports whether b has been erased. Every other method of an erased block panics.
func (b *Block) Erased() bool { return b.erased }

// context returns the Context of what is in or around b, or nil if nothing tells.
func (b *Block) context() *Context {
	switch {
	case b.first != nil:
		return b.first.Context()
	case len(b.args) > 0:
		return contextOf(b.args[0].cell.Slab())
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
func (b *Block) Region() *Region { return b.live().region }

// Parent returns the op whose region holds b, or nil.
func (b *Block) Parent() *Operation {
	if b.live().region == nil {
		return nil
	}
	return b.region.op
}

// IsEntry reports whether b is the first block of a region.
func (b *Block) IsEntry() bool { return b.live().region != nil && b.prev == nil }

// ID returns a number that no other block of b's region has, and that is less
// than twice the number of its blocks: an index for tables of facts about blocks.
// It says nothing of order, and may change when a block leaves the region.
func (b *Block) ID() int { return int(b.live().id) }

// Next returns the block after b in its region, or nil.
func (b *Block) Next() *Block { return b.live().next }

// Prev returns the block before b in its region, or nil.
func (b *Block) Prev() *Block { return b.live().prev }

// NumArgs returns the number of b's arguments.
func (b *Block) NumArgs() int { return len(b.live().args) }

// Arg returns the i'th argument.
func (b *Block) Arg(i int) *Value {
	b.mustLive()
	if uint(i) >= uint(len(b.args)) {
		panic(fmt.Sprintf("gomlir: the block has no argument %d", i))
	}
	return b.args[i]
}

// Args returns b's arguments.
func (b *Block) Args() []*Value { return slices.Clone(b.live().args) }

// ArgTypes returns the types of b's arguments.
func (b *Block) ArgTypes() []Type { return TypesOf(b.live().args) }

// AddArg adds a last argument, and returns it.
func (b *Block) AddArg(t Type, loc Location) *Value { return b.InsertArg(len(b.args), t, loc) }

// InsertArg adds an argument at position i, and returns it.
func (b *Block) InsertArg(i int, t Type, loc Location) *Value {
	return b.insertArg(i, t, loc, len(b.args))
}

func (b *Block) insertArg(i int, t Type, loc Location, expected int) *Value {
	if core.IsNil(t) {
		panic("gomlir: nil type for a block argument")
	}
	ctx := t.Context()
	b.mustAccept(ctx)
	if i < 0 || i > len(b.args) {
		panic(fmt.Sprintf("gomlir: a block of %d arguments cannot take one at %d", len(b.args), i))
	}
	var arg *loneValue
	if f := b.filler; f != nil && f.block == b && f.ctx == ctx {
		arg = b.newArg(f.arena.room(ctx, loneValueSize))
	} else {
		arg = b.newArg(b.ownSlab(ctx, expected))
	}
	arg.setType(t)
	arg.site.set(arg.cell.Slab(), loc)
	b.args = slices.Insert(b.args, i, &arg.Value)
	b.renumberArgs(i)
	return &arg.Value
}

// EraseArg removes the i'th argument. It panics if that is still used.
func (b *Block) EraseArg(i int) {
	arg := b.Arg(i)
	arg.mustBeUnused(func(*Operation) bool { return false })
	b.args = slices.Delete(b.args, i, i+1)
	b.renumberArgs(i)
	arg.asLone().destroy()
}

func (b *Block) renumberArgs(from int) {
	for i := from; i < len(b.args); i++ {
		b.args[i].asLone().position = uint32(i)
	}
}

// First returns b's first op, or nil if it is empty.
func (b *Block) First() *Operation { return b.live().first }

// Last returns b's last op, or nil if it is empty. In valid IR that is the
// terminator, where the block needs one.
func (b *Block) Last() *Operation { return b.live().last }

// Split moves op and the ops after it into a new block, which it puts after b
// and returns. It adds no branch.
func (b *Block) Split(op *Operation) *Block {
	if op.mustBeInBlock() != b.live() {
		panic("gomlir: Split needs an op of the block")
	}
	prev := op.Prev()
	b.splits++
	tail := &Block{first: op, last: b.last}
	if b.last = prev; prev == nil {
		b.first = nil
	} else {
		prev.next.Clear(prev.cell.Slab())
		op.prev.Clear(op.cell.Slab())
	}
	for prev = nil; op != nil; prev, op = op, op.Next() {
		op.block.Clear(op.cell.Slab())
		op.enter(tail, prev, nil)
	}
	if r := b.region; r != nil {
		r.insert(tail, b.next)
		r.splits++
		tail.origin = r.splits
	}
	return tail
}
