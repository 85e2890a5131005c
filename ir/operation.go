package ir

import (
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/internal/base/slab"
)

// An Operation is one node of the IR. Make one with a [Builder], and refer to it only
// by pointer: the struct must not be copied.
type Operation struct {
	cell       slab.Cell
	block      slab.Link[Block]
	prev, next slab.Link[Operation]
	order      uint64            // rises along the block
	kind       slab.Ref[*OpName] // empty once erased
	site       site
	named      slab.Link[named]
	rest       slab.Link[rest]
	moves      uint16 // tells a loop that the op has left its place

	numResults, numOperands uint8 // in the op's own record
}

// rest is the part of an op that most ops lack. That of an op with regions lies in the first.
type rest struct {
	regions    []*Region
	successors []BlockUse
	rare       *rare
}

// rare is the part of an op that nearly all ops lack.
type rare struct {
	results  []*loneValue // all or none
	operands []*loneUse   // all or none
	external []ExternalResource
}

var (
	noRest rest
	noRare rare
)

// readRest returns op's rest, which must not be changed.
func (op *Operation) readRest() *rest {
	if op.rest.IsNil() {
		return &noRest
	}
	return op.rest.Get(op.cell.Slab())
}

// readRare returns op's rare part, which must not be changed.
func (op *Operation) readRare() *rare {
	if r := op.readRest().rare; r != nil {
		return r
	}
	return &noRare
}

func (op *Operation) ensureRest() *rest {
	if !op.rest.IsNil() {
		return op.readRest()
	}
	r := new(rest)
	op.rest.Set(op.cell.Slab(), r)
	return r
}

func (op *Operation) ensureRare() *rare {
	r := op.ensureRest()
	if r.rare == nil {
		r.rare = new(rare)
	}
	return r.rare
}

// Erased reports whether op has been erased. Every other method of an erased op
// panics, but for String.
func (op *Operation) Erased() bool {
	if op == nil {
		panic(nilOperation)
	}
	return op.kind.IsZero()
}

const nilOperation = "gomlir: nil Operation, or a view of none"

func (op *Operation) mustLive() {
	if op == nil {
		panic(nilOperation)
	}
	if op.kind == (slab.Ref[*OpName]{}) {
		panic("gomlir: use of an erased Operation")
	}
}

// Context returns the Context that op belongs to.
func (op *Operation) Context() *Context {
	op.mustLive()
	return contextOf(op.cell.Slab())
}

// Name returns op's full name, such as "arith.addi".
func (op *Operation) Name() string { return op.OpName().name }

// OpName returns op's kind.
func (op *Operation) OpName() *OpName {
	op.mustLive()
	return slab.Owner[Context](op.cell.Slab()).names.At(op.kind.Number())
}

// Definition returns op's definition, or nil if it is unregistered.
func (op *Operation) Definition() OpDefinition { return op.OpName().definition }

// Has reports whether op is known to have all of the traits. An unregistered op has none.
func (op *Operation) Has(traits Trait) bool { return op.OpName().traits&traits == traits }

// Loc returns op's location.
func (op *Operation) Loc() Location {
	op.mustLive()
	return op.site.get(op.cell.Slab())
}

// SetLoc sets op's location.
func (op *Operation) SetLoc(loc Location) {
	op.mustLive()
	op.site.set(op.cell.Slab(), loc)
}

// outOfRange is the message for the index of a part that op lacks.
func (op *Operation) outOfRange(part string, i int) string {
	return fmt.Sprintf("gomlir: %s has no %s %d", op.Name(), part, i)
}

// NumResults returns the number of op's results.
func (op *Operation) NumResults() int {
	if op != nil && op.numResults > 0 {
		return int(op.numResults)
	}
	return op.numLoneResults()
}

func (op *Operation) numLoneResults() int {
	if op.mustLive(); op.rest.IsNil() {
		return 0
	}
	return len(op.readRare().results)
}

// Result returns the i'th result.
func (op *Operation) Result(i int) *Value {
	if op != nil && uint(i) < uint(op.numResults) {
		return op.inlineResult(i)
	}
	return op.loneResult(i)
}

func (op *Operation) loneResult(i int) *Value {
	if i < 0 || i >= op.NumResults() {
		panic(op.outOfRange("result", i))
	}
	return &op.readRare().results[i].Value
}

// Results returns op's results.
func (op *Operation) Results() []*Value {
	values := make([]*Value, op.NumResults())
	for i := range values {
		values[i] = op.Result(i)
	}
	return values
}

// ResultTypes returns the types of op's results.
func (op *Operation) ResultTypes() []Type {
	types := make([]Type, op.NumResults())
	for i := range types {
		types[i] = op.Result(i).Type()
	}
	return types
}

// HasUses reports whether any result of op is used.
func (op *Operation) HasUses() bool {
	op.mustLive()
	return op.hasInlineUses() || !op.rest.IsNil() && slices.ContainsFunc(op.readRare().results, (*loneValue).HasUses)
}

func (op *Operation) hasInlineUses() bool {
	for i := range int(op.numResults) {
		if !op.inlineResult(i).first.IsNil() {
			return true
		}
	}
	return false
}

// ReplaceAllUses makes the uses of each result of op uses of the matching value. All
// are replaced at once, so the values may be op's own results in another order.
func (op *Operation) ReplaceAllUses(values ...*Value) {
	if len(values) != op.NumResults() {
		panic(fmt.Sprintf("gomlir: %d values cannot replace the %d results of %s", len(values), op.NumResults(), op.Name()))
	}
	permutes := false
	for _, v := range values {
		v.mustBelong(op.Context())
		permutes = permutes || len(values) > 1 && v.DefiningOp() == op
	}
	replace := op.Result
	if permutes {
		aside := NewBlock(op.ResultTypes()...)
		for i, arg := range aside.args {
			op.Result(i).ReplaceAllUses(arg)
		}
		replace = aside.Arg
	}
	for i, v := range values {
		replace(i).ReplaceAllUses(v)
	}
}

func (op *Operation) regions() []*Region {
	op.mustLive()
	return op.readRest().regions
}

// addRegion gives a new op one more region.
func (op *Operation) addRegion(r *Region) {
	r.touched = true
	r.op = op
	rest := op.readRest()
	if len(rest.regions) == 0 {
		r.rest = *rest
		rest = &r.rest
		rest.regions = r.room[:0]
		op.rest.Set(op.cell.Slab(), rest)
	}
	rest.regions = append(rest.regions, r)
}

// NumRegions returns the number of op's regions.
func (op *Operation) NumRegions() int {
	if op.mustLive(); op.rest.IsNil() {
		return 0
	}
	return len(op.rest.Get(op.cell.Slab()).regions)
}

// Region returns the i'th region.
func (op *Operation) Region(i int) *Region {
	if regions := op.regions(); uint(i) < uint(len(regions)) {
		return regions[i]
	}
	panic(op.outOfRange("region", i))
}

// Regions returns op's regions.
func (op *Operation) Regions() []*Region { return slices.Clone(op.regions()) }

// Block returns the block that holds op, or nil.
func (op *Operation) Block() *Block {
	op.mustLive()
	return op.block.Get(op.cell.Slab())
}

// Parent returns the op whose region holds op, or nil.
func (op *Operation) Parent() *Operation {
	if b := op.Block(); b != nil {
		return b.Parent()
	}
	return nil
}

// Contains reports whether other is op or lies within it, at any depth.
func (op *Operation) Contains(other *Operation) bool {
	op.mustLive()
	for other != nil && other != op {
		other = other.Parent()
	}
	return other != nil
}

// Next returns the op after op in its block, or nil.
func (op *Operation) Next() *Operation {
	op.mustLive()
	return op.next.Get(op.cell.Slab())
}

// Prev returns the op before op in its block, or nil.
func (op *Operation) Prev() *Operation {
	op.mustLive()
	return op.prev.Get(op.cell.Slab())
}

// IsBefore reports, in constant time, whether op comes before other. It panics
// unless both are in the same block.
func (op *Operation) IsBefore(other *Operation) bool {
	if b := op.Block(); b == nil || b != other.Block() {
		panic("gomlir: IsBefore needs two ops of the same block")
	}
	return op.order < other.order
}
