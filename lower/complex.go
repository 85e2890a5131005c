package lower

import (
	"math"

	"github.com/gomlir/gomlir/convert"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/complexops"
	"github.com/gomlir/gomlir/dialects/mathops"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// A pair is a complex number by its parts.
type pair struct{ re, im term }

// expandComplex leaves only the ops that make a complex number and take it apart.
func expandComplex() step {
	unary := func(op string, f func(pair) pair) convert.Pattern {
		return formula("complex."+op, func(x []term, t ir.Type) term { return f(partsOf(x[0])).join(t) })
	}
	binary := func(op string, f func(z, w pair) pair) convert.Pattern {
		return formula("complex."+op, func(x []term, t ir.Type) term { return f(partsOf(x[0]), partsOf(x[1])).join(t) })
	}
	return always(
		binary("add", pair.add), binary("sub", pair.sub), binary("mul", pair.mul), binary("div", pair.div),
		binary("pow", pair.pow), binary("atan2", pair.atan2),
		unary("neg", pair.neg), unary("conj", pair.conj), unary("sign", pair.sign), unary("sqrt", pair.sqrt), unary("rsqrt", pair.rsqrt),
		unary("exp", pair.exp), unary("expm1", pair.expm1), unary("log", pair.log), unary("log1p", pair.log1p),
		unary("cos", pair.cos), unary("sin", pair.sin), unary("tanh", pair.tanh),
		unary("tan", func(z pair) pair { return z.timesI().tanh().timesI().neg() }),
		formula("complex.abs", func(x []term, t ir.Type) term { return partsOf(x[0]).abs().as(arith.TruncF, t) }),
		formula("complex.angle", func(x []term, t ir.Type) term { return partsOf(x[0]).angle().as(arith.TruncF, t) }),
		formula("complex.eq", func(x []term, _ ir.Type) term { return partsOf(x[0]).eq(partsOf(x[1])) }),
		formula("complex.neq", func(x []term, _ ir.Type) term { return partsOf(x[0]).eq(partsOf(x[1])).not() }),
		formula("complex.powi", func(x []term, t ir.Type) term {
			z := partsOf(x[0])
			return z.pow(pair{x[1].as(arith.SIToFP, z.re.v.Type()), z.re.of(0)}).join(t)
		}),
		convert.For("to shifts", bitcastComplex),
	)
}

// partsOf takes z apart. Parts narrower than an f32 become that, or formulas would lose most of their digits.
func partsOf(z term) pair {
	re, im := z.call(complexops.Re), z.call(complexops.Im)
	if f32 := types.F32(z.b.Context()); bitsIn(re.v.Type()) < 32 {
		re, im = re.as(arith.ExtF, f32), im.as(arith.ExtF, f32)
	}
	return pair{re, im}
}

// join is the inverse of partsOf, for the complex type t.
func (z pair) join(t ir.Type) term {
	element := t.(*types.Complex).Element()
	return z.re.as(arith.TruncF, element).with(complexops.Create, z.im.as(arith.TruncF, element))
}

// bitcastComplex puts the real part in the low bits, as it lies in memory.
func bitcastComplex(r *convert.Rewriter, op complexops.BitcastOp) bool {
	x, to := term{r.Builder, op.Operand()}, op.Result().Type()
	from, isPair := x.v.Type().(*types.Complex)
	target, toPair := to.(*types.Complex)
	switch {
	case x.v.Type() == to:
		return replace(r, op.Op(), x.v)
	case isPair == toPair, isPair && !isFloat(from.Element()), toPair && !isFloat(target.Element()), !signless(to), !signless(x.v.Type()):
		return r.Decline("it is not between a complex number of floats and a signless scalar")
	case isPair:
		half := bitsIn(from.Element())
		widen := func(part term) term {
			return part.as(arith.Bitcast, signlessOf(r.Context(), half)).as(arith.ExtUI, signlessOf(r.Context(), 2*half))
		}
		return replace(r, op.Op(), widen(x.call(complexops.Re)).or(widen(x.call(complexops.Im)).shl(half)).as(arith.Bitcast, to).v)
	}
	half := bitsIn(target.Element())
	narrow := func(bits term) term {
		return bits.as(arith.TruncI, signlessOf(r.Context(), half)).as(arith.Bitcast, target.Element())
	}
	x = x.as(arith.Bitcast, signlessOf(r.Context(), 2*half))
	return replace(r, op.Op(), narrow(x).with(complexops.Create, narrow(x.shr(half))).v)
}

func (x term) infinite() term { return x.abs().is(math.Inf(1)) }
func (x term) finite() term   { return x.abs().lt(x.of(math.Inf(1))) }
func (x term) nan() term      { return x.ne(x) }

// times is mul, but zero times anything, even infinity, is zero.
func (x term) times(y term) term { return x.is(0).pick(x, x.mul(y)) }

// choose returns yes where condition is true, and otherwise no.
func choose(condition term, yes, no pair) pair {
	return pair{condition.pick(yes.re, no.re), condition.pick(yes.im, no.im)}
}

func (z pair) of(re, im float64) pair { return pair{z.re.of(re), z.re.of(im)} }
func (z pair) add(w pair) pair        { return pair{z.re.add(w.re), z.im.add(w.im)} }
func (z pair) sub(w pair) pair        { return pair{z.re.sub(w.re), z.im.sub(w.im)} }
func (z pair) scale(x term) pair      { return pair{z.re.mul(x), z.im.mul(x)} }
func (z pair) over(x term) pair       { return pair{z.re.div(x), z.im.div(x)} }
func (z pair) neg() pair              { return pair{z.re.neg(), z.im.neg()} }
func (z pair) conj() pair             { return pair{z.re, z.im.neg()} }
func (z pair) timesI() pair           { return pair{z.im.neg(), z.re} }
func (z pair) eq(w pair) term         { return z.re.eq(w.re).and(z.im.eq(w.im)) }
func (z pair) zero() term             { return z.re.is(0).and(z.im.is(0)) }
func (z pair) infinite() term         { return z.re.infinite().or(z.im.infinite()) }
func (z pair) finite() term           { return z.re.finite().and(z.im.finite()) }
func (z pair) angle() term            { return z.im.with(mathops.Atan2, z.re) }

func (z pair) mul(w pair) pair {
	return pair{z.re.mul(w.re).sub(z.im.mul(w.im)), z.re.mul(w.im).add(z.im.mul(w.re))}
}

// direction returns a number whose parts are 1 where those of z are infinite and else 0, with their signs.
func (z pair) direction() pair {
	unit := func(x term) term { return x.infinite().pick(x.of(1), x.of(0)).copySign(x) }
	return pair{unit(z.re), unit(z.im)}
}

// div is Smith's method, which squares nothing, with the cases of C99's Annex G for zero and infinity.
func (z pair) div(w pair) pair {
	steep := w.re.abs().lt(w.im.abs()) // then both are turned by a right angle
	x, y := choose(steep, z.timesI(), z), choose(steep, w.timesI(), w)
	ratio := y.im.div(y.re)
	q := pair{x.re.add(x.im.mul(ratio)), x.im.sub(x.re.mul(ratio))}.over(y.re.add(y.im.mul(ratio)))

	infinity := z.re.of(math.Inf(1))
	special := choose(w.infinite().and(z.finite()), z.mul(w.direction().conj()).scale(z.re.of(0)), q)
	special = choose(z.infinite().and(w.finite()), z.direction().mul(w.conj()).scale(infinity), special)
	special = choose(w.zero(), z.scale(infinity.copySign(w.re)), special)
	return choose(q.re.nan().and(q.im.nan()), special, q)
}

// polar returns the greater magnitude of z's parts, and the square of the lesser's ratio to it.
func (z pair) polar() (greater, squared term) {
	a, b := z.re.abs(), z.im.abs()
	greater = z.infinite().pick(a.of(math.Inf(1)), a.with(arith.MaximumF, b))
	ratio := a.with(arith.MinimumF, b).div(greater)
	return greater, ratio.nan().pick(ratio.of(0), ratio.mul(ratio))
}

func (z pair) abs() term {
	greater, squared := z.polar()
	return greater.mul(squared.add(squared.of(1)).call(mathops.Sqrt))
}

func (z pair) sign() pair { return choose(z.zero(), z, z.over(z.abs())) }

func (z pair) sqrt() pair {
	// The larger part of the root is sqrt((|re| + |z|) / 2), here with the greater part taken out.
	greater, squared := z.polar()
	share := z.infinite().pick(greater.of(1), z.re.abs().div(greater))
	large := greater.call(mathops.Sqrt).mul(share.add(squared.add(share.of(1)).call(mathops.Sqrt)).mul(share.of(0.5)).call(mathops.Sqrt))
	small := z.im.abs().div(large.add(large))
	root := choose(z.re.lt(z.re.of(0)), pair{small, large.copySign(z.im)}, pair{large, small.copySign(z.im)})
	return choose(z.im.infinite(), pair{z.im.abs(), z.im}, choose(z.zero(), pair{z.re.of(0), z.im}, root))
}

func (z pair) rsqrt() pair {
	root, size := z.sqrt().conj(), z.abs()
	nothing := pair{size.of(0), size.of(0).copySign(root.im)}
	return choose(z.zero(), z.of(math.Inf(1), math.NaN()), choose(z.infinite(), nothing, root.over(size)))
}

// exp multiplies twice by the root of a magnitude that is too large by itself.
func (z pair) exp() pair {
	size, half := z.re.call(mathops.Exp), z.re.mul(z.re.of(0.5)).call(mathops.Exp)
	part := func(x term) term { return size.infinite().pick(x.times(half).times(half), size.times(x).copySign(x)) }
	return pair{part(z.im.call(mathops.Cos)), z.im.is(0).pick(z.im, part(z.im.call(mathops.Sin)))}
}

// expm1 has the real part expm1(re) cos(im) + cos(im) - 1, in which cos(im) - 1 is -2 sin²(im/2).
func (z pair) expm1() pair {
	sine, whole := z.im.mul(z.im.of(0.5)).call(mathops.Sin), z.exp()
	near := z.re.call(mathops.ExpM1).mul(z.im.call(mathops.Cos)).sub(sine.mul(sine).mul(sine.of(2)))
	return pair{z.re.abs().lt(z.re.of(1)).pick(near, whole.re.sub(z.re.of(1))), whole.im}
}

func (z pair) log() pair {
	greater, squared := z.polar()
	return pair{greater.call(mathops.Log).add(squared.call(mathops.Log1p).mul(squared.of(0.5))), z.angle()}
}

// log1p has, near zero, the real part log1p(2 re + re² + im²) / 2.
func (z pair) log1p() pair {
	far := pair{z.re.add(z.re.of(1)), z.im}.log()
	near := z.re.mul(z.re.add(z.re.of(2))).add(z.im.mul(z.im)).call(mathops.Log1p).mul(z.re.of(0.5))
	return pair{z.abs().lt(z.re.of(0.5)).pick(near, far.re), far.im}
}

func (z pair) pow(w pair) pair {
	log, one := z.log(), z.of(1, 0)
	p := pair{w.re.times(log.re).sub(w.im.times(log.im)), w.re.times(log.im).add(w.im.times(log.re))}.exp()
	p = choose(z.zero().and(w.re.of(0).lt(w.re)), z.of(0, 0), p)
	return choose(w.zero().or(z.eq(one)), one, p)
}

// atan2 is -i log((x + iy) / sqrt(x² + y²)).
func (z pair) atan2(x pair) pair {
	return x.add(z.timesI()).div(x.mul(x).add(z.mul(z)).sqrt()).log().timesI().neg()
}

func (z pair) sin() pair {
	return pair{z.re.call(mathops.Sin).times(z.im.call(mathops.Cosh)), z.re.call(mathops.Cos).mul(z.im.call(mathops.Sinh))}
}

func (z pair) cos() pair {
	return pair{z.re.call(mathops.Cos).mul(z.im.call(mathops.Cosh)), z.re.call(mathops.Sin).times(z.im.call(mathops.Sinh)).neg()}
}

// tanh is (sinh(re) cosh(re) + i sin(im) cos(im)) / (sinh²(re) + cos²(im)), which tends to ±1.
func (z pair) tanh() pair {
	sinh, cos := z.re.call(mathops.Sinh), z.im.call(mathops.Cos)
	top, bottom := pair{sinh.mul(z.re.call(mathops.Cosh)), z.im.call(mathops.Sin).mul(cos)}, sinh.mul(sinh).add(cos.mul(cos))
	limit := pair{z.re.of(1).copySign(z.re), z.re.of(0).copySign(top.im)}
	t := choose(top.re.infinite(), limit, top.over(bottom))
	return pair{t.re, z.im.is(0).pick(z.im, t.im)}
}
