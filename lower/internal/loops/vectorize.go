package loops

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// vectorizeWithin vectorises the deepest loops within op that allow it, and reports whether there was one.
func (n *nest) vectorizeWithin(op *ir.Operation) (changed bool) {
	for _, r := range op.Regions() {
		for b := range r.Blocks() {
			for inner := range b.Ops() {
				loop, isLoop := ir.As[scf.ForOp](inner)
				changed = inner.NumRegions() > 0 && n.vectorizeWithin(inner) || isLoop && n.vectorize(loop) || changed
			}
		}
	}
	return changed
}

// vectorize puts before a loop one that takes as many of its turns as fill several vectors, and
// one that takes those that fill one. The loop keeps the turns that are left.
func (n *nest) vectorize(loop scf.ForOp) (changed bool) {
	p := planFor(loop)
	if p == nil {
		return false
	}
	several := 4 // keep the processor busy, and still fit in its registers
	if p.cost >= dearCost {
		several = 2
	}
	least := int64(n.vectorBits / p.widest)
	from, knownFrom := constantOf(loop.LowerBound())
	to, knownTo := constantOf(loop.UpperBound())
	known := knownFrom && knownTo && (from >= to || to-from > 0)
	b, op := n.b, loop.Op()
	for _, lanes := range [...]int64{int64(several) * least, least} {
		if lanes < 2 || known && (from >= to || to-from < lanes) {
			continue
		}
		b.Before(op)
		b.SetLoc(op.Loc())
		lower, t := loop.LowerBound(), loop.LowerBound().Type()
		var turns, rest *ir.Value
		if known {
			turns, from = arith.ConstantInt(b, t, (to-from)/lanes), to-(to-from)%lanes
			rest = arith.ConstantInt(b, t, from)
		} else {
			width := arith.ConstantInt(b, t, lanes)
			turns = arith.DivUI(b, arith.SubI(b, arith.MaxSI(b, loop.UpperBound(), lower), lower), width)
			rest = arith.AddI(b, lower, arith.MulI(b, turns, width))
		}
		w := &widener{plan: p, b: b, lanes: lanes, vectors: make(map[*ir.Value]*ir.Value)}
		op.SetOperands(append([]*ir.Value{rest, loop.UpperBound(), loop.Step()}, w.run(turns)...)...)
		changed = true
	}
	if changed && known && from == to {
		op.ReplaceAllUses(loop.InitArgs()...)
		op.Erase()
	}
	return changed
}

// A widener copies the body of a loop, for several turns at once.
type widener struct {
	*plan
	b       *ir.Builder
	lanes   int64
	scalars ir.Mapping              // for the first of those turns
	vectors map[*ir.Value]*ir.Value // of the values that vary
}

// run creates the loop, and returns the values with which the original goes on after it.
func (w *widener) run(turns *ir.Value) []*ir.Value {
	b, body, t := w.b, w.loop.Region().Entry(), turns.Type()
	initial := w.loop.InitArgs()
	carried := slices.Clone(initial)
	for i, op := range w.reductions {
		if idempotent, ok := reorderable[op.Name()]; ok && idempotent {
			carried[i] = w.vector(initial[i])
		} else if ok {
			carried[i] = arith.ConstantInt(b, w.typeOf(initial[i]), 0)
		}
	}
	zero, one, width := arith.ConstantInt(b, t, 0), arith.ConstantInt(b, t, 1), arith.ConstantInt(b, t, w.lanes)
	results := scf.LoopWith(b, zero, turns, one, carried, func(turn *ir.Value, carried []*ir.Value) []*ir.Value {
		w.scalars.MapValue(body.Arg(0), arith.AddI(b, w.loop.LowerBound(), arith.MulI(b, turn, width)))
		return w.body(body, carried)
	})
	for i, op := range w.reductions {
		if _, ok := reorderable[op.Name()]; ok {
			results[i] = w.fold(op, initial[i], results[i])
		}
	}
	return results
}

// fold takes the lanes of v into a total, in order, as the reduction op does.
func (w *widener) fold(op *ir.Operation, total, v *ir.Value) *ir.Value {
	for lane := range w.lanes {
		total = w.b.CreateLikeFirst(op.OpName(), total, vector.Extract(w.b, v, nil, []int64{lane}))
	}
	return total
}

func (w *widener) typeOf(v *ir.Value) ir.Type { return types.VectorOf(v.Type(), w.lanes) }

// vector returns what a value is in each of the turns.
func (w *widener) vector(v *ir.Value) *ir.Value {
	if w.kinds[v] == varying {
		return w.vectors[v]
	}
	same := vector.Broadcast(w.b, w.typeOf(v), w.scalars.Value(v))
	if w.kinds[v] == uniform {
		return same
	}
	steps := vector.Step(w.b, types.VectorOf(types.Index(v.Type().Context()), w.lanes))
	if steps.Type() != same.Type() {
		steps = arith.IndexCast(w.b, same.Type(), steps)
	}
	return arith.AddI(w.b, same, steps)
}

func each(values []*ir.Value, f func(*ir.Value) *ir.Value) []*ir.Value {
	for i, v := range values {
		values[i] = f(v)
	}
	return values
}

// body copies the ops of a loop's block, given what it carries, and returns what it yields.
func (w *widener) body(b *ir.Block, carried []*ir.Value) []*ir.Value {
	for i, v := range carried {
		w.vectors[b.Arg(i+1)] = v
	}
	for op := b.First(); op != b.Last(); op = op.Next() {
		w.b.SetLoc(op.Loc())
		for i, result := range w.widen(op) {
			w.vectors[op.Result(i)] = result
		}
	}
	return each(b.Last().Operands(), w.vector)
}

// widen copies an op, and returns its results if they vary.
func (w *widener) widen(op *ir.Operation) []*ir.Value {
	b := w.b
	a, accesses := accessOf(op)
	inner, isLoop := ir.As[scf.ForOp](op)
	switch {
	case accesses && a.stored != nil:
		vector.Store(b, w.vector(a.stored), a.buffer, each(a.indices, w.scalars.Value)...)
		return nil
	case isLoop:
		bounds, body := each(op.Operands()[:3], w.scalars.Value), inner.Region().Entry()
		return scf.LoopWith(b, bounds[0], bounds[1], bounds[2], each(inner.InitArgs(), w.vector), func(i *ir.Value, carried []*ir.Value) []*ir.Value {
			w.scalars.MapValue(body.Arg(0), i)
			return w.body(body, carried)
		})
	case op.NumResults() == 0 || w.kinds[op.Result(0)] != varying:
		b.Clone(op, &w.scalars)
		return nil
	case accesses:
		return []*ir.Value{vector.Load(b, w.typeOf(op.Result(0)), a.buffer, each(a.indices, w.scalars.Value)...)}
	}
	if i := slices.Index(w.reductions, op); i >= 0 {
		carried := w.loop.Region().Entry().Arg(i + 1)
		term := w.vector(op.Operand(1 - slices.Index(op.Operands(), carried)))
		if _, ok := reorderable[op.Name()]; !ok {
			return []*ir.Value{w.fold(op, w.vectors[carried], term)}
		}
		return []*ir.Value{b.CreateLikeFirst(op.OpName(), w.vectors[carried], term)} // with no flags, which held only in the old order
	}
	parts := ir.Parts{Operands: op.Operands()}
	for i, v := range parts.Operands {
		if i == 0 && op.Name() == "arith.select" && w.kinds[v] == uniform {
			parts.Operands[i] = w.scalars.Value(v)
		} else {
			parts.Operands[i] = w.vector(v)
		}
	}
	for _, result := range op.Results() {
		parts.Results = append(parts.Results, w.typeOf(result))
	}
	widened := b.Create(op.OpName(), parts)
	widened.CopyAttributes(op)
	return widened.Results()
}
