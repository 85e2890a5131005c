package ir

import "iter"

// Walk iterates over op and all the ops within it, each before those that it
// holds. The loop may erase the current op, whose contents are then skipped, and
// may change each block as a loop over [Block.Ops] may.
func (op *Operation) Walk() iter.Seq[*Operation] {
	return func(yield func(*Operation) bool) {
		op.mustLive()
		_ = yield(op) && op.walkWithin(yield)
	}
}

// Walk iterates over all the ops within r, as [Operation.Walk] does.
func (r *Region) Walk() iter.Seq[*Operation] {
	return func(yield func(*Operation) bool) { r.walk(yield) }
}

// walkWithin finds nothing within an erased op.
func (op *Operation) walkWithin(yield func(*Operation) bool) bool {
	for _, r := range op.readRest().regions {
		if !r.walk(yield) {
			return false
		}
	}
	return true
}

func (r *Region) walk(yield func(*Operation) bool) bool {
	for b := range r.Blocks() {
		if !b.each(yield, true) {
			return false
		}
	}
	return true
}

// WalkPostOrder iterates over op and all the ops within it, each after those
// that it holds. The loop may erase the current op.
func (op *Operation) WalkPostOrder() iter.Seq[*Operation] {
	return func(yield func(*Operation) bool) { op.walkPostOrder(yield) }
}

func (op *Operation) walkPostOrder(yield func(*Operation) bool) bool {
	for _, r := range op.regions() {
		for b := range r.Blocks() {
			for inner := range b.Ops() {
				if !inner.walkPostOrder(yield) {
					return false
				}
			}
		}
	}
	return yield(op)
}

// Inspect calls visit for op and, if that returns true, inspects each op directly
// within it. It is [Operation.Walk] with pruning.
func (op *Operation) Inspect(visit func(*Operation) bool) {
	if op.mustLive(); !visit(op) {
		return
	}
	for _, r := range op.readRest().regions {
		for b := range r.Blocks() {
			for inner := range b.Ops() {
				inner.Inspect(visit)
			}
		}
	}
}
