package ir

import "github.com/gomlir/gomlir/internal/core"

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
	return cloner{new(arena), m}.clone(op)
}

// Clone inserts a deep copy of op, as made by [Operation.Clone], and returns it.
func (b *Builder) Clone(op *Operation, m *Mapping) *Operation {
	if op.mustLive(); op.Context() != b.ctx {
		panic("gomlir: " + op.Name() + " belongs to another Context")
	}
	b.mustHavePoint()
	c := cloner{&b.arena, m}.clone(op)
	b.insert(c)
	return c
}

// Clone returns a deep copy of r, in no op. Operands and successors from outside
// r are redirected by m, which may be nil.
func (r *Region) Clone(m *Mapping) *Region {
	if m == nil {
		m = new(Mapping)
	}
	c := cloner{new(arena), m}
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

func (c cloner) clone(op *Operation) *Operation {
	op.mustLive()
	if c.Mapping == nil {
		c.Mapping = new(Mapping)
	}
	twin := c.copyOp(op)
	c.linkOp(op, twin)
	return twin
}

func (c cloner) copyOp(op *Operation) *Operation {
	twin := c.arena.newOp(op.head, op.loc, len(op.operands))
	for i := range op.NumResults() {
		result := op.Result(i)
		c.copied(result, twin.addResult(result.typ))
	}
	for _, r := range op.regions() {
		twin.addRegion(c.copyRegion(r))
	}
	if op.rest != nil && op.rest.external != nil {
		twin.ensureRest().external = op.rest.external
	}
	return twin
}

func (c cloner) copied(v, twin *Value) {
	if name := v.Name(); name != "" {
		twin.SetName(name)
	}
	c.values.set(v, twin)
}

func (c cloner) copyRegion(r *Region) *Region {
	twin := new(Region)
	for b := r.first; b != nil; b = b.next {
		block := new(Block)
		twin.insert(block, nil)
		c.MapBlock(b, block)
		for _, arg := range b.args {
			c.copied(arg, block.AddArg(arg.typ, arg.info.loc))
		}
		for op := b.first; op != nil; op = op.next {
			block.insert(c.copyOp(op), nil)
		}
	}
	return twin
}

func (c cloner) linkOp(op, twin *Operation) {
	for i := range op.operands {
		v := c.Value(op.operands[i].value)
		v.mustLive()
		twin.operands[i].owner = twin
		twin.operands[i].link(v)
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
		for op, other := b.first, block.first; op != nil; op, other = op.next, other.next {
			c.linkOp(op, other)
		}
	}
}
