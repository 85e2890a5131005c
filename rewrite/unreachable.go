package rewrite

import (
	"slices"

	"github.com/gomlir/gomlir/ir"
)

// eraseUnreachable erases the blocks of r to which no path leads.
func eraseUnreachable(r *ir.Region) {
	reached := map[*ir.Block]bool{r.Entry(): true}
	for pending := []*ir.Block{r.Entry()}; len(pending) > 0; pending = pending[1:] {
		for _, next := range successorsOf(pending[0]) {
			if !reached[next] {
				reached[next], pending = true, append(pending, next)
			}
		}
	}
	ir.EraseBlocks(slices.DeleteFunc(slices.Collect(r.Blocks()), func(b *ir.Block) bool { return reached[b] })...)
}

func successorsOf(b *ir.Block) []*ir.Block {
	if b.Last() == nil {
		return nil
	}
	return b.Last().Successors()
}

// successorEnds returns the last op of each successor of op. Unlike a block, an op
// can be asked later whether it has been erased.
func successorEnds(op *ir.Operation) (ends []*ir.Operation) {
	for i := range op.NumSuccessors() {
		if end := op.Successor(i).Last(); end != nil {
			ends = append(ends, end)
		}
	}
	return ends
}

// prune is given the last ops of blocks that may have lost an edge. It erases those
// blocks that have none left, with all that only they lead to, and notes the branch
// to each block that is left with one. What it cannot erase waits for the next round.
func (r *Rewriter) prune(ends []*ir.Operation) {
	var orphans []*ir.Block
	doomed := make(map[*ir.Block]bool)
	consider := func(b *ir.Block) {
		if !doomed[b] && !b.IsEntry() && !b.HasUses() {
			doomed[b], orphans = true, append(orphans, b)
		}
	}
	for _, end := range ends {
		if !end.Erased() {
			consider(end.Block())
		}
	}
	var cut [][]*ir.Block               // the successors of each orphan, whose edges now lead back to it
	for i := 0; i < len(orphans); i++ { //nolint:intrange // the list grows meanwhile
		b := orphans[i]
		cut = append(cut, successorsOf(b))
		for j, next := range cut[i] {
			b.Last().SetSuccessor(j, b)
			if consider(next); next.Last() != nil {
				ends = append(ends, next.Last())
			}
		}
	}
	if slices.ContainsFunc(orphans, func(b *ir.Block) bool { return escapes(b, doomed) }) {
		for i, b := range orphans {
			for j, next := range cut[i] {
				b.Last().SetSuccessor(j, next)
			}
		}
		return
	}
	ir.EraseBlocks(orphans...)
	for _, end := range ends {
		if !end.Erased() && end.Block().HasOneUse() {
			for use := range end.Block().Uses() {
				r.work.add(use.Owner())
			}
		}
	}
}

// escapes reports whether a value of b is used outside some blocks of its region.
func escapes(b *ir.Block, blocks map[*ir.Block]bool) bool {
	values := b.Args()
	for op := range b.Ops() {
		values = append(values, op.Results()...)
	}
	for _, v := range values {
		for use := range v.Uses() {
			user := use.Owner()
			for user != nil && !blocks[user.Block()] {
				user = user.Parent()
			}
			if user == nil {
				return true
			}
		}
	}
	return false
}
