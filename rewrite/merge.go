package rewrite

import (
	"slices"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/ir"
)

// mergeAlike merges the blocks of r that differ only in the values that they take
// from outside.
func mergeAlike(r *ir.Region) (changed bool) {
	leaders := make(map[outline][]*ir.Block)
	m := &merger{passed: make(map[*ir.Operation][][]*ir.Value), pinned: make(map[*ir.Block]bool)}
	for b := range r.Blocks() {
		if b.IsEntry() || m.pinned[b] || !selfContained(b) {
			continue
		}
		key := outlineOf(b)
		if slices.ContainsFunc(leaders[key], func(leader *ir.Block) bool { return !m.pinned[leader] && m.merge(leader, b) }) {
			changed = true
		} else {
			leaders[key] = append(leaders[key], b)
		}
	}
	for _, op := range m.wide {
		define.SetAllSuccessorOperands(op, m.passed[op])
	}
	return changed
}

// A merger changes the operands of a branch with many successors once, at the end,
// since each change takes time for them all.
type merger struct {
	wide   []*ir.Operation
	passed map[*ir.Operation][][]*ir.Value // what each of those is to pass
	pinned map[*ir.Block]bool              // they hold such a branch or such a value, and wait for the next round
}

// fewSuccessors is the most that a branch may have to be changed at once.
const fewSuccessors = 16

// An outline is a cheap part of what blocks must share to be merged.
type outline struct {
	ops  uint32 // a hash of their names, properties and attributes
	next *ir.Block
}

func outlineOf(b *ir.Block) outline {
	var o outline
	k := core.NewKey(b.Parent().Context())
	for op := range b.Ops() {
		if k.Text(op.Name()); op.NumSuccessors() > 0 {
			o.next = op.Successor(0)
		}
		for _, value := range op.Properties() {
			k.Node(value)
		}
		for _, value := range op.Attributes() {
			k.Node(value)
		}
	}
	o.ops = k.Hash()
	return o
}

// selfContained reports whether b has no regions within it, its values are used
// nowhere else, and it is known what each branch passes to it.
func selfContained(b *ir.Block) bool {
	for op := range b.Ops() {
		if op.NumRegions() > 0 || op.HasUnknownProperties() {
			return false
		}
	}
	for use := range b.Uses() {
		if _, known := define.SuccessorOperands(use.Owner(), 0); !known || use.Owner().Block() == b {
			return false
		}
	}
	return !escapes(b, map[*ir.Block]bool{b: true})
}

// A difference is an operand of one block, and the value that the other has there.
type difference struct {
	use   *ir.Use
	other *ir.Value
}

// merge makes the branches to b lead to leader, if that can do b's work.
func (m *merger) merge(leader, b *ir.Block) bool {
	differences, ok := compare(leader, b)
	if !ok {
		return false
	}
	// An earlier merge may have given leader arguments that b lacks.
	var own, others []*ir.Value
	args := leader.Args()
	fresh := make(map[[2]*ir.Value]*ir.Value)
	extra := slices.Repeat([]*ir.Value{nil}, len(args)-b.NumArgs())
	for _, d := range differences {
		v := d.use.Value()
		if v.Block() != leader {
			continue
		}
		slot := &extra[v.Index()-b.NumArgs()]
		if *slot != nil && *slot != d.other {
			return false
		}
		*slot = d.other
	}
	if slices.Contains(extra, nil) {
		return false
	}
	for _, d := range differences {
		if pair := [2]*ir.Value{d.use.Value(), d.other}; pair[0].Block() != leader {
			if fresh[pair] == nil {
				fresh[pair] = leader.AddArg(d.other.Type(), pair[0].Loc())
				own, others = append(own, pair[0]), append(others, pair[1])
			}
			d.use.Set(fresh[pair])
		}
	}
	m.passMore(leader, own)
	m.passMore(b, append(extra, others...))
	b.ReplaceAllUses(leader)
	b.Erase()
	return true
}

func (m *merger) passMore(to *ir.Block, values []*ir.Value) {
	if len(values) == 0 {
		return
	}
	for use := range to.Uses() {
		op, i := use.Owner(), use.Index()
		if op.NumSuccessors() <= fewSuccessors {
			passed, _ := define.SuccessorOperands(op, i)
			define.SetSuccessorOperands(op, i, append(passed, values...)...)
			continue
		}
		if m.passed[op] == nil {
			m.passed[op], _ = define.AllSuccessorOperands(op)
			m.wide, m.pinned[op.Block()] = append(m.wide, op), true
		}
		m.passed[op][i] = slices.Concat(m.passed[op][i], values)
		for _, v := range values {
			m.pinned[v.Block()] = true
		}
	}
}

// compare returns the operands at which b takes other values from outside than
// leader does, and false if the blocks differ in any other way.
func compare(leader, b *ir.Block) (differences []difference, ok bool) {
	if b.NumArgs() > leader.NumArgs() || !slices.Equal(leader.ArgTypes()[:b.NumArgs()], b.ArgTypes()) {
		return nil, false
	}
	var twins ir.Mapping
	for i, arg := range b.Args() {
		twins.MapValue(arg, leader.Arg(i))
	}
	// A value can be passed only if each branch has it, as a terminator's own result is not.
	passable := func(v *ir.Value) bool { return v.DefiningOp() == nil || v.DefiningOp().NumSuccessors() == 0 }
	x, y := leader.First(), b.First()
	for ; x != nil && y != nil && alike(x, y); x, y = x.Next(), y.Next() {
		for i, other := range y.Operands() {
			switch v := x.Operand(i); {
			case v == twins.Value(other):
			case other.Block() == b, !passable(v), !passable(other),
				v.Block() == leader && (v.DefiningOp() != nil || v.Index() < b.NumArgs()):
				return nil, false
			default:
				differences = append(differences, difference{x.OperandUse(i), other})
			}
		}
		for i, result := range y.Results() {
			twins.MapValue(result, x.Result(i))
		}
	}
	return differences, x == nil && y == nil
}

// alike reports whether two ops are the same but for which values they use.
func alike(x, y *ir.Operation) bool {
	return ir.Alike(x, y) && slices.Equal(x.Successors(), y.Successors()) && slices.Equal(x.OperandTypes(), y.OperandTypes())
}
