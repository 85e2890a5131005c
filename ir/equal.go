package ir

import "slices"

// Equal reports whether two ops of one Context have the same structure: the same
// names, properties, attributes, types and regions, with matching values used
// in the same places. Values and blocks from outside must be the very same.
// Locations and the names of values do not count.
func Equal(a, b *Operation) bool {
	m := matcher{second: b}
	if !m.sameOp(a, b) {
		return false
	}
	for _, pair := range m.pairs {
		if !m.sameUses(pair[0], pair[1]) {
			return false
		}
	}
	return true
}

// Alike reports whether two ops of one Context are of the same kind, with the same
// properties, attributes and result types. It looks at nothing else.
func Alike(a, b *Operation) bool {
	if !a.head.equal(b.head) || a.NumResults() != b.NumResults() {
		return false
	}
	for i := range a.NumResults() {
		if a.Result(i).typ != b.Result(i).typ {
			return false
		}
	}
	return true
}

// A matcher pairs off the ops, blocks and values of two trees. Uses are compared
// afterwards, since one may come before its definition.
type matcher struct {
	Mapping
	pairs  [][2]*Operation
	second *Operation // the root of the second tree
}

func (m *matcher) sameOp(a, b *Operation) bool {
	if !Alike(a, b) {
		return false
	}
	for i := range a.NumResults() {
		m.values.set(a.Result(i), b.Result(i))
	}
	m.pairs = append(m.pairs, [2]*Operation{a, b})
	return slices.EqualFunc(a.regions(), b.regions(), m.sameRegion)
}

func (h *head) equal(other *head) bool {
	return h == other || h.name == other.name && slices.Equal(h.properties, other.properties) &&
		slices.Equal(h.loose, other.loose) && slices.Equal(h.attributes, other.attributes)
}

func (m *matcher) sameValue(a, b *Value) bool {
	m.values.set(a, b)
	return a.typ == b.typ
}

func (m *matcher) sameRegion(a, b *Region) bool {
	x, y := a.first, b.first
	for x != nil && y != nil && m.sameBlock(x, y) {
		x, y = x.next, y.next
	}
	return x == nil && y == nil
}

func (m *matcher) sameBlock(a, b *Block) bool {
	m.MapBlock(a, b)
	if !slices.EqualFunc(a.args, b.args, m.sameValue) {
		return false
	}
	x, y := a.first, b.first
	for x != nil && y != nil && m.sameOp(x, y) {
		x, y = x.next, y.next
	}
	return x == nil && y == nil
}

func (m *matcher) sameUses(a, b *Operation) bool {
	return slices.EqualFunc(a.operands, b.operands, m.sameOperand) &&
		slices.EqualFunc(a.successors(), b.successors(), m.sameSuccessor)
}

// sameOperand reports whether x and y use values that were paired off, or one
// value that is outside both trees.
func (m *matcher) sameOperand(x, y Use) bool {
	if twin, ok := m.values.get(x.value); ok {
		return twin == y.value
	}
	holder := y.value.op
	if holder == nil {
		holder = y.value.Block().Parent()
	}
	return x.value == y.value && !m.second.Contains(holder)
}

func (m *matcher) sameSuccessor(x, y BlockUse) bool {
	if twin, ok := m.blocks.get(x.block); ok {
		return twin == y.block
	}
	return x.block == y.block && !m.second.Contains(y.block.Parent())
}
