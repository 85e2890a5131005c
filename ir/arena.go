package ir

import "reflect"

// An arena hands out ops and operands from slabs, which the garbage collector
// frees once none of their elements is reachable. The zero arena is ready to use.
//
// An op of one or two operands lies in the same slab as they do, since the
// collector passes over a pointer that stays within its object, and must look up
// any other.
type arena struct {
	ops    slab[Operation]
	uses   slab[Use]
	unary  slab[opWith[[1]Use]]
	binary slab[opWith[[2]Use]]
}

type opWith[Uses any] struct {
	op   Operation
	uses Uses
}

// maxSlabBytes is the allocator's largest size class, less its header.
const maxSlabBytes = 32<<10 - 8

type slab[T any] struct {
	storage []T
	used    int
}

// take returns n fresh elements.
func (s *slab[T]) take(n int) []T {
	if s.used+n > len(s.storage) {
		s.refill(n)
	}
	s.used += n
	return s.storage[s.used-n : s.used : s.used]
}

// refill starts a slab of at least n elements. Slabs start small and double, so
// that a small module wastes little.
func (s *slab[T]) refill(n int) {
	most := maxSlabBytes / int(reflect.TypeFor[T]().Size())
	s.storage, s.used = make([]T, max(min(2*len(s.storage)+1, most), n)), 0
}

// newOp returns a detached op with room for its operands, which are not yet linked.
func (a *arena) newOp(h *head, loc Location, operands int) *Operation {
	var op *Operation
	switch operands {
	case 0:
		op = &a.ops.take(1)[0]
	case 1:
		both := &a.unary.take(1)[0]
		op, both.op.operands = &both.op, both.uses[:]
	case 2:
		both := &a.binary.take(1)[0]
		op, both.op.operands = &both.op, both.uses[:]
	default:
		op = &a.ops.take(1)[0]
		op.operands = a.uses.take(operands)
	}
	if op.head = h; loc != (Location{}) {
		op.loc = loc
	}
	return op
}

// addResult gives a new op one more result.
func (op *Operation) addResult(t Type) *Value {
	if op.result.op == nil {
		op.result.typ, op.result.op = t, op
		return &op.result
	}
	return op.addLaterResult(t)
}

func (op *Operation) addLaterResult(t Type) *Value {
	v := newValue(t, valueInfo{index: op.NumResults()})
	v.op = op
	rest := op.ensureRest()
	rest.results = append(rest.results, v)
	return v
}

// setSuccessors gives a new op its successors.
func (op *Operation) setSuccessors(blocks []*Block) {
	uses := make([]BlockUse, len(blocks))
	for i, b := range blocks {
		uses[i].owner = op
		uses[i].link(b)
	}
	op.ensureRest().successors = uses
}

// addRegion gives a new op one more region.
func (op *Operation) addRegion(r *Region) {
	r.op = op
	rest := op.ensureRest()
	rest.regions = append(rest.regions, r)
}
