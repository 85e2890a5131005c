package complexops

import (
	"cmp"
	"math"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/internal/match"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/number"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/types"
)

// The identities that do not hold of floats, such as (a - b) + b = a, fold only where the
// op's flags allow any algebra.

func isLoose(op *ir.Operation) bool {
	const needed = arith.FastMathReassoc | arith.FastMathNnan | arith.FastMathNinf | arith.FastMathNsz
	return stored.Wrapped[arith.FastMathFlags](define.PropertyOrDefault(op, "fastmath"))&needed == needed
}

// isNumber reports whether v is the constant with the parts, whose zeros have signs.
func isNumber(v *ir.Value, re, im float64) bool {
	parts, ok := define.ConstantOf(v).(*attr.Array)
	for i, want := range [...]float64{re, im} {
		if ok {
			part, isFloat := parts.At(i).(*attr.Float)
			ok = isFloat && number.FloatOfAttribute(part).Is(want)
		}
	}
	return ok
}

// undone returns x where v is the op of V's kind on x, and on other if that is not nil.
func undone[V interface {
	ir.Viewer
	define.View
}](v, other *ir.Value) []define.Folded {
	if inner, ok := match.Def[V](v); ok && (other == nil || inner.Op().Operand(1) == other) {
		return define.FoldTo(inner.Op().Operand(0))
	}
	return nil
}

func when(holds bool, folded []define.Folded) []define.Folded {
	if !holds {
		return nil
	}
	return folded
}

func foldCreate(op CreateOp) []define.Folded {
	re, isRe := match.Def[ReOp](op.Real())
	im, isIm := match.Def[ImOp](op.Imaginary())
	if isRe && isIm && re.Complex() == im.Complex() {
		return define.FoldTo(re.Complex())
	}
	return nil
}

func foldRe(op ReOp) []define.Folded { return foldPart(op.Complex(), 0) }
func foldIm(op ImOp) []define.Folded { return foldPart(op.Complex(), 1) }

func foldPart(v *ir.Value, i int) []define.Folded {
	if parts, ok := define.ConstantOf(v).(*attr.Array); ok && parts.Len() == 2 {
		return define.FoldToConstant(parts.At(i))
	}
	if create, ok := match.Def[CreateOp](v); ok {
		return define.FoldTo(create.Op().Operand(i))
	}
	return nil
}

func foldAdd(op AddOp) []define.Folded {
	a, b, negativeZero := op.Lhs(), op.Rhs(), math.Copysign(0, -1)
	return match.First(when(isNumber(b, negativeZero, negativeZero), define.FoldTo(a)),
		when(isLoose(op.Op()), match.First(undone[SubOp](a, b), undone[SubOp](b, a), when(isNumber(b, 0, 0), define.FoldTo(a)))))
}

func foldSub(op SubOp) []define.Folded {
	return match.First(when(isNumber(op.Rhs(), 0, 0), define.FoldTo(op.Lhs())), when(isLoose(op.Op()), undone[AddOp](op.Lhs(), op.Rhs())))
}

func foldMul(op *ir.Operation) []define.Folded {
	return when(isLoose(op) && isNumber(op.Operand(1), 1, 0), define.FoldTo(op.Operand(0)))
}

var foldDiv = foldMul

func foldNeg(op NegOp) []define.Folded   { return undone[NegOp](op.Complex(), nil) }
func foldConj(op ConjOp) []define.Folded { return undone[ConjOp](op.Complex(), nil) }
func foldExp(op ExpOp) []define.Folded {
	return when(isLoose(op.Op()), undone[LogOp](op.Complex(), nil))
}

func foldBitcast(op *ir.Operation) []define.Folded { return match.Same(op, op.Operand(0)) }

// CanonicalPatterns implements [rewrite.Canonicalizer].
func (dialect) CanonicalPatterns() []rewrite.Pattern {
	return match.Guarded("arith",
		match.Each("take a part of a negation", "complex", "re im", func(r *rewrite.Rewriter, op *ir.Operation) bool {
			neg, _ := match.Def[NegOp](op.Operand(0))
			if neg.Op() == nil {
				return false
			}
			create, ok := match.Def[CreateOp](neg.Complex())
			if ok {
				part := create.Imaginary()
				if op.Name() == (ReOp{}).OpName() {
					part = create.Real()
				}
				r.Replace(op, arith.NegF(r.Builder, part))
			}
			return ok
		}),
		[]rewrite.Pattern{match.Rule("join bitcasts", joinBitcasts), match.Rule("join bitcasts", func(r *rewrite.Rewriter, op arith.BitcastOp) *ir.Value {
			if inner, ok := match.Def[BitcastOp](op.In()); ok {
				return bitcast(r.Builder, op.Out().Type(), inner.Op().Operand(0))
			}
			return nil
		})})
}

func joinBitcasts(r *rewrite.Rewriter, op BitcastOp) *ir.Value {
	if inner := cmp.Or(match.Named(op.Op().Operand(0), "complex.bitcast"), match.Named(op.Op().Operand(0), "arith.bitcast")); inner != nil {
		return bitcast(r.Builder, op.Result().Type(), inner.Operand(0))
	}
	return nil
}

// bitcast creates the op of this dialect or of arith, whichever suits the types.
func bitcast(b *ir.Builder, t ir.Type, v *ir.Value) *ir.Value {
	_, from := v.Type().(*types.Complex)
	switch _, to := t.(*types.Complex); {
	case t == v.Type():
		return v
	case from && to:
		return nil // no one op does that
	case from || to:
		return Bitcast(b, t, v)
	}
	return arith.Bitcast(b, t, v)
}
