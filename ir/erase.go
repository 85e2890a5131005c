package ir

import (
	"slices"

	"github.com/gomlir/gomlir/internal/base/slab"
)

// Erase takes op out of its block and destroys it, with all that it holds. It
// panics, having changed nothing, if an op outside still uses any of that.
func (op *Operation) Erase() {
	// This spells out the usual op: one that is unused, holds nothing, and has the next op
	// and uses in its own slab. That takes and frees no slot, and is several times as quick.
	op.mustLive()
	s := op.cell.Slab()
	if !op.rest.IsNil() || !op.named.IsNil() || s.MayHoldRefs() || op.next.IsFar() || !op.prev.IsNear() && (op.prev.IsNil() || op.next.IsNil()) ||
		op.numResults > 1 || op.numResults == 1 && (!op.inlineResult(0).first.IsNil() || !op.inlineResult(0).name.IsNil()) {
		op.eraseAny()
		return
	}
	for n := int(op.numOperands); n > 0; n-- {
		u := op.inlineUse(n - 1)
		var v *Value
		switch prev, next := u.prev, u.next; {
		case prev.IsNil() && next.IsNear():
			if v = u.value.Leave(s); v != nil {
				next.GetNear(s).prev = prev
				v.first.Replace(v.cell.Slab(), &next.GetNear(s).cell)
			}
		case prev.IsNil() && next.IsNil() && u.value.IsNear():
			v = u.value.GetNear(s)
			v.first = next
		case prev.IsNear() && !next.IsFar():
			if v = u.value.Leave(s); v != nil {
				if prev.GetNear(s).next = next; next.IsNear() {
					next.GetNear(s).prev = prev
				}
			}
		}
		if v == nil {
			op.numOperands = uint8(n)
			op.eraseAny()
			return
		}
		u.value = slab.Link[Value]{}
	}
	b, prev, next := op.block.Leave(s), op.prev, op.next
	if op.numOperands = 0; b == nil {
		op.eraseAny()
		return
	}
	if next.IsNil() {
		prev.GetNear(s).next, b.last = next, prev.GetNear(s)
	} else {
		before, after := prev.Get(s), next.GetNear(s)
		before.next.Replace(before.cell.Slab(), &after.cell)
		after.prev, op.prev = prev, slab.Link[Operation]{} // with its slot, if it has one
	}
	if op.numResults > 0 {
		op.inlineResult(0).typ = slab.Ref[Type]{}
	}
	op.kind, op.block, op.numResults = slab.Ref[*OpName]{}, slab.Link[Block]{}, 0
}

func (op *Operation) eraseAny() {
	if op.HasUses() || !op.rest.IsNil() {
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
		for op != nil && !doomed[op.Block()] {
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
	for u := v.firstUse(); u != nil; u = u.nextUse() {
		if !inside(u.Owner()) {
			panic("gomlir: cannot erase " + v.String() + ", which " + u.Owner().Name() + " still uses")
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
	for op := b.first; op != nil; op = op.Next() {
		op.mustBeUnused(inside)
	}
}

// dropReferences unlinks every use within op. It must end before destroy
// begins, since unlinking a use writes to its neighbours.
func (op *Operation) dropReferences() {
	op.dropOperands()
	rest := op.readRest()
	for i := range rest.successors {
		rest.successors[i].unlink()
	}
	clear(rest.successors)
	for _, r := range rest.regions {
		for b := r.first; b != nil; b = b.next {
			b.dropReferences()
		}
	}
}

func (b *Block) dropReferences() {
	for op := b.first; op != nil; op = op.Next() {
		op.dropReferences()
	}
}

// destroy clears every link, so that op keeps nothing alive while its slab lives.
func (op *Operation) destroy() {
	s := op.cell.Slab()
	for i := range op.OpName().defaults {
		op.property(i).Clear(s)
	}
	for i := range int(op.numResults) {
		v := op.inlineResult(i)
		v.typ.Clear(s)
		v.name.Clear(s)
	}
	if !op.rest.IsNil() {
		op.readRest().destroy()
		op.rest.Clear(s)
	}
	op.site.place.Clear(s)
	op.named.Clear(s)
	op.kind, op.numResults = slab.Ref[*OpName]{}, 0
}

func (r *rest) destroy() {
	if r.rare != nil {
		for _, v := range r.rare.results {
			v.destroy()
		}
	}
	for _, region := range r.regions {
		for b := region.first; b != nil; {
			next := b.next
			b.destroy()
			b = next
		}
		*region = Region{room: region.room} // which a walk may still be going through
	}
}

func (v *loneValue) destroy() {
	s := v.cell.Slab()
	v.typ.Clear(s)
	v.name.Clear(s)
	v.op.Clear(s)
	v.block.Clear(s)
	v.site.place.Clear(s)
}

func (b *Block) destroy() {
	for _, arg := range b.args {
		arg.asLone().destroy()
	}
	for op := b.first; op != nil; {
		next := op.Next()
		op.leave()
		op.destroy()
		op = next
	}
	*b = Block{erased: true}
}
