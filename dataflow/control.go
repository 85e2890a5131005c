package dataflow

import (
	"slices"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/function"
	"github.com/gomlir/gomlir/ir"
)

// A control is the state of an op that directs control: a branch, a call, a terminator, or
// an op with regions.
type control struct {
	started bool
	waiting int // the first operand that has no fact yet

	passed [][]*ir.Value // by a branch, to each successor
	taken  []bool        // of the successors
	closed []define.Path // that the op sends along, and that are not yet open

	returns [][]*ir.Value // that a function gives; nil where those are not known
	caller  *ir.Operation // the first, whose results stand for those of every call
}

// controlOf returns nil for an op that only computes.
func (s *solver[F]) controlOf(op *ir.Operation) *control {
	if op.NumRegions()+op.NumSuccessors() == 0 && op.Next() != nil {
		if _, isCall := define.As[define.Call](op); !isCall {
			return nil
		}
	}
	c := s.control[op]
	if c == nil {
		if op.NumRegions()+op.NumSuccessors() == 0 && op.NumResults() > 0 && s.calleeOf(op) == nil {
			return nil
		}
		c = new(control)
		s.control[op] = c
	}
	return c
}

// calleeOf returns the function that op calls, if op is a call and that has a known body.
func (s *solver[F]) calleeOf(op *ir.Operation) *Node {
	if call, ok := function.CallOf(op); ok {
		if n := s.calls.Callee(call); n != nil && !n.Function.Op().Region(0).Empty() {
			return n
		}
	}
	return nil
}

func (s *solver[F]) follow(op *ir.Operation, c *control) {
	if !c.started {
		c.started = true
		s.start(op, c)
	}
	for ; c.waiting < op.NumOperands(); c.waiting++ {
		if _, ok := s.Of(op.Operand(c.waiting)); !ok {
			return
		}
	}
	if c.taken != nil {
		s.branch(op, c)
	}
	c.closed = slices.DeleteFunc(c.closed, func(p define.Path) bool { return s.take(p) })
	if op.NumRegions() > 0 { // its operands may decide the paths from its terminators too
		for _, r := range op.Regions() {
			for b := r.Entry(); b != nil && s.calls.Node(op) == nil; b = b.Next() {
				if inner := s.control[b.Last()]; inner != nil && inner.started && len(inner.closed) > 0 {
					s.follow(b.Last(), inner)
				}
			}
		}
	}
}

// start does what depends on no fact, once control has come to op.
func (s *solver[F]) start(op *ir.Operation, c *control) {
	if op.NumSuccessors() > 0 {
		c.passed, _ = define.AllSuccessorOperands(op)
		c.taken = make([]bool, op.NumSuccessors())
	}
	switch node, callee := s.calls.Node(op), s.calleeOf(op); {
	case node != nil:
		if s.giveUp(op.Results()); node.Escapes {
			s.enterAll(op)
		}
	case callee != nil:
		s.call(op, callee)
	case !s.enterByPaths(op, c):
		s.giveUp(op.Results())
		s.enterAll(op)
	}
	if op.Next() == nil && op.NumSuccessors() == 0 && op.Parent() != s.root && s.calls.Node(op.Parent()) != nil {
		s.leave(op)
	}
}

// enterAll takes it that op may run any of its regions, with any arguments.
func (s *solver[F]) enterAll(op *ir.Operation) {
	for _, r := range op.Regions() {
		if !r.Empty() {
			s.reach(r.Entry())
			s.giveUp(r.Entry().Args())
		}
	}
}

// enterByPaths gives each path within op to its sender. It returns false if they are not
// known, or if a region may end in a way that they do not describe.
func (s *solver[F]) enterByPaths(op *ir.Operation, c *control) bool {
	paths, ok := define.Paths(op)
	for i := 0; ok && i < op.NumRegions(); i++ {
		for b := op.Region(i).Entry(); b != nil && ok; b = b.Next() {
			_, _, ok = define.PassedOn(b.Last())
			ok = ok || b.Last() != nil && b.Last().NumSuccessors() > 0
		}
	}
	for _, p := range paths {
		sender := c
		if p.Sender != op {
			if sender = s.control[p.Sender]; sender == nil {
				sender = new(control)
				s.control[p.Sender] = sender
			}
		}
		if ok {
			sender.closed = append(sender.closed, p)
		}
	}
	return ok
}

// take follows a path if it is open.
func (s *solver[F]) take(p define.Path) bool {
	if !p.Open(s.known) {
		return false
	}
	if p.To != nil {
		args := p.To.Entry().Args()
		s.reach(p.To.Entry())
		s.giveUp(args[:len(args)-len(p.Received)])
	}
	s.connect(p.Passed, p.Received)
	return true
}

func (s *solver[F]) branch(op *ir.Operation, c *control) {
	taken, from, to := c.taken, 0, op.NumSuccessors()
	if i, ok := define.ChosenSuccessor(op, s.known); ok {
		from, to = i, i+1
	} else {
		c.taken = nil // nothing is left to decide
	}
	for i := from; i < to; i++ {
		if !taken[i] {
			taken[i] = true
			var passed []*ir.Value
			if c.passed != nil {
				passed = c.passed[i]
			}
			s.reach(op.Successor(i))
			s.connect(passed, op.Successor(i).Args())
		}
	}
}

// call runs a function. An argument with attributes may not arrive as it was passed: it
// may be copied, for one.
func (s *solver[F]) call(op *ir.Operation, callee *Node) {
	call, _ := function.CallOf(op)
	f, entry := callee.Function, callee.Function.Op().Region(0).Entry()
	s.reach(entry)
	s.connect(call.Arguments(), entry.Args())
	for i, arg := range entry.Args() {
		if f.ArgumentAttributes(i) != nil || call.ArgumentAttributes(i) != nil {
			s.update(arg, s.Unknown(arg))
		}
	}
	if f.Body() == nil || f.Op() == s.root {
		s.giveUp(op.Results())
		return
	}
	c := s.controlOf(f.Op())
	if c.caller != nil {
		s.connect(c.caller.Results(), op.Results())
		return
	}
	c.caller = op
	for _, returned := range c.returns {
		s.connect(returned, op.Results())
	}
}

// leave returns from a function to its calls.
func (s *solver[F]) leave(end *ir.Operation) {
	_, returned, _ := define.PassedOn(end)
	c := s.controlOf(end.Parent())
	c.returns = append(c.returns, returned)
	if c.caller != nil {
		s.connect(returned, c.caller.Results())
	}
}
