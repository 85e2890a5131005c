package ir

import "github.com/gomlir/gomlir/internal/base/core"

// A Mapping says which values and blocks stand for which others. Cloning reads it
// to redirect operands and successors, and adds each value and block that it
// copies. The zero Mapping is empty and ready to use.
type Mapping struct {
	values pointerMap[Value]
	blocks pointerMap[Block]
}

// A pointerMap says which Ts stand for which others.
type pointerMap[T any] struct {
	index core.AddressMap[T, uint32]
	pairs []*[pairsInChunk]pair[T] // in chunks, which never move; they keep the keys alive
	count uint32
}

type pair[T any] struct{ from, to *T }

const pairsInChunk = 16

func (m *pointerMap[T]) set(from, to *T) {
	if m.count%pairsInChunk == 0 {
		m.pairs = append(m.pairs, new([pairsInChunk]pair[T]))
	}
	m.pairs[m.count/pairsInChunk][m.count%pairsInChunk] = pair[T]{from, to}
	m.index.Set(from, m.count)
	m.count++
}

// get returns what stands for from, or else from itself and false.
func (m *pointerMap[T]) get(from *T) (*T, bool) {
	if i, ok := m.index.Get(from); ok {
		return m.pairs[i/pairsInChunk][i%pairsInChunk].to, true
	}
	return from, false
}

// MapValue makes to stand for from.
func (m *Mapping) MapValue(from, to *Value) {
	from.mustPairWith(to)
	m.values.set(from, to)
}

// MapBlock makes to stand for from.
func (m *Mapping) MapBlock(from, to *Block) {
	to.mustLive()
	m.blocks.set(from, to)
}

// Value returns the value that stands for v, or v itself if none does.
func (m *Mapping) Value(v *Value) *Value {
	to, _ := m.values.get(v)
	return to
}

// Block returns the block that stands for b, or b itself if none does.
func (m *Mapping) Block(b *Block) *Block {
	to, _ := m.blocks.get(b)
	return to
}

// Clone returns a deep copy of op, in no block. Operands and successors from
// outside op are redirected by m, which may be nil.
func (op *Operation) Clone(m *Mapping) *Operation {
	return NewBuilder(op.Context()).Clone(op, m)
}

// Clone inserts a deep copy of op, as made by [Operation.Clone], and returns it.
func (b *Builder) Clone(op *Operation, m *Mapping) *Operation {
	if op.Context() != b.ctx {
		panic("gomlir: " + op.Name() + " belongs to another Context")
	}
	b.mustHavePoint()
	c := newCloner(&b.arena, m)
	twin := c.copyOp(op, b.block == nil)
	c.linkOp(op, twin)
	b.insert(twin)
	return twin
}

// Clone returns a deep copy of r, in no op. Operands and successors from outside
// r are redirected by m, which may be nil.
func (r *Region) Clone(m *Mapping) *Region {
	c := newCloner(new(arena), m)
	twin := c.copyRegion(r)
	c.linkRegion(r, twin)
	return twin
}

// A cloner copies in two passes, since a use may come before its definition:
// first ops, blocks and values, then operands and successors. It never writes to
// the original, so several goroutines may clone one isolated op.
type cloner struct {
	arena *arena
	*Mapping
}

func newCloner(a *arena, m *Mapping) cloner {
	if m == nil {
		m = new(Mapping)
	}
	return cloner{a, m}
}

// copyOp gives the copy a slab of its own if alone is true.
func (c cloner) copyOp(op *Operation, alone bool) *Operation {
	name, parts, a := op.OpName(), op.shape(), c.arena
	if alone = alone || name.standsAlone(parts); alone {
		a = nil
	}
	twin := newOp(a, name, parts)
	twin.site = op.site.copyTo(twin.cell.Slab(), op.cell.Slab())
	twin.CopyAttributes(op)
	for i := range parts.results {
		c.copyValue(op.Result(i), twin.Result(i))
	}
	if external := op.readRare().external; external != nil {
		twin.ensureRare().external = external
	}
	for _, r := range op.readRest().regions {
		if alone {
			c.arena.cut()
		}
		twin.addRegion(c.copyRegion(r))
	}
	if alone && parts.regions > 0 {
		c.arena.cut()
	}
	return twin
}

func (c cloner) copyValue(v, twin *Value) {
	s, from := twin.cell.Slab(), v.cell.Slab()
	twin.typ = v.typ.CopyTo(s, from)
	if !v.name.IsNil() {
		twin.name.Set(s, v.name.Get(from))
	}
	c.values.set(v, twin)
}

func (c cloner) copyRegion(r *Region) *Region {
	twin := new(Region)
	for b := r.first; b != nil; b = b.next {
		block := newBlock(len(b.args))
		twin.insert(block, nil)
		c.MapBlock(b, block)
		for i, v := range b.args {
			s := v.cell.Slab()
			arg := block.newArg(c.arena.room(contextOf(s), loneValueSize))
			arg.position, arg.site = uint32(i), v.asLone().site.copyTo(arg.cell.Slab(), s)
			c.copyValue(v, &arg.Value)
			block.args = append(block.args, &arg.Value)
		}
		for op := b.first; op != nil; op = op.Next() {
			block.insert(c.copyOp(op, false), nil)
		}
	}
	return twin
}

func (c cloner) linkOp(op, twin *Operation) {
	for i := range op.NumOperands() {
		v := c.Value(op.Operand(i))
		v.mustLive()
		twin.OperandUse(i).link(v)
	}
	if op.rest.IsNil() {
		return
	}
	if op.NumSuccessors() > 0 {
		blocks := op.Successors()
		for i, b := range blocks {
			blocks[i] = c.Block(b)
			blocks[i].mustLive()
		}
		twin.setSuccessors(blocks)
	}
	for i, r := range op.regions() {
		c.linkRegion(r, twin.Region(i))
	}
}

func (c cloner) linkRegion(r, twin *Region) {
	for b, block := r.first, twin.first; b != nil; b, block = b.next, block.next {
		for op, other := b.first, block.first; op != nil; op, other = op.Next(), other.Next() {
			c.linkOp(op, other)
		}
	}
}
