package mlirbc

import (
	"strings"

	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/ir"
)

// An opWriter is the state of the writing of ops. Values are numbered as
// [opReader] describes.
type opWriter struct {
	ops      buffer
	kinds    core.AddressMap[ir.OpName, *writeKind]
	numKinds int
	opNames  groups

	values chunked[numbered]
	places core.AddressMap[ir.Value, int32] // in values, where they may have been replaced
	placed int                              // how many of values are in places
	next   int                              // the place in values after those of the op or block being written
	base   int                              // where the numbers begin
	blocks []int                            // the positions of the blocks of the region being written, by their IDs
	stack  []int                            // the storage of those, for all the regions around

	lastType       ir.Type
	lastTypeNumber int

	orderWriter
}

// numbered is a value that is in scope.
type numbered struct {
	value   *ir.Value
	lastUse int32 // one more than its place in uses, or 0
}

// A writeKind is what is known of the ops with one name.
type writeKind struct {
	number int
	layout []field

	last           *ir.Operation // the last whose properties were encoded
	lastProperties int
}

func (w *writer) kindOf(name *ir.OpName) *writeKind {
	k, ok := w.kinds.Get(name)
	if ok {
		return k
	}
	k = &writeKind{number: w.numKinds}
	w.numKinds++
	w.kinds.Set(name, k)
	registered := name.Definition() != nil
	if registered {
		k.layout = layoutOf(w.ctx, name, w.version)
	}
	dialect, mnemonic, _ := strings.Cut(name.String(), ".")
	if mnemonic == "" { // a reader would drop a last dot
		dialect = name.String()
	}
	w.opNames.add(w.dialectNumber(dialect), w.flaggedSince(propertySection, w.stringNumber(mnemonic), registered))
	return k
}

func (w *writer) topBlock(root *ir.Operation) {
	if root.NumSuccessors() > 0 {
		w.failf("the op at the top of a file cannot have successors")
		return
	}
	w.buffer = &w.ops
	w.Uint(flagged(1, false))
	w.operation(root, true)
}

func (w *writer) typeNumber(t ir.Type) int {
	if t != w.lastType {
		w.lastType, w.lastTypeNumber = t, w.entryNumber(&w.types, t)
	}
	return w.lastTypeNumber
}

func (w *writer) operation(op *ir.Operation, isRoot bool) {
	if w.op = op; op.HasUnknownProperties() {
		w.failf("bytecode cannot hold a property that the op's definition does not list; write text")
	}
	k, out := w.kindOf(op.OpName()), &w.ops
	out.reserve()
	out.number(k.number)
	maskAt, mask := len(out.bytes), byte(0)
	out.byte(0)
	out.number(w.locationNumber(op.Loc()))
	if n := w.attributesOf(op, k); n != absent {
		mask |= hasAttributes
		out.number(n)
	}
	if n := w.propertiesOf(op, k); n != absent {
		mask |= hasProperties
		out.number(n)
	}
	shared := false
	if n := op.NumResults(); n > 0 {
		mask |= hasResults
		out.number(n)
		for i := range n {
			out.number(w.typeNumber(op.Result(i).Type()))
			shared = shared || isShared(op.Result(i))
		}
	}
	if n := op.NumOperands(); n > 0 {
		mask |= hasOperands
		out.number(n)
		for i := range n {
			out.number(w.operand(op.OperandUse(i)))
		}
	}
	if n := op.NumSuccessors(); n > 0 {
		mask |= hasSuccessors
		out.number(n)
		for i := range n {
			out.number(w.successor(op, i))
		}
	}
	if shared && !isRoot {
		w.noteDefinition(op.Result(0), op.NumResults(), maskAt)
	}
	if op.NumRegions() > 0 {
		mask |= hasRegions
	}
	out.bytes[maskAt] = mask
	if w.encodeWaiting(); op.NumRegions() > 0 {
		w.regions(op, isRoot || op.Has(ir.IsolatedFromAbove))
	}
}

const (
	// fewValues is how many a scope may have for a search to beat a map.
	fewValues = 32
	// nearValues is how many are searched first in a larger one: of the latest, and of the earliest.
	nearValues = 4
)

// search returns the place of v among some of w.values.
func (w *writer) search(v *ir.Value, from, to int) (int, bool) {
	for i := to - 1; i >= from; i-- {
		if w.values.at(i).value == v {
			return i, true
		}
	}
	return 0, false
}

// placeOf returns the place of v in w.values, if it is in scope.
func (w *writer) placeOf(v *ir.Value) (int, bool) {
	if w.values.size-w.base <= fewValues {
		return w.search(v, w.base, w.values.size)
	}
	if i, ok := w.search(v, max(w.next-nearValues, w.base), min(w.next, w.values.size)); ok {
		return i, true
	}
	if i, ok := w.search(v, w.base, w.base+nearValues); ok {
		return i, true
	}
	for ; w.placed < w.values.size; w.placed++ {
		w.places.Set(w.values.at(w.placed).value, int32(w.placed))
	}
	place, _ := w.places.Get(v)
	i := int(place)
	return i, i >= w.base && i < w.values.size && w.values.at(i).value == v
}

func (w *writer) operand(use *ir.Use) int {
	v := use.Value()
	i, ok := w.placeOf(v)
	if !ok {
		w.failf("operand %d is defined where it cannot be seen from here", use.Index())
		return 0
	}
	if !v.HasOneUse() {
		w.noteUse(use, w.values.at(i))
	}
	return i - w.base
}

func (w *writer) successor(op *ir.Operation, i int) int {
	b := op.Successor(i)
	if b.Region() != op.Block().Region() {
		w.failf("successor %d is in another region", i)
		return 0
	}
	return w.blocks[b.ID()]
}

func (w *writer) regions(op *ir.Operation, isolated bool) {
	out, base, uses, blocks := &w.ops, w.base, w.uses.size, w.blocks
	inSection := isolated && w.version >= regionSections
	out.Uint(flagged(op.NumRegions(), isolated))
	if isolated {
		w.base = w.values.size
	}
	if inSection {
		out.byte(byte(opSection))
	}
	at, before := len(out.bytes), out.size()
	for i := range op.NumRegions() {
		w.region(op.Region(i))
	}
	if inSection {
		out.splice(at, string(appendUint(make([]byte, 0, 9), uint64(out.size()-before))))
	}
	if w.base, w.blocks = base, blocks; isolated {
		w.uses.size = uses
	}
}

func (w *writer) region(r *ir.Region) {
	first, firstDefinition, depth := w.values.size, w.definitions.size, len(w.stack)
	numBlocks := 0
	for b := r.Entry(); b != nil; b = b.Next() {
		numBlocks++
	}
	if w.number(numBlocks); numBlocks == 0 {
		return
	}
	w.stack = append(w.stack, make([]int, 3*numBlocks)...)
	positions, sizes := w.stack[depth:depth+2*numBlocks], w.stack[depth+2*numBlocks:]
	for i, b := 0, r.Entry(); b != nil; i, b = i+1, b.Next() {
		positions[b.ID()], sizes[i] = i, w.numberValues(b)
	}
	w.number(w.values.size - first)
	w.blocks = positions
	for i, b, next := 0, r.Entry(), first; b != nil; i, b = i+1, b.Next() {
		next += b.NumArgs()
		w.next = next
		if w.Uint(flagged(sizes[i], b.NumArgs() > 0)); b.NumArgs() > 0 {
			w.arguments(b)
		}
		for op := b.First(); op != nil; op = op.Next() {
			next += op.NumResults()
			w.next = next
			w.operation(op, false)
		}
	}
	w.spliceOrders(firstDefinition)
	w.values.size, w.placed, w.stack = first, min(w.placed, first), w.stack[:depth]
}

// numberValues numbers what b defines, and returns the number of its ops.
func (w *writer) numberValues(b *ir.Block) (ops int) {
	for i := range b.NumArgs() {
		w.values.add(numbered{value: b.Arg(i)})
	}
	for op := b.First(); op != nil; op = op.Next() {
		for i := range op.NumResults() {
			w.values.add(numbered{value: op.Result(i)})
		}
		ops++
	}
	return ops
}

func (w *writer) arguments(b *ir.Block) {
	w.op = b.Parent()
	w.number(b.NumArgs())
	shared := false
	for i := range b.NumArgs() {
		v := b.Arg(i)
		loc := v.Loc()
		located := loc != ir.Location{} || w.version < optionalLocations
		if w.Uint(w.flaggedSince(optionalLocations, w.typeNumber(v.Type()), located)); located {
			w.number(w.locationNumber(loc))
		}
		shared = shared || isShared(v)
	}
	if w.version >= useOrders {
		if w.byte(0); shared {
			w.noteDefinition(b.Arg(0), b.NumArgs(), len(w.bytes)-1)
		}
	}
	w.encodeWaiting()
}
