package ssa

import "slices"

// Compiled code cannot be preempted, so the host can neither cancel it nor collect garbage until
// it calls out. It therefore spends fuel, and calls [Module.Poll] when that is gone.
const (
	fuel = 1 << 10 // each unit pays for a call, or for a stretch
	// stretch is how many turns an innermost loop may take with no look at the fuel.
	stretch = 1 << 14
)

func (b *Block) charge() {
	b.pinned = slices.Insert(b.pinned, 0, &Value{op: opCharge, Type: none, pinned: true, block: b})
}

func (b *Block) calls() bool {
	return slices.ContainsFunc(b.pinned, func(v *Value) bool { return v.op == opCall || v.op == opCallIndirect || v.op == opRaw })
}

// addPolls has the function spend fuel on every path that can take long.
func (f *Func) addPolls() {
	for _, b := range f.blocks {
		switch {
		case b.calls() || b.isHeader() && (b.loop.nests || slices.ContainsFunc(b.loop.blocks, (*Block).calls)):
			b.charge()
		case b.isHeader() && !f.limitTurns(b.loop):
			f.countTurns(b.loop)
		}
	}
}

// around returns a new block that spends fuel, has parameters as l's header does, and is entered in its place.
func (f *Func) around(l *loop) *Block {
	outer := f.NewBlock()
	for _, param := range l.header.Params {
		outer.addParam(param.Type)
	}
	outer.charge()
	for _, e := range l.header.preds {
		if !e.goesBack() {
			e.to = outer
		}
	}
	return outer
}

// countTurns gives l a counter, and has it leave for more fuel after a stretch. Fuel lies in
// memory, so to spend it on each turn would take several times as long as a short turn does.
func (f *Func) countTurns(l *loop) {
	header, back := l.header, slices.DeleteFunc(slices.Clone(l.header.preds), func(e *edge) bool { return !e.goesBack() })
	outer := f.around(l)
	f.In(outer)
	f.Jump(Target{header, append(slices.Clip(outer.Params), f.Int(I32, stretch))})
	left := f.With(Add, header.addParam(I32), -1)
	for _, e := range back {
		latch := f.NewBlock()
		f.In(latch)
		f.Branch(f.With(Ne, left, 0), Target{header, append(slices.Clip(e.args), left)}, Target{outer, e.args})
		e.to, e.args = latch, nil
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
	outer, again, exit := f.around(l), f.NewBlock(), header.edges[1]
	f.In(outer)
	f.Jump(Target{header, outer.Params})
	f.In(again)
	f.finish(branching, []*Value{f.Op(flipped(test.op), limit, counter)}, Target{outer, header.Params})
	again.edges, header.edges[1] = append(again.edges, exit), &edge{from: header, to: again}
	exit.from = again
	from := outer.Params[counter.imm[0]]
	far := f.Op(And, f.Op(test.op, from, limit), f.With(GtU, f.Op(Sub, limit, from), stretch))
	header.inputs[0] = f.Op(test.op, counter, f.Select(far, f.With(Add, from, stretch), limit))
	return true
}

// flipped returns the comparison that gives the same with its operands swapped. It is another
// value, so each of the two can stay beside its branch.
func flipped(less Op) Op { return less - LtS + GtS }
