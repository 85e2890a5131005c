package pass

import (
	"context"

	"github.com/gomlir/gomlir/dataflow"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/internal/effects"
	"github.com/gomlir/gomlir/ir"
)

// SCCP returns the pass of sparse conditional constant propagation. It replaces each
// value that [dataflow.Constants] finds to be constant, across blocks, regions and calls.
// It erases no branch: [Canonicalize] does that.
func SCCP() Pass {
	return Pass{Name: "sccp", Summary: "find constants across branches, loops and calls", Run: func(ctx context.Context, root *ir.Operation) error {
		facts, err := dataflow.Forward(ctx, root, dataflow.Constants())
		if err != nil {
			return err
		}
		p := &propagator{facts: facts, b: ir.NewBuilder(root.Context()), made: make(map[madeConstant]*ir.Value), fresh: make(map[*ir.Operation]bool)}
		for p.push(root, nil); len(p.pending) > 0; {
			next := p.pending[len(p.pending)-1]
			p.pending = p.pending[:len(p.pending)-1]
			p.rewrite(next)
		}
		for _, op := range p.dead {
			op.Erase()
		}
		return nil
	}}
}

// A propagator puts constants in place of values. It makes each once, at the start of
// the nearest region that is isolated from above.
type propagator struct {
	facts   *dataflow.Facts[dataflow.Constant]
	b       *ir.Builder
	effects effects.Cache
	made    map[madeConstant]*ir.Value
	fresh   map[*ir.Operation]bool
	pending []pooledBlock
	dead    []*ir.Operation
}

// A pooledBlock is a block, and the one in which its constants go.
type pooledBlock struct{ block, pool *ir.Block }

type madeConstant struct {
	pool    *ir.Block
	dialect string
	value   ir.Attribute
	typ     ir.Type
}

func (p *propagator) push(op *ir.Operation, pool *ir.Block) {
	for i := range op.NumRegions() {
		r, own := op.Region(i), pool
		if pool == nil || op.Has(ir.IsolatedFromAbove) || op.Definition() == nil {
			own = r.Entry()
		}
		for b := r.Last(); b != nil; b = b.Prev() {
			p.pending = append(p.pending, pooledBlock{b, own})
		}
	}
}

func (p *propagator) rewrite(at pooledBlock) {
	for op := range at.block.Ops() {
		all := op.NumResults() > 0 && !p.fresh[op]
		for i := 0; i < op.NumResults() && !p.fresh[op]; i++ {
			all = p.replace(op.Result(i), at.pool) && all
		}
		if all && p.effects.Removable(op) {
			p.dead = append(p.dead, op) // the facts are kept by address, so none may be freed yet
		} else {
			p.push(op, at.pool)
		}
	}
	for i := range at.block.NumArgs() {
		p.replace(at.block.Arg(i), at.pool)
	}
}

func (p *propagator) replace(v *ir.Value, pool *ir.Block) bool {
	fact, _ := p.facts.Of(v)
	if fact.Value == nil {
		return false
	}
	constant := p.constant(madeConstant{pool, fact.Source.Dialect(), fact.Value, v.Type()})
	if constant != nil {
		v.ReplaceAllUses(constant)
	}
	return constant != nil
}

func (p *propagator) constant(c madeConstant) *ir.Value {
	if v, ok := p.made[c]; ok {
		return v
	}
	var v *ir.Value
	if d := define.DeclarationOf(p.b.Context(), c.dialect); d != nil && d.Constant != nil {
		p.b.AtStart(c.pool)
		v = d.Constant(p.b, c.value, c.typ)
	}
	if v != nil { // it may be another dialect's, which has made the same
		own := madeConstant{c.pool, v.DefiningOp().OpName().Dialect(), c.value, c.typ}
		if equal := p.made[own]; equal != nil {
			v.DefiningOp().Erase()
			v = equal
		}
		p.made[own], p.fresh[v.DefiningOp()] = v, true
	}
	p.made[c] = v
	return v
}
