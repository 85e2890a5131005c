package dominance

import (
	"iter"

	"github.com/gomlir/gomlir/ir"
)

// A Tree is the dominator tree of a region. Its queries take constant time and
// are safe for concurrent use. It is out of date once the region's blocks, or the
// branches between them, change.
type Tree struct {
	nodes []node // by block ID
}

type node struct {
	block *ir.Block
	// The blocks that this one dominates have places from its own up to its own
	// plus its size, which is 0 if it is unreachable.
	place, size            int32
	parent, child, sibling int32 // block IDs, or none
}

const none = -1

// NewTree returns the dominator tree of r, in time O(e log n) for n blocks and e
// branches. The IR need not be valid: only the last op of each block counts as a
// branch, and successors in other regions are ignored.
func NewTree(r *ir.Region) *Tree {
	t := emptyTree(r, 0)
	if r.Empty() {
		return t
	}
	t.build(r, search(len(t.nodes), int32(r.Entry().ID()), func(id, i int32) (int32, bool) {
		last := t.nodes[id].block.Last()
		if last == nil || int(i) >= last.NumSuccessors() {
			return none, false
		}
		if to := last.Successor(int(i)); to.Region() == r {
			return int32(to.ID()), true
		}
		return none, true
	}))
	return t
}

// emptyTree returns a tree in which no block is reachable, with extra nodes for no block.
func emptyTree(r *ir.Region, extra int) *Tree {
	ids := 0
	for b := r.Entry(); b != nil; b = b.Next() {
		ids = max(ids, b.ID()+1)
	}
	t := &Tree{nodes: make([]node, ids+extra)}
	for b := r.Entry(); b != nil; b = b.Next() {
		t.nodes[b.ID()] = node{block: b, parent: none, child: none, sibling: none}
	}
	return t
}

func (t *Tree) build(r *ir.Region, g graph) {
	g.findDominators()
	t.number(g.vertices)
	for b := r.Last(); b != nil; b = b.Prev() {
		if n := &t.nodes[b.ID()]; n.parent != none {
			parent := &t.nodes[n.parent]
			n.sibling, parent.child = parent.child, int32(b.ID())
		}
	}
}

// number gives each reachable block its parent, size and place. A vertex comes
// after its dominator, so two sweeps do it with no walk of the tree.
func (t *Tree) number(vertices []vertex) {
	for i := len(vertices) - 1; i > 0; i-- {
		n := &t.nodes[vertices[i].id]
		n.parent = vertices[vertices[i].dominator].id
		n.place = t.nodes[n.parent].size + 1 // for now, relative to the parent's
		n.size++
		t.nodes[n.parent].size += n.size
	}
	t.nodes[vertices[0].id].size++
	for _, v := range vertices[1:] {
		n := &t.nodes[v.id]
		n.place += t.nodes[n.parent].place
	}
}

func (t *Tree) node(b *ir.Block) *node {
	if id := b.ID(); id < len(t.nodes) && t.nodes[id].block == b {
		return &t.nodes[id]
	}
	panic("gomlir: the block is not in the dominator tree: it is of another region, or the region has changed")
}

// Reachable reports whether some path leads from the entry block to b. Like the
// other methods, it panics if b is not a block of the tree's region.
func (t *Tree) Reachable(b *ir.Block) bool { return t.node(b).size > 0 }

// Dominates reports whether every path from the entry block to b passes through
// a. A block dominates itself, and every block dominates an unreachable one.
func (t *Tree) Dominates(a, b *ir.Block) bool {
	x, y := t.node(a), t.node(b)
	return y.size == 0 || x.place <= y.place && y.place < x.place+x.size
}

// Parent returns the immediate dominator of b, or nil if b is the entry block or
// is unreachable.
func (t *Tree) Parent(b *ir.Block) *ir.Block {
	if parent := t.node(b).parent; parent != none {
		return t.nodes[parent].block
	}
	return nil
}

// Children iterates over the blocks whose [Tree.Parent] is b, in the region's order.
func (t *Tree) Children(b *ir.Block) iter.Seq[*ir.Block] {
	return func(yield func(*ir.Block) bool) {
		for id := t.node(b).child; id != none; id = t.nodes[id].sibling {
			if !yield(t.nodes[id].block) {
				return
			}
		}
	}
}

// Span returns the numbers of b and of the blocks that it dominates, in an order in which
// each block comes before those that it dominates: b's is from, and to follows the last.
// They are equal if b is unreachable.
func (t *Tree) Span(b *ir.Block) (from, to int) {
	n := t.node(b)
	return int(n.place), int(n.place + n.size)
}
