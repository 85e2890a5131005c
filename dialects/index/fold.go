package index

import (
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/dialects/internal/fold"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/number"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/types"
)

// An index has 32 or 64 bits, by the target. So an op folds only if the low half of
// its result at 64 bits is its result at 32.
const narrow = 32

func narrowed(n number.Int) number.Int { return n.ResizeS(narrow) }

// materializeConstant creates the op for a constant that a fold has found.
func materializeConstant(b *ir.Builder, value ir.Attribute, t ir.Type) *ir.Value {
	switch integer, ok := value.(*attr.Integer); {
	case !ok || integer.Type() != t:
	case types.IsSignless(t, 1):
		return BoolConstant(b, integer.Bool())
	case t == ir.Type(types.Index(b.Context())):
		return Constant(b, integer.Int64())
	}
	return nil
}

func computed(op *ir.Operation, f fold.Binary) []define.Folded {
	x, left := fold.Uniform(op.Operand(0))
	y, right := fold.Uniform(op.Operand(1))
	if !left || !right {
		return nil
	}
	return define.FoldToConstant(portable(op.Result(0).Type(), f, x, y))
}

func portable(t ir.Type, f fold.Binary, x, y number.Int) ir.Attribute {
	wide, defined := f(x, y)
	if low, ok := f(narrowed(x), narrowed(y)); !defined || !ok || !narrowed(wide).Equal(narrowed(low)) {
		return nil
	}
	return fold.Splat(t, wide)
}

func foldUnless(op *ir.Operation, identity int64, f fold.Binary) []define.Folded {
	if folded := computed(op, f); folded != nil || !fold.Is(op.Operand(1), identity) {
		return folded
	}
	return define.FoldTo(op.Operand(0))
}

func foldAdd(op *ir.Operation) []define.Folded { return foldUnless(op, 0, fold.Add) }
func foldSub(op *ir.Operation) []define.Folded { return foldUnless(op, 0, fold.Sub) }

func foldMul(op *ir.Operation) []define.Folded {
	if folded := foldUnless(op, 1, fold.Mul); folded != nil || !fold.Is(op.Operand(1), 0) {
		return folded
	}
	return define.FoldTo(op.Operand(1))
}

func foldDivS(op *ir.Operation) []define.Folded      { return computed(op, number.Int.DivS) }
func foldDivU(op *ir.Operation) []define.Folded      { return computed(op, number.Int.DivU) }
func foldCeilDivS(op *ir.Operation) []define.Folded  { return computed(op, number.Int.CeilDivS) }
func foldCeilDivU(op *ir.Operation) []define.Folded  { return computed(op, number.Int.CeilDivU) }
func foldFloorDivS(op *ir.Operation) []define.Folded { return computed(op, number.Int.FloorDivS) }
func foldRemS(op *ir.Operation) []define.Folded      { return computed(op, number.Int.RemS) }
func foldRemU(op *ir.Operation) []define.Folded      { return computed(op, number.Int.RemU) }
func foldMaxS(op *ir.Operation) []define.Folded      { return computed(op, fold.MaxS) }
func foldMaxU(op *ir.Operation) []define.Folded      { return computed(op, fold.MaxU) }
func foldMinS(op *ir.Operation) []define.Folded      { return computed(op, fold.MinS) }
func foldMinU(op *ir.Operation) []define.Folded      { return computed(op, fold.MinU) }
func foldShl(op *ir.Operation) []define.Folded       { return computed(op, number.Int.Shl) }
func foldShrS(op *ir.Operation) []define.Folded      { return computed(op, number.Int.ShrS) }
func foldShrU(op *ir.Operation) []define.Folded      { return computed(op, number.Int.ShrU) }
func foldAnd(op *ir.Operation) []define.Folded       { return computed(op, fold.And) }
func foldOr(op *ir.Operation) []define.Folded        { return computed(op, fold.Or) }
func foldXOr(op *ir.Operation) []define.Folded       { return computed(op, fold.Xor) }

func foldCastS(op *ir.Operation) []define.Folded {
	return foldCast(op, number.Int.ResizeS)
}

func foldCastU(op *ir.Operation) []define.Folded { return foldCast(op, number.Int.ResizeU) }

func foldCast(op *ir.Operation, resize func(number.Int, int) number.Int) []define.Folded {
	x, ok := fold.Uniform(op.Operand(0))
	t := op.Result(0).Type()
	width := fold.Width(t)
	if !ok || width > fold.MaxWidth || !is.Index.Holds(t) && !resize(x, width).Equal(resize(narrowed(x), width)) {
		return nil
	}
	return define.FoldToConstant(fold.Splat(t, resize(x, width)))
}

func foldCmp(op CmpOp) []define.Folded {
	p := number.Predicate(op.Pred())
	if op.Lhs() == op.Rhs() {
		return define.FoldToConstant(attr.Bool(op.Op().Context(), p.Admits(0)))
	}
	if y, ok := fold.Uniform(op.Rhs()); ok {
		if holds, known := boundedCompare(p, op.Lhs(), y); known {
			return define.FoldToConstant(attr.Bool(op.Op().Context(), holds))
		}
	}
	return computed(op.Op(), func(x, y number.Int) (number.Int, bool) { return number.Bool(p.Holds(x, y)), true })
}

// boundedCompare decides x p y where x is the maximum or minimum of anything and a
// constant, so lies on one side of that.
func boundedCompare(p number.Predicate, x *ir.Value, y number.Int) (holds, known bool) {
	source := x.DefiningOp()
	if source == nil {
		return false, false
	}
	beyond, ok := map[string]number.Predicate{
		"index.maxs": number.Sge, "index.maxu": number.Uge, "index.mins": number.Sle, "index.minu": number.Ule,
	}[source.Name()]
	if !ok || p > number.Ne && p.IsUnsigned() != beyond.IsUnsigned() {
		return false, false
	}
	bound, ok := fold.Uniform(source.Operand(1))
	if !ok {
		return false, false
	}
	// The answer at the bound stands if the bound is past y, or at y where p does not
	// tell that from being past it.
	past := 1
	if beyond.Admits(-1) {
		past = -1
	}
	settles := func(bound, y number.Int) bool { return beyond.Holds(bound, y) && p.Holds(bound, y) == p.Admits(past) }
	return p.Admits(past), settles(bound, y) && settles(narrowed(bound), narrowed(y))
}

// CanonicalPatterns implements [rewrite.Canonicalizer].
func (dialect) CanonicalPatterns() []rewrite.Pattern {
	return []rewrite.Pattern{
		gather[AddOp](fold.Add), gather[MulOp](fold.Mul), gather[AndOp](fold.And), gather[OrOp](fold.Or), gather[XOrOp](fold.Xor),
		gather[MaxSOp](fold.MaxS), gather[MaxUOp](fold.MaxU), gather[MinSOp](fold.MinS), gather[MinUOp](fold.MinU),
		rewrite.For("compare a difference", compareDifference),
	}
}

// gather returns the pattern that makes (x op a) op b into x op (a op b).
func gather[V ir.Viewer](f fold.Binary) rewrite.Pattern {
	return rewrite.For("gather constants", func(r *rewrite.Rewriter, view V) bool {
		op := struct{ ir.View }(view).Op()
		if _, ok := fold.Source[V](op, op.Operand(0)); !ok {
			return false
		}
		inner, t := op.Operand(0).DefiningOp(), op.Result(0).Type()
		a, left := fold.Uniform(inner.Operand(1))
		b, right := fold.Uniform(op.Operand(1))
		if !left || !right {
			return false
		}
		both := materializeConstant(r.Builder, portable(t, f, a, b), t)
		if both != nil {
			r.Replace(op, r.Create(op.OpName(), ir.Parts{Operands: []*ir.Value{inner.Operand(0), both}, Results: []ir.Type{t}}).Result(0))
		}
		return both != nil
	})
}

// x - y == 0 is x == y. The same is not so of order, since the difference may wrap.
func compareDifference(r *rewrite.Rewriter, op CmpOp) bool {
	for i := range 2 {
		if sub, ok := ir.As[SubOp](op.Op().Operand(i).DefiningOp()); ok && fold.Is(op.Op().Operand(1-i), 0) && number.Predicate(op.Pred()) <= number.Ne {
			r.Replace(op.Op(), Cmp(r.Builder, op.Pred(), sub.Op().Operand(i), sub.Op().Operand(1-i)))
			return true
		}
	}
	return false
}
