package rewrite

import (
	"fmt"

	"github.com/gomlir/gomlir/ir"
)

// Move moves op, from wherever it is, to where r is inserting.
func (r *Rewriter) Move(op *ir.Operation) {
	r.noteChanged(op.Block())
	r.Insert(op)
	r.noteChanged(op.Block())
	r.work.add(op)
}

// Inline moves the ops of block, its terminator too, to just before another op,
// with args in place of its arguments. It then erases the block.
func (r *Rewriter) Inline(block *ir.Block, before *ir.Operation, args ...*ir.Value) {
	r.dissolve(block, args, func(op *ir.Operation) { op.MoveBefore(before) })
}

// Merge is like [Rewriter.Inline], but moves the ops to the end of another block.
func (r *Rewriter) Merge(block, into *ir.Block, args ...*ir.Value) {
	r.dissolve(block, args, into.Append)
}

func (r *Rewriter) dissolve(block *ir.Block, args []*ir.Value, move func(*ir.Operation)) {
	if len(args) != block.NumArgs() {
		panic(fmt.Sprintf("gomlir: %d values cannot replace the %d arguments of a block", len(args), block.NumArgs()))
	}
	for i, v := range args {
		r.ReplaceUses(block.Arg(i), v)
	}
	for op := range block.Ops() {
		move(op)
		r.work.add(op)
	}
	block.Erase()
}

// Split moves op and the ops after it to a new block, which it puts after op's own and
// returns. It leaves r inserting at the end of the old block, which lacks a terminator.
// It takes time for each op that it moves, so split a long block from its end.
func (r *Rewriter) Split(op *ir.Operation) *ir.Block {
	head := op.Block()
	tail := head.Split(op)
	r.AtEnd(head)
	return tail
}

// MoveBlock moves block, from wherever it is, to just before another.
func (r *Rewriter) MoveBlock(block, before *ir.Block) {
	r.noteChanged(block)
	block.MoveBefore(before)
	r.noteMoved(block)
}

// InlineRegion moves all the blocks of region to just before another block.
func (r *Rewriter) InlineRegion(region *ir.Region, before *ir.Block) {
	for block := range region.Blocks() {
		r.MoveBlock(block, before)
	}
}

// MoveRegion moves all the blocks of from to the end of to, as for an op that takes over
// the body of another.
func (r *Rewriter) MoveRegion(from, to *ir.Region) {
	for block := range from.Blocks() {
		r.noteChanged(block)
		to.Append(block)
		r.noteMoved(block)
	}
}

// EraseBlock erases block, to which nothing may branch and whose values must have no
// uses outside it.
func (r *Rewriter) EraseBlock(block *ir.Block) {
	r.noteChanged(block)
	for op := range block.Ops() {
		r.noteAllSources(op)
	}
	block.Erase()
}

// noteChanged notes the op around block, which may be nil.
func (r *Rewriter) noteChanged(block *ir.Block) {
	if block != nil && block.Parent() != nil {
		r.work.add(block.Parent())
		r.effects.Forget(block.Parent())
	}
}

func (r *Rewriter) noteMoved(block *ir.Block) {
	if r.noteChanged(block); r.work != nil {
		for op := range block.Backward() {
			r.work.add(op)
		}
	}
}
