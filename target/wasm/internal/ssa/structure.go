package ssa

import (
	"encoding/binary"
	"slices"
)

// encode optimises f, and returns its body as the code section holds it.
func (f *Func) encode() []byte {
	if !f.analyze() {
		f.makeLoops(f.blocks)
		f.analyze()
	}
	f.removeTrivialParams()
	f.version++
	for _, b := range f.blocks {
		if b.isHeader() {
			f.carryAddresses(b.loop)
		}
	}
	if f.module.Poll != nil {
		f.addPolls()
		f.analyze()
	}
	f.useOffsets()
	f.place()

	e, entry := &emitter{Func: f}, f.blocks[0]
	for _, param := range entry.Params {
		e.localOf(param)
	}
	e.tree(entry)
	e.op(unreachable)
	e.op(end)
	locals := e.locals[len(entry.Params):]
	body := binary.AppendUvarint(nil, uint64(len(locals)))
	for _, t := range locals {
		body = append(body, 1, t.code())
	}
	return append(body, e.code...)
}

func (e *emitter) begin(construct opcode) {
	const noResult = 0x40
	e.op(construct, noResult)
	e.open++
}

func (e *emitter) end() {
	e.op(end)
	e.open--
}

// isJoin reports whether b must follow a construct, out of which its predecessors break. That is so
// if it has several, or is the way out of a loop.
func (b *Block) isJoin() bool {
	forward := 0
	for _, e := range b.preds {
		if !e.goesBack() {
			if forward++; forward > 1 || e.from.loop != nil && !e.from.loop.has(b) {
				return true
			}
		}
	}
	return false
}

// tree writes b and all that it dominates. Control never runs off the end of that.
func (e *emitter) tree(b *Block) {
	for b != nil {
		b = e.node(b)
	}
}

// node is like tree, but leaves the tree that comes last to its caller, and returns it.
func (e *emitter) node(b *Block) *Block {
	var inner, outer []*Block // the joins within b's loop, and the rest
	for _, child := range b.children {
		switch child.joins = child.isJoin(); {
		case !child.joins:
		case b.isHeader() && b.loop.has(child):
			inner = append(inner, child)
		default:
			outer = append(outer, child)
		}
	}
	e.beginJoins(outer)
	if !b.isHeader() {
		return e.endJoins(outer, e.block(b))
	}
	e.begin(beginLoop)
	b.head = e.open
	e.beginJoins(inner)
	e.tree(e.endJoins(inner, e.block(b)))
	e.end()
	return e.endJoins(outer, nil)
}

func (e *emitter) beginJoins(joins []*Block) {
	for _, join := range slices.Backward(joins) {
		e.begin(beginBlock)
		join.tail = e.open
	}
}

// endJoins writes the tree of next, which may be nil, and those of the joins but the last.
func (e *emitter) endJoins(joins []*Block, next *Block) (last *Block) {
	for _, join := range joins {
		e.tree(next)
		e.end()
		next = join
	}
	return next
}

// block writes b, and returns the block whose tree must come next, if any.
func (e *emitter) block(b *Block) *Block {
	e.statements(b)
	switch b.end {
	case trapping:
		e.op(unreachable)
	case returning:
		for _, v := range b.inputs {
			e.push(v)
		}
		e.op(ret)
	case jumping:
		return e.follow(b.edges[0])
	case branching:
		e.push(b.inputs[0])
		e.begin(beginIf)
		e.tree(e.follow(b.edges[0]))
		e.end()
		return e.follow(b.edges[1])
	case switching:
		labels := make([]int, len(b.edges))
		for i := range labels {
			labels[i] = i
			e.begin(beginBlock)
		}
		e.push(b.inputs[0])
		e.op(brTable, slices.Insert(labels, 0, len(labels)-1)...)
		for _, edge := range b.edges {
			e.end()
			e.tree(e.follow(edge))
		}
	}
	return nil
}

// follow sets the parameters of an edge's target, and branches there or else returns it.
func (e *emitter) follow(edge *edge) *Block {
	var params []*Value
	for param, arg := range edge.passed() {
		e.push(arg)
		params = append(params, param)
	}
	for _, param := range slices.Backward(params) {
		e.op(localSet, e.localOf(param))
	}
	switch to := edge.to; {
	case edge.goesBack():
		e.op(br, e.open-to.head)
	case to.joins:
		e.op(br, e.open-to.tail)
	default:
		return to
	}
	return nil
}
