package lower

import (
	"github.com/gomlir/gomlir/affinemap"
	"github.com/gomlir/gomlir/convert"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// linalgToLoops makes a nest of loops of each structured op on buffers, from its body and maps.
func linalgToLoops() step {
	return step{
		target: convert.Target{"linalg": func(_ *convert.Types, op *ir.Operation) bool {
			_, structured := linalg.AsStructured(op)
			return !structured || onTensors(op)
		}},
		patterns: []convert.Pattern{named("to loops", "linalg", toLoops)},
	}
}

// sizeOf returns the size of a dimension of a memref or a tensor.
func sizeOf(b *ir.Builder, v *ir.Value, dim int) *ir.Value {
	switch t := v.Type().(types.Shaped); {
	case t.Dim(dim) != types.Dynamic:
		return arith.ConstantIndex(b, t.Dim(dim))
	case isTensor(t):
		return tensor.Dim(b, v, arith.ConstantIndex(b, int64(dim)))
	}
	return memref.Dim(b, v, arith.ConstantIndex(b, int64(dim)))
}

func sizesOf(b *ir.Builder, v *ir.Value) []*ir.Value {
	sizes := make([]*ir.Value, v.Type().(types.Shaped).Rank())
	for dim := range sizes {
		sizes[dim] = sizeOf(b, v, dim)
	}
	return sizes
}

// tripCounts returns how often each of n loops runs: as often as the first dimension that its
// counter indexes is long. An entry is nil if there is none.
func tripCounts(b *ir.Builder, n int, operands []*ir.Value, maps []*affinemap.Map) []*ir.Value {
	counts := make([]*ir.Value, n)
	for i, m := range maps {
		for dim, e := range m.Results() {
			if _, shaped := operands[i].Type().(types.Shaped); shaped && e.Kind() == affinemap.KindDim && counts[e.Position()] == nil {
				counts[e.Position()] = sizeOf(b, operands[i], dim)
			}
		}
	}
	return counts
}

func toLoops(r *convert.Rewriter, op *ir.Operation) bool {
	s, _ := linalg.AsStructured(op)
	b, operands, body := r.Builder, op.Operands(), op.Region(0).Entry()
	iterators, maps := s.Loops()
	counts := tripCounts(b, len(iterators), operands, maps)
	for loop, count := range counts {
		if count == nil {
			return r.Decline("no operand tells how often loop %d runs", loop)
		}
	}
	for i, v := range operands {
		if _, buffer := v.Type().(*types.MemRef); maps[i].NumSymbols() > 0 || !buffer && (maps[i].NumResults() > 0 || i >= len(s.Inputs())) {
			return r.Decline("operand %d is not a buffer that its map alone indexes", i)
		}
	}
	for inner := range op.Walk() {
		if inner.Loc() == (ir.Location{}) { // as in the body that a named op implies
			inner.SetLoc(op.Loc())
		}
	}
	fromZero(b, counts).each(b, func(counters []*ir.Value) {
		elements := make([]*ir.Value, body.NumArgs())
		for i := range elements {
			elements[i] = operands[i]
			if _, buffer := operands[i].Type().(*types.MemRef); buffer && body.Arg(i).HasUses() {
				elements[i] = memref.Load(b, operands[i], apply(r, maps[i], counters)...)
			}
		}
		replaceCounters(r, op, counters)
		first := len(s.Inputs())
		for i, v := range splice(r, body, elements...) {
			memref.Store(b, v, operands[first+i], apply(r, maps[first+i], counters)...)
		}
	})
	return replace(r, op)
}

// replaceCounters replaces each linalg.index that belongs to a structured op.
func replaceCounters(r *convert.Rewriter, structured *ir.Operation, counters []*ir.Value) {
	structured.Inspect(func(op *ir.Operation) bool {
		if index, ok := ir.As[linalg.IndexOp](op); ok {
			r.Replace(op, counters[index.Dim()])
			return false
		}
		_, nested := linalg.AsStructured(op)
		return op == structured || !nested
	})
}
