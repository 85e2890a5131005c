package writer

import (
	"sync"

	"github.com/gomlir/gomlir/ir"
)

// A Checker finds the ops that custom syntax cannot hold, which are then written in
// generic form. It trusts no printer: unless an op's definition knows the answer, the
// op is written by itself, read back and compared. Ops with the same fingerprint share
// one such trial.
type Checker struct {
	config   Config
	generic  map[*ir.Operation]bool
	verdicts *verdicts
	skip     *list    // has been checked
	follower Follower // of the op being checked
	seen     []*ir.Value
	bench    *bench // nil until the first trial
}

// verdicts are the outcomes of trials, by fingerprint, which goroutines share.
type verdicts struct {
	mu sync.Mutex
	of map[Hash]bool
}

func (v *verdicts) get(key Hash) (verdict, known bool) {
	v.mu.Lock()
	defer v.mu.Unlock()
	verdict, known = v.of[key]
	return verdict, known
}

func (v *verdicts) set(key Hash, verdict bool) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.of == nil {
		v.of = make(map[Hash]bool)
	}
	v.of[key] = verdict
}

// A Follower is the way in which the text after an op begins. Syntax that ends with an
// optional part may take that for its own.
type Follower uint8

const (
	closingBrace Follower = iota
	blockLabel
	resultName
	customName
	genericName
)

var followerText = [...]string{"}", "^next:", "%next = next.op", "next.op", `"next.op"()`}

// Follower returns what follows the op that is being checked.
func (c *Checker) Follower() Follower { return c.follower }

// check decides the form of op, after those of the ops within it, and returns how its
// text begins.
func (c *Checker) check(op *ir.Operation, next Follower) Follower {
	for i := range op.NumRegions() {
		for b := op.Region(i).Entry(); b != nil && !c.skip.is(b); b = b.Next() {
			follower := closingBrace
			if b.Next() != nil {
				follower = blockLabel
			}
			for inner := b.Last(); inner != nil; inner = inner.Prev() {
				follower = c.check(inner, follower)
			}
		}
	}
	begins := genericName
	if syntax, ok := op.Definition().(OpSyntax); ok && syntax.HasSyntax() {
		if c.follower = next; !op.HasUnknownProperties() && syntax.Holds(op, c) {
			begins = customName
		} else if c.generic == nil {
			c.generic = map[*ir.Operation]bool{op: true}
		} else {
			c.generic[op] = true
		}
	}
	if op.NumResults() > 0 {
		return resultName
	}
	return begins
}

// ReadsBack reports whether the op that is being checked reads back from its custom syntax.
func (c *Checker) ReadsBack(op *ir.Operation) bool {
	key, small := c.fingerprint(op)
	if verdict, known := c.verdicts.get(key); small && known {
		return verdict
	}
	verdict, byNames := c.try(op)
	if small && !byNames {
		c.verdicts.set(key, verdict)
	}
	return verdict
}

// An op with more values or more ops within it than these has no fingerprint. Its
// trial costs little beside writing it.
const (
	maxFingerprintValues = 64
	maxFingerprintOps    = 24
)

// fingerprint sums up all that op's syntax can depend on, and reports whether op is
// small enough for that.
func (c *Checker) fingerprint(op *ir.Operation) (h Hash, small bool) {
	c.seen = c.seen[:0]
	h, small = c.addOp(h.Int(int(c.follower)), op)
	for i, ops := 0, 0; i < op.NumRegions() && small; i++ {
		b := op.Region(i).Entry()
		if h = h.Bool(b == nil); b == nil {
			continue
		}
		if b.Next() != nil || b.NumArgs() > maxFingerprintValues {
			return 0, false
		}
		h = h.Int(b.NumArgs())
		for j := range b.NumArgs() {
			h = c.addValue(h, b.Arg(j)).Bool(b.Arg(j).HasUses())
		}
		for inner := b.First(); inner != nil && small; inner = inner.Next() {
			if ops++; ops > maxFingerprintOps || inner.NumRegions() > 0 {
				return 0, false
			}
			h, small = c.addOp(h.Bool(c.generic[inner]), inner)
		}
	}
	return h, small
}

func (c *Checker) addOp(h Hash, op *ir.Operation) (_ Hash, small bool) {
	if len(c.seen)+op.NumOperands()+op.NumResults() > maxFingerprintValues {
		return 0, false
	}
	h = h.OpName(op.OpName()).Int(op.NumOperands()).Int(op.NumResults()).Int(op.NumSuccessors()).Int(op.NumRegions())
	for name, value := range op.Properties() {
		h = h.text(name).node(value)
	}
	h = h.Int(op.NumAttributes())
	for name, value := range op.Attributes() {
		h = h.text(name).node(value)
	}
	for i := range op.NumOperands() {
		v := op.Operand(i)
		if h = c.addValue(h, v); inGroup(v) {
			h = c.addValue(h.Int(v.Index()), v.DefiningOp().Result(0))
		}
	}
	for i := range op.NumResults() {
		h = c.addValue(h, op.Result(i))
	}
	return h, true
}

// addValue adds v's type, and which of the values so far it is.
func (c *Checker) addValue(h Hash, v *ir.Value) Hash {
	for i, earlier := range c.seen {
		if earlier == v {
			return h.Int(i)
		}
	}
	c.seen = append(c.seen, v)
	return h.node(v.Type())
}

// inGroup reports whether v is one of several results, which may share a name.
func inGroup(v *ir.Value) bool { return v.DefiningOp() != nil && v.DefiningOp().NumResults() > 1 }
