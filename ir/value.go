package ir

import (
	"fmt"
	"iter"

	"github.com/gomlir/gomlir/internal/base/slab"
)

// A Value is the result of an op or the argument of a block. The struct must not be
// copied.
type Value struct {
	cell  slab.Cell
	first slab.Link[Use]
	typ   slab.Ref[Type] // empty once erased
	name  slab.Link[string]
	index uint16
}

// Type returns the type of v.
func (v *Value) Type() Type {
	if v != nil && v.typ.IsNumbered() {
		return contextOf(v.cell.Slab()).types.At(v.typ.Number())
	}
	v.mustLive()
	return v.typ.Held(v.cell.Slab())
}

// SetType changes the type of v.
func (v *Value) SetType(t Type) {
	v.mustLive()
	v.setType(t)
}

func (v *Value) setType(t Type) {
	s := v.cell.Slab()
	ref := refToType(s, t)
	v.typ.Clear(s)
	v.typ = ref
}

// DefiningOp returns the op whose result v is, or nil for a block argument.
func (v *Value) DefiningOp() *Operation {
	v.mustLive()
	if l := v.asLone(); l != nil {
		return l.op.Get(v.cell.Slab())
	}
	return v.inlineOwner()
}

// Block returns the block whose argument v is, or that holds its defining op.
func (v *Value) Block() *Block {
	if op := v.DefiningOp(); op != nil {
		return op.Block()
	}
	return v.asLone().block.Get(v.cell.Slab())
}

// Precedes reports whether v is an argument of op's block, or the result of an op that
// comes earlier in that block.
func (v *Value) Precedes(op *Operation) bool {
	v.mustLive()
	op.mustLive()
	s := v.cell.Slab()
	if l := v.asLone(); l != nil && l.op.IsNil() {
		return l.block.Get(s) == op.block.Get(op.cell.Slab())
	} else if l == nil && s == op.cell.Slab() && v.inlineOwner().block == op.block {
		return v.inlineOwner().order < op.order && !op.block.IsNil()
	}
	def := v.DefiningOp()
	return def.order < op.order && def.Block() == op.Block() && !op.block.IsNil()
}

// Index returns the position of v among its op's results or its block's arguments.
func (v *Value) Index() int {
	v.mustLive()
	if l := v.asLone(); l != nil {
		return int(l.position)
	}
	return int(v.index)
}

// Loc returns the location of a block argument, or of a result's op.
func (v *Value) Loc() Location {
	if op := v.DefiningOp(); op != nil {
		return op.Loc()
	}
	return v.asLone().site.get(v.cell.Slab())
}

// SetLoc sets the location of a block argument, or of a result's op.
func (v *Value) SetLoc(loc Location) {
	if op := v.DefiningOp(); op != nil {
		op.SetLoc(loc)
	} else {
		v.asLone().site.set(v.cell.Slab(), loc)
	}
}

// Name returns the name given by [Value.SetName], or "".
func (v *Value) Name() string {
	if v.mustLive(); v.name.IsNil() {
		return ""
	}
	return *v.name.Get(v.cell.Slab())
}

// SetName suggests a name, without the %, for the printer to give v. It has no
// other meaning, and the printer changes it where it is taken or cannot be read.
func (v *Value) SetName(name string) {
	v.mustLive()
	v.name.Set(v.cell.Slab(), &name)
}

// String describes v: what defines it, and its type.
func (v *Value) String() string {
	switch {
	case v == nil:
		return "<nil>"
	case v.typ.IsZero():
		return "erased value"
	case v.DefiningOp() == nil:
		return fmt.Sprintf("block argument %d : %s", v.Index(), v.Type())
	}
	return fmt.Sprintf("result %d of %s : %s", v.Index(), v.DefiningOp().Name(), v.Type())
}

func (v *Value) firstUse() *Use { return v.first.Get(v.cell.Slab()) }

// HasUses reports whether any op uses v.
func (v *Value) HasUses() bool {
	v.mustLive()
	return !v.first.IsNil()
}

// HasOneUse reports whether v has exactly one use.
func (v *Value) HasOneUse() bool { return v.HasUses() && v.firstUse().next.IsNil() }

// Uses iterates over the uses of v, the newest first. The loop may change the
// current use or erase its op, even where that op uses v more than once. If it
// erases other users of v too, it misses no use, but may meet some again.
func (v *Value) Uses() iter.Seq[*Use] {
	return func(yield func(*Use) bool) {
		v.mustLive()
		// The last use that the loop left in place, and the last such of another op.
		var kept, earlier *Use
		for u := v.firstUse(); u != nil; {
			next := u.nextUse()
			if !yield(u) {
				return
			}
			if u.uses(v) {
				if kept.uses(v) && kept.Owner() != u.Owner() {
					earlier = kept
				}
				kept = u
			}
			switch {
			case next == nil || next.uses(v):
				u = next
			case kept.uses(v):
				u = kept.nextUse()
			case earlier.uses(v):
				u = earlier.nextUse()
			default:
				u = v.firstUse()
			}
		}
	}
}

// ReplaceAllUses makes every use of v a use of other.
func (v *Value) ReplaceAllUses(other *Value) {
	v.mustPairWith(other)
	first := v.firstUse()
	if v == other || first == nil {
		return
	}
	next := other.firstUse()
	last := next // whose link to other the first may share
	for u := first; u != nil; last, u = u, u.nextUse() {
		s := u.cell.Slab()
		if u.value.Clear(s); last != nil && last.cell.Slab() == s {
			u.value = last.value.Shared(s)
		} else {
			u.value.Set(s, other)
		}
	}
	if next != nil {
		last.next.Set(last.cell.Slab(), next)
		next.prev.Set(next.cell.Slab(), last)
	}
	other.first.Set(other.cell.Slab(), first)
	v.first.Clear(v.cell.Slab())
}

// ReplaceUsesIf makes the uses of v for which replace is true uses of other.
func (v *Value) ReplaceUsesIf(other *Value, replace func(*Use) bool) {
	v.mustPairWith(other)
	for u := range v.Uses() {
		if v != other && replace(u) {
			u.Set(other)
		}
	}
}

func (v *Value) mustPairWith(other *Value) {
	v.mustLive()
	other.mustBelong(contextOf(v.cell.Slab()))
}

func (v *Value) mustLive() {
	if v == nil {
		panic("gomlir: nil Value")
	}
	if v.typ.IsZero() {
		panic("gomlir: use of an erased Value")
	}
}

// belongs reports whether v is a live value of ctx.
func (v *Value) belongs(ctx *Context) bool {
	return v != nil && !v.typ.IsZero() && contextOf(v.cell.Slab()) == ctx
}

func (v *Value) mustBelong(ctx *Context) {
	if !v.belongs(ctx) {
		panic("gomlir: a value of type " + v.Type().String() + " belongs to another Context")
	}
}

// TypesOf returns the type of each value.
func TypesOf(values []*Value) []Type {
	types := make([]Type, len(values))
	for i, v := range values {
		types[i] = v.Type()
	}
	return types
}
