package ir

import "github.com/gomlir/gomlir/internal/base/slab"

// NumOperands returns the number of op's operands.
func (op *Operation) NumOperands() int {
	if op != nil && op.numOperands > 0 {
		return int(op.numOperands)
	}
	return op.numLoneOperands()
}

func (op *Operation) numLoneOperands() int {
	if op.mustLive(); op.rest.IsNil() {
		return 0
	}
	return len(op.readRare().operands)
}

// Operand returns the i'th operand.
func (op *Operation) Operand(i int) *Value {
	if op != nil && uint(i) < uint(op.numOperands) {
		return op.inlineUse(i).value.Get(op.cell.Slab())
	}
	return op.loneUse(i).Value()
}

// OperandUse returns the i'th operand as a use of its value.
func (op *Operation) OperandUse(i int) *Use {
	if op != nil && uint(i) < uint(op.numOperands) {
		return op.inlineUse(i)
	}
	return op.loneUse(i)
}

func (op *Operation) loneUse(i int) *Use {
	if i < 0 || i >= op.NumOperands() {
		panic(op.outOfRange("operand", i))
	}
	return &op.readRare().operands[i].Use
}

// Operands returns op's operands.
func (op *Operation) Operands() []*Value {
	values := make([]*Value, op.NumOperands())
	for i := range values {
		values[i] = op.Operand(i)
	}
	return values
}

// OperandTypes returns the types of op's operands.
func (op *Operation) OperandTypes() []Type {
	types := make([]Type, op.NumOperands())
	for i := range types {
		types[i] = op.Operand(i).Type()
	}
	return types
}

// SetOperand changes the i'th operand.
func (op *Operation) SetOperand(i int, v *Value) { op.OperandUse(i).Set(v) }

// SetOperands replaces all of op's operands. If their number changes, the Uses
// of the old ones are erased, and the caller must update any segment sizes.
func (op *Operation) SetOperands(values ...*Value) {
	for _, v := range values {
		v.mustBelong(op.Context())
	}
	if len(values) == op.NumOperands() {
		for i, v := range values {
			op.SetOperand(i, v)
		}
		return
	}
	op.dropOperands()
	op.addLoneUses(len(values))
	for i, v := range values {
		op.OperandUse(i).link(v)
	}
}

func (op *Operation) dropOperands() {
	for i := range int(op.numOperands) {
		op.inlineUse(i).unlink()
	}
	op.numOperands = 0
	if op.rest.IsNil() {
		return
	}
	if r := op.readRest().rare; r != nil {
		for _, u := range r.operands {
			u.unlink()
			u.owner.Clear(u.cell.Slab())
		}
		r.operands = nil
	}
}

// A Use is one operand of an op. The struct must not be copied.
type Use struct {
	cell       slab.Cell
	value      slab.Link[Value] // nil once erased
	prev, next slab.Link[Use]   // among the uses of the value
	index      uint16
	_          uint16
}

func (u *Use) mustLive() {
	if u == nil || u.value.IsNil() {
		panic("gomlir: use of an erased operand, or of a nil one")
	}
}

// Value returns the value that is used.
func (u *Use) Value() *Value {
	u.mustLive()
	return u.value.Get(u.cell.Slab())
}

// uses reports whether u, which may be nil or erased, is a use of v.
func (u *Use) uses(v *Value) bool { return u != nil && u.value.Get(u.cell.Slab()) == v }

// Owner returns the op that has the operand.
func (u *Use) Owner() *Operation {
	u.mustLive()
	if l := u.asLone(); l != nil {
		return l.owner.Get(u.cell.Slab())
	}
	return u.inlineOwner()
}

// Index returns the position of u among its op's operands.
func (u *Use) Index() int {
	u.mustLive()
	if l := u.asLone(); l != nil {
		return int(l.position)
	}
	return int(u.index)
}

// Set changes the value that is used.
func (u *Use) Set(v *Value) {
	old := u.Value()
	v.mustBelong(contextOf(u.cell.Slab()))
	if v != old {
		u.unlink()
		u.link(v)
	}
}

func (u *Use) nextUse() *Use { return u.next.Get(u.cell.Slab()) }

// link makes u, which is in no list, the first use of v.
func (u *Use) link(v *Value) {
	s, home := u.cell.Slab(), v.cell.Slab()
	switch next := v.first.Get(home); {
	case next == nil:
		u.value.Set(s, v)
	case next.cell.Slab() == s:
		u.value, u.next, next.prev = next.value.Shared(s), slab.Near[Use](&next.cell), slab.Near[Use](&u.cell)
	default:
		u.value.Set(s, v)
		u.next.Set(s, next)
		next.prev.Set(next.cell.Slab(), u)
	}
	v.first.Set(home, u)
}

// unlink takes u out of its list, and erases it.
func (u *Use) unlink() {
	s := u.cell.Slab()
	prev, next := u.prev.Get(s), u.next.Get(s)
	if prev != nil {
		prev.next.Set(prev.cell.Slab(), next)
	} else {
		v := u.value.Get(s)
		v.first.Set(v.cell.Slab(), next)
	}
	if next != nil {
		next.prev.Set(next.cell.Slab(), prev)
	}
	u.prev.Clear(s)
	u.next.Clear(s)
	u.value.Clear(s)
}
