package rewrite

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/ir"
)

// mergeAlike merges the blocks of r that differ only in the values that they take
// from outside.
func mergeAlike(r *ir.Region) (changed bool) {
	leaders := make(map[outline][]*ir.Block)
	for b := range r.Blocks() {
		if b.IsEntry() || !selfContained(b) {
			continue
		}
		key := outlineOf(b)
		if slices.ContainsFunc(leaders[key], func(leader *ir.Block) bool { return merge(leader, b) }) {
			changed = true
		} else {
			leaders[key] = append(leaders[key], b)
		}
	}
	return changed
}

// An outline is a cheap part of what blocks must share to be merged.
type outline struct {
	ops  string
	next *ir.Block
}

func outlineOf(b *ir.Block) outline {
	var o outline
	var names strings.Builder
	for op := range b.Ops() {
		if names.WriteString(op.Name()); op.NumSuccessors() > 0 {
			o.next = op.Successor(0)
		}
	}
	o.ops = names.String()
	return o
}

// selfContained reports whether b has no regions within it, its values are used
// nowhere else, and it is known what each branch passes to it.
func selfContained(b *ir.Block) bool {
	values := b.Args()
	for op := range b.Ops() {
		if values = append(values, op.Results()...); op.NumRegions() > 0 || op.HasUnknownProperties() {
			return false
		}
	}
	for _, v := range values {
		for use := range v.Uses() {
			if use.Owner().Block() != b {
				return false
			}
		}
	}
	for use := range b.Uses() {
		if _, known := define.SuccessorOperands(use.Owner(), use.Index()); !known || use.Owner().Block() == b {
			return false
		}
	}
	return true
}

// A difference is an operand of one block, and the value that the other has there.
type difference struct {
	use   *ir.Use
	other *ir.Value
}

// merge makes the branches to b lead to leader, if that can do b's work.
func merge(leader, b *ir.Block) bool {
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
	passMore(leader, own)
	passMore(b, append(extra, others...))
	b.ReplaceAllUses(leader)
	b.Erase()
	return true
}

func passMore(to *ir.Block, values []*ir.Value) {
	for use := range to.Uses() {
		passed, _ := define.SuccessorOperands(use.Owner(), use.Index())
		define.SetSuccessorOperands(use.Owner(), use.Index(), append(passed, values...)...)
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
