package dominance

import "slices"

// A graph is the reachable control flow of a region. Its vertices are numbered in
// the order in which a depth-first search meets them, and all its lists are
// chained through indices, so that the garbage collector has nothing to scan.
type graph struct {
	vertices []vertex
	edges    []edge
	path     []int32 // scratch for lowest
}

type vertex struct {
	id        int32 // of the block
	parent    int32 // in the search
	incoming  int32 // the first edge that ends here, other than the parent's
	semi      int32 // the semidominator
	dominator int32

	// The forest of the vertices handled so far: some ancestor in the search, and
	// the vertex with the least semidominator on the way there.
	ancestor, best int32
	// The first vertex whose semidominator this is, and the next in such a list.
	waiting, next int32
}

type edge struct{ from, next int32 }

// search returns the graph of what can be reached from start. Blocks are known by their
// IDs, which are less than ids. Edge gives where the i'th edge from a block leads, or none
// for one that does not count, and false if there are no more.
func search(ids int, start int32, edgeAt func(id, i int32) (int32, bool)) graph {
	type visit struct{ id, vertex, next int32 }
	g := graph{vertices: make([]vertex, 0, ids), edges: make([]edge, 0, ids)}
	numbers := make([]int32, ids) // by block ID, the vertex plus one
	stack := make([]visit, 0, ids)
	enter := func(id, parent int32) {
		n := int32(len(g.vertices))
		numbers[id], stack = n+1, append(stack, visit{id: id, vertex: n})
		g.vertices = append(g.vertices, vertex{id: id, parent: parent, incoming: none, semi: parent, ancestor: none, best: n, waiting: none})
	}
	enter(start, 0)
	for len(stack) > 0 {
		top := &stack[len(stack)-1]
		to, ok := edgeAt(top.id, top.next)
		switch top.next++; {
		case !ok:
			stack = stack[:len(stack)-1]
		case to == none:
		case numbers[to] == 0:
			enter(to, top.vertex)
		default:
			v := &g.vertices[numbers[to]-1]
			g.edges = append(g.edges, edge{top.vertex, v.incoming})
			v.incoming = int32(len(g.edges) - 1)
		}
	}
	return g
}

// findDominators sets the immediate dominator of each vertex but the first, by
// Lengauer and Tarjan's algorithm with path compression.
func (g *graph) findDominators() {
	vs := g.vertices
	for i := int32(len(vs) - 1); i > 0; i-- {
		v := &vs[i]
		for e := v.incoming; e != none; e = g.edges[e].next {
			candidate := g.edges[e].from
			if candidate > i {
				candidate = vs[g.lowest(candidate)].semi
			}
			v.semi = min(v.semi, candidate)
		}
		v.next, vs[v.semi].waiting = vs[v.semi].waiting, i
		v.ancestor = v.parent
		for w := vs[v.parent].waiting; w != none; w = vs[w].next {
			if low := g.lowest(w); vs[low].semi < vs[w].semi {
				vs[w].dominator = low // stands for that vertex's dominator, until below
			} else {
				vs[w].dominator = v.parent
			}
		}
		vs[v.parent].waiting = none
	}
	for i := 1; i < len(vs); i++ {
		if v := &vs[i]; v.dominator != v.semi {
			v.dominator = vs[v.dominator].dominator
		}
	}
}

// lowest returns the vertex with the least semidominator between v, which has been
// handled, and the root of its tree in the forest. It shortens the way as it goes.
func (g *graph) lowest(v int32) int32 {
	vs, path := g.vertices, g.path[:0]
	for u := v; vs[vs[u].ancestor].ancestor != none; u = vs[u].ancestor {
		path = append(path, u)
	}
	for _, step := range slices.Backward(path) {
		u := &vs[step]
		above := &vs[u.ancestor]
		if vs[above.best].semi < vs[u.best].semi {
			u.best = above.best
		}
		u.ancestor = above.ancestor
	}
	g.path = path
	return vs[v].best
}
