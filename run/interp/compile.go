package interp

import (
	"slices"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/run"
	"github.com/gomlir/gomlir/types"
)

// A slot is the place of a value in its function's frame.
type slot int32

// A block is a list of steps. The last of one that branches sets the frame's next.
type block struct {
	args     []slot
	steps    []instruction
	branches bool
	results  []slot // the operands of its terminator
	site     siteID // of its terminator
	types    []ir.Type
}

type instruction struct {
	run  step
	site siteID
}

// A compiler prepares one function.
type compiler struct {
	*loader
	fn     *function
	op     *ir.Operation // that is being prepared
	slots  map[*ir.Value]slot
	blocks map[*ir.Block]*block
	depth  int

	counters []slot    // of the innermost structured op of linalg
	masking  *ir.Value // the mask around the op, until that takes it
}

func (c *compiler) newSlot() slot {
	c.fn.slots++
	return slot(c.fn.slots - 1)
}

func (c *compiler) slot(v *ir.Value) slot {
	s, ok := c.slots[v]
	if !ok {
		s = c.newSlot()
		c.slots[v] = s
	}
	return s
}

func (c *compiler) list(values []*ir.Value) []slot {
	slots := make([]slot, len(values))
	for i, v := range values {
		slots[i] = c.slot(v)
	}
	return slots
}

// existing returns the slots of those values that have one.
func (c *compiler) existing(values []*ir.Value) (slots []slot) {
	for _, v := range values {
		if s, ok := c.slots[v]; ok {
			slots = append(slots, s)
		}
	}
	return slots
}

// optional returns the slot of v, or -1 if that is nil.
func (c *compiler) optional(v *ir.Value) slot {
	if v == nil {
		return -1
	}
	return c.slot(v)
}

// operand and result return the slots of the op that is being prepared.
func (c *compiler) operand(i int) slot { return c.slot(c.op.Operand(i)) }
func (c *compiler) result() slot       { return c.slot(c.op.Result(0)) }

// computing returns the step that gives the op's first result the value of compute.
func (c *compiler) computing(compute func(f *frame) value) step {
	r := c.result()
	return func(f *frame) { f.slots[r] = compute(f) }
}

// forward prepares an op whose results are its first operands.
func forward(c *compiler, op *ir.Operation) step {
	to, from := c.list(op.Results()), c.list(op.Operands()[:op.NumResults()])
	return func(f *frame) { f.move(to, from) }
}

// block returns the block for b, which may have no steps yet.
func (c *compiler) block(b *ir.Block) *block {
	if c.blocks[b] == nil {
		c.blocks[b] = &block{args: c.list(b.Args())}
	}
	return c.blocks[b]
}

// region prepares r and returns its entry, which does nothing if r is empty.
func (c *compiler) region(r *ir.Region) *block {
	if r.Empty() {
		return &block{}
	}
	outer := c.op
	c.depth++
	c.fn.nesting = max(c.fn.nesting, c.depth)
	for b := range r.Blocks() {
		c.fill(c.block(b), b)
	}
	c.op = outer
	c.depth--
	return c.block(r.Entry())
}

func (c *compiler) fill(b *block, source *ir.Block) {
	if err := c.ctx.Err(); err != nil {
		panic(stop{&run.Error{Cause: err, Diagnostic: source.Parent().Errorf("%v", err)}})
	}
	dying := lastUses(source)
	for op := source.First(); op != nil; op = op.Next() {
		c.op, b.site = op, c.siteOf(op)
		var s step
		var dead []slot
		if ops := c.stretch(op); ops != nil {
			s, op = c.planned(ops), ops[len(ops)-1]
			for _, op := range ops {
				dead = append(dead, c.existing(dying[op])...)
			}
		} else {
			s, dead = c.prepare(op), c.list(dying[op])
		}
		if s != nil {
			b.steps = append(b.steps, instruction{s, b.site})
		}
		if op.Has(ir.Terminator) {
			b.branches, b.results, b.types = op.NumSuccessors() > 0, c.list(op.Operands()), op.OperandTypes()
		} else if len(dead) > 0 {
			b.steps = append(b.steps, instruction{func(f *frame) {
				for _, s := range dead {
					f.slots[s] = value{}
				}
			}, b.site})
		}
	}
}

// lastUses returns for each op of b the tensors of b that nothing needs after it, so
// that a long function holds no more of them than it must.
func lastUses(b *ir.Block) map[*ir.Operation][]*ir.Value {
	var dying map[*ir.Operation][]*ir.Value
	note := func(v *ir.Value, last *ir.Operation) {
		if !isTensor(v.Type()) {
			return
		}
		for use := range v.Uses() {
			user := use.Owner()
			for user != nil && user.Block() != b {
				user = user.Parent()
			}
			if user == nil {
				return
			}
			if last.IsBefore(user) {
				last = user
			}
		}
		if dying == nil {
			dying = map[*ir.Operation][]*ir.Value{}
		}
		dying[last] = append(dying[last], v)
	}
	for op := range b.Ops() {
		for i := range op.NumResults() {
			note(op.Result(i), op)
		}
	}
	return dying
}

func (c *compiler) prepare(op *ir.Operation) step {
	if op.HasUnknownProperties() {
		refuse(op, "it has properties whose meaning is not known")
	}
	if prepare := c.preparers[op.Name()]; prepare != nil && op.Definition() != nil {
		return prepare(c, op)
	}
	if e, ok := define.As[run.Evaluator](op); ok && op.NumSuccessors() == 0 {
		return c.evaluator(e)
	}
	if s, ok := linalg.AsStructured(op); ok {
		return c.structured(s)
	}
	if call, ok := define.As[define.Call](op); ok && op.NumSuccessors() == 0 {
		return c.call(call)
	}
	switch {
	case op.Has(ir.ConstantLike) && op.NumResults() == 1 && define.ConstantOf(op.Result(0)) != nil:
		return c.computing(c.constant(define.ConstantOf(op.Result(0)), op.Result(0).Type()))
	case !op.Has(ir.Terminator) || !define.Has(op, define.ReturnLike):
		refuse(op, "the interpreter has no meaning for this op")
	}
	return nil
}

// A term is an index that is either in a slot or fixed.
type term struct {
	slot  slot // or -1
	fixed int64
}

// mixed joins the two lists in which an op holds indices, of which some are not static.
func (c *compiler) mixed(static []int64, dynamic []*ir.Value) []term {
	terms := make([]term, len(static))
	for i, n := range static {
		if terms[i] = (term{-1, n}); n == types.Dynamic {
			terms[i].slot, dynamic = c.slot(dynamic[0]), dynamic[1:]
		}
	}
	return terms
}

// terms returns values of type index as terms.
func (c *compiler) terms(values []*ir.Value) []term {
	return c.mixed(slices.Repeat([]int64{types.Dynamic}, len(values)), values)
}

func (f *frame) term(t term) int64 {
	if t.slot < 0 {
		return t.fixed
	}
	return f.index(t.slot)
}

func (f *frame) terms(terms []term) []int64 {
	values := make([]int64, len(terms))
	for i, t := range terms {
		values[i] = f.term(t)
	}
	return values
}
