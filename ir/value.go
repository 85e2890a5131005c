package ir

import (
	"fmt"
	"iter"
	"reflect"

	"github.com/gomlir/gomlir/internal/core"
)

// A Value is the result of an op or the argument of a block.
type Value struct {
	typ   Type // nil once erased
	first *Use
	op    *Operation
	info  *valueInfo // nil for an op's first result, unless it has a name
}

type valueInfo struct {
	block *Block
	loc   Location
	index int
	name  string
}

// Type returns the type of v.
func (v *Value) Type() Type { return v.typ }

// SetType changes the type of v.
func (v *Value) SetType(t Type) {
	v.mustLive()
	mustOwn(v.typ.Context(), t)
	v.typ = t
}

// DefiningOp returns the op whose result v is, or nil for a block argument.
func (v *Value) DefiningOp() *Operation { return v.op }

// Block returns the block whose argument v is, or that holds its defining op.
func (v *Value) Block() *Block {
	switch {
	case v.op != nil:
		return v.op.block
	case v.info != nil:
		return v.info.block
	}
	return nil
}

// Index returns the position of v among its op's results or its block's arguments.
func (v *Value) Index() int {
	if v.info == nil {
		return 0
	}
	return v.info.index
}

// Loc returns the location of a block argument, or of a result's op.
func (v *Value) Loc() Location {
	v.mustLive()
	if v.op != nil {
		return v.op.loc
	}
	return v.info.loc
}

// SetLoc sets the location of a block argument, or of a result's op.
func (v *Value) SetLoc(loc Location) {
	v.mustLive()
	if v.op != nil {
		v.op.loc = loc
	} else {
		v.info.loc = loc
	}
}

// Name returns the name given by [Value.SetName], or "".
func (v *Value) Name() string {
	if v.info == nil {
		return ""
	}
	return v.info.name
}

// SetName suggests a name, without the %, for the printer to give v. It has no
// other meaning, and the printer changes it where it is taken or cannot be read.
func (v *Value) SetName(name string) {
	v.mustLive()
	if v.info == nil {
		v.info = new(valueInfo)
	}
	v.info.name = name
}

// String describes v: what defines it, and its type.
func (v *Value) String() string {
	switch {
	case v.typ == nil:
		return "erased value"
	case v.op == nil:
		return fmt.Sprintf("block argument %d : %s", v.Index(), v.typ)
	}
	return fmt.Sprintf("result %d of %s : %s", v.Index(), v.op.Name(), v.typ)
}

// HasUses reports whether any op uses v.
func (v *Value) HasUses() bool { return v.first != nil }

// HasOneUse reports whether v has exactly one use.
func (v *Value) HasOneUse() bool { return v.first != nil && v.first.next == nil }

// Uses iterates over the uses of v, the newest first. The loop may change the
// current use or erase its op, even where that op uses v more than once. If it
// erases other users of v too, it misses no use, but may meet some again.
func (v *Value) Uses() iter.Seq[*Use] {
	return func(yield func(*Use) bool) {
		// The last use that the loop left in place, and the last such of another op.
		var kept, earlier *Use
		for u := v.first; u != nil; {
			next := u.next
			if !yield(u) {
				return
			}
			if u.value == v {
				if kept != nil && kept.value == v && kept.owner != u.owner {
					earlier = kept
				}
				kept = u
			}
			switch {
			case next == nil || next.value == v:
				u = next
			case kept != nil && kept.value == v:
				u = kept.next
			case earlier != nil && earlier.value == v:
				u = earlier.next
			default:
				u = v.first
			}
		}
	}
}

// ReplaceAllUses makes every use of v a use of other.
func (v *Value) ReplaceAllUses(other *Value) {
	v.mustPairWith(other)
	if v == other || v.first == nil {
		return
	}
	last := v.first
	for last.value = other; last.next != nil; last.value = other {
		last = last.next
	}
	if last.next = other.first; last.next != nil {
		last.next.prev = &last.next
	}
	other.first, v.first.prev, v.first = v.first, &other.first, nil
}

// ReplaceUsesIf makes the uses of v for which replace is true uses of other.
func (v *Value) ReplaceUsesIf(other *Value, replace func(*Use) bool) {
	v.mustPairWith(other)
	for u := range v.Uses() {
		if v != other && replace(u) {
			u.unlink()
			u.link(other)
		}
	}
}

func (v *Value) mustPairWith(other *Value) {
	v.mustLive()
	other.mustBelong(v.typ.Context())
}

func (v *Value) mustLive() {
	if v == nil {
		panic("gomlir: nil Value")
	}
	if v.typ == nil {
		panic("gomlir: use of an erased Value")
	}
}

func (v *Value) mustBelong(ctx *Context) {
	if v == nil || v.typ == nil || !core.Belongs(v.typ, &ctx.interned) {
		v.mustLive()
		mustOwn(ctx, v.typ)
	}
}

// A Use is one operand of an op.
type Use struct {
	value *Value
	owner *Operation
	next  *Use
	prev  **Use // the pointer to this use: Value.first or another's next
}

// Value returns the value that is used.
func (u *Use) Value() *Value { return u.value }

// Owner returns the op that has the operand.
func (u *Use) Owner() *Operation { return u.owner }

// Index returns the position of u among its op's operands.
func (u *Use) Index() int { return indexIn(u.owner.operands, u) }

// Set changes the value that is used.
func (u *Use) Set(v *Value) {
	if u.owner == nil {
		panic("gomlir: use of an erased operand")
	}
	v.mustBelong(u.owner.Context())
	if v != u.value {
		u.unlink()
		u.link(v)
	}
}

// link makes u, which is in no list, the first use of v.
func (u *Use) link(v *Value) {
	u.value, u.prev = v, &v.first
	if next := v.first; next != nil {
		u.next, next.prev = next, &u.next
	}
	v.first = u
}

func (u *Use) unlink() {
	*u.prev = u.next
	if u.next != nil {
		u.next.prev, u.next = u.prev, nil
	}
}

// indexIn finds an element by its address, which saves storing an index in each.
func indexIn[T any](list []T, element *T) int {
	offset := reflect.ValueOf(element).Pointer() - reflect.ValueOf(&list[0]).Pointer()
	return int(offset / reflect.TypeFor[T]().Size())
}

// TypesOf returns the type of each value.
func TypesOf(values []*Value) []Type {
	types := make([]Type, len(values))
	for i, v := range values {
		v.mustLive()
		types[i] = v.typ
	}
	return types
}
