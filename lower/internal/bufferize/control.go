package bufferize

import (
	"slices"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/ir"
)

// control rewrites an op that passes tensors to or from regions, blocks or functions.
func (z *bufferizer) control(op *ir.Operation) error {
	switch op.Name() {
	case "func.call", "func.call_indirect":
		z.call(op)
		return nil
	case "scf.for":
		return z.loop(op, "initArgs")
	case "affine.for":
		return z.loop(op, "inits")
	case "scf.forall":
		return z.forall(op)
	case "scf.if", "affine.if", "scf.index_switch":
		return z.conditional(op)
	case "scf.while", "scf.execute_region", "scf.parallel", "memref.alloca_scope":
		z.giveOperands(op, nil)
		return z.finish(op, make([]place, op.NumResults()))
	}
	if !op.Has(ir.Terminator) {
		return cannot(op)
	}
	if op.NumSuccessors() > 1 {
		z.branch(op)
		return nil
	}
	return z.leave(op)
}

// giveOperands makes each tensor that op takes a buffer for it to own, but those that have a home.
func (z *bufferizer) giveOperands(op *ir.Operation, homes []*ir.Value) {
	for i, v := range op.Operands() {
		if isTensor(v) && (homes == nil || homes[i] == nil) {
			op.SetOperand(i, z.give(v, 1))
		}
	}
}

// leave rewrites a terminator. An operand that has a home is put there, and only a function still returns it.
func (z *bufferizer) leave(op *ir.Operation) error {
	for inner := range op.Walk() { // the block's buffers are freed before this runs
		if inner != op && slices.ContainsFunc(inner.Operands(), func(v *ir.Value) bool {
			s := z.places[v].storage
			return s != nil && s.block == op.Block()
		}) {
			return cannot(inner)
		}
	}
	homes := z.homes[op.Block()]
	z.giveOperands(op, homes) // first, since these may be views of the homes
	var operands []*ir.Value
	for i, v := range op.Operands() {
		switch {
		case homes == nil || homes[i] == nil:
			operands = append(operands, v)
			continue
		case z.read(v) != homes[i]:
			memref.Copy(z.Builder, z.read(v), homes[i])
		}
		if op.Name() == "func.return" {
			operands = append(operands, homes[i])
		}
	}
	op.SetOperands(operands...)
	return z.regions(op)
}

// finish rewrites the regions of op, and then its results. Each that has a place goes, and
// each other tensor is a buffer that op's block owns.
func (z *bufferizer) finish(op *ir.Operation, results []place) error {
	if err := z.regions(op); err != nil {
		return err
	}
	for i, p := range results {
		if p.memref != nil {
			z.bind(op.Result(i), p)
		}
	}
	block := op.Block()
	for _, v := range z.rebuild(op, func(i int) bool { return results[i].memref != nil }).Results() {
		if isTensor(v) {
			z.retype(v, z.owner(block, v))
		}
	}
	return nil
}

// loop rewrites a loop whose carried values begin as the operands in a field.
func (z *bufferizer) loop(op *ir.Operation, field string) error {
	body, results, homes := op.Region(0).Entry(), make([]place, op.NumResults()), make([]*ir.Value, op.NumResults())
	reused := z.reused(op)
	var initial []*ir.Value
	for i, v := range define.Operands(op, field) {
		switch {
		case reused[i].op != nil:
			results[i] = z.writable(v, 0)
			homes[i] = results[i].memref
			z.bind(body.Arg(1+i), loan(body, homes[i]))
		case isTensor(v):
			initial = append(initial, z.give(v, 1))
		default:
			initial = append(initial, v)
		}
	}
	for i, home := range slices.Backward(homes) {
		if home != nil {
			body.EraseArg(1 + i)
		}
	}
	define.SetOperands(op, field, initial...)
	z.homes[body] = homes
	return z.finish(op, results)
}

func (z *bufferizer) forall(op *ir.Operation) error {
	body, results := op.Region(0).Entry(), make([]place, op.NumResults())
	counters := body.NumArgs() - len(results)
	for i, v := range define.Operands(op, "outputs") {
		results[i] = z.writable(v, 0)
		shared := loan(body, results[i].memref)
		if z.bind(body.Arg(counters+i), shared); z.uses[useOf{body.Last(), shared.storage}] == 0 {
			z.countUse(body.Last(), shared.storage) // the other steps need it too
		}
	}
	for i := body.NumArgs() - 1; i >= counters; i-- {
		body.EraseArg(i)
	}
	define.SetOperands(op, "outputs")
	return z.finish(op, results)
}

// conditional lends each region the tensors that all of them update, where nothing else needs those.
func (z *bufferizer) conditional(op *ir.Operation) error {
	results, homes := make([]place, op.NumResults()), make([]*ir.Value, op.NumResults())
	var updated []*ir.Value
	for _, o := range z.reused(op) {
		if updated = append(updated, nil); o.op != nil {
			updated[len(updated)-1] = o.value()
		}
	}
	for i, v := range updated {
		p := z.places[v]
		if p.storage == nil || p.storage.pending != z.uses[useOf{op, p.storage}] {
			continue
		}
		uses, n := make([][]*ir.Use, op.NumRegions()), 0
		for use := range v.Uses() {
			inner := use.Owner()
			for inner != nil && inner.Parent() != op {
				inner = inner.Parent()
			}
			if inner != nil && readsElements(use) {
				at := inner.Block().Region().Index()
				uses[at], n = append(uses[at], use), n+1
			}
		}
		if n == 0 || !z.last(p.storage, n) {
			continue
		}
		p.blank = false
		results[i], homes[i] = p, p.memref
		for at, list := range uses {
			lent := loan(op.Region(at).Entry(), p.memref)
			standIn := z.standIn(v, lent)
			for _, use := range list {
				use.Set(standIn)
			}
			z.count(standIn, lent.storage)
		}
	}
	for _, region := range op.Regions() {
		z.homes[region.Entry()] = homes
	}
	return z.finish(op, results)
}
