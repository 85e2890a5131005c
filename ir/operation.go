package ir

import (
	"fmt"
	"slices"
)

// An Operation is one node of the IR. Make one with a [Builder].
//
// Its size is chosen with care: 128 bytes hold all that the common op needs,
// and each operand adds 32.
type Operation struct {
	head       *head
	block      *Block
	prev, next *Operation
	order      uint64 // rises along the block
	operands   []Use
	rest       *rest
	result     Value // the first result, if its op is set
	loc        Location
}

// rest is the part of an op that few ops have.
type rest struct {
	results    []*Value // after the first
	regions    []*Region
	successors []BlockUse
	external   *[]ExternalResource
}

func (op *Operation) ensureRest() *rest {
	if op.rest == nil {
		op.rest = new(rest)
	}
	return op.rest
}

// erased is the head of every erased op.
var erased = head{name: &OpName{name: "erased op"}}

// Erased reports whether op has been erased. An erased op must not be used.
func (op *Operation) Erased() bool { return op.head == &erased }

func (op *Operation) mustLive() {
	if op == nil {
		panic("gomlir: nil Operation")
	}
	if op.head == &erased {
		panic("gomlir: use of an erased Operation")
	}
}

// Context returns the Context that op belongs to.
func (op *Operation) Context() *Context { return op.head.name.ctx }

// Name returns op's full name, such as "arith.addi".
func (op *Operation) Name() string { return op.head.name.name }

// OpName returns op's kind.
func (op *Operation) OpName() *OpName { return op.head.name }

// Definition returns op's definition, or nil if it is unregistered.
func (op *Operation) Definition() OpDefinition { return op.head.name.definition }

// Has reports whether op is known to have all of the traits. An unregistered op has none.
func (op *Operation) Has(traits Trait) bool { return op.head.name.traits&traits == traits }

// Loc returns op's location.
func (op *Operation) Loc() Location { return op.loc }

// SetLoc sets op's location.
func (op *Operation) SetLoc(loc Location) {
	op.mustLive()
	op.loc = loc
}

// NumOperands returns the number of op's operands.
func (op *Operation) NumOperands() int { return len(op.operands) }

// Operand returns the i'th operand.
func (op *Operation) Operand(i int) *Value { return op.operands[i].value }

// OperandUse returns the i'th operand as a use of its value.
func (op *Operation) OperandUse(i int) *Use { return &op.operands[i] }

// Operands returns op's operands.
func (op *Operation) Operands() []*Value {
	values := make([]*Value, len(op.operands))
	for i := range values {
		values[i] = op.operands[i].value
	}
	return values
}

// OperandTypes returns the types of op's operands.
func (op *Operation) OperandTypes() []Type { return TypesOf(op.Operands()) }

// SetOperand changes the i'th operand.
func (op *Operation) SetOperand(i int, v *Value) {
	op.mustLive()
	op.operands[i].Set(v)
}

// SetOperands replaces all of op's operands. If their number changes, the Uses
// of the old ones are erased, and the caller must update any segment sizes.
func (op *Operation) SetOperands(values ...*Value) {
	op.mustLive()
	for _, v := range values {
		v.mustBelong(op.Context())
	}
	if len(values) == len(op.operands) {
		for i, v := range values {
			op.operands[i].Set(v)
		}
		return
	}
	op.dropOperands()
	op.operands = make([]Use, len(values))
	op.linkOperands(values)
}

func (op *Operation) linkOperands(values []*Value) {
	for i, v := range values {
		u := &op.operands[i]
		u.owner = op
		u.link(v)
	}
}

func (op *Operation) dropOperands() {
	for i := range op.operands {
		op.operands[i].unlink()
	}
	clear(op.operands)
	op.operands = nil
}

// NumResults returns the number of op's results.
func (op *Operation) NumResults() int {
	switch {
	case op.result.op == nil:
		return 0
	case op.rest == nil:
		return 1
	}
	return 1 + len(op.rest.results)
}

// Result returns the i'th result.
func (op *Operation) Result(i int) *Value {
	if i == 0 && op.result.op != nil {
		return &op.result
	}
	return op.laterResult(i)
}

func (op *Operation) laterResult(i int) *Value {
	if i < 0 || i >= op.NumResults() {
		panic(fmt.Sprintf("gomlir: %s has no result %d", op.Name(), i))
	}
	return op.rest.results[i-1]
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
func (op *Operation) ResultTypes() []Type { return TypesOf(op.Results()) }

// HasUses reports whether any result of op is used.
func (op *Operation) HasUses() bool {
	return op.result.first != nil || op.rest != nil && slices.ContainsFunc(op.rest.results, (*Value).HasUses)
}

// ReplaceAllUses makes the uses of each result of op uses of the matching value.
func (op *Operation) ReplaceAllUses(values ...*Value) {
	op.mustLive()
	if len(values) != op.NumResults() {
		panic(fmt.Sprintf("gomlir: %d values cannot replace the %d results of %s", len(values), op.NumResults(), op.Name()))
	}
	for i, v := range values {
		op.Result(i).ReplaceAllUses(v)
	}
}

func (op *Operation) regions() []*Region {
	if op.rest == nil {
		return nil
	}
	return op.rest.regions
}

// NumRegions returns the number of op's regions.
func (op *Operation) NumRegions() int { return len(op.regions()) }

// Region returns the i'th region.
func (op *Operation) Region(i int) *Region { return op.regions()[i] }

// Regions returns op's regions.
func (op *Operation) Regions() []*Region { return slices.Clone(op.regions()) }

func (op *Operation) successors() []BlockUse {
	if op.rest == nil {
		return nil
	}
	return op.rest.successors
}

// NumSuccessors returns the number of op's successors.
func (op *Operation) NumSuccessors() int { return len(op.successors()) }

// Successor returns the i'th successor.
func (op *Operation) Successor(i int) *Block { return op.successors()[i].block }

// Successors returns op's successors.
func (op *Operation) Successors() []*Block {
	blocks := make([]*Block, op.NumSuccessors())
	for i := range blocks {
		blocks[i] = op.Successor(i)
	}
	return blocks
}

// SetSuccessor changes the i'th successor.
func (op *Operation) SetSuccessor(i int, b *Block) {
	op.mustLive()
	op.successors()[i].Set(b)
}

// Block returns the block that holds op, or nil.
func (op *Operation) Block() *Block { return op.block }

// Parent returns the op whose region holds op, or nil.
func (op *Operation) Parent() *Operation {
	if op.block == nil {
		return nil
	}
	return op.block.Parent()
}

// Contains reports whether other is op or lies within it, at any depth.
func (op *Operation) Contains(other *Operation) bool {
	for other != nil && other != op {
		other = other.Parent()
	}
	return other != nil
}

// Next returns the op after op in its block, or nil.
func (op *Operation) Next() *Operation { return op.next }

// Prev returns the op before op in its block, or nil.
func (op *Operation) Prev() *Operation { return op.prev }

// IsBefore reports, in constant time, whether op comes before other. It panics
// unless both are in the same block.
func (op *Operation) IsBefore(other *Operation) bool {
	if op.block == nil || op.block != other.block {
		panic("gomlir: IsBefore needs two ops of the same block")
	}
	return op.order < other.order
}
