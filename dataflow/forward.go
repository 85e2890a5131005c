package dataflow

import (
	"context"

	"github.com/gomlir/gomlir/dominance"
	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/ir"
)

// A Lattice says what can be known of a value. F is a fact, such as "it is even". That
// nothing has reached a value yet needs no fact: [Forward] keeps track of it.
type Lattice[F comparable] struct {
	// Unknown returns the fact that holds of any value, such as an argument from outside.
	Unknown func(v *ir.Value) F
	// Join returns the strongest fact that both a and b imply. Joining again and again
	// must come to an end.
	Join func(a, b F) F
	// Transfer gives the facts about the results of an op that has no regions, and is not
	// a call of a known function. They start as Unknown. It is called once each operand has
	// a fact, and again whenever one that it has asked for has changed.
	Transfer func(op *ir.Operation, fact func(*ir.Value) F, results []F)
	// Constant returns the value that a fact implies, or nil. It decides branches, and may be nil.
	Constant func(F) ir.Attribute
}

// Facts are what [Forward] has found.
type Facts[F comparable] struct {
	root    *ir.Operation // keeps the keys alive
	cells   core.AddressMap[ir.Value, *cell[F]]
	reached map[*ir.Block]bool
}

// Of returns the fact about v, and false if no run of the program computes v.
func (f *Facts[F]) Of(v *ir.Value) (fact F, ok bool) {
	if c, _ := f.cells.Get(v); c != nil {
		return c.fact, c.set
	}
	return fact, false
}

// Reached reports whether control may come to b.
func (f *Facts[F]) Reached(b *ir.Block) bool { return f.reached[b] }

// A cell holds the fact about one value.
type cell[F comparable] struct {
	fact        F
	set, queued bool
	*followers
}

// followers are what depends on a value, besides the ops that use it.
type followers struct {
	receivers []*ir.Value
	readers   []*ir.Operation
}

// A solver is one call of Forward.
type solver[F comparable] struct {
	Lattice[F]
	*Facts[F]
	calls   *CallGraph
	control map[*ir.Operation]*control
	spare   []cell[F]

	blocks  []*ir.Block // newly reached
	changed []*ir.Value

	current *ir.Operation // whose Transfer is running
	read    func(*ir.Value) F
	results []F
}

// Forward finds the facts about the values within root, which must be valid. It takes
// time in proportion to the size of the IR, times how often a fact can change.
//
// The only error is that of ctx.
func Forward[F comparable](ctx context.Context, root *ir.Operation, lattice Lattice[F]) (*Facts[F], error) {
	s := &solver[F]{
		Lattice: lattice, Facts: &Facts[F]{root: root, reached: make(map[*ir.Block]bool)},
		calls: NewCallGraph(root), control: make(map[*ir.Operation]*control),
	}
	s.read = s.readFact
	s.enterAll(root)
	for steps := 0; len(s.blocks)+len(s.changed) > 0; steps++ {
		if steps%256 == 0 && ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		if len(s.changed) > 0 {
			v := s.changed[len(s.changed)-1]
			s.changed = s.changed[:len(s.changed)-1]
			s.spread(v)
		} else {
			b := s.blocks[0]
			s.blocks = s.blocks[1:]
			s.walk(b)
		}
	}
	return s.Facts, nil
}

func (s *solver[F]) cell(v *ir.Value) *cell[F] {
	c := s.cells.At(v)
	if *c == nil {
		if len(s.spare) == 0 {
			s.spare = make([]cell[F], 128)
		}
		*c, s.spare = &s.spare[0], s.spare[1:]
	}
	return *c
}

func (s *solver[F]) followersOf(v *ir.Value) *followers {
	c := s.cell(v)
	if c.followers == nil {
		c.followers = new(followers)
	}
	return c.followers
}

// learn joins a fact into that of v, and reports whether v now needs to be spread.
func (s *solver[F]) learn(v *ir.Value, fact F) bool {
	c := s.cell(v)
	if c.set {
		if fact = s.Join(c.fact, fact); fact == c.fact {
			return false
		}
	}
	c.fact, c.set = fact, true
	return !c.queued
}

func (s *solver[F]) update(v *ir.Value, fact F) {
	if s.learn(v, fact) {
		s.cell(v).queued, s.changed = true, append(s.changed, v)
	}
}

func (s *solver[F]) giveUp(values []*ir.Value) {
	for _, v := range values {
		s.update(v, s.Unknown(v))
	}
}

// connect makes each fact about a passed value hold of its receiver too, from now on.
func (s *solver[F]) connect(passed, received []*ir.Value) {
	for i, to := range received {
		if i >= len(passed) || passed[i].Type() != to.Type() {
			s.update(to, s.Unknown(to))
			continue
		}
		f := s.followersOf(passed[i])
		f.receivers = append(f.receivers, to)
		if fact, ok := s.Of(passed[i]); ok {
			s.update(to, fact)
		}
	}
}

func (s *solver[F]) spread(v *ir.Value) {
	c := s.cell(v)
	if c.queued = false; c.followers != nil {
		for _, to := range c.receivers {
			s.update(to, c.fact)
		}
		readers := c.readers
		c.readers = nil // each asks again
		for _, op := range readers {
			s.visit(op)
		}
	}
	var last *ir.Operation
	for use := range v.Uses() {
		if op := use.Owner(); op != last && s.reached[op.Block()] {
			last = op
			s.visit(op)
		}
	}
}

func (s *solver[F]) reach(b *ir.Block) {
	if _, queued := s.reached[b]; !queued {
		s.reached[b], s.blocks = false, append(s.blocks, b)
	}
}

// walk visits the ops of a block for the first time.
func (s *solver[F]) walk(b *ir.Block) {
	s.reached[b] = true
	unordered := dominance.IsGraph(b.Region())
	for op := range b.Ops() {
		for i := range op.NumOperands() {
			// Nothing will give a fact to a value from outside, or to one in a cycle.
			v := op.Operand(i)
			if _, ok := s.Of(v); !ok && (unordered && v.Block() == b || v.Block().Parent() == nil || !s.root.Contains(v.Block().Parent())) {
				s.update(v, s.Unknown(v))
			}
		}
		s.visit(op)
	}
}

func (s *solver[F]) visit(op *ir.Operation) {
	if c := s.controlOf(op); c != nil {
		s.follow(op, c)
		return
	}
	if op.NumResults() == 0 || !s.ready(op) {
		return
	}
	s.current, s.results = op, s.results[:0]
	for i := range op.NumResults() {
		s.results = append(s.results, s.Unknown(op.Result(i)))
	}
	s.Transfer(op, s.read, s.results)
	for i, fact := range s.results {
		s.update(op.Result(i), fact)
	}
}

// ready reports whether each operand of op has a fact.
func (s *solver[F]) ready(op *ir.Operation) bool {
	for i := op.NumOperands() - 1; i >= 0; i-- {
		if _, ok := s.Of(op.Operand(i)); !ok {
			return false
		}
	}
	return true
}

func (s *solver[F]) readFact(v *ir.Value) F {
	fact, ok := s.Of(v)
	if !ok {
		return s.Unknown(v)
	}
	for i := range s.current.NumOperands() {
		if s.current.Operand(i) == v {
			return fact
		}
	}
	f := s.followersOf(v)
	f.readers = append(f.readers, s.current)
	return fact
}

func (s *solver[F]) known(v *ir.Value) ir.Attribute {
	if fact, ok := s.Of(v); ok && s.Constant != nil {
		return s.Constant(fact)
	}
	return nil
}
