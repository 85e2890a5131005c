package define

import (
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/ir"
)

// SuccessorOperands returns the operands of op that become the arguments of its
// i'th successor, and false if op's declaration does not say which those are.
func SuccessorOperands(op *ir.Operation, i int) ([]*ir.Value, bool) {
	d := declared(op.Definition())
	if !d.branches() || op.HasUnknownProperties() {
		return nil, false
	}
	field, group := d.passedTo(i)
	from, to := d.operands.groupSpan(op, field, group)
	return d.operands.between(op, from, to), true
}

// SetSuccessorOperands replaces the values that op passes to its i'th successor,
// and keeps its segment sizes right. It panics if [SuccessorOperands] gives false.
func SetSuccessorOperands(op *ir.Operation, i int, values ...*ir.Value) {
	d := mustBranch(op)
	index, group := d.passedTo(i)
	if field := &d.Operands[index]; field.GroupedBy == "" {
		SetOperands(op, field.Name, values...)
	} else {
		groups := OperandGroups(op, field.Name)
		groups[group] = values
		setGroups(op, field, groups)
	}
}

// AllSuccessorOperands is [SuccessorOperands] for each successor of op. It takes
// time in proportion to op's size, where one call for each case of a switch would not.
func AllSuccessorOperands(op *ir.Operation) ([][]*ir.Value, bool) {
	d := declared(op.Definition())
	if !d.branches() || op.HasUnknownProperties() {
		return nil, false
	}
	passed := make([][]*ir.Value, 0, op.NumSuccessors())
	for _, s := range d.Successors {
		if s.Variadic {
			passed = append(passed, OperandGroups(op, s.Operands)...)
		} else {
			passed = append(passed, Operands(op, s.Operands))
		}
	}
	return append(passed, make([][]*ir.Value, max(op.NumSuccessors()-len(passed), 0))...)[:op.NumSuccessors()], true
}

// SetAllSuccessorOperands is [SetSuccessorOperands] for each successor of op. It
// panics unless it is given a list for each.
func SetAllSuccessorOperands(op *ir.Operation, passed [][]*ir.Value) {
	d := mustBranch(op)
	if len(passed) != op.NumSuccessors() {
		panic(fmt.Sprintf("gomlir: %d lists of values for the %d successors of %s", len(passed), op.NumSuccessors(), op.Name()))
	}
	for i, s := range d.Successors {
		if s.Variadic {
			setGroups(op, &d.Operands[d.fields[s.Operands].index], passed[i:])
		} else {
			SetOperands(op, s.Operands, passed[i]...)
		}
	}
}

func setGroups(op *ir.Operation, field *Value, groups [][]*ir.Value) {
	sizes := make([]int32, len(groups))
	for i := range sizes {
		sizes[i] = int32(len(groups[i]))
	}
	op.SetProperty(field.GroupedBy, attr.I32Array(op.Context(), sizes...))
	SetOperands(op, field.Name, slices.Concat(groups...)...)
}

func mustBranch(op *ir.Operation) *opDef {
	d := declared(op.Definition())
	if !d.branches() {
		panic("gomlir: " + op.Name() + " does not declare what it passes to its successors")
	}
	return d
}

func (d *opDef) branches() bool {
	return d != nil && len(d.Successors) > 0 && d.Successors[0].Operands != ""
}

// passedTo returns the field of operands that goes to the i'th successor, and
// which group of it if it has groups.
func (d *opDef) passedTo(i int) (field, group int) {
	at := min(i, len(d.Successors)-1)
	return d.fields[d.Successors[at].Operands].index, i - at
}

// groupSpan is like span for one group of field i. A field with no groups is one.
func (f *valueFields) groupSpan(op *ir.Operation, i, group int) (from, to int) {
	from, end := f.span(op, i)
	if f.fields[i].GroupedBy == "" {
		return from, end
	}
	to = from
	for j := 0; j <= group; j++ {
		from, to = to, to+f.groupSize(op, i, j, to)
	}
	return from, to
}

// groupSize returns how many values a group of field i has, given where it starts.
func (f *valueFields) groupSize(op *ir.Operation, i, group, start int) int {
	sizes, _ := op.Property(f.fields[i].GroupedBy).(*attr.DenseArray)
	if group >= sizes.Len() {
		return 0
	}
	_, end := f.span(op, i)
	return int(min(max(sizes.Int(group), 0), int64(end-start)))
}

func (d *opDef) compileSuccessors() error {
	for _, s := range d.Successors {
		f, ok := d.fields[s.Operands]
		switch {
		case s.Operands == "" && !d.branches():
		case !d.branches() || !ok || f.kind != operandField || d.Operands[f.index].Arity != Variadic:
			return fmt.Errorf("field %s: each successor, or none, must name a variadic field of operands", s.Name)
		case s.Variadic != (d.Operands[f.index].GroupedBy != ""):
			return fmt.Errorf("field %s: its operands must be in groups if and only if it is variadic", s.Name)
		}
	}
	if d.branches() {
		d.checks = append(d.checks, d.verifyPassed)
	}
	return nil
}

// verifyPassed checks that op passes each successor one value of the right type
// for each of its arguments.
func (d *opDef) verifyPassed(op *ir.Operation) error {
	var from, to int
	for i := range op.NumSuccessors() {
		target := op.Successor(i)
		if field, group := d.passedTo(i); group == 0 {
			from, to = d.operands.groupSpan(op, field, 0)
		} else {
			from, to = to, to+d.operands.groupSize(op, field, group, to)
		}
		if to-from != target.NumArgs() {
			return op.Errorf("expected %d values for successor %d, one for each of its arguments, found %d", target.NumArgs(), i, to-from)
		}
		for j := range to - from {
			if arg, v := target.Arg(j), op.Operand(from+j); arg.Type() != v.Type() {
				return op.Errorf("expected %v for argument %d of successor %d, found %v", arg.Type(), j, i, v.Type()).
					Notef(arg.Loc(), "the argument is here")
			}
		}
	}
	return nil
}
