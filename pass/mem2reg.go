package pass

import (
	"context"
	"slices"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/slot"
	"github.com/gomlir/gomlir/dialects/builtin"
	"github.com/gomlir/gomlir/dominance"
	"github.com/gomlir/gomlir/ir"
)

// Mem2Reg returns the pass that turns variables in memory into values, with arguments for
// the blocks where paths meet. It asks ops through the interfaces of package slot. It
// leaves a variable that is loaded or stored in another region than its own.
func Mem2Reg() Pass {
	return Pass{Name: "mem2reg", Summary: "turn variables in memory into values", Run: func(ctx context.Context, root *ir.Operation) error {
		b := ir.NewBuilder(root.Context())
		var regions []*promoter
		byRegion := make(map[*ir.Region]*promoter)
		for op := range root.Walk() {
			if op != root && op.NumResults() > 0 && is[slot.Allocation](op) && !op.HasUnknownProperties() {
				r := op.Block().Region()
				if byRegion[r] == nil {
					byRegion[r] = &promoter{b: b, region: r}
					regions = append(regions, byRegion[r])
				}
				byRegion[r].allocations = append(byRegion[r].allocations, op)
			}
		}
		for _, p := range regions {
			if ctx.Err() != nil {
				return context.Cause(ctx)
			}
			if !dominance.IsGraph(p.region) {
				p.run()
			}
		}
		return nil
	}}
}

// A promoter promotes the slots of one region. It follows Cytron and others, "Efficiently
// computing static single assignment form and the control dependence graph" (1991), but
// looks only at the blocks that concern each slot.
type promoter struct {
	b           *ir.Builder
	region      *ir.Region
	allocations []*ir.Operation

	tree      *dominance.Tree
	frontiers [][]*ir.Block // by block ID
	passes    passes
}

func (p *promoter) run() {
	p.tree = dominance.NewTree(p.region)
	p.frontiers = frontiers(p.region, p.tree)
	// Promoting a slot that holds a pointer may free the slot that it points to.
	waiting := make(map[*ir.Value]*ir.Operation)
	for i := 0; i < len(p.allocations); i++ {
		op := p.allocations[i]
		allocation, _ := define.As[slot.Allocation](op)
		s, ok := allocation.Slot()
		if !ok || !p.tree.Reachable(op.Block()) {
			continue
		}
		v := &variable{promoter: p, Slot: s, allocation: allocation}
		if !v.findUsers() || !v.findJoins() {
			waiting[s.Pointer] = op
			continue
		}
		for _, a := range v.accesses {
			for _, operand := range a.op.Operands() {
				if other := waiting[operand]; other != nil {
					p.allocations = append(p.allocations, other)
					delete(waiting, operand)
				}
			}
		}
		v.promote()
		op.Erase()
	}
	p.passes.commit()
}

// frontiers returns, for each block, those where its dominance ends.
func frontiers(r *ir.Region, tree *dominance.Tree) [][]*ir.Block {
	ids := 0
	for b := range r.Blocks() {
		ids = max(ids, b.ID()+1)
	}
	all := make([][]*ir.Block, ids)
	for b := range r.Blocks() {
		for from := range b.Predecessors() {
			for ; tree.Reachable(from) && from != tree.Parent(b); from = tree.Parent(from) {
				own := &all[from.ID()]
				if len(*own) > 0 && (*own)[len(*own)-1] == b {
					break
				}
				*own = append(*own, b)
			}
		}
	}
	return all
}

func is[I any](op *ir.Operation) bool {
	_, ok := define.As[I](op)
	return ok
}

// passes holds the values that branches are to pass to new arguments. Each branch gets
// all of its own at once, as there may be thousands.
type passes struct {
	branches []*ir.Operation
	values   map[*ir.Operation][][]passed // for each successor
}

// A passed is a value that a branch is to pass. If promoting another slot may concern it, a
// cast stands in as its user until then, which keeps it up to date.
type passed struct {
	value  *ir.Value
	holder *ir.Operation
}

func (p *passes) add(b *ir.Builder, edge *ir.BlockUse, v *ir.Value) {
	branch := edge.Owner()
	values := p.values[branch]
	if values == nil {
		if values = make([][]passed, branch.NumSuccessors()); p.values == nil {
			p.values = make(map[*ir.Operation][][]passed)
		}
		p.values[branch], p.branches = values, append(p.branches, branch)
	}
	next := passed{value: v}
	if source := v.DefiningOp(); source != nil && (is[slot.Access](source) || is[slot.User](source) || is[slot.Allocation](source)) {
		b.Before(branch)
		next.holder = builtin.UnrealizedConversionCast(b, nil, v).Op()
	}
	values[edge.Index()] = append(values[edge.Index()], next)
}

func (p *passes) commit() {
	for _, branch := range p.branches {
		operands, _ := define.AllSuccessorOperands(branch)
		for i, values := range p.values[branch] {
			operands[i] = slices.Clip(operands[i])
			for _, v := range values {
				if v.holder != nil {
					v.value = v.holder.Operand(0)
					v.holder.Erase()
				}
				operands[i] = append(operands[i], v.value)
			}
		}
		define.SetAllSuccessorOperands(branch, operands)
	}
}
