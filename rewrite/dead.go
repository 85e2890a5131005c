package rewrite

import (
	"slices"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dominance"
	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/internal/effects"
	"github.com/gomlir/gomlir/ir"
)

// Dead reports whether erasing op would change nothing that a program can see: its
// results have no uses, it is neither a terminator nor a symbol, and it is known
// to do no more than read memory and allocate its results.
func Dead(op *ir.Operation) bool { return !op.HasUses() && new(effects.Cache).Removable(op) }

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
		if op.NumSuccessors() > 0 {
			live.dropDeadOperands(op)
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
	passed  map[*ir.Operation][][]*ir.Value // by each branch that declares it
	pending []*ir.Value
}

func findLive(root *ir.Operation) *liveness {
	l := &liveness{root: root, passed: make(map[*ir.Operation][][]*ir.Value)}
	var known effects.Cache
	for op := range root.Walk() {
		if op == root || !known.Removable(op) {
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
	passed := l.passedBy(op)
	for i := range op.NumSuccessors() {
		if passed == nil || op == l.root {
			l.pending = append(l.pending, op.Successor(i).Args()...)
			continue
		}
		for _, v := range passed[i] {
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
		if passed := l.passedBy(use.Owner()); passed != nil {
			l.pending = append(l.pending, passed[use.Index()][arg.Index()])
		}
	}
}

// passedBy returns what a branch passes to each successor, or nil if that is not known.
func (l *liveness) passedBy(op *ir.Operation) [][]*ir.Value {
	passed, ok := l.passed[op]
	if !ok {
		passed, _ = define.AllSuccessorOperands(op)
		l.passed[op] = passed
	}
	return passed
}

func (l *liveness) isDead(arg *ir.Value) bool {
	live, _ := l.args.Get(arg)
	return !live
}

// dropDeadOperands makes op pass nothing to the dead arguments of its successors.
func (l *liveness) dropDeadOperands(op *ir.Operation) {
	passed, changed := l.passedBy(op), false
	for i, values := range passed {
		kept := values[:0]
		for j, v := range values {
			if !l.isDead(op.Successor(i).Arg(j)) {
				kept = append(kept, v)
			}
		}
		passed[i], changed = kept, changed || len(kept) < len(values)
	}
	if changed {
		define.SetAllSuccessorOperands(op, passed)
	}
}
