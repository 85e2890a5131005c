package irtest

import (
	"fmt"

	"github.com/gomlir/gomlir/ir"
)

// Check checks the bookkeeping of op and all that it holds: that parents, links,
// order and indices agree, and that the lists of uses match the operands and
// successors. It returns the first fault.
//
// These invariants hold for invalid IR too, so a fault is a bug in package ir, a
// data race, or a copy of a struct that must not be copied. The rules of MLIR are
// for package verify.
func Check(op *ir.Operation) error {
	c := checker{
		ctx:    op.Context(),
		ops:    make(map[*ir.Operation]bool),
		values: make(map[*ir.Value]bool),
		blocks: make(map[*ir.Block]bool),
		uses:   make(map[*ir.Use]bool),
		edges:  make(map[edge]bool),
	}
	return c.op(op)
}

// A checker remembers the ops that it has met, the values and blocks whose lists
// of uses it has read, and what was in those lists.
type checker struct {
	ctx    *ir.Context
	ops    map[*ir.Operation]bool
	values map[*ir.Value]bool
	blocks map[*ir.Block]bool
	uses   map[*ir.Use]bool
	edges  map[edge]bool
}

type edge struct {
	from  *ir.Operation
	index int
}

func (c *checker) op(op *ir.Operation) error {
	switch {
	case op.Erased():
		return op.Errorf("it is still in the IR")
	case op.Context() != c.ctx:
		return op.Errorf("it belongs to another Context")
	case op.Block() == nil && (op.Prev() != nil || op.Next() != nil):
		return op.Errorf("it is in no block, but has a neighbour")
	case c.ops[op]:
		return op.Errorf("it is in the IR twice")
	}
	c.ops[op] = true
	for i, v := range op.Results() {
		if v.DefiningOp() != op || v.Index() != i {
			return op.Errorf("result %d takes itself for %s", i, v)
		}
		if err := c.value(v); err != nil {
			return op.Errorf("result %d: %v", i, err)
		}
	}
	if err := c.references(op); err != nil {
		return err
	}
	for i, r := range op.Regions() {
		if r.Parent() != op {
			return op.Errorf("region %d has another parent", i)
		}
		if err := c.region(r); err != nil {
			return err
		}
	}
	return nil
}

func (c *checker) references(op *ir.Operation) error {
	for i, v := range op.Operands() {
		use := op.OperandUse(i)
		if v == nil || use.Owner() != op {
			return op.Errorf("operand %d is unset or has another owner", i)
		}
		if err := c.value(v); err != nil {
			return op.Errorf("operand %d: %v", i, err)
		}
		if !c.uses[use] {
			return op.Errorf("operand %d is missing from the uses of %s", i, v)
		}
	}
	for i, b := range op.Successors() {
		if err := c.branchesTo(b); err != nil {
			return op.Errorf("successor %d: %v", i, err)
		}
		if !c.edges[edge{op, i}] {
			return op.Errorf("successor %d is missing from the uses of its block", i)
		}
	}
	return nil
}

func (c *checker) value(v *ir.Value) error {
	if c.values[v] {
		return nil
	}
	c.values[v] = true
	if v.Type() == nil || v.Type().Context() != c.ctx {
		return fmt.Errorf("%s is not a live value of this Context", v)
	}
	for use := range v.Uses() {
		owner := use.Owner()
		if c.uses[use] || use.Value() != v || owner == nil || owner.NumOperands() == 0 {
			return fmt.Errorf("the uses of %s hold one that is repeated, erased or of another value", v)
		}
		if i := use.Index(); i < 0 || i >= owner.NumOperands() || owner.OperandUse(i) != use {
			return fmt.Errorf("the uses of %s hold one that is no operand of its %s", v, owner.Name())
		}
		c.uses[use] = true
	}
	return nil
}

func (c *checker) branchesTo(b *ir.Block) error {
	if c.blocks[b] {
		return nil
	}
	c.blocks[b] = true
	for use := range b.Uses() {
		e := edge{use.Owner(), use.Index()}
		if c.edges[e] || e.index < 0 || e.index >= e.from.NumSuccessors() || e.from.Successor(e.index) != b {
			return fmt.Errorf("the uses of a block hold one that is no successor of its %s", e.from.Name())
		}
		c.edges[e] = true
	}
	return nil
}

func (c *checker) region(r *ir.Region) error {
	op := r.Parent()
	ids, highest := make(map[int]bool), -1
	var prev *ir.Block
	for b := r.Entry(); b != nil; prev, b = b, b.Next() {
		if b.Region() != r || b.Prev() != prev || ids[b.ID()] {
			return op.Errorf("block %d of region %d has a wrong parent, link or ID", len(ids), r.Index())
		}
		ids[b.ID()], highest = true, max(highest, b.ID())
		if err := c.block(b); err != nil {
			return err
		}
	}
	switch {
	case r.Last() != prev:
		return op.Errorf("the blocks of region %d do not end with its last", r.Index())
	case highest >= 2*len(ids):
		return op.Errorf("region %d has %d blocks, but one has the ID %d", r.Index(), len(ids), highest)
	}
	return nil
}

func (c *checker) block(b *ir.Block) error {
	holder := b.Parent()
	if err := c.branchesTo(b); err != nil {
		return holder.Errorf("%v", err)
	}
	for i, arg := range b.Args() {
		if arg.DefiningOp() != nil || arg.Block() != b || arg.Index() != i {
			return holder.Errorf("argument %d of a block has a wrong block or index", i)
		}
		if err := c.value(arg); err != nil {
			return holder.Errorf("argument %d of a block: %v", i, err)
		}
	}
	var prev *ir.Operation
	for op := b.First(); op != nil; prev, op = op, op.Next() {
		switch {
		case op.Block() != b || op.Prev() != prev:
			return op.Errorf("its block, or its link to the op before it, is wrong")
		case prev != nil && !prev.IsBefore(op):
			return op.Errorf("it follows %s, but is not ordered after it", prev.Name())
		}
		if err := c.op(op); err != nil {
			return err
		}
	}
	if b.Last() != prev {
		return holder.Errorf("the ops of a block do not end with its last")
	}
	return nil
}
