package arith

import (
	"math/big"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/dialects/internal/fold"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/number"
	"github.com/gomlir/gomlir/rewrite"
)

// A reading is a way to take bits as a number. A flag promises that an op's exact
// result is a number that its reading has.
type reading struct {
	signed bool
	width  int
}

func (r reading) of(n number.Int) *big.Int {
	if n = n.ResizeS(r.width); r.signed {
		return n.Signed()
	}
	return n.Unsigned()
}

func (r reading) has(v *big.Int) bool { return r.of(number.IntOfBig(v, r.width)).Cmp(v) == 0 }

func (r reading) bounds() (least, most *big.Int) {
	least, most = new(big.Int), new(big.Int).Lsh(big.NewInt(1), uint(r.width))
	if r.signed {
		least.Neg(most.Rsh(most, 1))
	}
	return least, most.Sub(most, big.NewInt(1))
}

// flagsWhere returns those of the flags for whose readings of t holds is true. An
// index is read at both of the widths that it may have.
func flagsWhere(flags IntegerOverflowFlags, t ir.Type, holds func(reading) bool) IntegerOverflowFlags {
	for _, flag := range [...]IntegerOverflowFlags{OverflowNSW, OverflowNUW} {
		signed := flag == OverflowNSW
		if flags&flag != 0 && (!holds(reading{signed, fold.Width(t)}) || isIndex(t) && !holds(reading{signed, 32})) {
			flags &^= flag
		}
	}
	return flags
}

// An offset is an addition or a subtraction with one constant operand.
type offset struct {
	x               *ir.Value
	constant        number.Int
	negated, lowers bool // the sign of x, and of the constant, is minus
	flags           IntegerOverflowFlags
}

func offsetOf(op *ir.Operation) (o offset, ok bool) {
	var constant *ir.Value
	add, adds := ir.As[AddIOp](op)
	switch sub, subtracts := ir.As[SubIOp](op); {
	case adds && isScalar(add.Rhs()):
		o, constant = offset{x: add.Lhs(), flags: add.OverflowFlags()}, add.Rhs()
	case subtracts && isScalar(sub.Rhs()):
		o, constant = offset{x: sub.Lhs(), lowers: true, flags: sub.OverflowFlags()}, sub.Rhs()
	case subtracts && isScalar(sub.Lhs()):
		o, constant = offset{x: sub.Rhs(), negated: true, flags: sub.OverflowFlags()}, sub.Lhs()
	default:
		return o, false
	}
	o.constant, ok = fold.Uniform(constant)
	return o, ok
}

// apply returns the exact result for x.
func (o offset) apply(x *big.Int, r reading) *big.Int {
	switch c := r.of(o.constant); {
	case o.negated:
		return new(big.Int).Sub(c, x)
	case o.lowers:
		return new(big.Int).Sub(x, c)
	default:
		return new(big.Int).Add(x, c)
	}
}

// alwaysWraps reports whether no x passes through both offsets without wrapping.
func alwaysWraps(inner, outer offset, r reading) bool {
	least, most := r.bounds()
	low, high := least, most
	for _, o := range [...]offset{inner, outer} {
		low, high = o.apply(low, r), o.apply(high, r)
		if o.negated {
			low, high = high, low
		}
		if low.Cmp(least) < 0 {
			low = least
		}
		if high.Cmp(most) > 0 {
			high = most
		}
	}
	return low.Cmp(high) > 0
}

// gatherTerms makes one op of two, each of which adds or subtracts a constant. A flag
// that both have is lost if the new constant wraps, as the -3 of (x - 5) + 2 does when
// read as unsigned, since the new op would then wrap just where they did not.
func gatherTerms(r *rewrite.Rewriter, op *ir.Operation) bool {
	outer, ok := offsetOf(op)
	if !ok || outer.x.DefiningOp() == op {
		return false
	}
	inner, ok := offsetOf(outer.x.DefiningOp())
	if !ok {
		return false
	}
	lowers := inner.lowers && outer.lowers
	total := func(r reading) *big.Int { // what is added in all, or taken away if both lower
		sum := outer.apply(inner.apply(new(big.Int), r), r)
		if lowers {
			sum.Neg(sum)
		}
		return sum
	}
	t := inner.x.Type()
	constant := Constant(r.Builder, attr.BigIntegerOf(t, total(reading{true, fold.Width(t)})))
	flags := flagsWhere(outer.flags&inner.flags, t, func(r reading) bool { return r.has(total(r)) || alwaysWraps(inner, outer, r) })
	switch {
	case inner.negated != outer.negated:
		return replace(r, op, BuildSubI(r.Builder).Lhs(constant).Rhs(inner.x).OverflowFlags(flags).Build().Result())
	case lowers:
		return replace(r, op, BuildSubI(r.Builder).Lhs(inner.x).Rhs(constant).OverflowFlags(flags).Build().Result())
	}
	return replace(r, op, BuildAddI(r.Builder).Lhs(inner.x).Rhs(constant).OverflowFlags(flags).Build().Result())
}

// (x * a) * b is x * (a * b). If a * b wraps, so did the two ops for any x but 0, with
// one exception: -1 times a product that is just past the greatest signed number.
func gatherFactors(r *rewrite.Rewriter, op MulIOp) bool {
	inner, ok := fold.Source[MulIOp](op.Op(), op.Lhs())
	if !ok || !isScalar(op.Rhs()) || !isScalar(inner.Rhs()) {
		return false
	}
	a, _ := fold.Uniform(inner.Rhs())
	b, _ := fold.Uniform(op.Rhs())
	t := op.Lhs().Type()
	product := Constant(r.Builder, a.Mul(b).Attribute(t))
	flags := flagsWhere(op.OverflowFlags()&inner.OverflowFlags(), t, func(r reading) bool {
		exact := new(big.Int).Mul(r.of(a), r.of(b))
		return r.has(exact) || !r.has(exact.Neg(exact)) || !r.has(new(big.Int).Neg(r.of(a)))
	})
	return replace(r, op.Op(), BuildMulI(r.Builder).Lhs(inner.Lhs()).Rhs(product).OverflowFlags(flags).Build().Result())
}
