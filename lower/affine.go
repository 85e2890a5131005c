package lower

import (
	"slices"

	"github.com/gomlir/gomlir/affinemap"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/convert"
	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/ir"
)

// lowerAffine says affine in scf, arith, memref and vector.
func lowerAffine() step {
	return always(
		convert.For("to arith", func(r *convert.Rewriter, op affine.ApplyOp) bool {
			return replace(r, op.Op(), apply(r, op.Map(), op.MapOperands())...)
		}),
		convert.For("to arith", func(r *convert.Rewriter, op affine.MinOp) bool {
			return replace(r, op.Op(), extreme(r, arith.MinSI, op.Map(), op.Operands()))
		}),
		convert.For("to arith", func(r *convert.Rewriter, op affine.MaxOp) bool {
			return replace(r, op.Op(), extreme(r, arith.MaxSI, op.Map(), op.Operands()))
		}),
		convert.For("to arith", lowerLinearize),
		convert.For("to arith", lowerDelinearize),
		convert.For("to scf", lowerAffineFor),
		convert.For("to scf", lowerAffineIf),
		convert.For("to scf", lowerAffineParallel),
		convert.For("to memref", func(r *convert.Rewriter, op affine.LoadOp) bool {
			load := memref.BuildLoad(r.Builder).Memref(op.Memref()).Indices(apply(r, op.Map(), op.Indices())...).Nontemporal(false).Build()
			return replace(r, op.Op(), load.Result())
		}),
		convert.For("to memref", func(r *convert.Rewriter, op affine.StoreOp) bool {
			memref.BuildStore(r.Builder).Value(op.Value()).Memref(op.Memref()).Indices(apply(r, op.Map(), op.Indices())...).Nontemporal(false).Build()
			return replace(r, op.Op())
		}),
		convert.For("to memref", func(r *convert.Rewriter, op affine.PrefetchOp) bool {
			memref.Prefetch(r.Builder, op.Memref(), apply(r, op.Map(), op.Indices()), op.IsWrite(), op.LocalityHint(), op.IsDataCache())
			return replace(r, op.Op())
		}),
		convert.For("to vector", func(r *convert.Rewriter, op affine.VectorLoadOp) bool {
			at := apply(r, op.Map(), op.Indices())
			return replace(r, op.Op(), vector.BuildLoad(r.Builder).Result(op.Result().Type()).Base(op.Memref()).Indices(at...).Nontemporal(false).Build().Result())
		}),
		convert.For("to vector", func(r *convert.Rewriter, op affine.VectorStoreOp) bool {
			vector.BuildStore(r.Builder).ValueToStore(op.Value()).Base(op.Memref()).Indices(apply(r, op.Map(), op.Indices())...).Nontemporal(false).Build()
			return replace(r, op.Op())
		}),
		convert.For("to memref", func(r *convert.Rewriter, op affine.DmaStartOp) bool {
			source, target, tag := op.Places()
			memref.DmaStart(r.Builder, slices.Concat(place(r, source), place(r, target), op.Counts()[:1], place(r, tag), op.Counts()[1:])...)
			return replace(r, op.Op())
		}),
		convert.For("to memref", func(r *convert.Rewriter, op affine.DmaWaitOp) bool {
			tag := place(r, op.Tag())
			memref.DmaWait(r.Builder, tag[0], tag[1:], op.Count())
			return replace(r, op.Op())
		}),
	)
}

// place returns a memref and then the indices into it.
func place(r *convert.Rewriter, p affine.Place) []*ir.Value {
	return append([]*ir.Value{p.Memref}, apply(r, p.Map, p.Inputs)...)
}

// apply computes the results of m from its dimensions and then its symbols.
func apply(r *convert.Rewriter, m *affinemap.Map, operands []*ir.Value) []*ir.Value {
	values := make([]*ir.Value, m.NumResults())
	for i := range values {
		values[i] = evaluate(r, m.Result(i), operands[:m.NumDims()], operands[m.NumDims():])
	}
	return values
}

// extreme computes the least or the greatest of the results of m.
func extreme(r *convert.Rewriter, pick binaryOp, m *affinemap.Map, operands []*ir.Value) *ir.Value {
	values := apply(r, m, operands)
	best := values[0]
	for _, v := range values[1:] {
		best = pick(r.Builder, best, v)
	}
	return best
}

// evaluate computes an expression. A divisor is positive, which makes the rounding simple.
func evaluate(r *convert.Rewriter, e *affinemap.Expr, dims, symbols []*ir.Value) *ir.Value {
	b := r.Builder
	switch e.Kind() {
	case affinemap.KindDim:
		return dims[e.Position()]
	case affinemap.KindSymbol:
		return symbols[e.Position()]
	case affinemap.KindConstant:
		return arith.ConstantIndex(b, e.Value())
	}
	x, y := evaluate(r, e.LHS(), dims, symbols), evaluate(r, e.RHS(), dims, symbols)
	switch e.Kind() {
	case affinemap.KindAdd:
		return arith.AddI(b, x, y)
	case affinemap.KindMul:
		return product(b, x, y, arith.OverflowNSW)
	}
	if e.RHS().Kind() == affinemap.KindConstant && e.RHS().Value() <= 0 {
		r.Fail(ir.Errorf(r.Loc(), "expected a positive divisor in %v", e))
	}
	if e.Kind() == affinemap.KindMod {
		rest := arith.RemSI(b, x, y)
		return arith.Select(b, arith.CmpI(b, arith.CmpISlt, rest, arith.ConstantIndex(b, 0)), arith.AddI(b, rest, y), rest)
	}
	zero := arith.ConstantIndex(b, 0)
	if e.Kind() == affinemap.KindFloorDiv { // below zero, it is -1 - (-1 - x) / y
		minusOne := arith.ConstantIndex(b, -1)
		negative := arith.CmpI(b, arith.CmpISlt, x, zero)
		quotient := arith.DivSI(b, arith.Select(b, negative, arith.SubI(b, minusOne, x), x), y)
		return arith.Select(b, negative, arith.SubI(b, minusOne, quotient), quotient)
	}
	one := arith.ConstantIndex(b, 1) // above zero, it is (x - 1) / y + 1
	notPositive := arith.CmpI(b, arith.CmpISle, x, zero)
	quotient := arith.DivSI(b, arith.Select(b, notPositive, arith.SubI(b, zero, x), arith.SubI(b, x, one)), y)
	return arith.Select(b, notPositive, arith.SubI(b, zero, quotient), arith.AddI(b, quotient, one))
}

func product(b *ir.Builder, x, y *ir.Value, flags arith.IntegerOverflowFlags) *ir.Value {
	return arith.BuildMulI(b).Lhs(x).Rhs(y).OverflowFlags(flags).Build().Result()
}

// adopt moves the body of an op of affine to one of scf. If it has one, it ends it with what end creates.
func adopt(r *convert.Rewriter, from, to *ir.Region, end func(yielded []*ir.Value)) {
	to.Clear()
	if r.MoveRegion(from, to); !to.Empty() {
		yield := to.Entry().Last()
		r.Before(yield)
		r.SetLoc(yield.Loc())
		end(yield.Operands())
		r.Erase(yield)
	}
}

func adoptYielding(r *convert.Rewriter, from, to *ir.Region) {
	adopt(r, from, to, func(yielded []*ir.Value) { scf.Yield(r.Builder, yielded...) })
}

func lowerAffineFor(r *convert.Rewriter, op affine.ForOp) bool {
	lower := extreme(r, arith.MaxSI, op.LowerBoundMap(), op.LowerBoundOperands())
	upper := extreme(r, arith.MinSI, op.UpperBoundMap(), op.UpperBoundOperands())
	loop := scf.For(r.Builder, lower, upper, arith.ConstantIndex(r.Builder, op.Step()), op.Inits(), nil)
	adoptYielding(r, op.Region(), loop.Region())
	return replace(r, op.Op(), loop.Results()...)
}

func lowerAffineIf(r *convert.Rewriter, op affine.IfOp) bool {
	b, set, operands := r.Builder, op.Condition(), op.Operands()
	var holds *ir.Value
	zero := arith.ConstantIndex(b, 0)
	for _, c := range set.Constraints() {
		p := arith.CmpISge
		if c.Equality {
			p = arith.CmpIEq
		}
		met := arith.CmpI(b, p, evaluate(r, c.Expr, operands[:set.NumDims()], operands[set.NumDims():]), zero)
		if holds != nil {
			met = arith.AndI(b, holds, met)
		}
		holds = met
	}
	if holds == nil {
		holds = arith.ConstantBool(b, true)
	}
	choice := scf.BuildIf(b).Condition(holds).ThenRegion(nil).ElseRegion(nil).ResultTypes(op.Op().ResultTypes()...).Build()
	adoptYielding(r, op.ThenRegion(), choice.ThenRegion())
	adoptYielding(r, op.ElseRegion(), choice.ElseRegion())
	return replace(r, op.Op(), choice.Results()...)
}

// groupsOf splits the results of m into maps with so many each.
func groupsOf(m *affinemap.Map, sizes *attr.Dense) (maps []*affinemap.Map) {
	results := m.Results()
	for i := range sizes.Len() {
		n := sizes.At(i).(*attr.Integer).Int64()
		maps, results = append(maps, affinemap.MapOf(m.Context(), m.NumDims(), m.NumSymbols(), results[:n]...)), results[n:]
	}
	return maps
}

func lowerAffineParallel(r *convert.Rewriter, op affine.ParallelOp) bool {
	b, operands, split := r.Builder, op.MapOperands(), op.LowerBoundsMap().NumInputs()
	var n bounds
	upper := groupsOf(op.UpperBoundsMap(), op.UpperBoundsGroups())
	for i, lower := range groupsOf(op.LowerBoundsMap(), op.LowerBoundsGroups()) {
		n.lower = append(n.lower, extreme(r, arith.MaxSI, lower, operands[:split]))
		n.upper = append(n.upper, extreme(r, arith.MinSI, upper[i], operands[split:]))
	}
	n.steps = indices(b, op.Steps(), nil)
	var initial []*ir.Value
	var reductions []func(*ir.Block)
	for i, kind := range op.Reductions() {
		c, t := updates[kind], op.Op().Result(i).Type()
		if c.combine == nil || !signless(t) {
			return r.Decline("arith cannot reduce %v by %v", t, kind)
		}
		initial = append(initial, c.neutral(b, t))
		reductions = append(reductions, func(entry *ir.Block) {
			scf.ReduceReturn(b, c.combine(b, entry.AddArg(t, b.Loc()), entry.AddArg(t, b.Loc())))
		})
	}
	if len(n.steps) == 0 { // it runs once
		return replace(r, op.Op(), splice(r, op.Region().Entry())...)
	}
	loop := scf.Parallel(b, n.lower, n.upper, n.steps, initial, nil)
	adopt(r, op.Region(), loop.Region(), func(yielded []*ir.Value) { scf.Reduce(b, yielded, reductions...) })
	return replace(r, op.Op(), loop.Results()...)
}
