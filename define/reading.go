package define

import (
	"slices"
	"sync"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/ir"
)

// A reading is the state of reading one op, type or attribute.
type reading struct {
	*asm.Parser
	slots []Slot
	parts *ir.Parts // nil unless it is an op

	operands room[asm.Operand]
	types    room[ir.Type]
}

// A room holds the short lists that most slots have, so that they need no allocation.
type room[T any] struct {
	lists [6][2]T
	used  int
}

// list returns an empty list.
func (r *room[T]) list() []T {
	if r.used == len(r.lists) {
		return nil
	}
	r.used++
	return r.lists[r.used-1][:0]
}

// add is append.
func (r *room[T]) add(list []T, item T) []T {
	if list == nil {
		list = r.list()
	}
	return append(list, item)
}

// readings are those of ops that have been read, for the next ops to use.
type readings struct{ pool sync.Pool }

func (p *readings) start(parser *asm.Parser, parts *ir.Parts, slots int) *reading {
	r, ok := p.pool.Get().(*reading)
	if !ok {
		r = new(reading)
	}
	r.Parser, r.parts, r.slots = parser, parts, slices.Grow(r.slots, slots)[:slots]
	return r
}

func (p *readings) end(r *reading) {
	clear(r.slots)
	*r = reading{slots: r.slots[:0]}
	p.pool.Put(r)
}
