package ir

import (
	"math"
	"sync/atomic"

	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/internal/base/slab"
)

// An op is one record of a slab. Its operands follow the Operation; its results, and
// beyond those its properties, go backwards from it. Only this file knows that.
const (
	operationSize = 40
	valueSize     = 12
	useSize       = 12
	propertySize  = 4
	loneValueSize = 32
	loneUseSize   = 24

	// maxInline is how many results, and how many operands, an op's record can hold.
	maxInline = math.MaxUint8
	// maxProperties is how many properties a kind of op may have.
	maxProperties = 2000
)

// recordOf returns the size of an op's record, and where the Operation lies in it.
func recordOf(results, operands, properties int) (size, offset int) {
	offset = slab.Aligned(results*valueSize + properties*propertySize)
	return offset + slab.Aligned(operationSize+operands*useSize), offset
}

func (op *Operation) inlineResult(i int) *Value { return slab.At[Value](&op.cell, -(i+1)*valueSize) }

func (op *Operation) inlineUse(i int) *Use { return slab.At[Use](&op.cell, operationSize+i*useSize) }

// property returns the i'th of the properties that op's definition lists. It is
// empty where op has the default.
func (op *Operation) property(i int) *slab.Ref[Attribute] {
	return slab.At[slab.Ref[Attribute]](&op.cell, -int(op.numResults)*valueSize-(i+1)*propertySize)
}

// startResult readies the i'th result of a new op.
func (op *Operation) startResult(i int) *Value {
	v := slab.Nest[Value](&op.cell, -(i+1)*valueSize)
	v.index = uint16(i)
	return v
}

// startUse readies the i'th operand of a new op.
func (op *Operation) startUse(i int) *Use {
	u := slab.Nest[Use](&op.cell, operationSize+i*useSize)
	u.index = uint16(i)
	return u
}

// lone is the index of a Value or a Use that is in no op's record.
const lone = math.MaxUint16

// A loneValue is a record of its own: a block argument, or one of very many results.
type loneValue struct {
	Value
	op       slab.Link[Operation]
	block    slab.Link[Block]
	position uint32
	site     site // of an argument
}

// asLone returns the loneValue that v begins, or nil.
func (v *Value) asLone() *loneValue {
	if v.index != lone {
		return nil
	}
	return slab.Outer[loneValue](&v.cell)
}

func (v *Value) inlineOwner() *Operation {
	return slab.At[Operation](&v.cell, (int(v.index)+1)*valueSize)
}

// A loneUse is a record of its own: one of very many operands, or of those that
// replaced an op's first ones.
type loneUse struct {
	Use
	owner    slab.Link[Operation]
	position uint32
}

// asLone returns the loneUse that u begins, or nil.
func (u *Use) asLone() *loneUse {
	if u.index != lone {
		return nil
	}
	return slab.Outer[loneUse](&u.cell)
}

func (u *Use) inlineOwner() *Operation {
	return slab.At[Operation](&u.cell, -operationSize-int(u.index)*useSize)
}

func contextOf(s *slab.Slab) *Context { return slab.Owner[Context](s) }

// refTo returns an attribute or a place as the records of s hold it. It panics if n is
// nil, or of another Context.
func refTo[N core.Node](s *slab.Slab, n N) slab.Ref[N] {
	if number, note := core.NumberOf(n, &contextOf(s).interned); note != nil {
		return slab.Numbered[N](number)
	}
	return slab.Hold(s, n)
}

// attributeAt is the inverse of refTo for an attribute. A generic function would
// search the runtime's table of interfaces at each call.
func attributeAt(s *slab.Slab, ref slab.Ref[Attribute]) Attribute {
	if ref.IsHeld() {
		return ref.Held(s)
	}
	return core.NodeAt(&contextOf(s).interned, ref.Number()).(Attribute)
}

// refToType is refTo for a type, whose note is its index in the Context's types plus 1.
func refToType(s *slab.Slab, t Type) slab.Ref[Type] {
	ctx := contextOf(s)
	_, note := core.NumberOf(t, &ctx.interned)
	if note == nil {
		return slab.Hold(s, t)
	}
	if atomic.LoadUint32(note) == 0 {
		ctx.numbering.Lock()
		if atomic.LoadUint32(note) == 0 {
			atomic.StoreUint32(note, ctx.types.Add(t)+1)
		}
		ctx.numbering.Unlock()
	}
	return slab.Numbered[Type](atomic.LoadUint32(note) - 1)
}

// A site is a Location within a record.
type site struct {
	place        slab.Ref[*core.Place]
	line, column uint32
}

func (at *site) get(s *slab.Slab) Location {
	var place *core.Place
	switch {
	case at.place.IsZero():
		return Location{}
	case at.place.IsHeld():
		place = at.place.Held(s)
	default:
		place = core.NodeAt(&contextOf(s).interned, at.place.Number()).(*core.Place)
	}
	return Location(core.At(place, at.line, at.column))
}

func (at *site) set(s *slab.Slab, loc Location) {
	var to site
	if place, line, column := core.Location(loc).Split(); place != nil {
		to = site{refTo(s, place), line, column}
	}
	at.place.Clear(s)
	*at = to
}

func (at *site) copyTo(to, s *slab.Slab) site {
	return site{at.place.CopyTo(to, s), at.line, at.column}
}
