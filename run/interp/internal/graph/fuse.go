package graph

import (
	"slices"

	"github.com/gomlir/gomlir/internal/tensors/kernel"
)

// maxFused keeps the registers of a formula within the cache.
const maxFused = 128

// finish makes a block ready to run.
func (b *builder) finish(bl *block) *block {
	at := b.site
	bl.nodes = fuse(bl)
	for _, n := range bl.nodes {
		if n.term != nil {
			b.compile(n)
		}
	}
	findLastUses(bl)
	b.site = at
	return bl
}

// fuse makes each elementwise node a member of the one that alone needs its result, if
// there is one of its shape, and drops it if there is none. It returns the nodes that are left.
func fuse(bl *block) (left []*node) {
	use := func(values []*value, user *node) {
		for _, v := range values {
			if v.block == bl {
				v.user, v.manyUsers = user, v.manyUsers || user == nil || v.user != nil && v.user != user
			}
		}
	}
	use(bl.results, nil)
	for _, n := range slices.Backward(bl.nodes) {
		root := n
		if n.term != nil {
			v := n.results[0]
			if v.user == nil && !v.manyUsers {
				continue
			}
			if !v.manyUsers && v.user.term != nil && len(v.user.members) < maxFused && sameShape(v, v.user.results[0]) {
				root = v.user
			}
			root.members = append(root.members, n)
		}
		if root == n {
			left = append(left, n)
		}
		use(n.args, root)
		use(n.captured, nil)
	}
	slices.Reverse(left)
	return left
}

func sameShape(v, w *value) bool {
	return v.t.HasRank() && w.t.HasRank() && slices.Equal(v.t.Shape(), w.t.Shape())
}

func isScalar(v *value) bool { return v.t.HasRank() && len(v.t.Shape()) == 0 }

// A scribe writes elementwise nodes into a formula.
type scribe struct {
	*builder
	kernel.Formula
	terms  map[*value]kernel.Term
	inputs []*value
}

// term returns that of v, which is a new input unless it is known, or a constant scalar.
func (s *scribe) term(v *value) kernel.Term {
	t, known := s.terms[v]
	switch {
	case known:
	case v.constant != nil && isScalar(v):
		t = s.Constant(v.constant)
	default:
		t, s.inputs = s.Input(v.element), append(s.inputs, v)
	}
	s.terms[v] = t
	return t
}

func (s *scribe) write(n *node) {
	s.site = n.site
	args := make([]kernel.Term, len(n.args))
	for i, v := range n.args {
		args[i] = s.term(v)
	}
	v, t := n.results[0], n.term(&s.Formula, args)
	if s.terms[v] = t; s.Element(t) != v.element {
		kernel.Fail(kernel.ErrRule, "expected a result of %v, found one of %v", s.Element(t), v.element)
	}
}

// compile gives a node and its members one formula, whose result takes the place of an argument if it can.
func (b *builder) compile(n *node) {
	s := &scribe{builder: b, terms: map[*value]kernel.Term{}}
	for _, member := range slices.Backward(n.members) {
		s.write(member)
	}
	f, size := s.Yield(s.terms[n.results[0]]), n.results[0].element.Size()
	n.args, n.members = s.inputs, nil
	n.run = func(c *call) []*array {
		var spare *array
		for i, x := range c.args {
			if c.owns(i) && x.Element.Size() == size && x.Rank() > 0 {
				spare = x
			}
		}
		return c.result(c.Map(f, c.args, spare))
	}
}

// formula returns that of a block on scalars, or nil if it has more than elementwise nodes, or needs other values.
func (b *builder) formula(bl *block) *kernel.Formula {
	s, at := &scribe{builder: b, terms: map[*value]kernel.Term{}}, b.site
	for _, v := range bl.args {
		s.term(v)
	}
	for _, n := range bl.nodes {
		if n.term == nil || !isScalar(n.results[0]) {
			b.site = at
			return nil
		}
		s.write(n)
	}
	results := make([]kernel.Term, len(bl.results))
	for i, v := range bl.results {
		results[i] = s.term(v)
	}
	if b.site = at; len(s.inputs) > len(bl.args) {
		return nil
	}
	return s.Yield(results...)
}

// findLastUses notes where each value of a block dies, and which of other blocks it needs.
func findLastUses(bl *block) {
	seen := map[*value]bool{}
	firstSeen := func(lists ...[]*value) (own []*value) {
		for _, v := range slices.Concat(lists...) {
			switch {
			case seen[v] || v.block == nil:
			case v.block == bl:
				own = append(own, v)
			default:
				bl.captured = append(bl.captured, v)
			}
			seen[v] = true
		}
		return own
	}
	bl.dying = firstSeen(bl.results)
	for _, n := range slices.Backward(bl.nodes) {
		uses, dying := map[*value]int{}, map[*value]bool{}
		for _, v := range slices.Concat(n.args, n.captured) {
			uses[v]++
			dying[v] = !seen[v] && v.block == bl
		}
		n.lastUse = make([]bool, len(n.args))
		for i, v := range n.args {
			n.lastUse[i] = dying[v] && uses[v] == 1
		}
		n.dying = firstSeen(n.args, n.captured, n.results)
	}
	bl.unused = firstSeen(bl.args)
}
