package lower

import (
	"slices"

	"github.com/gomlir/gomlir/affinemap"
	"github.com/gomlir/gomlir/convert"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// reduceUnder computes the result of an op that reduces vectors, leaving out what a mask, which
// may be nil, does not choose. It declines and returns nil if it cannot.
func reduceUnder(r *convert.Rewriter, op *ir.Operation, mask *ir.Value) *ir.Value {
	b := r.Builder
	for _, t := range append(op.OperandTypes(), op.ResultTypes()...) {
		if !inRows(t) || !signless(t) {
			r.Decline("it cannot take %v a row at a time", t)
			return nil
		}
	}
	if op, ok := ir.As[vector.ReductionOp](op); ok {
		return reduceRow(b, op.Kind(), op.Vector(), op.Acc(), mask, op.Fastmath())
	}
	if op, ok := ir.As[vector.MultiReductionOp](op); ok {
		return reduceDims(b, op.Kind(), op.Source(), op.Acc(), mask, op.ReductionDims())
	}
	if op, ok := ir.As[vector.OuterProductOp](op); ok {
		return outerProduct(b, op, mask)
	}
	if op, ok := ir.As[vector.ContractOp](op); ok {
		return contract(r, op, mask)
	}
	r.Decline("%s cannot be given a mask", op.Name())
	return nil
}

func reduceRow(b *ir.Builder, kind vector.CombiningKind, row, acc, mask *ir.Value, flags arith.FastMathFlags) *ir.Value {
	if mask != nil {
		row = arith.Select(b, mask, row, combinerOf(kind, row.Type()).neutral(b, row.Type()))
	}
	reduction := vector.BuildReduction(b).Kind(kind).Vector(row).Fastmath(flags)
	if acc != nil {
		reduction = reduction.Acc(acc)
	}
	return reduction.Build().Dest()
}

// where returns v, but otherwise in the elements that a mask, which may be nil, does not choose.
func where(b *ir.Builder, mask, v, otherwise *ir.Value) *ir.Value {
	if mask == nil {
		return v
	}
	return arith.Select(b, mask, v, otherwise)
}

// reduceDims takes the rows in order, so floats round as they would in plain loops.
func reduceDims(b *ir.Builder, kind vector.CombiningKind, source, acc, mask *ir.Value, dims []int64) *ir.Value {
	t := vectorOf(source)
	combine := combinerOf(kind, t).combine
	if len(dims) == 0 {
		if acc.Type() != source.Type() { // a scalar, for a vector of no dimensions
			source = vector.Extract(b, source, nil, nil)
			if mask != nil {
				mask = vector.Extract(b, mask, nil, nil)
			}
		}
		return where(b, mask, combine(b, acc, source), acc)
	}
	last := t.Rank() - 1
	for _, position := range positions(t.Shape()[:last]) {
		var kept []int64
		for dim, i := range position {
			if !slices.Contains(dims, int64(dim)) {
				kept = append(kept, i)
			}
		}
		row, sofar, chosen := part(b, source, position...), part(b, acc, kept...), mask
		if mask != nil {
			chosen = part(b, mask, position...)
		}
		if slices.Contains(dims, int64(last)) {
			sofar = reduceRow(b, kind, row, sofar, chosen, arith.FastMathNone)
		} else {
			sofar = where(b, chosen, combine(b, sofar, row), sofar)
		}
		acc = withPart(b, acc, sofar, kept...)
	}
	return acc
}

// spread returns v as a vector with the shape of space, in which the i'th dimension of v is
// number dims[i], and which does not vary along the others.
func spread(b *ir.Builder, v *ir.Value, dims []int, space *types.Vector) *ir.Value {
	t, ok := v.Type().(*types.Vector)
	if ok && !slices.IsSorted(dims) {
		var order []int64
		for _, dim := range slices.Sorted(slices.Values(dims)) {
			order = append(order, int64(slices.Index(dims, dim)))
		}
		v = vector.Transpose(b, v, order)
	}
	if ok && len(dims) < space.Rank() {
		shape, scalable := slices.Repeat([]int64{1}, space.Rank()), make([]bool, space.Rank())
		for _, dim := range dims {
			shape[dim], scalable[dim] = space.Dim(dim), space.IsScalableDim(dim)
		}
		v = vector.ShapeCast(b, types.ScalableVectorOf(t.Element(), shape, scalable), v)
	}
	if whole := types.WithElement(space, types.ElementOf(v.Type())); v.Type() != whole {
		v = vector.Broadcast(b, whole, v)
	}
	return v
}

func multiply(b *ir.Builder, x, y *ir.Value) *ir.Value {
	return combinerOf(vector.CombiningMul, x.Type()).combine(b, x, y)
}

func outerProduct(b *ir.Builder, op vector.OuterProductOp, mask *ir.Value) *ir.Value {
	t, acc := vectorOf(op.Result()), op.Acc()
	x, y := spread(b, op.Lhs(), []int{0}, t), spread(b, op.Rhs(), []int{1}, t)
	switch {
	case acc == nil:
		return multiply(b, x, y)
	case op.Kind() == vector.CombiningAdd && isFloat(t):
		return where(b, mask, vector.FMA(b, x, y, acc), acc)
	}
	return where(b, mask, combinerOf(op.Kind(), t).combine(b, multiply(b, x, y), acc), acc)
}

// contract multiplies in the space of all its loops, with the reductions first, and reduces those.
func contract(r *convert.Rewriter, op vector.ContractOp, mask *ir.Value) *ir.Value {
	b, maps, element := r.Builder, op.IndexingMaps(), types.ElementOf(op.Acc().Type())
	loops, kept := affinemap.Identity(r.Context(), maps[2].NumDims()), maps[2].Results()
	order := append(slices.DeleteFunc(loops.Results(), func(e *affinemap.Expr) bool { return slices.Contains(kept, e) }), kept...)
	dimsOf := func(m *affinemap.Map) (dims []int) {
		for _, e := range m.Results() {
			dims = append(dims, slices.Index(order, e))
		}
		return dims
	}
	factors := []*ir.Value{op.Lhs(), op.Rhs()}
	shape, scalable := make([]int64, len(order)), make([]bool, len(order))
	for i, v := range factors {
		for j, dim := range dimsOf(maps[i]) {
			shape[dim], scalable[dim] = vectorOf(v).Dim(j), vectorOf(v).IsScalableDim(j)
		}
	}
	if slices.Contains(shape, 0) || isFloat(element) != isFloat(op.Lhs().Type()) || isFloat(element) != isFloat(op.Rhs().Type()) {
		r.Decline("its factors do not span its loops, or cannot become %v", element)
		return nil
	}
	space := types.ScalableVectorOf(element, shape, scalable)
	if !inRows(space) {
		r.Decline("it cannot take its products, %v, a row at a time", space)
		return nil
	}
	for i, v := range factors {
		factors[i] = spread(b, convertTo(b, element, v), dimsOf(maps[i]), space)
	}
	if mask != nil {
		mask = spread(b, mask, dimsOf(loops), space)
	}
	var reduced []int64
	for dim := range len(order) - len(kept) {
		reduced = append(reduced, int64(dim))
	}
	acc := op.Acc()
	if t, ok := acc.Type().(*types.Vector); ok && t.Rank() == 0 {
		return vector.Broadcast(b, t, reduceDims(b, op.Kind(), multiply(b, factors[0], factors[1]), vector.Extract(b, acc, nil, nil), mask, reduced))
	}
	return reduceDims(b, op.Kind(), multiply(b, factors[0], factors[1]), acc, mask, reduced)
}

// convertTo returns floats as other floats, or signed integers as others.
func convertTo(b *ir.Builder, element ir.Type, v *ir.Value) *ir.Value {
	t, from, to := types.WithElement(v.Type(), element), bitsIn(v.Type()), bitsIn(element)
	index := ir.Type(types.Index(b.Context()))
	switch {
	case t == v.Type():
		return v
	case element == index || types.ElementOf(v.Type()) == index:
		return arith.IndexCast(b, t, v)
	case !isFloat(t) && from < to:
		return arith.ExtSI(b, t, v)
	case !isFloat(t):
		return arith.TruncI(b, t, v)
	case from < to:
		return arith.ExtF(b, t, v)
	case from == to:
		v = convertTo(b, types.F32(b.Context()), v)
	}
	return arith.TruncF(b, t, v)
}
