package ssa

import (
	"cmp"
	"slices"
)

// Guard is how many of the memory's first bytes must hold nothing. An instruction adds its offset
// to an address without wrapping, so that is safe only for offsets below every real address.
const Guard = 1 << 16

// A progression is an integer that begins a loop as start, and to which each turn adds step.
// Neither varies in the loop. The zero progression is that of no integer.
type progression struct{ start, step *Value }

// entry returns the one edge into l from outside, or nil if there are several.
func (l *loop) entry() (entry *edge) {
	for _, e := range l.header.preds {
		if !e.goesBack() && entry != nil {
			return nil
		} else if !e.goesBack() {
			entry = e
		}
	}
	return entry
}

// counterOf returns the progression of a parameter of l's header.
func (f *Func) counterOf(param *Value, l *loop) progression {
	i, entry := param.imm[0], l.entry()
	if param.op != opParam || param.block != l.header || entry == nil || param.Type > I64 {
		return progression{}
	}
	var step *Value
	for _, e := range l.header.preds {
		if e == entry {
			continue
		}
		next := e.args[i]
		if next.op != Add || next.args[0] != param || f.varies(next.args[1], l) || step != nil && step != next.args[1] {
			return progression{}
		}
		step = next.args[1]
	}
	return progression{entry.args[i], step}
}

func (f *Func) progressionOf(v *Value, l *loop, depth int) progression {
	switch {
	case !f.varies(v, l):
		return progression{v, f.Const(v.Type, 0)}
	case v.op == opParam:
		return f.counterOf(v, l)
	case depth == 0:
	case v.op == opConvert && opcode(v.imm[0]) == wrap:
		if p := f.progressionOf(v.args[0], l, depth-1); p.start != nil {
			return progression{f.Address(p.start), f.Address(p.step)}
		}
	case v.op == Add || v.op == Sub || v.op == Mul:
		x, y := f.progressionOf(v.args[0], l, depth-1), f.progressionOf(v.args[1], l, depth-1)
		switch {
		case x.start == nil || y.start == nil:
		case v.op != Mul:
			return progression{f.Op(v.op, x.start, y.start), f.Op(v.op, x.step, y.step)}
		case x.step.is(0) || y.step.is(0):
			return progression{f.Op(Mul, x.start, y.start), f.Op(Add, f.Op(Mul, x.step, y.start), f.Op(Mul, y.step, x.start))}
		}
	}
	return progression{}
}

// maxCursors is how many addresses a loop carries. More would not stay in registers.
const maxCursors = 8

// carryAddresses has l carry the addresses that move evenly through it. Those that lie a constant
// apart share one cursor, which is the lowest of them.
func (f *Func) carryAddresses(l *loop) {
	type access struct {
		v      *Value
		offset int64
	}
	var cursors []progression
	accesses := make(map[progression][]access)
	for _, b := range l.blocks {
		for _, v := range b.pinned {
			if v.op != opLoad && v.op != opStore {
				continue
			}
			if p := f.progressionOf(v.args[0], l, 12); p.start != nil && !p.step.is(0) {
				rest, offset := p.start.split()
				if p.start = rest; accesses[p] == nil {
					cursors = append(cursors, p)
				}
				accesses[p] = append(accesses[p], access{v, offset})
			}
		}
	}
	for _, p := range cursors[:min(len(cursors), maxCursors)] {
		lowest := slices.MinFunc(accesses[p], func(a, b access) int { return cmp.Compare(a.offset, b.offset) }).offset
		cursor := l.header.addParam(I32)
		for _, e := range l.header.preds {
			if e.goesBack() {
				e.args = append(e.args, f.Op(Add, cursor, p.step))
			} else {
				e.args = append(e.args, f.With(Add, p.start, lowest))
			}
		}
		for _, a := range accesses[p] {
			a.v.args[0] = f.With(Add, cursor, a.offset-lowest)
		}
	}
}

// useOffsets moves the constant part of each address into its instruction.
func (f *Func) useOffsets() {
	for _, b := range f.blocks {
		for _, v := range b.pinned {
			if v.op != opLoad && v.op != opStore {
				continue
			}
			if rest, offset := v.args[0].split(); offset > 0 && offset < Guard {
				v.args[0], v.imm[1] = rest, uint64(offset)
			}
		}
	}
}
