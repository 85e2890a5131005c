package rewrite

import (
	"slices"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dominance"
	"github.com/gomlir/gomlir/internal/core"
	"github.com/gomlir/gomlir/ir"
)

// Dead reports whether erasing op would change nothing that a program can see: its
// results have no uses, it is neither a terminator nor a symbol, and it is known
// to do no more than read memory and allocate its results.
func Dead(op *ir.Operation) bool { return !op.HasUses() && removable(op) }

func removable(op *ir.Operation) bool {
	if op.Has(ir.Terminator) || op.Has(ir.Symbol) {
		return false
	}
	accesses, known := define.EffectsOf(op)
	return known && !slices.ContainsFunc(accesses, func(a define.Access) bool {
		allocated := a.Value != nil && a.Value.DefiningOp() != nil && a.Effect&define.Allocate != 0
		return a.Effect != define.Read && !allocated
	})
}

// mayHoldDeadCycle reports whether a region of one block may have ops that only
// each other use.
func mayHoldDeadCycle(r *ir.Region) bool {
	if dominance.IsGraph(r) {
		for op := range r.Entry().Ops() {
			if op.NumResults() > 0 && op.Definition() != nil {
				return true
			}
		}
	}
	return false
}

// eraseUnreachable erases the blocks of r to which no path leads.
func eraseUnreachable(r *ir.Region) {
	reached := map[*ir.Block]bool{r.Entry(): true}
	for pending := []*ir.Block{r.Entry()}; len(pending) > 0; pending = pending[1:] {
		for i, last := 0, pending[0].Last(); last != nil && i < last.NumSuccessors(); i++ {
			if next := last.Successor(i); !reached[next] {
				reached[next], pending = true, append(pending, next)
			}
		}
	}
	ir.EraseBlocks(slices.DeleteFunc(slices.Collect(r.Blocks()), func(b *ir.Block) bool { return reached[b] })...)
}

// eraseDead erases the ops and block arguments within root on which no effect
// depends, even where they use each other in a cycle.
func eraseDead(root *ir.Operation) bool {
	live := findLive(root)
	var ops []*ir.Operation
	var blocks []*ir.Block
	for op := range root.Walk() {
		if isLive, _ := live.ops.Get(op); !isLive {
			ops = append(ops, op)
			op.SetOperands()
		}
		for i := range op.NumSuccessors() {
			live.dropDeadOperands(op, i)
		}
		for i := range op.NumRegions() {
			for b := range op.Region(i).Blocks() {
				if !b.IsEntry() && slices.ContainsFunc(b.Args(), live.isDead) {
					blocks = append(blocks, b)
				}
			}
		}
	}
	for _, b := range blocks {
		for i, arg := range slices.Backward(b.Args()) {
			if live.isDead(arg) {
				b.EraseArg(i)
			}
		}
	}
	for _, op := range slices.Backward(ops) { // an op's contents first
		op.Erase()
	}
	return len(ops)+len(blocks) > 0
}

// A liveness holds the ops and block arguments on which some effect depends.
type liveness struct {
	root    *ir.Operation
	ops     core.AddressMap[ir.Operation, bool]
	args    core.AddressMap[ir.Value, bool]
	pending []*ir.Value
}

func findLive(root *ir.Operation) *liveness {
	l := &liveness{root: root}
	for op := range root.Walk() {
		if op == root || !removable(op) {
			l.markOp(op)
		}
		for len(l.pending) > 0 {
			v := l.pending[len(l.pending)-1]
			if l.pending = l.pending[:len(l.pending)-1]; v.DefiningOp() != nil {
				l.markOp(v.DefiningOp())
			} else {
				l.markArg(v)
			}
		}
	}
	return l
}

func (l *liveness) markOp(op *ir.Operation) {
	live := l.ops.At(op)
	if *live {
		return
	}
	*live = true
	if op.NumSuccessors() == 0 {
		for i := range op.NumOperands() {
			l.pending = append(l.pending, op.Operand(i))
		}
		return
	}
	// What a branch passes is live only if the argument that receives it is.
	passes := make(map[*ir.Value]int)
	for i := range op.NumSuccessors() {
		passed, known := define.SuccessorOperands(op, i)
		if !known || op == l.root {
			passed, l.pending = nil, append(l.pending, op.Successor(i).Args()...)
		}
		for _, v := range passed {
			passes[v]++
		}
	}
	for _, v := range op.Operands() {
		if passes[v]--; passes[v] < 0 {
			l.pending = append(l.pending, v)
		}
	}
}

func (l *liveness) markArg(arg *ir.Value) {
	live := l.args.At(arg)
	if *live {
		return
	}
	*live = true
	for use := range arg.Block().Uses() {
		if passed, known := define.SuccessorOperands(use.Owner(), use.Index()); known {
			l.pending = append(l.pending, passed[arg.Index()])
		}
	}
}

func (l *liveness) isDead(arg *ir.Value) bool {
	live, _ := l.args.Get(arg)
	return !live
}

// dropDeadOperands makes op pass nothing to the dead arguments of its i'th successor.
func (l *liveness) dropDeadOperands(op *ir.Operation, i int) {
	passed, _ := define.SuccessorOperands(op, i)
	kept := passed[:0]
	for j, v := range passed {
		if !l.isDead(op.Successor(i).Arg(j)) {
			kept = append(kept, v)
		}
	}
	if len(kept) < len(passed) {
		define.SetSuccessorOperands(op, i, kept...)
	}
}
