package ir

// An arena hands out ops and operands from slabs, which the garbage collector
// frees once none of their elements is reachable. The zero arena is ready to use.
type arena struct {
	ops  slab[Operation]
	uses slab[Use]
}

// The largest slabs fill the allocator's 8 KiB size class, less its header.
const (
	maxSlabOps  = 63
	maxSlabUses = 255
)

type slab[T any] struct {
	storage []T
	used    int
}

// take returns n fresh elements. Slabs start small and double, so that a small
// module wastes little.
func (s *slab[T]) take(n, limit int) []T {
	if s.used+n > len(s.storage) {
		if n > limit/8 {
			return make([]T, n)
		}
		s.storage, s.used = make([]T, min(max(2*len(s.storage)+1, n), limit)), 0
	}
	s.used += n
	return s.storage[s.used-n : s.used : s.used]
}

// newOp returns a detached op with room for its operands, which are not yet linked.
func (a *arena) newOp(h *head, loc Location, operands int) *Operation {
	op := &a.ops.take(1, maxSlabOps)[0]
	op.head, op.loc = h, loc
	if operands > 0 {
		op.operands = a.uses.take(operands, maxSlabUses)
	}
	return op
}

// addResult gives a new op one more result.
func (op *Operation) addResult(t Type) *Value {
	if op.result.op == nil {
		op.result.typ, op.result.op = t, op
		return &op.result
	}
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
