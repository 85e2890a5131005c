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
			if _, ok := define.As[slot.Allocation](op); ok && op != root && !op.HasUnknownProperties() {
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

// passes holds the values that branches are to pass to new arguments. Each branch gets
// all of its own at once, as there may be thousands. Until then a cast stands in as the
// user of each, which keeps it up to date.
type passes struct {
	branches []*ir.Operation
	holders  map[*ir.Operation][][]*ir.Operation // for each successor
}

func (p *passes) add(b *ir.Builder, edge *ir.BlockUse, v *ir.Value) {
	branch := edge.Owner()
	if p.holders[branch] == nil {
		if p.holders == nil {
			p.holders = make(map[*ir.Operation][][]*ir.Operation)
		}
		p.holders[branch], p.branches = make([][]*ir.Operation, branch.NumSuccessors()), append(p.branches, branch)
	}
	b.Before(branch)
	holder := builtin.UnrealizedConversionCast(b, nil, v).Op()
	p.holders[branch][edge.Index()] = append(p.holders[branch][edge.Index()], holder)
}

func (p *passes) commit() {
	for _, branch := range p.branches {
		passed, _ := define.AllSuccessorOperands(branch)
		for i, holders := range p.holders[branch] {
			passed[i] = slices.Clip(passed[i])
			for _, holder := range holders {
				passed[i] = append(passed[i], holder.Operand(0))
				holder.Erase()
			}
		}
		define.SetAllSuccessorOperands(branch, passed)
	}
}
