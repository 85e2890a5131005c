package ir

import (
	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/internal/base/slab"
)

// Parts are what an op is made from. [Builder.Create] keeps none of the slices.
type Parts struct {
	Operands []*Value
	Results  []Type
	// Properties and Attributes may be in any order. Entries with a nil value are
	// left out, and a property that is left out gets its default.
	Properties []NamedAttribute
	Attributes []NamedAttribute
	Successors []*Block
	// Regions must be in no op, and become the new op's. A nil one is empty.
	Regions []*Region
}

// Create makes an op of any kind from its parts, and inserts it. It does not
// check the op's rules. Dialects' constructors are shorter and safer.
func (b *Builder) Create(name *OpName, parts Parts) *Operation {
	if len(parts.Attributes)|len(parts.Successors)|len(parts.Regions) != 0 || len(parts.Results) > 1 ||
		!b.takesSimply(name, parts.Operands) {
		return b.createAny(name, &parts)
	}
	size, offset := recordOf(len(parts.Results), len(parts.Operands), len(name.defaults))
	s := b.arena.room(b.ctx, size)
	op := slab.Take[Operation](s, size, offset)
	op.kind, op.numResults = name.ref, uint8(len(parts.Results))
	for _, t := range parts.Results {
		op.startResult(0).typ = name.resultType(s, t)
	}
	for i := range parts.Properties {
		if p := &parts.Properties[i]; p.Value != nil {
			op.setPropertyAt(name, name.slot(p.Name), p.Value)
		}
	}
	b.finishSimply(op, parts.Operands)
	return op
}

// CreateLikeFirst is [Builder.Create] for an op that has nothing but operands, and one
// result with the type of the first, as most arithmetic does. It returns that result,
// and is twice as quick.
func (b *Builder) CreateLikeFirst(name *OpName, operands ...*Value) *Value {
	if len(operands) == 0 || !b.takesSimply(name, operands) || !operands[0].typ.IsNumbered() {
		return b.createLikeFirst(name, operands)
	}
	size, offset := recordOf(1, len(operands), len(name.defaults))
	if !b.arena.slab.Has(size) {
		b.arena.grow(b.ctx, size)
	}
	op := slab.Take[Operation](b.arena.slab, size, offset)
	op.kind, op.numResults = name.ref, 1
	result := op.startResult(0)
	result.typ = operands[0].typ
	b.finishSimply(op, operands)
	return result
}

// CreateConstant is [Builder.Create] for an op that has nothing but a value for its
// first property, and one result of type t. It returns that result, and is quicker.
func (b *Builder) CreateConstant(name *OpName, value Attribute, t Type) *Value {
	if !b.takesSimply(name, nil) || len(name.defaults) == 0 {
		return b.createConstant(name, value, t)
	}
	size, offset := recordOf(1, 0, len(name.defaults))
	s := b.arena.room(b.ctx, size)
	op := slab.Take[Operation](s, size, offset)
	op.kind, op.numResults = name.ref, 1
	result := op.startResult(0)
	result.typ = name.resultType(s, t)
	op.setPropertyAt(name, 0, value)
	b.finishSimply(op, nil)
	return result
}

func (b *Builder) createConstant(name *OpName, value Attribute, t Type) *Value {
	if b.check(name, new(Parts)); len(name.properties) == 0 {
		panic("gomlir: " + name.name + " has no property to hold a constant")
	}
	return b.createAny(name, &Parts{Results: []Type{t}, Properties: []NamedAttribute{{name.properties[0], value}}}).Result(0)
}

func (b *Builder) createLikeFirst(name *OpName, operands []*Value) *Value {
	parts := Parts{Operands: operands}
	if b.check(name, &parts); len(operands) == 0 {
		panic("gomlir: no operand gives a type to the result of " + name.name)
	}
	parts.Results = []Type{operands[0].Type()}
	return b.createAny(name, &parts).Result(0)
}

// takesSimply reports whether an op of the kind, with the operands, is right for b and
// fits in one record of its arena. All that is wrong is left to createAny.
func (b *Builder) takesSimply(name *OpName, operands []*Value) bool {
	for _, v := range operands {
		if !v.belongs(b.ctx) {
			return false
		}
	}
	return name != nil && name.simpleIn == b.ctx && len(operands) <= maxInline && b.callers == nil &&
		b.block != nil && !b.block.erased && (b.before == nil || b.before.block.Get(b.before.cell.Slab()) == b.block)
}

// finishSimply gives op its location and operands, and inserts it. It spells out the
// usual cases of link and insert, in which the neighbour lies in op's own slab.
func (b *Builder) finishSimply(op *Operation, operands []*Value) {
	s := op.cell.Slab()
	op.numOperands = uint8(len(operands))
	if place, _, _ := core.Location(b.loc).Split(); place != nil {
		op.site.set(s, b.loc)
	}
	for i, v := range operands {
		u, home := op.startUse(i), v.cell.Slab()
		self := slab.Near[Use](&u.cell)
		if next := v.first.Get(home); next == nil && home == s {
			u.value, v.first = slab.Near[Value](&v.cell), self
		} else if next != nil && next.cell.Slab() == s {
			u.value, u.next, next.prev = next.value.Shared(s), slab.Near[Use](&next.cell), self
			v.first.Replace(home, &u.cell)
		} else {
			u.link(v)
		}
	}
	if prev := b.block.last; b.before == nil && prev != nil && prev.cell.Slab() == s && prev.order < lastOrder {
		op.block, op.order = prev.block.Shared(s), prev.order+orderStride
		op.prev, prev.next, b.block.last = slab.Near[Operation](&prev.cell), slab.Near[Operation](&op.cell), op
	} else {
		b.block.insert(op, b.before)
	}
	if b.created != nil {
		b.created(op)
	}
}

func (b *Builder) createAny(name *OpName, parts *Parts) *Operation {
	b.check(name, parts)
	op := b.newOp(name, shape{len(parts.Results), len(parts.Operands), len(parts.Regions)})
	for i, t := range parts.Results {
		v := op.Result(i)
		v.typ = name.resultType(v.cell.Slab(), t)
	}
	op.startAttributes(name, parts.Properties, parts.Attributes)
	op.SetLoc(b.Loc())
	// Nothing leads to op yet, and nothing from here on panics.
	for i, v := range parts.Operands {
		op.OperandUse(i).link(v)
	}
	if len(parts.Successors) > 0 {
		op.setSuccessors(parts.Successors)
	}
	for _, r := range parts.Regions {
		if r == nil {
			r = new(Region)
		}
		op.addRegion(r)
	}
	b.insert(op)
	return op
}

func (n *OpName) resultType(s *slab.Slab, t Type) slab.Ref[Type] {
	if t == nil {
		panic("gomlir: nil result type for " + n.name)
	}
	return refToType(s, t)
}

// newOp returns an op in b's arena, unless it stands alone or is bound for no block.
func (b *Builder) newOp(name *OpName, parts shape) *Operation {
	if b.block != nil && !name.standsAlone(parts) {
		return newOp(&b.arena, name, parts)
	}
	if parts.regions > 0 {
		b.arena.cut() // it may have filled them
	}
	return newOp(nil, name, parts)
}

func (b *Builder) check(name *OpName, parts *Parts) {
	if name == nil {
		panic("gomlir: nil OpName")
	}
	if name.ctx != b.ctx {
		panic("gomlir: the name " + name.name + " belongs to another Context")
	}
	for _, v := range parts.Operands {
		if v == nil {
			panic("gomlir: nil operand for " + name.name)
		}
		v.mustBelong(b.ctx)
	}
	for _, block := range parts.Successors {
		block.mustAccept(b.ctx)
	}
	b.mustHavePoint()
	if len(parts.Regions) > 0 {
		b.checkRegions(name, parts.Regions)
	}
}

func (b *Builder) checkRegions(name *OpName, regions []*Region) {
	given := make(map[*Region]bool)
	for _, r := range regions {
		switch {
		case r == nil:
			continue
		case r.op != nil:
			panic("gomlir: the region already belongs to " + r.op.Name())
		case given[r]:
			panic("gomlir: the same region is given twice for " + name.name)
		}
		if len(regions) > 1 {
			given[r] = true
		}
		nests := false // only then can the insertion point be deeper within r
		for block := r.first; block != nil; block = block.next {
			block.mustAccept(b.ctx)
			nests = nests || block.first != nil
		}
		if b.block != nil && (b.block.region == r || nests && r.Contains(b.block.Parent())) {
			panic("gomlir: " + name.name + " cannot be inserted into its own region")
		}
	}
}
