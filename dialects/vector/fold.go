package vector

import (
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/internal/fold"
	"github.com/gomlir/gomlir/dialects/internal/match"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/types"
)

var materializeConstant = arith.Materialize

// CanonicalPatterns implements [rewrite.Canonicalizer].
func (dialect) CanonicalPatterns() []rewrite.Pattern {
	return match.Guarded("arith", extractPatterns(), insertPatterns(), arrangePatterns(), slicePatterns(), maskPatterns(), memoryPatterns(), reductionPatterns())
}

// uniform folds an op that only moves the elements of v about, if those are all the same.
func uniform(op *ir.Operation, v *ir.Value) []define.Folded {
	if fold.IsPoison(v) {
		return match.Poison(op)
	}
	return match.Filled(op.Result(0).Type(), match.Splat(v))
}

// splatOf returns the scalar of which v is a broadcast, or nil.
func splatOf(v *ir.Value) *ir.Value {
	if b, ok := match.Def[BroadcastOp](v); ok && !isVector(b.Source()) {
		return b.Source()
	}
	return nil
}

func isVector(v *ir.Value) bool {
	_, ok := v.Type().(*types.Vector)
	return ok
}

func rankOf(v *ir.Value) int { return len(match.Shape(v)) }

func isScalable(v *ir.Value) bool { return isVector(v) && typeOf(v).IsScalable() }

// stretches reports whether v can be broadcast to t.
func stretches(v *ir.Value, t ir.Type) bool {
	from, to := dimsOf(v.Type()), dimsOf(t)
	_, ok := t.(*types.Vector)
	ok = ok && len(from) <= len(to)
	for i := 0; ok && i < len(from); i++ {
		ok = from[i] == to[len(to)-len(from)+i] || from[i] == dim{size: 1}
	}
	return ok
}

// sameScalar replaces an op whose operands are all broadcasts of one scalar with another such.
func sameScalar(r *rewrite.Rewriter, op *ir.Operation, operands ...*ir.Value) *ir.Value {
	scalars := match.Map(operands, splatOf)
	if scalars[0] == nil || !match.All(scalars, scalars[0]) {
		return nil
	}
	return Broadcast(r.Builder, op.Result(0).Type(), scalars[0])
}

// isMasked reports whether op is the one within a vector.mask, which may hold no other.
func isMasked(op *ir.Operation) bool {
	_, ok := ir.As[MaskOp](op.Parent())
	return ok
}

// poisonIndex is the position, or the entry of a shuffle's mask, that selects nothing.
const poisonIndex = -1
