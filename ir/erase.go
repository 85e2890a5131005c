package ir

import "slices"

// Erase takes op out of its block and destroys it, with all that it holds. It
// panics, having changed nothing, if an op outside still uses any of that.
func (op *Operation) Erase() {
	op.mustLive()
	if op.rest != nil || op.result.first != nil {
		op.mustBeUnused(op.Contains)
	}
	op.Detach()
	op.dropReferences()
	op.destroy()
}

// Erase takes b out of its region and destroys it, with all that it holds. It
// panics, having changed nothing, if an op outside still uses any of that.
func (b *Block) Erase() { EraseBlocks(b) }

// EraseBlocks erases blocks that may use each other, such as an unreachable loop.
// It panics, having changed nothing, if an op outside them still uses any.
func EraseBlocks(blocks ...*Block) {
	doomed := make(map[*Block]bool, len(blocks))
	blocks = slices.DeleteFunc(slices.Clone(blocks), func(b *Block) bool {
		b.mustLive()
		repeated := doomed[b]
		doomed[b] = true
		return repeated
	})
	inside := func(op *Operation) bool {
		for op != nil && !doomed[op.block] {
			op = op.Parent()
		}
		return op != nil
	}
	for _, b := range blocks {
		b.mustBeUnused(inside)
	}
	for _, b := range blocks {
		b.Detach() // first, since one of the blocks may lie within another
	}
	for _, b := range blocks {
		b.dropReferences()
	}
	for _, b := range blocks {
		b.destroy()
	}
}

// Clear erases all of r's blocks.
func (r *Region) Clear() { EraseBlocks(slices.Collect(r.Blocks())...) }

func (v *Value) mustBeUnused(inside func(*Operation) bool) {
	for u := v.first; u != nil; u = u.next {
		if !inside(u.owner) {
			panic("gomlir: cannot erase " + v.String() + ", which " + u.owner.Name() + " still uses")
		}
	}
}

func (op *Operation) mustBeUnused(inside func(*Operation) bool) {
	for i := range op.NumResults() {
		op.Result(i).mustBeUnused(inside)
	}
	for _, r := range op.regions() {
		for b := r.first; b != nil; b = b.next {
			b.mustBeUnused(inside)
		}
	}
}

func (b *Block) mustBeUnused(inside func(*Operation) bool) {
	for u := b.firstUse; u != nil; u = u.next {
		if !inside(u.owner) {
			panic("gomlir: cannot erase a block to which " + u.owner.Name() + " still branches")
		}
	}
	for _, arg := range b.args {
		arg.mustBeUnused(inside)
	}
	for op := b.first; op != nil; op = op.next {
		op.mustBeUnused(inside)
	}
}

// dropReferences unlinks every use within op. It must end before destroy
// begins, since unlinking a use writes to its neighbours.
func (op *Operation) dropReferences() {
	op.dropOperands()
	for i := range op.successors() {
		op.rest.successors[i].unlink()
	}
	clear(op.successors())
	for _, r := range op.regions() {
		for b := r.first; b != nil; b = b.next {
			b.dropReferences()
		}
	}
}

func (b *Block) dropReferences() {
	for op := b.first; op != nil; op = op.next {
		op.dropReferences()
	}
}

// destroy clears every pointer, so that op keeps nothing alive while its slab lives.
func (op *Operation) destroy() {
	if op.rest != nil {
		for _, v := range op.rest.results {
			*v = Value{}
		}
		for _, r := range op.rest.regions {
			for b := range r.Blocks() {
				b.destroy()
			}
			*r = Region{}
		}
	}
	*op = Operation{head: &erased}
}

func (b *Block) destroy() {
	for _, arg := range b.args {
		*arg = Value{}
	}
	for op := b.first; op != nil; {
		next := op.next
		op.destroy()
		op = next
	}
	*b = Block{erased: true}
}
