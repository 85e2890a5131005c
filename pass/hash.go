package pass

import (
	"github.com/gomlir/gomlir/internal/base/slab"
	"github.com/gomlir/gomlir/ir"
)

// A contentHasher gives equivalent ops the same number, and others most likely
// different ones, even if they differ only deep within. It is shown each op once,
// after those within it.
//
// The contents of an op are the shapes of the ops within it, in order, and a sum with
// a term for each of their uses of a value from outside it. A use adds its term when
// it is met, and the term is taken off again at the end of the op that holds the value.
type contentHasher struct {
	open             int // how many ops that need a hash are being measured
	shapes, captured uint64
	owed             map[*ir.Operation]uint64 // the terms for the values that an op holds
	measured         map[*ir.Operation]uint64
}

// measure calls visit, which shows h the ops within op. It keeps their hash if wanted.
func (h *contentHasher) measure(op *ir.Operation, wanted bool, visit func()) {
	if !wanted && h.open == 0 {
		visit()
		return
	}
	if h.owed == nil {
		h.owed, h.measured = make(map[*ir.Operation]uint64), make(map[*ir.Operation]uint64)
	}
	shapes, captured := h.shapes, h.captured
	h.shapes = 0
	h.open++
	visit()
	h.open--
	h.captured -= h.owed[op]
	delete(h.owed, op)
	h.measured[op] = h.shapes + h.captured - captured
	h.shapes = mix(shapes) + h.shapes
}

// add counts op among the contents of the ops around it.
func (h *contentHasher) add(op *ir.Operation) {
	if h.open == 0 {
		return
	}
	h.shapes = mix(h.shapes + uint64(ir.Hash(op)))
	for i := range op.NumOperands() {
		if v := op.Operand(i); v.Block() != op.Block() && v.Block() != nil {
			term := mix(addressOf(v))
			h.captured += term
			h.owed[v.Block().Parent()] += term
		}
	}
}

func (h *contentHasher) hashOf(op *ir.Operation) uint32 {
	var rest uint64 // the operands count in any order
	if op.NumRegions() > 0 {
		rest = h.measured[op]
	}
	for i := range op.NumOperands() {
		rest += mix(addressOf(op.Operand(i)))
	}
	return uint32(mix(rest + uint64(ir.Hash(op))))
}

func mix(n uint64) uint64 {
	n *= 0x9E3779B97F4A7C15
	return n ^ n>>29
}

func addressOf[T any](p *T) uint64 { return uint64(slab.Address(p)) }
