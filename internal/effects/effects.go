// Package effects says what may be done with an op, given what it and the ops within
// it do to memory, and looks into no op twice.
package effects

import (
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/ir"
)

// A Summary is what an op may do. It is zero if that is nothing.
type Summary uint8

// The parts of a Summary. An op whose effects are not known has them all.
const (
	Reads Summary = 1 << iota
	Writes
	// Acts is any effect but reading, so that two runs differ from one.
	Acts
	// Shows is an effect that is seen even if no result is used.
	Shows

	anything = Reads | Writes | Acts | Shows
)

// A Cache holds the summaries of ops that have regions. The zero Cache is empty.
type Cache struct{ known map[*ir.Operation]Summary }

// Forget drops the summary of op, whose contents have changed.
func (c *Cache) Forget(op *ir.Operation) { delete(c.known, op) }

// Removable reports whether op could be erased if its results had no uses.
func (c *Cache) Removable(op *ir.Operation) bool {
	return !op.Has(ir.Terminator) && !op.Has(ir.Symbol) && c.Of(op)&Shows == 0
}

// Of returns the summary of op.
func (c *Cache) Of(op *ir.Operation) Summary {
	s := Own(op)
	if s == anything || op.NumRegions() == 0 || define.OpDeclarationOf(op).Effects&define.NestedEffects == 0 {
		return s
	}
	if known, ok := c.known[op]; ok {
		return known
	}
	for i := range op.NumRegions() {
		for b := op.Region(i).Entry(); b != nil && s != anything; b = b.Next() {
			for inner := b.First(); inner != nil && s != anything; inner = inner.Next() {
				s |= c.Of(inner)
			}
		}
	}
	if c.known == nil {
		c.known = make(map[*ir.Operation]Summary)
	}
	c.known[op] = s
	return s
}

// Own returns the summary of op less the ops within it.
func Own(op *ir.Operation) (s Summary) {
	accesses, known := define.OwnEffectsOf(op)
	if !known {
		return anything
	}
	for _, a := range accesses {
		if a.Effect&define.Write != 0 {
			s |= Writes
		}
		switch {
		case a.Effect == define.Read:
			s |= Reads
		case a.Effect&define.Allocate != 0 && a.Value != nil && a.Value.DefiningOp() != nil:
			s |= Acts
		default:
			s |= Acts | Shows
		}
	}
	return s
}
