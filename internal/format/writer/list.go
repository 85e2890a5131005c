package writer

import (
	"maps"
	"slices"

	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/internal/base/share"
	"github.com/gomlir/gomlir/ir"
)

// A list is a long block of ops with no value in their scope, such as the functions of a
// module. Each of those units can be checked, surveyed and named by itself. So that is done
// in parallel, and for a few at a time, which stay in the processor's cache.
type list struct {
	block   *ir.Block
	units   []unit
	batches []batch
	// chosen tells that a user has chosen some name, which bears on the names of all units.
	chosen bool
}

type unit struct {
	op *ir.Operation
	tally
	first counters // where its numbers begin
}

// A tally is what there is in an op, with all within it.
type tally struct {
	ops, values, arguments int32
	chosen, aliased        bool // a value has a name; something may have an alias
}

// A batch is some units in a row, and what has been found of them.
type batch struct {
	units    []unit
	next     Follower // was taken to follow them
	begins   Follower
	generic  map[*ir.Operation]bool
	mentions core.Mentions
}

// A batch has no more units than unitsInBatch, and fewer if there would be under minBatches.
const (
	unitsInBatch = 32
	minBatches   = 64
)

// listIn returns the list that is all of root, or nil.
func listIn(root *ir.Operation) *list {
	if scopeOf(root) != root || spend(root, minParallelOps) >= 0 {
		return nil
	}
	for op := root; op.NumResults() == 0 && op.NumRegions() == 1 && op.Region(0).HasOneBlock(); {
		b := op.Region(0).Entry()
		if op = b.First(); op == nil || b.NumArgs() > 0 {
			break
		}
		if op.Next() != nil {
			return listOf(b)
		}
	}
	return nil
}

func listOf(b *ir.Block) *list {
	l := &list{block: b}
	for op := b.First(); op != nil; op = op.Next() {
		if op.NumResults() > 0 || op.Has(ir.Terminator) { // which the syntax around may hide
			return nil
		}
		l.units = append(core.Room(l.units), unit{op: op})
	}
	for units := range slices.Chunk(l.units, min(1+len(l.units)/minBatches, unitsInBatch)) {
		l.batches = append(l.batches, batch{units: units})
	}
	return l
}

// is reports whether l, which may be nil, is the block b.
func (l *list) is(b *ir.Block) bool { return l != nil && l.block == b }

// inspect finds what must be known of p's list before any of it is written.
func (p *Printer) inspect(aliases bool, verdicts *verdicts) {
	l := p.list
	var pool share.Pool
	pool.Fill()
	pool.Each(len(l.batches), func() func(int) bool {
		c := &Checker{config: p.config, verdicts: verdicts}
		return func(i int) bool {
			if i+1 < len(l.batches) {
				l.batches[i].next = likelyStart(l.batches[i+1].units[0].op)
			}
			p.inspectBatch(&l.batches[i], c, aliases)
			return true
		}
	})

	next, numbers := closingBrace, counters{}
	for i := range slices.Backward(l.batches) {
		b := &l.batches[i]
		if b.next != next && !p.config.Generic {
			b.next = next
			p.inspectBatch(b, &Checker{config: p.config, verdicts: verdicts}, aliases)
		}
		if next = b.begins; p.generic == nil && b.generic != nil {
			p.generic = make(map[*ir.Operation]bool)
		}
		maps.Copy(p.generic, b.generic)
		for j := range slices.Backward(b.units) {
			u := &b.units[j]
			if l.chosen = l.chosen || u.chosen; p.config.Generic {
				u.first = numbers
				numbers.value, numbers.argument = numbers.value+u.values, numbers.argument+u.arguments
			}
		}
	}
}

// likelyStart returns how the text of a unit begins, unless its syntax cannot hold it.
func likelyStart(op *ir.Operation) Follower {
	if syntax, ok := op.Definition().(OpSyntax); ok && syntax.HasSyntax() {
		return customName
	}
	return genericName
}

func (p *Printer) inspectBatch(b *batch, c *Checker, aliases bool) {
	for i := range b.units {
		u := &b.units[i]
		u.tally = tally{aliased: !aliases || p.config.DebugInfo} // which spares the search
		u.add(u.op)
	}
	if c.generic, b.begins = nil, b.next; !p.config.Generic {
		for _, u := range slices.Backward(b.units) {
			b.begins = c.check(u.op, b.begins)
		}
	}
	if b.generic = c.generic; aliases {
		b.mentions = core.FindMentions(p.w, func(dry *core.Writer) {
			surveyor := Printer{w: dry, config: p.config, names: new(names), generic: b.generic}
			for _, u := range b.units {
				if u.aliased {
					surveyor.Op(u.op)
				}
			}
		})
	}
}

func (t *tally) add(op *ir.Operation) {
	t.ops++
	t.aliased = t.aliased || holdsAliases(op) // an operand's type is met where it is defined
	for i := range op.NumResults() {
		t.chosen = t.chosen || op.Result(i).Name() != ""
	}
	t.values += int32(min(op.NumResults(), 1)) // they share a number
	for i := range op.NumRegions() {
		for b := op.Region(i).Entry(); b != nil; b = b.Next() {
			t.addBlock(b)
		}
	}
}

func (t *tally) addBlock(b *ir.Block) {
	if b.IsEntry() {
		t.arguments += int32(b.NumArgs())
	} else {
		t.values += int32(b.NumArgs())
	}
	for i := range b.NumArgs() {
		t.chosen = t.chosen || b.Arg(i).Name() != ""
		t.aliased = t.aliased || core.MayUseAliases(b.Arg(i).Type())
	}
	for op := b.First(); op != nil; op = op.Next() {
		t.add(op)
	}
}

// cut divides l into pieces of about the same number of ops.
func (l *list) cut() (pieces []piece) {
	first, ops := 0, 0
	end := func(i int, to position) {
		from := position{l.block, l.units[first].op}
		if first == 0 {
			from.op = nil
		}
		pieces = append(pieces, piece{from: from, to: to, units: l.units[first:i], large: ops >= minParallelOps})
		first, ops = i, 0
	}
	for i, u := range l.units {
		if ops > 0 && ops+int(u.ops) > opsInPiece {
			end(i, position{l.block, u.op})
		}
		ops += int(u.ops)
	}
	end(len(l.units), position{})
	return pieces
}
