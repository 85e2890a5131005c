package cf

import (
	"slices"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/rewrite"
)

// forwards returns the branch that is all that b does, if b's arguments have no
// other use and it does not spin, and otherwise nil.
func forwards(b *ir.Block) *ir.Operation {
	if _, ok := ir.As[BrOp](b.First()); !ok || spins(b) {
		return nil
	}
	for _, arg := range b.Args() {
		for use := range arg.Uses() {
			if use.Owner() != b.First() {
				return nil
			}
		}
	}
	return b.First()
}

// spins reports whether a few blocks that only branch lead from b round a loop. MLIR
// leaves those as they are. A longer way is skipped until it is that short.
func spins(b *ir.Block) bool {
	var seen [16]*ir.Block
	for i := range seen {
		branch, ok := ir.As[BrOp](b.First())
		if !ok {
			break
		}
		seen[i], b = b, branch.Dest()
		if slices.Contains(seen[:i+1], b) {
			return true
		}
	}
	return false
}

// skipEmpty redirects each edge of op that leads to a block which only branches.
func skipEmpty(r *rewrite.Rewriter, op *ir.Operation) (changed bool) {
	for i := range op.NumSuccessors() {
		changed = shorten(r, op.Successor(i)) || changed
	}
	return hop(r, op) || changed
}

// shorten makes each of a chain of blocks that only branch lead straight to its end,
// so that no later edge need follow it.
func shorten(r *rewrite.Rewriter, b *ir.Block) (changed bool) {
	var chain []*ir.Operation
	seen := make(map[*ir.Operation]bool)
	for next := forwards(b); next != nil && !seen[next]; next = forwards(next.Successor(0)) {
		chain, seen[next] = append(chain, next), true
	}
	for _, branch := range slices.Backward(chain) {
		changed = hop(r, branch) || changed
	}
	return changed
}

// hop moves each edge of op past one block that only branches. As in MLIR, op's
// discardable attributes go.
func hop(r *rewrite.Rewriter, op *ir.Operation) bool {
	var values [][]*ir.Value
	blocks := op.Successors()
	for i, b := range blocks {
		next := forwards(b)
		if next == nil {
			continue
		}
		if values == nil {
			values, _ = define.AllSuccessorOperands(op)
		}
		onward := next.Operands()
		for j, v := range onward {
			if v.Block() == b {
				onward[j] = values[i][v.Index()]
			}
		}
		blocks[i], values[i] = next.Successor(0), onward
	}
	if values == nil {
		return false
	}
	r.Modify(op, func() {
		for name := range op.Attributes() {
			op.SetAttribute(name, nil)
		}
		for i, b := range blocks {
			op.SetSuccessor(i, b)
		}
		define.SetAllSuccessorOperands(op, values)
	})
	return true
}
