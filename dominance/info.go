package dominance

import "github.com/gomlir/gomlir/ir"

// IsGraph reports whether the order of r's ops has no meaning, so that a use may
// come before its definition. That is so where r has one block, and its op has
// the trait [ir.GraphRegions] or, being unregistered, might have.
func IsGraph(r *ir.Region) bool {
	op := r.Parent()
	return op != nil && r.HasOneBlock() && (op.Has(ir.GraphRegions) || op.Definition() == nil)
}

// An Info answers questions of dominance across regions, in time proportional to
// how much deeper the second place lies than the first. It keeps the trees that
// it builds. The zero Info is ready to use, by one goroutine.
//
// Ops may be added, moved and erased between questions. After a change to a
// region's blocks or branches, call [Info.Forget].
type Info struct {
	trees map[*ir.Region]*Tree
}

// Tree returns the dominator tree of r.
func (in *Info) Tree(r *ir.Region) *Tree {
	t := in.trees[r]
	if t == nil {
		if in.trees == nil {
			in.trees = make(map[*ir.Region]*Tree)
		}
		t = NewTree(r)
		in.trees[r] = t
	}
	return t
}

// Forget drops the tree of r.
func (in *Info) Forget(r *ir.Region) { delete(in.trees, r) }

// BlockDominates reports whether a is b, holds it at any depth, or dominates the
// block of a's region that does.
func (in *Info) BlockDominates(a, b *ir.Block) bool {
	for b != nil && !together(a, b) {
		parent := b.Parent()
		if parent == nil {
			return false
		}
		b = parent.Block()
	}
	return b != nil && (a == b || a.IsEntry() || in.Tree(a.Region()).Dominates(a, b))
}

// OpDominates reports whether a is b, holds it at any depth, or comes before it
// on every path.
func (in *Info) OpDominates(a, b *ir.Operation) bool {
	b = beside(a, b)
	return b != nil && (a == b || in.precedes(a, b))
}

// ValueDominates reports whether v is defined on every path to op, so that op
// could use it. Outside graph regions, an op's results dominate neither the op
// itself nor what it holds.
func (in *Info) ValueDominates(v *ir.Value, op *ir.Operation) bool {
	if v.Block() == nil {
		return false
	}
	def := v.DefiningOp()
	if def == nil {
		return in.BlockDominates(v.Block(), op.Block())
	}
	op = beside(def, op)
	return op != nil && in.precedes(def, op)
}

// precedes reports whether a's results are ready for b, an op of the same region.
func (in *Info) precedes(a, b *ir.Operation) bool {
	block := a.Block()
	if block != b.Block() {
		return in.BlockDominates(block, b.Block())
	}
	return a.IsBefore(b) || block.Region() != nil && IsGraph(block.Region())
}

// beside returns the op of a's region that is or holds b, or nil.
func beside(a, b *ir.Operation) *ir.Operation {
	for b != nil && b != a && !together(a.Block(), b.Block()) {
		b = b.Parent()
	}
	return b
}

// together reports whether a and b are one block, or blocks of one region.
func together(a, b *ir.Block) bool {
	return a != nil && b != nil && (a == b || a.Region() != nil && a.Region() == b.Region())
}
