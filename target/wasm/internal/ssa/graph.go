package ssa

import "slices"

// A loop is a block that dominates some of its predecessors, with all that lies between them.
type loop struct {
	header *Block
	parent *loop
	depth  int
	nests  bool // it holds another loop
	blocks []*Block
}

// has reports whether b lies in l, at any depth.
func (l *loop) has(b *Block) bool {
	inner := b.loop
	for inner != nil && inner.depth > l.depth {
		inner = inner.parent
	}
	return inner == l
}

func (b *Block) isHeader() bool { return b.loop != nil && b.loop.header == b }

func (e *edge) goesBack() bool { return e.to.order <= e.from.order }

// analyze drops the blocks that cannot be reached, puts the rest in reverse postorder, and finds
// their predecessors and dominators. It reports whether every cycle is a loop, and then finds those.
func (f *Func) analyze() (reducible bool) {
	f.version++
	for _, b := range f.blocks {
		b.preds, b.order, b.idom, b.children, b.loop = nil, 0, nil, nil, nil
	}
	var postorder []*Block
	var visit func(b *Block)
	visit = func(b *Block) {
		b.order = 1
		for _, e := range slices.Backward(b.edges) {
			if e.to.preds = append(e.to.preds, e); e.to.order == 0 {
				visit(e.to)
			}
		}
		postorder = append(postorder, b)
	}
	visit(f.blocks[0])
	slices.Reverse(postorder)
	f.blocks = postorder
	for i, b := range f.blocks {
		b.order = i + 1
	}
	f.findDominators()
	for _, b := range f.blocks {
		for _, e := range b.edges {
			if e.goesBack() && commonDominator(b, e.to) != e.to {
				return false
			}
		}
	}
	f.findLoops()
	return true
}

// findDominators follows Cooper, Harvey and Kennedy, "A Simple, Fast Dominance Algorithm" (2001).
func (f *Func) findDominators() {
	entry := f.blocks[0]
	for changed := true; changed; {
		changed = false
		for _, b := range f.blocks[1:] {
			// From the latest up, so that a chain of exits is climbed once.
			slices.SortFunc(b.preds, func(x, y *edge) int { return y.from.order - x.from.order })
			var idom *Block
			for _, e := range b.preds {
				if e.from.idom != nil || e.from == entry {
					idom = commonDominator(idom, e.from)
				}
			}
			changed, b.idom = changed || b.idom != idom, idom
		}
	}
	for _, b := range f.blocks[1:] {
		b.depth, b.idom.children = b.idom.depth+1, append(b.idom.children, b)
	}
}

// commonDominator returns the last block that dominates both. The first may be nil.
func commonDominator(a, b *Block) *Block {
	for a != nil && a != b {
		if a.order > b.order {
			a = a.idom
		} else {
			b = b.idom
		}
	}
	return b
}

func (f *Func) findLoops() {
	for _, header := range slices.Backward(f.blocks) { // the inner ones first
		var pending []*Block
		for _, e := range header.preds {
			if e.goesBack() {
				pending = append(pending, e.from)
			}
		}
		if pending == nil {
			continue
		}
		l := &loop{header: header, blocks: []*Block{header}}
		for header.loop = l; len(pending) > 0; {
			b := pending[len(pending)-1]
			pending = pending[:len(pending)-1]
			outermost := b.loop
			for outermost != nil && outermost.parent != nil {
				outermost = outermost.parent
			}
			switch outermost {
			case l:
				continue
			case nil:
				b.loop, l.blocks = l, append(l.blocks, b)
			default:
				outermost.parent, l.nests, b = l, true, outermost.header
			}
			for _, e := range b.preds {
				pending = append(pending, e.from)
			}
		}
	}
	for _, b := range f.blocks {
		if b.isHeader() && b.loop.parent != nil {
			b.loop.depth = b.loop.parent.depth + 1
		}
	}
}

// earliest returns the first block in which v could be computed.
func (f *Func) earliest(v *Value) *Block {
	if v.pinned {
		return v.block
	}
	if v.version != f.version {
		v.early, v.version = f.blocks[0], f.version
		for _, arg := range v.args {
			if b := f.earliest(arg); b.depth > v.early.depth {
				v.early = b
			}
		}
	}
	return v.early
}

// varies reports whether v may differ from one turn of l to the next.
func (f *Func) varies(v *Value, l *loop) bool { return l.has(f.earliest(v)) }
