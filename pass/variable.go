package pass

import (
	"cmp"
	"slices"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/slot"
	"github.com/gomlir/gomlir/ir"
)

// A variable is a slot that is being promoted.
type variable struct {
	*promoter
	slot.Slot
	allocation slot.Allocation

	accesses  []access
	mentions  []mention // each after the one that gives it its pointer
	observers []slot.Observer
	joins     []*ir.Block // where its values meet
	events    []event
	unset     *ir.Value
}

type access struct {
	slot.Access
	op            *ir.Operation
	loads, stores bool
}

type mention struct {
	op      *ir.Operation
	pointer *ir.Value
}

// findUsers reports whether every op that uses the pointer can do without.
func (v *variable) findUsers() bool {
	seen := make(map[mention]bool)
	for pointers := []*ir.Value{v.Pointer}; len(pointers) > 0; pointers = pointers[1:] {
		for use := range pointers[0].Uses() {
			op := use.Owner()
			m := mention{op, pointers[0]}
			if seen[m] {
				continue
			}
			if seen[m] = true; op.HasUnknownProperties() {
				return false
			}
			if a, ok := define.As[slot.Access](op); ok {
				loads, stores := a.Accesses(v.Slot)
				if !loads && !stores || m.pointer != v.Pointer || op.Block().Region() != v.region {
					return false
				}
				v.accesses = append(v.accesses, access{a, op, loads, stores})
				continue
			}
			user, ok := define.As[slot.User](op)
			if !ok || !user.CanRelease(m.pointer) || !v.tree.Reachable(v.blockAround(op)) && op.HasUses() {
				return false
			}
			if o, ok := user.(slot.Observer); ok && m.pointer == v.Pointer {
				v.observers = append(v.observers, o)
			}
			v.mentions, pointers = append(v.mentions, m), append(pointers, op.Results()...)
		}
	}
	return true
}

func (v *variable) blockAround(op *ir.Operation) *ir.Block {
	for op.Block().Region() != v.region {
		op = op.Parent()
	}
	return op.Block()
}

// findJoins reports whether each block that needs an argument can be passed one.
func (v *variable) findJoins() bool {
	var pending []*ir.Block
	for _, a := range v.accesses {
		if a.stores {
			pending = append(pending, a.op.Block())
		}
	}
	home, seen := v.Pointer.Block(), make(map[*ir.Block]int8)
	const done, joined = 1, 2
	for len(pending) > 0 {
		b := pending[len(pending)-1]
		if pending = pending[:len(pending)-1]; seen[b]&done != 0 {
			continue
		}
		seen[b] |= done
		for _, join := range v.frontiers[b.ID()] {
			if seen[join]&joined == 0 && join != home && v.tree.Dominates(home, join) { // elsewhere there is no such slot
				seen[join] |= joined
				v.joins, pending = append(v.joins, join), append(pending, join)
			}
		}
	}
	v.events = v.findEvents()
	v.dropDeadJoins()
	for _, join := range v.joins {
		for edge := range join.Uses() {
			if _, ok := define.SuccessorOperands(edge.Owner(), 0); !ok {
				return false
			}
		}
	}
	return true
}

// dropDeadJoins keeps only the joins whose value some load may read.
func (v *variable) dropDeadJoins() {
	if len(v.joins) == 0 {
		return
	}
	var reaching definitions[*ir.Block] // a join, or nil for a store
	var read []*ir.Block
	sources := make(map[*ir.Block][]*ir.Block)
	for _, e := range v.events {
		switch join := reaching.at(e); {
		case e.edge != nil:
			sources[e.edge.Block()] = append(sources[e.edge.Block()], join)
		case e.access == nil:
			reaching.add(e, e.block)
		default:
			if e.access.loads {
				read = append(read, join)
			}
			if e.access.stores {
				reaching.add(e, nil)
			}
		}
	}
	live := make(map[*ir.Block]bool)
	for ; len(read) > 0; read = read[1:] {
		if !live[read[0]] {
			live[read[0]], read = true, append(read, sources[read[0]]...)
		}
	}
	v.joins = slices.DeleteFunc(v.joins, func(b *ir.Block) bool { return !live[b] })
	v.events = slices.DeleteFunc(v.events, func(e event) bool {
		if e.edge != nil {
			return !live[e.edge.Block()]
		}
		return e.access == nil && !live[e.block]
	})
}

// definitions are those that dominate the event in hand, the nearest last.
type definitions[T any] []definition[T]

type definition[T any] struct {
	value T
	until int
}

func (d *definitions[T]) add(e event, value T) { *d = append(*d, definition[T]{value, e.to}) }

// at moves on to an event, and returns the definition that reaches it, or zero.
func (d *definitions[T]) at(e event) (value T) {
	for ; len(*d) > 0; *d = (*d)[:len(*d)-1] {
		if last := (*d)[len(*d)-1]; last.until > e.from {
			return last.value
		}
	}
	return value
}

// An event is something that reads or sets the variable: an access, the start of a block
// where values meet, or a branch to one.
type event struct {
	block    *ir.Block
	from, to int // the block's span in the dominator tree
	access   *access
	edge     *ir.BlockUse
}

func (e event) rank() int {
	switch {
	case e.access != nil:
		return 1
	case e.edge != nil:
		return 2
	}
	return 0
}

// findEvents returns them in an order in which each comes after those that dominate it.
func (v *variable) findEvents() []event {
	events := make([]event, 0, len(v.accesses)+3*len(v.joins))
	add := func(e event) {
		if e.from, e.to = v.tree.Span(e.block); e.from == e.to {
			e.from = -1 - e.block.ID() // an unreachable block stands alone
			e.to = e.from + 1
		}
		events = append(events, e)
	}
	for i, a := range v.accesses {
		add(event{block: a.op.Block(), access: &v.accesses[i]})
	}
	for _, join := range v.joins {
		add(event{block: join})
		for edge := range join.Uses() {
			add(event{block: edge.Owner().Block(), edge: edge})
		}
	}
	slices.SortStableFunc(events, func(a, b event) int {
		if order := cmp.Or(a.from-b.from, a.rank()-b.rank()); order != 0 || a.access == nil || a.access == b.access {
			return order
		}
		if a.access.op.IsBefore(b.access.op) {
			return -1
		}
		return 1
	})
	return events
}

func (v *variable) promote() {
	var reaching definitions[*ir.Value]
	for _, e := range v.events {
		current := func() *ir.Value {
			if value := reaching.at(e); value != nil {
				return value
			}
			return v.unsetValue()
		}
		reaching.at(e)
		var next *ir.Value
		switch {
		case e.edge != nil:
			v.passes.add(v.b, e.edge, current())
		case e.access == nil:
			next = e.block.AddArg(v.Element, v.Pointer.Loc())
			v.b.AtStart(e.block)
		default:
			v.b.After(e.access.op)
			v.b.SetLoc(e.access.op.Loc())
			next = e.access.Promote(v.b, v.Slot, current)
			e.access.op.Erase()
		}
		if next != nil {
			reaching.add(e, next)
			for _, o := range v.observers {
				o.Observe(v.b, next)
			}
		}
	}
	for _, m := range slices.Backward(v.mentions) {
		if !m.op.Erased() {
			user, _ := define.As[slot.User](m.op)
			v.b.Before(m.op)
			v.b.SetLoc(m.op.Loc())
			user.Release(v.b, m.pointer)
		}
	}
}

func (v *variable) unsetValue() *ir.Value {
	if v.unset == nil {
		b := ir.NewBuilder(v.b.Context())
		b.AtStart(v.Pointer.Block())
		b.SetLoc(v.Pointer.Loc())
		v.unset = v.allocation.Unset(b, v.Slot)
	}
	return v.unset
}
