package pass

import (
	"context"
	"slices"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/internal/effects"
	"github.com/gomlir/gomlir/ir"
)

// LICM returns the pass that moves what a loop would compute the same each time to just
// before the loop. It moves an op that has no effect on memory, is [define.Speculatable],
// and uses only values from outside the [define.Loop].
func LICM() Pass {
	return Pass{Name: "loop-invariant-code-motion", Summary: "move what does not change out of loops", Run: func(ctx context.Context, root *ir.Operation) error {
		var h hoister
		for op := range root.WalkPostOrder() {
			if op.NumRegions() == 0 || op == root {
				continue
			}
			if loop, ok := define.As[define.Loop](op); ok && !op.HasUnknownProperties() && !op.Has(ir.IsolatedFromAbove) {
				for _, r := range loop.LoopRegions() {
					h.hoist(op, r)
				}
			}
			if ctx.Err() != nil {
				return context.Cause(ctx)
			}
		}
		return nil
	}}
}

type hoister struct {
	effects effects.Cache
	pending []*ir.Operation
}

func (h *hoister) hoist(loop *ir.Operation, r *ir.Region) {
	h.pending = h.pending[:0]
	for b := range r.Blocks() {
		h.pending = slices.AppendSeq(h.pending, b.Ops())
	}
	for i := 0; i < len(h.pending); i++ {
		op := h.pending[i]
		if op.Block().Region() != r || !h.isInvariant(op, loop) {
			continue
		}
		op.MoveBefore(loop)
		for j := 0; j < op.NumResults() && !r.HasOneBlock(); j++ { // its users may have had their turn
			for use := range op.Result(j).Uses() {
				h.pending = append(h.pending, use.Owner())
			}
		}
	}
}

func (h *hoister) isInvariant(op, loop *ir.Operation) bool {
	if op.Has(ir.Terminator) || !usesOnlyOutside(op, op, loop) || h.effects.Of(op) != 0 {
		return false
	}
	if op.NumRegions() > 0 {
		for inner := range op.Walk() {
			if !usesOnlyOutside(inner, op, loop) {
				return false
			}
		}
	}
	return define.Speculatable(op)
}

// usesOnlyOutside reports whether user, which is or lies in op, uses no value that is
// defined in op's region of the loop.
func usesOnlyOutside(user, op, loop *ir.Operation) bool {
	for i := range user.NumOperands() {
		if user.Operand(i).Block().Parent() == loop && user.Operand(i).DefiningOp() != op {
			return false
		}
	}
	return true
}
