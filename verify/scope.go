package verify

import (
	"slices"

	"github.com/gomlir/gomlir/dominance"
	"github.com/gomlir/gomlir/ir"
)

// A scope is a region around the op being checked.
type scope struct {
	region *ir.Region // nil for a block that is in none
	block  *ir.Block  // the one that holds the op
	graph  bool
	tree   *dominance.Tree // built on first need, which most regions never have
}

// dominatedBy reports whether b, a block of the region, dominates the current one.
func (s *scope) dominatedBy(b *ir.Block) bool {
	return b.IsEntry() || s.dominators().Dominates(b, s.block)
}

func (s *scope) reachable() bool { return s.block.IsEntry() || s.dominators().Reachable(s.block) }

func (s *scope) dominators() *dominance.Tree {
	if s.tree == nil {
		s.tree = dominance.NewTree(s.region)
	}
	return s.tree
}

// shallow is how many scopes are searched one by one. Deeper ones are in a map.
const shallow = 12

// scopes are the regions around the op being checked, the outermost first.
type scopes struct {
	stack  []scope
	floor  int // the scopes below are outside the nearest op isolated from above
	deep   map[*ir.Region]int
	within map[nesting]bool // remembers the answers of encloses
}

func (s *scopes) top() *scope { return &s.stack[len(s.stack)-1] }

func (s *scopes) push(r *ir.Region) {
	if len(s.stack)-s.floor >= shallow {
		if s.deep == nil {
			s.deep = make(map[*ir.Region]int)
		}
		s.deep[r] = len(s.stack)
	}
	s.stack = append(s.stack, scope{region: r, graph: r != nil && dominance.IsGraph(r)})
}

func (s *scopes) pop() {
	if len(s.stack)-s.floor > shallow {
		delete(s.deep, s.top().region)
	}
	s.stack = s.stack[:len(s.stack)-1]
}

// surround pushes the scopes around op, from which what it holds may take values.
func (s *scopes) surround(op *ir.Operation) {
	var blocks []*ir.Block
	for ; op != nil && op.Block() != nil && !isolated(op); op = op.Parent() {
		blocks = append(blocks, op.Block())
	}
	for _, b := range slices.Backward(blocks) {
		s.push(b.Region())
		s.top().block = b
	}
}

// find returns the depth of the scope to which b belongs, if that is in sight.
func (s *scopes) find(b *ir.Block) (depth int, ok bool) {
	if b == nil {
		return 0, false
	}
	r := b.Region()
	if r == nil {
		return s.floor, s.stack[s.floor].block == b
	}
	for i := min(len(s.stack), s.floor+shallow) - 1; i >= s.floor; i-- {
		if s.stack[i].region == r {
			return i, true
		}
	}
	depth, ok = s.deep[r]
	return depth, ok && depth >= s.floor
}

// encloses reports whether b lies, at any depth, within the outermost scope in sight.
func (s *scopes) encloses(b *ir.Block) bool {
	limit := &s.stack[s.floor]
	var path []*ir.Block
	inside := false
	for b != nil {
		if inside = limit.covers(b); inside {
			break
		}
		var known bool
		if inside, known = s.within[nesting{b, limit.region}]; known || b.Parent() == nil {
			break
		}
		path, b = append(path, b), b.Parent().Block()
	}
	if s.within == nil {
		s.within = make(map[nesting]bool)
	}
	for _, b := range path {
		s.within[nesting{b, limit.region}] = inside
	}
	return inside
}

// covers reports whether b belongs to s, an outermost scope, or to another region
// of a top-level op that does not keep its regions apart.
func (s *scope) covers(b *ir.Block) bool {
	if s.region == nil {
		return b == s.block
	}
	holder := s.region.Parent()
	return b.Region() == s.region || holder != nil && b.Parent() == holder && !isolated(holder)
}

type nesting struct {
	block  *ir.Block
	region *ir.Region
}
