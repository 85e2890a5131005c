package ssa

import "slices"

// Compiled code cannot be preempted, so the host can neither cancel it nor collect garbage until
// it calls out. It therefore spends fuel, and calls [Module.Poll] when that is gone.
const (
	fuel     = 1 << 16
	turnCost = 1  // of a turn of an innermost loop
	nestCost = 64 // of what may hold a stretch
	// stretch is how many turns an innermost loop that counts them may take with no look at the fuel.
	stretch = 1 << 14
)

func (b *Block) charge(cost uint64) {
	b.pinned = slices.Insert(b.pinned, 0, &Value{op: opCharge, Type: none, imm: [2]uint64{cost}, pinned: true, block: b})
}

func calls(blocks []*Block) bool {
	return slices.ContainsFunc(blocks, func(b *Block) bool {
		return slices.ContainsFunc(b.pinned, func(v *Value) bool { return v.op == opCall || v.op == opCallIndirect || v.op == opRaw })
	})
}

// addPolls has the function spend fuel on every path that can take long.
func (f *Func) addPolls() {
	if calls(f.blocks) {
		f.blocks[0].charge(nestCost)
	}
	for _, b := range f.blocks {
		switch {
		case !b.isHeader():
		case b.loop.nests || calls(b.loop.blocks):
			b.charge(nestCost)
		case !f.limitTurns(b.loop):
			b.charge(turnCost)
		}
	}
}

// limitTurns makes sure that l takes at most a stretch of turns at a time, and reports whether it
// could. That needs a loop whose header does nothing but compare a counter with a limit.
func (f *Func) limitTurns(l *loop) bool {
	header := l.header
	if header.end != branching || len(header.pinned) > 0 || l.has(header.edges[1].to) {
		return false
	}
	test := header.inputs[0]
	if test.op != LtS && test.op != LtU || f.varies(test.args[1], l) {
		return false
	}
	counter, limit := test.args[0], test.args[1]
	p := f.counterOf(counter, l)
	if p.start == nil {
		return false
	}
	if small := func(v *Value) bool { return v.op == opConst && v.imm[0] <= stretch }; small(p.start) && small(limit) && small(p.step) {
		return !p.step.is(0)
	}
	if !p.step.is(1) { // the counter could leap over the limit, and wrap
		return false
	}

	// A new loop goes around l, and gives it a nearer limit each time.
	outer, again, entry, exit := f.NewBlock(), f.NewBlock(), l.entry(), header.edges[1]
	for _, param := range header.Params {
		outer.addParam(param.Type)
	}
	outer.charge(nestCost)
	f.In(outer)
	f.Jump(Target{header, outer.Params})
	f.In(again)
	f.finish(branching, []*Value{f.Op(flipped(test.op), limit, counter)}, Target{outer, header.Params})
	again.edges, header.edges[1] = append(again.edges, exit), &edge{from: header, to: again}
	entry.to, exit.from = outer, again
	from := outer.Params[counter.imm[0]]
	far := f.Op(And, f.Op(test.op, from, limit), f.With(GtU, f.Op(Sub, limit, from), stretch))
	header.inputs[0] = f.Op(test.op, counter, f.Select(far, f.With(Add, from, stretch), limit))
	return true
}

// flipped returns the comparison that gives the same with its operands swapped. It is another
// value, so each of the two can stay beside its branch.
func flipped(less Op) Op { return less - LtS + GtS }
