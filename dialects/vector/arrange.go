package vector

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/internal/fold"
	"github.com/gomlir/gomlir/dialects/internal/match"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/number"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/types"
)

func foldBroadcast(op BroadcastOp) []define.Folded {
	return match.First(match.Same(op.Op(), op.Source()), uniform(op.Op(), op.Source()))
}

func foldShapeCast(op ShapeCastOp) []define.Folded {
	if b, ok := match.Def[BroadcastOp](op.Source()); ok && b.Source().Type() == op.Result().Type() {
		return define.FoldTo(b.Source())
	}
	return match.First(match.Same(op.Op(), op.Source()), uniform(op.Op(), op.Source()), match.Reshaped(op.Result().Type(), op.Source()))
}

// keepsOrder reports whether a transposition moves only dimensions of one element.
func keepsOrder(op TransposeOp) bool {
	dims := dimsOf(op.Vector().Type())
	return slices.IsSorted(slices.DeleteFunc(op.Permutation(), func(i int64) bool { return dims[i] == dim{size: 1} }))
}

func foldTranspose(op TransposeOp) []define.Folded {
	if folded := uniform(op.Op(), op.Vector()); folded != nil || !keepsOrder(op) {
		return folded
	}
	return match.Same(op.Op(), op.Vector())
}

func foldBitCast(op BitCastOp) []define.Folded {
	if inner, ok := match.Def[BitCastOp](op.Source()); ok && inner.Source().Type() == op.Result().Type() {
		return define.FoldTo(inner.Source())
	}
	bits, ok := fold.Uniform(op.Source())
	from, to := typeOf(op.Source()).Element(), typeOf(op.Result()).Element()
	_, fromFloat := from.(*types.Float)
	_, toFloat := to.(*types.Float)
	narrow, _ := types.Width(from)
	wide, _ := types.Width(to)
	if !ok || fromFloat != toFloat || narrow == 0 || wide <= narrow || wide%narrow != 0 || wide > fold.MaxWidth {
		return match.Same(op.Op(), op.Source())
	}
	repeated := new(big.Int)
	for range wide / narrow {
		repeated.Or(repeated.Lsh(repeated, uint(narrow)), bits.Unsigned())
	}
	return define.FoldToConstant(fold.Splat(op.Result().Type(), number.IntOfBig(repeated, wide)))
}

// shuffled returns the operand, and the row of it, that a shuffle puts in row i.
func shuffled(op ShuffleOp, i int64) (*ir.Value, int64) {
	i, first := op.Op().Property("mask").(*attr.DenseArray).Int(int(i)), match.Shape(op.V1())[0]
	if i >= first {
		return op.V2(), i - first
	}
	return op.V1(), i
}

func foldShuffle(op ShuffleOp) []define.Folded {
	a, b, mask := op.V1(), op.V2(), op.Mask()
	if rankOf(a) == 0 {
		return nil
	}
	rows := match.Count(int(match.Shape(a)[0] + match.Shape(b)[0]))
	switch first := match.Shape(a)[0]; {
	case slices.Equal(mask, rows[:first]):
		return define.FoldTo(a)
	case slices.Equal(mask, rows[first:]):
		return define.FoldTo(b)
	case fold.IsPoison(a) && fold.IsPoison(b):
		return match.Poison(op.Op())
	}
	known := func(v *ir.Value) bool { return match.Dense(v) != nil || fold.IsPoison(v) }
	if rankOf(a) != 1 || !known(a) || !known(b) {
		return nil
	}
	some := cmp.Or(match.Dense(a), match.Dense(b)) // poison may become any number
	return match.Gathered(op.Vector().Type(), func(position []int64) (*attr.Dense, int64) {
		if from, i := shuffled(op, position[0]); i != poisonIndex && match.Dense(from) != nil {
			return match.Dense(from), i
		}
		return some, 0
	})
}

func arrangePatterns() []rewrite.Pattern {
	return []rewrite.Pattern{
		match.Rule("broadcast the source", broadcastSource),
		match.Rule("cast the source", castSource),
		match.Rule("transpose the source", transposeSource),
		match.Rule("simplify a shuffle", simplifyShuffle),
		match.Rule("join bitcasts", func(r *rewrite.Rewriter, op BitCastOp) *ir.Value {
			if inner, ok := match.Def[BitCastOp](op.Source()); ok && inner != op {
				return match.SetOperand(r, op.Op(), 0, inner.Source())
			}
			return nil
		}),
	}
}

// withoutLeadingUnits returns the dimensions of v from the first that is not of one element.
func withoutLeadingUnits(v *ir.Value) []dim {
	dims := dimsOf(v.Type())
	for len(dims) > 0 && dims[0] == (dim{size: 1}) {
		dims = dims[1:]
	}
	return dims
}

func broadcastSource(r *rewrite.Rewriter, op BroadcastOp) *ir.Value {
	if inner, ok := match.Def[BroadcastOp](op.Source()); ok && inner != op {
		return match.SetOperand(r, op.Op(), 0, inner.Source())
	}
	if cast, ok := match.Def[ShapeCastOp](op.Source()); ok && cast.Source() != op.Source() && stretches(cast.Source(), op.Vector().Type()) &&
		slices.Equal(withoutLeadingUnits(cast.Source()), withoutLeadingUnits(cast.Result())) {
		return match.SetOperand(r, op.Op(), 0, cast.Source())
	}
	return nil
}

func castSource(r *rewrite.Rewriter, op ShapeCastOp) *ir.Value {
	t := op.Result().Type()
	switch view, _ := define.As[define.View](op.Source().DefiningOp()); view := view.(type) {
	case ShapeCastOp:
		if view != op {
			return match.SetOperand(r, op.Op(), 0, view.Source())
		}
	case TransposeOp:
		if keepsOrder(view) && view.Vector() != op.Source() {
			return match.SetOperand(r, op.Op(), 0, view.Vector())
		}
	case CreateMaskOp, ConstantMaskOp:
		return castMask(r, op)
	case BroadcastOp:
		// The elements must repeat in the same way before and after.
		source := view.Source()
		own, before, after := withoutLeadingUnits(source), dimsOf(op.Source().Type()), dimsOf(t)
		if isVector(source) && count(typeOf(source)) == count(typeOf(op.Result())) && !isScalable(op.Source()) {
			return match.SetOperand(r, op.Op(), 0, source)
		}
		if stretches(source, t) && slices.Equal(before[len(before)-len(own):], after[len(after)-len(own):]) {
			return Broadcast(r.Builder, t, source)
		}
	}
	return nil
}

func transposeSource(r *rewrite.Rewriter, op TransposeOp) *ir.Value {
	t, order := typeOf(op.Result()), op.Permutation()
	switch view, _ := define.As[define.View](op.Vector().DefiningOp()); view := view.(type) {
	case CreateMaskOp, ConstantMaskOp:
		sizes, _ := maskSizes(op.Vector())
		return remask(r.Builder, op.Vector(), t, match.Permute(sizes, order))
	case ShapeCastOp:
		if keepsOrder(op) {
			return ShapeCast(r.Builder, t, view.Source())
		}
	case TransposeOp:
		if view != op {
			return Transpose(r.Builder, view.Vector(), match.Permute(view.Permutation(), order))
		}
	case FromElementsOp:
		elements, back := view.Elements(), match.Inverse(order)
		return FromElements(r.Builder, t, match.Map(match.Count(len(elements)), func(i int64) *ir.Value {
			place, _ := match.Place(match.Permute(match.Position(i, t.Shape()), back), match.Shape(op.Vector()))
			return elements[place]
		})...)
	case BroadcastOp:
		own := dimsOf(view.Source().Type())
		for i, d := range own {
			if at := len(order) - len(own) + i; d != (dim{size: 1}) && order[at] != int64(at) {
				return nil
			}
		}
		return Broadcast(r.Builder, t, view.Source())
	}
	return nil
}

func simplifyShuffle(r *rewrite.Rewriter, op ShuffleOp) *ir.Value {
	a, b, mask := op.V1(), op.V2(), op.Mask()
	if v := sameScalar(r, op.Op(), a, b); v != nil {
		return v
	}
	if rankOf(a) == 0 && len(mask) == 1 {
		return Broadcast(r.Builder, op.Vector().Type(), op.Op().Operand(int(max(mask[0], 0))))
	}
	if rankOf(a) > 1 || a.Type() != b.Type() || int64(len(mask)) != 2*count(typeOf(a)) {
		return nil
	}
	for i, from := range mask {
		if from != int64(i/2+i%2*len(mask)/2) {
			return nil
		}
	}
	return Interleave(r.Builder, a, b)
}
