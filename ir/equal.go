package ir

import (
	"slices"

	"github.com/gomlir/gomlir/internal/base/core"
)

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
	name := a.OpName()
	if name != b.OpName() || a.NumResults() != b.NumResults() {
		return false
	}
	for i := range a.NumResults() {
		if x, y := a.Result(i), b.Result(i); (x.typ != y.typ || x.typ.IsHeld()) && x.Type() != y.Type() {
			return false
		}
	}
	for i := range name.defaults {
		if x, y := *a.property(i), *b.property(i); (x != y || x.IsHeld()) && a.PropertyAt(i) != b.PropertyAt(i) {
			return false
		}
	}
	x, y := a.readNamed(), b.readNamed()
	return x.attributes.equal(y.attributes) && x.loose.equal(y.loose)
}

// Hash returns a number that ops which are [Alike] share, and few others. It differs
// from one Context to another.
func Hash(op *Operation) uint32 {
	name := op.OpName()
	k := core.NewKey(name.ctx)
	k.Uint(uint64(op.kind.Bits()))
	for i := range op.NumResults() {
		if v := op.Result(i); v.typ.IsHeld() {
			k.Node(v.Type())
		} else {
			k.Uint(uint64(v.typ.Bits()))
		}
	}
	for i := range name.defaults {
		if ref := *op.property(i); ref.IsHeld() {
			k.Node(op.PropertyAt(i))
		} else {
			k.Uint(uint64(ref.Bits()))
		}
	}
	if !op.named.IsNil() {
		k.Uint(uint64(op.readNamed().hash(name.ctx)))
	}
	return k.Hash()
}

func (n named) hash(ctx *Context) uint32 {
	k := core.NewKey(ctx)
	add := func(name string, value Attribute) bool {
		k.Text(name)
		k.Node(value)
		return true
	}
	n.attributes.each(add)
	n.loose.each(add)
	return k.Hash()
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

func (m *matcher) sameValue(a, b *Value) bool {
	m.values.set(a, b)
	return a.Type() == b.Type()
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
		x, y = x.Next(), y.Next()
	}
	return x == nil && y == nil
}

func (m *matcher) sameUses(a, b *Operation) bool {
	return slices.EqualFunc(a.Operands(), b.Operands(), m.sameOperand) &&
		slices.EqualFunc(a.successors(), b.successors(), m.sameSuccessor)
}

// sameOperand reports whether x and y were paired off, or are one value that is
// outside both trees.
func (m *matcher) sameOperand(x, y *Value) bool {
	if twin, ok := m.values.get(x); ok {
		return twin == y
	}
	holder := y.DefiningOp()
	if holder == nil {
		holder = y.Block().Parent()
	}
	return x == y && !m.second.Contains(holder)
}

func (m *matcher) sameSuccessor(x, y BlockUse) bool {
	if twin, ok := m.blocks.get(x.block); ok {
		return twin == y.block
	}
	return x.block == y.block && !m.second.Contains(y.block.Parent())
}
