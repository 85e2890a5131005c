package loops

import (
	"slices"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// A kind says how a value differs between neighbouring turns of the loop that is vectorised.
type kind uint8

const (
	uniform kind = iota // it does not
	column              // it is the counter, plus something from outside the loop
	linear              // it is the counter, plus something uniform
	varying             // in any way
)

// A plan is what is known of a loop that can take several turns at once.
type plan struct {
	loop       scf.ForOp
	kinds      map[*ir.Value]kind
	reductions []*ir.Operation // for each value that the loop carries
	// indexed has, for each buffer that the loop writes, the indices of a store.
	indexed map[*ir.Value][]*ir.Value

	widest, cost int // the bits in a lane, and about how many instructions a turn takes
	accesses     int // of vectors
}

// dearCost is that of a function such as exp.
const dearCost = 25

// reorderable names the reductions that give the same in any order. It is true of those that can
// take in a value twice.
var reorderable = map[string]bool{
	"arith.addi": false, "arith.xori": false, "arith.andi": true, "arith.ori": true,
	"arith.maxsi": true, "arith.minsi": true, "arith.maxui": true, "arith.minui": true,
	"arith.maximumf": true, "arith.minimumf": true, "arith.maxnumf": true, "arith.minnumf": true,
}

// planFor returns nil if a loop cannot be vectorised, or would gain nothing.
func planFor(loop scf.ForOp) *plan {
	body := loop.Region().Entry()
	if step, _ := constantOf(loop.Step()); step != 1 || loop.UnsignedCmp() || laneBits(body.Arg(0).Type()) < 32 {
		return nil
	}
	p := &plan{loop: loop, kinds: map[*ir.Value]kind{body.Arg(0): column}, indexed: make(map[*ir.Value][]*ir.Value), widest: 8}
	for op := range loop.Op().Walk() {
		if a, ok := accessOf(op); ok && a.stored != nil {
			p.indexed[a.buffer] = a.indices
		}
	}
	ordered := false
	for i, carried := range body.Args()[1:] {
		next := body.Last().Operand(i)
		op := next.DefiningOp()
		if op == nil || op.Block() != body || !next.HasOneUse() || !carried.HasOneUse() || !slices.Contains(op.Operands(), carried) || !p.vary(carried) {
			return nil
		}
		if _, ok := reorderable[op.Name()]; !ok && op.Name() != "arith.addf" {
			return nil
		}
		p.reductions, ordered = append(p.reductions, op), ordered || op.Name() == "arith.addf"
	}
	// A sum of floats must take its lanes one by one, which pays only after dear arithmetic.
	if !p.block(body) || p.accesses == 0 || ordered && p.cost < dearCost {
		return nil
	}
	return p
}

// vary marks values as varying, and reports whether there are vectors of them.
func (p *plan) vary(values ...*ir.Value) bool {
	for _, v := range values {
		bits := laneBits(v.Type())
		if p.kinds[v], p.widest = varying, max(p.widest, bits); bits == 0 {
			return false
		}
	}
	return true
}

func (p *plan) areUniform(values ...*ir.Value) bool {
	return !slices.ContainsFunc(values, func(v *ir.Value) bool { return p.kinds[v] != uniform })
}

func (p *plan) block(b *ir.Block) bool {
	for op := b.First(); op != b.Last(); op = op.Next() {
		if !p.op(op) {
			return false
		}
	}
	return true
}

func (p *plan) op(op *ir.Operation) bool {
	if a, ok := accessOf(op); ok {
		return p.access(op, a)
	}
	if inner, ok := ir.As[scf.ForOp](op); ok {
		body := inner.Region().Entry()
		return !inner.UnsignedCmp() && p.areUniform(op.Operands()[:3]...) && p.vary(body.Args()[1:]...) && p.vary(op.Results()...) && p.block(body)
	}
	switch dialect := op.OpName().Dialect(); {
	case op.NumRegions() > 0:
		return false
	case p.areUniform(op.Operands()...):
		return true
	case op.Name() == "arith.addi" && (p.shifts(op, 0, 1) || p.shifts(op, 1, 0)), op.Name() == "arith.subi" && p.shifts(op, 0, 1):
		return true
	case dialect != "arith" && dialect != "math" || !define.Has(op, define.Elementwise):
		return false
	case dialect == "math" && op.Name() != "math.absf" && op.Name() != "math.absi":
		p.cost += dearCost
	}
	p.cost++
	for _, v := range op.Operands() {
		if p.widest = max(p.widest, laneBits(v.Type())); laneBits(v.Type()) == 0 {
			return false
		}
	}
	return p.vary(op.Results()...)
}

// shifts reports whether op moves a counter by something uniform, and then notes its kind.
func (p *plan) shifts(op *ir.Operation, counter, distance int) bool {
	k := p.kinds[op.Operand(counter)]
	if k != column && k != linear || !p.areUniform(op.Operand(distance)) {
		return false
	}
	if within(op.Operand(distance), p.loop.Op()) {
		k = linear
	}
	p.kinds[op.Result(0)] = k
	return true
}

func (p *plan) access(op *ir.Operation, a access) bool {
	t, last := a.buffer.Type().(*types.MemRef), len(a.indices)-1
	stored, written := p.indexed[a.buffer]
	if p.areUniform(a.indices...) {
		return !written
	}
	strides, _, _ := memref.Strides(t)
	if p.kinds[a.indices[last]] == varying || !p.areUniform(a.indices[:last]...) || strides[last] != 1 {
		return false
	}
	// Each turn must have a column of its own. Where rows may overlap, it must keep to one row.
	if written && (a.indices[last] != stored[last] || p.kinds[stored[last]] != column) {
		return false
	}
	moves := slices.ContainsFunc(a.indices[:last], func(v *ir.Value) bool { return within(v, p.loop.Op()) })
	if written && !memref.HasDefaultLayout(t) && (moves || !slices.Equal(a.indices, stored)) {
		return false
	}
	p.accesses, p.widest = p.accesses+1, max(p.widest, laneBits(t.Element()))
	return p.vary(op.Results()...)
}
