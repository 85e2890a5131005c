package pass

import (
	"context"

	"github.com/gomlir/gomlir/dominance"
	"github.com/gomlir/gomlir/internal/effects"
	"github.com/gomlir/gomlir/ir"
)

// CSE returns the pass that eliminates common subexpressions. It replaces an op
// that has no effects with an equal one that dominates it, and an op that only
// reads memory with an equal one earlier in its block, if nothing between them may
// write. It also erases the ops that are dead when it meets them.
func CSE() Pass {
	return Pass{Name: "cse", Summary: "replace ops with equal ones that have already run", Run: func(ctx context.Context, op *ir.Operation) error {
		e := &eliminator{}
		for _, r := range op.Regions() {
			e.region(ctx, r)
		}
		for _, dead := range e.dead {
			dead.Erase()
		}
		return context.Cause(ctx)
	}}
}

type eliminator struct {
	known    scopedOps
	effects  effects.Cache
	contents contentHasher
	// dead are erased at the end, each after those within it. Until then they keep
	// their operands in use, as in MLIR, so one run erases only the end of a dead chain.
	dead []*ir.Operation
}

func (e *eliminator) region(ctx context.Context, r *ir.Region) {
	outer := e.known.len()
	defer e.known.truncate(outer)
	switch {
	case r.Empty():
		return
	case r.HasOneBlock():
		e.block(ctx, r.Entry())
		return
	case r.Parent().Definition() == nil:
		return // its branches may not mean what ours do
	}
	type visit struct {
		block *ir.Block
		known int // how many ops its dominators have
	}
	tree := dominance.NewTree(r)
	for pending := []visit{{r.Entry(), outer}}; len(pending) > 0; {
		v := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		e.known.truncate(v.known)
		e.block(ctx, v.block)
		for child := range tree.Children(v.block) {
			pending = append(pending, visit{child, e.known.len()})
		}
	}
}

func (e *eliminator) block(ctx context.Context, b *ir.Block) {
	if ctx.Err() != nil {
		return
	}
	writes := writeFinder{effects: &e.effects, unseen: b.First()}
	for op := range b.Ops() {
		nests := op.NumRegions() > 0
		if nests {
			e.within(ctx, op)
		}
		if e.contents.add(op); op.Has(ir.Terminator) {
			continue
		}
		if !op.HasUses() && e.effects.Removable(op) {
			e.dead = append(e.dead, op)
			continue
		}
		summary := e.effects.Of(op)
		if summary&effects.Acts != 0 || nests && !plainRegions(op) {
			continue
		}
		hash := e.contents.hashOf(op)
		equal := e.known.find(op, hash)
		if equal == nil || summary != 0 && (equal.Block() != b || writes.between(equal, op)) {
			e.known.add(op, hash)
		} else {
			e.replace(op, equal)
		}
	}
}

func (e *eliminator) within(ctx context.Context, op *ir.Operation) {
	floor := e.known.floor
	if op.Has(ir.IsolatedFromAbove) || op.Definition() == nil {
		e.known.floor = e.known.len()
	}
	visit := func() {
		for i := range op.NumRegions() {
			e.region(ctx, op.Region(i))
		}
	}
	e.contents.measure(op, e.effects.Of(op)&effects.Acts == 0, visit)
	e.known.floor = floor
}

// plainRegions reports whether no region of op has more than one block.
func plainRegions(op *ir.Operation) bool {
	for i := range op.NumRegions() {
		if r := op.Region(i); r.Entry() != r.Last() {
			return false
		}
	}
	return true
}

func (e *eliminator) replace(op, equal *ir.Operation) {
	graph := dominance.IsGraph(op.Block().Region())
	for i := range op.NumResults() {
		if !graph {
			op.Result(i).ReplaceAllUses(equal.Result(i))
			continue
		}
		// An op that is known already must keep the operands by which it is found.
		op.Result(i).ReplaceUsesIf(equal.Result(i), func(use *ir.Use) bool {
			return e.known.find(use.Owner(), e.contents.hashOf(use.Owner())) == nil
		})
	}
	if !op.HasUses() {
		e.dead = append(e.dead, op)
	}
	if equal.Loc() == (ir.Location{}) {
		equal.SetLoc(op.Loc())
	}
}

// A writeFinder goes once through a block, as far as it is asked.
type writeFinder struct {
	effects      *effects.Cache
	unseen, last *ir.Operation // last is the latest op seen that may write
}

// between reports whether an op after from and before to may write memory. Each
// call's to must be later than the one before.
func (w *writeFinder) between(from, to *ir.Operation) bool {
	for ; w.unseen != to; w.unseen = w.unseen.Next() {
		if w.effects.Of(w.unseen)&effects.Writes != 0 {
			w.last = w.unseen
		}
	}
	return w.last != nil && from.IsBefore(w.last)
}
