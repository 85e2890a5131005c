package writer

import (
	"strconv"

	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/ir"
)

// maxBriefScope is the number of ops and values in the largest scope that is named for
// the sake of one op within it, where [Config.Brief] is set.
const maxBriefScope = 500

// nameFor names the values that writing op needs.
func nameFor(op *ir.Operation, config Config) *names {
	scope := scopeOf(op)
	if config.Brief && scope != op && spend(scope, maxBriefScope) < 0 {
		return nameValues(op, config, func(n *namer) { n.outside(op, scope) })
	}
	return nameValues(scope, config, func(*namer) {})
}

// scopeOf returns the op within which op's values get their names.
func scopeOf(op *ir.Operation) *ir.Operation {
	for op.Parent() != nil && (!op.Has(ir.IsolatedFromAbove) || op.NumOperands() > 0) {
		op = op.Parent()
	}
	return op
}

// spend takes the ops, blocks and values of op from budget, and stops once that is negative.
func spend(op *ir.Operation, budget int) int {
	budget -= 1 + op.NumResults() + op.NumRegions()
	for i := 0; i < op.NumRegions() && budget >= 0; i++ {
		for b := op.Region(i).Entry(); b != nil && budget >= 0; b = b.Next() {
			budget -= 1 + b.NumArgs()
			for inner := b.First(); inner != nil && budget >= 0; inner = inner.Next() {
				budget = spend(inner, budget)
			}
		}
	}
	return budget
}

// outside names the values and blocks from outside root that are used within it, with
// no look at the rest of the scope.
func (n *namer) outside(root, scope *ir.Operation) {
	within := make(map[*ir.Operation]bool)
	for op := range root.Walk() {
		within[op] = true
	}
	others := 0
	for op := range root.Walk() {
		for _, v := range op.Operands() {
			if _, named := n.values.Get(v); named || within[v.DefiningOp()] || v.Block() == nil || within[v.Block().Parent()] {
				continue
			}
			switch from := v.DefiningOp(); {
			case from == nil && v.Block().IsEntry() && v.Block().Parent() == scope:
				n.give(v, "arg"+strconv.Itoa(v.Index()))
			case from != nil && from.NumResults() == 1 && n.syntaxOf(from) != nil:
				n.syntaxOf(from).NameResults(from, n.suggest)
			}
			if _, named := n.values.Get(v); !named {
				n.give(v, "outer"+strconv.Itoa(others))
				others++
			}
		}
	}
	for i, b := range root.Successors() {
		n.blocks.Set(b, int32(i+1))
	}
}

// nameArguments returns the names that the entry arguments of op's regions would have
// if nothing were around op.
func nameArguments(op *ir.Operation, config Config) map[*ir.Value]string {
	n, w, texts := newNamer(config), core.NewWriter(nil), make(map[*ir.Value]string)
	for _, r := range op.Regions() {
		n.scoped(func() {
			if syntax := n.syntaxOf(op); syntax != nil {
				syntax.NameArguments(r, n.suggest)
			}
			for i := 0; !r.Empty() && i < r.Entry().NumArgs(); i++ {
				v := r.Entry().Arg(i)
				n.argument(v, true)
				texts[v] = w.Capture(func() { n.write(w, v, false) })
			}
		})
	}
	return texts
}
