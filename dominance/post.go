package dominance

import "github.com/gomlir/gomlir/ir"

// NewPostTree returns the post-dominator tree of r. In it, a [Tree.Dominates] b if every
// path from b out of the region passes through a. A block is [Tree.Reachable] if any path
// leads out from it, and has no [Tree.Parent] if no one other block lies on all those paths.
func NewPostTree(r *ir.Region) *Tree {
	t := emptyTree(r, 1)
	exit := int32(len(t.nodes) - 1) // stands for what follows the region
	before := make([][]int32, len(t.nodes))
	for b := r.Entry(); b != nil; b = b.Next() {
		last, id := b.Last(), int32(b.ID())
		if last == nil || last.NumSuccessors() == 0 {
			before[exit] = append(before[exit], id)
			continue
		}
		for _, to := range last.Successors() {
			if to.Region() == r {
				before[to.ID()] = append(before[to.ID()], id)
			}
		}
	}
	t.build(r, search(len(t.nodes), exit, func(id, i int32) (int32, bool) {
		if int(i) < len(before[id]) {
			return before[id][i], true
		}
		return none, false
	}))
	return t
}
