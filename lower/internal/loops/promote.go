package loops

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/ir"
)

// promote has a loop carry each element that is all it touches of a buffer that it writes. That is
// loaded before the loop and stored after, so the loop must run at least once.
func (n *nest) promote(loop scf.ForOp) (changed bool) {
	lower, upper := loop.LowerBound(), loop.UpperBound()
	from, knownFrom := constantOf(lower)
	to, knownTo := constantOf(upper)
	if loop.UnsignedCmp() || within(lower, n.choice) || within(upper, n.choice) || knownFrom && knownTo && from >= to {
		return false
	}
	for _, buffer := range n.buffers {
		if touches := onlyElement(loop.Op(), buffer); touches != nil {
			loop, changed = n.carry(loop, touches), true
		}
	}
	if bounds := [2]*ir.Value{lower, upper}; changed && (!knownFrom || !knownTo) && !slices.Contains(n.nonEmpty, bounds) {
		n.nonEmpty = append(n.nonEmpty, bounds)
	}
	return changed
}

// onlyElement returns a loop's accesses to a buffer, if each turn does them all, to one element,
// and some is a store.
func onlyElement(loop *ir.Operation, buffer *ir.Value) (touches []*ir.Operation) {
	var indices []*ir.Value
	stores := false
	for op := range loop.Walk() {
		a, ok := accessOf(op)
		if !ok || a.buffer != buffer {
			continue
		}
		if op.Parent() != loop || touches != nil && !slices.Equal(a.indices, indices) {
			return nil
		}
		touches, indices, stores = append(touches, op), a.indices, stores || a.stored != nil
	}
	if !stores || slices.ContainsFunc(indices, func(v *ir.Value) bool { return within(v, loop) }) {
		return nil
	}
	return touches
}

func (n *nest) carry(loop scf.ForOp, touches []*ir.Operation) scf.ForOp {
	b, old, body := n.b, loop.Op(), loop.Region().Entry()
	element, _ := accessOf(touches[0])
	b.Before(old)
	b.SetLoc(touches[0].Loc())
	first := memref.Load(b, element.buffer, element.indices...)
	current := body.AddArg(first.Type(), first.Loc())
	for _, op := range touches {
		if a, _ := accessOf(op); a.stored != nil {
			current = a.stored
		} else {
			op.ReplaceAllUses(current)
		}
		op.Erase()
	}
	body.Last().SetOperands(append(body.Last().Operands(), current)...)

	region := new(ir.Region)
	region.TakeBlocks(loop.Region())
	wider := b.Create(old.OpName(), ir.Parts{
		Operands: append(old.Operands(), first), Results: append(old.ResultTypes(), first.Type()), Regions: []*ir.Region{region},
	})
	wider.SetLoc(old.Loc())
	memref.Store(b, wider.Result(old.NumResults()), element.buffer, element.indices...)
	old.ReplaceAllUses(wider.Results()[:old.NumResults()]...)
	old.Erase()
	loop, _ = ir.As[scf.ForOp](wider)
	return loop
}
