package ir

import "github.com/gomlir/gomlir/internal/base/slab"

// An arena hands out the records of one unit of IR, such as a function. All that a
// slab's records refer to lives as long as any of them, so units must not share a
// slab if each is to be freed by itself. The zero arena is ready to use.
type arena struct {
	slab     *slab.Slab
	filled   int // bytes, in this unit's earlier slabs
	expected int // for this unit: by default, what the last one took
}

// room returns a slab that has room for a record.
func (a *arena) room(ctx *Context, size int) *slab.Slab {
	if !a.slab.Has(size) {
		a.grow(ctx, size)
	}
	return a.slab
}

// mostExpected bounds an arena's counts. It is far more than the largest slab holds.
const mostExpected = 1 << 20

// grow makes room for what is expected, and beyond that grows by half.
func (a *arena) grow(ctx *Context, size int) {
	const least = 256
	a.filled = min(a.taken(), mostExpected)
	room := min(a.expected, mostExpected) - a.filled
	if room < size {
		room = max(size, least, a.filled/2)
	}
	a.slab = slab.New(ctx, room)
}

func (a *arena) taken() int { return a.filled + a.slab.Taken() }

// cut ends a unit.
func (a *arena) cut() {
	if a.slab != nil {
		*a = arena{expected: a.taken()}
	}
}

// A shape is how many of each part a new op has.
type shape struct{ results, operands, regions int }

// standsAlone reports whether an op is a unit, or may be for all that is known of it.
// Such an op gets a slab of its own.
func (n *OpName) standsAlone(parts shape) bool {
	return n.traits&(IsolatedFromAbove|Symbol) != 0 ||
		n.definition == nil && parts.regions > 0 && parts.results+parts.operands == 0
}

func (op *Operation) shape() shape { return shape{op.NumResults(), op.NumOperands(), op.NumRegions()} }

func (op *Operation) standsAlone() bool { return op.OpName().standsAlone(op.shape()) }

// newOp returns a detached op whose results have no types, and whose operands no
// values. If a is nil, the op gets a slab of its own.
func newOp(a *arena, name *OpName, parts shape) *Operation {
	results, operands := parts.results, parts.operands
	if results > maxInline {
		results = 0
	}
	if operands > maxInline {
		operands = 0
	}
	var s *slab.Slab
	size, offset := recordOf(results, operands, len(name.defaults))
	if a == nil {
		s = slab.New(name.ctx, size)
	} else {
		s = a.room(name.ctx, size)
	}
	op := slab.Take[Operation](s, size, offset)
	op.kind, op.numResults, op.numOperands = name.ref, uint8(results), uint8(operands)
	for i := range results {
		op.startResult(i)
	}
	for i := range operands {
		op.startUse(i)
	}
	if results != parts.results {
		op.addLoneResults(parts.results)
	}
	if operands != parts.operands {
		op.addLoneUses(parts.operands)
	}
	return op
}

// loneRecords returns n records of the size. Each has a link to op, which it shares
// with the one before.
func loneRecords[T any](op *Operation, n, size int, owner func(*T) *slab.Link[Operation]) []*T {
	records := make([]*T, n)
	var s *slab.Slab
	for i := range records {
		first := !s.Has(size)
		if first {
			s = slab.New(op.Context(), min(n-i, slab.MaxRecord)*size)
		}
		if records[i] = slab.Take[T](s, size, 0); first {
			owner(records[i]).Set(s, op)
		} else {
			*owner(records[i]) = owner(records[i-1]).Shared(s)
		}
	}
	return records
}

func (op *Operation) addLoneResults(n int) {
	results := loneRecords(op, n, loneValueSize, func(v *loneValue) *slab.Link[Operation] { return &v.op })
	for i, v := range results {
		v.index, v.position = lone, uint32(i)
	}
	op.ensureRare().results = results
}

func (op *Operation) addLoneUses(n int) {
	uses := loneRecords(op, n, loneUseSize, func(u *loneUse) *slab.Link[Operation] { return &u.owner })
	for i, u := range uses {
		u.index, u.position = lone, uint32(i)
	}
	op.ensureRare().operands = uses
}

// ownSlab returns a slab for one more argument of b, which no arena is at hand for. If
// that is a new one, it has room for as many as are expected.
func (b *Block) ownSlab(ctx *Context, expected int) *slab.Slab {
	if !b.argSlab.Has(loneValueSize) || contextOf(b.argSlab) != ctx {
		b.argSlab = slab.New(ctx, min(expected, slab.MaxRecord)*loneValueSize)
	}
	return b.argSlab
}

// newArg returns an argument of b that has no type or position yet.
func (b *Block) newArg(s *slab.Slab) *loneValue {
	arg := slab.Take[loneValue](s, loneValueSize, 0)
	arg.index, arg.block = lone, b.linkIn(s)
	return arg
}

// linkIn returns a link to b for a record of s, which takes no slot if b's last argument has one there.
func (b *Block) linkIn(s *slab.Slab) (link slab.Link[Block]) {
	if n := len(b.args); n > 0 && b.args[n-1].cell.Slab() == s {
		return b.args[n-1].asLone().block.Shared(s)
	}
	link.Set(s, b)
	return link
}
