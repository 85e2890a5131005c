package interp

import (
	"math"

	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/number"
	"github.com/gomlir/gomlir/run"
)

func addSCF(t table) {
	t.share("scf.condition scf.reduce.return", nothing)
	on(t, prepareFor)
	on(t, prepareWhile)
	on(t, prepareParallel)
	on(t, prepareForall)
	t["scf.reduce"] = nothing // scf.parallel runs its regions
	t["scf.if"] = func(c *compiler, op *ir.Operation) step {
		condition := c.operand(0)
		return c.choice(op, func(f *frame) int { return 1 - int(f.word(&f.slots[condition])) })
	}
	t["scf.execute_region"] = func(c *compiler, op *ir.Operation) step { return c.choice(op, func(*frame) int { return 0 }) }
	t["scf.forall.in_parallel"] = t["scf.execute_region"]
	on(t, func(c *compiler, op scf.IndexSwitchOp) step {
		arg, regions := c.slot(op.Arg()), map[int64]int{}
		for i, v := range op.Cases() {
			regions[v] = i + 1
		}
		return c.choice(op.Op(), func(f *frame) int { return regions[f.index(arg)] })
	})
}

// choice prepares an op that runs one of its regions, and has the results of that.
func (c *compiler) choice(op *ir.Operation, choose func(f *frame) int) step {
	entries, results := make([]*block, op.NumRegions()), c.list(op.Results())
	for i, r := range op.Regions() {
		entries[i] = c.region(r)
	}
	return func(f *frame) { f.move(results, f.run(entries[choose(f)]).results) }
}

func prepareFor(c *compiler, op scf.ForOp) step {
	bounds := c.list([]*ir.Value{op.LowerBound(), op.UpperBound(), op.Step()})
	initial, results, body := c.list(op.InitArgs()), c.list(op.Op().Results()), c.region(op.Region())
	counter, carried, width, mask := body.args[0], body.args[1:], c.scalars(op.Step()).width, c.scalars(op.Step()).mask
	before := number.Slt
	if op.UnsignedCmp() {
		before = number.Ult
	}
	return func(f *frame) {
		for _, s := range bounds {
			f.observe(&f.slots[s])
		}
		i, end, stride := f.slots[bounds[0]].int(width), f.slots[bounds[1]].int(width), f.slots[bounds[2]].int(width)
		if f.move(carried, initial); before.Holds(i, end) {
			if !before.Holds(number.IntOf(0, width), stride) {
				f.fault(run.ErrUndefined, "the step %v is not positive", stride)
			}
			// The steps are counted first, so that the counter cannot wrap around.
			steps, _ := end.Sub(i).CeilDivU(stride)
			f.slots[counter] = intValue(i)
			for n := steps.MinU(number.IntOfUnsigned(math.MaxUint64, width)).Uint64(); n > 0; n-- {
				f.move(carried, f.run(body).results)
				if v := &f.slots[counter]; v.ref == nil {
					v.bits = (v.bits + stride.Uint64()) & mask
				} else {
					*v = intValue(v.int(width).Add(stride))
				}
			}
		}
		f.move(results, carried)
	}
}

func prepareWhile(c *compiler, op scf.WhileOp) step {
	initial, results, before, after := c.list(op.Inits()), c.list(op.Op().Results()), c.region(op.Before()), c.region(op.After())
	return func(f *frame) {
		for f.move(before.args, initial); f.truth(f.run(before).results[0]); f.move(before.args, f.run(after).results) {
			f.move(after.args, before.results[1:])
		}
		f.move(results, before.results[1:])
	}
}

// grid runs visit with the counters at each point between some bounds.
func (f *frame) grid(counters []slot, lower, upper, strides []int64, visit func()) {
	steps := make([]int64, len(counters))
	for d, stride := range strides {
		if stride <= 0 {
			f.fault(run.ErrUndefined, "the step %d is not positive", stride)
		}
		if lower[d] < upper[d] {
			steps[d] = int64(min(uint64(upper[d]-lower[d]-1)/uint64(stride)+1, math.MaxInt64))
		}
	}
	f.each(steps, func(_ int, index []int64) {
		for d, s := range counters {
			f.slots[s] = indexValue(lower[d] + index[d]*strides[d])
		}
		visit()
	})
}

func prepareParallel(c *compiler, op scf.ParallelOp) step {
	lower, upper, strides := c.terms(op.LowerBound()), c.terms(op.UpperBound()), c.terms(op.Step())
	initial, results, body := c.list(op.InitVals()), c.list(op.Op().Results()), c.region(op.Region())
	var reductions []*block
	for _, r := range op.Region().Entry().Last().Regions() {
		reductions = append(reductions, c.region(r))
	}
	return func(f *frame) {
		f.move(results, initial)
		f.grid(body.args, f.terms(lower), f.terms(upper), f.terms(strides), func() {
			for i, s := range f.run(body).results {
				reduce := reductions[i]
				f.slots[reduce.args[0]], f.slots[reduce.args[1]] = f.slots[results[i]], f.slots[s]
				f.slots[results[i]] = f.slots[f.run(reduce).results[0]]
			}
		})
	}
}

// The shared tensors of a forall stay in the slots of its block, where each
// tensor.parallel_insert_slice replaces one.
func prepareForall(c *compiler, op scf.ForallOp) step {
	lower, upper := c.mixed(op.StaticLowerBound(), op.DynamicLowerBound()), c.mixed(op.StaticUpperBound(), op.DynamicUpperBound())
	strides := c.mixed(op.StaticStep(), op.DynamicStep())
	outputs, results, body := c.list(op.Outputs()), c.list(op.Op().Results()), c.region(op.Region())
	counters, shared := body.args[:len(lower)], body.args[len(lower):]
	return func(f *frame) {
		f.move(shared, outputs)
		f.grid(counters, f.terms(lower), f.terms(upper), f.terms(strides), func() { f.run(body) })
		f.move(results, shared)
	}
}
