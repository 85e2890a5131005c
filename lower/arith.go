package lower

import (
	"github.com/gomlir/gomlir/convert"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/mathops"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// expandArith makes simpler ops of those of arith and index that LLVM lacks.
func expandArith() step {
	return formulas(
		formula("arith.ceildivui", ceilDivUnsigned), formula("index.ceildivu", ceilDivUnsigned),
		formula("arith.ceildivsi", roundedDiv(1)), formula("index.ceildivs", roundedDiv(1)),
		formula("arith.floordivsi", roundedDiv(-1)), formula("index.floordivs", roundedDiv(-1)),
	).and(emulateFloats())
}

func ceilDivUnsigned(x []term, _ ir.Type) term {
	quotient := x[0].with(arith.DivUI, x[1])
	return quotient.mul(x[1]).eq(x[0]).pick(quotient, quotient.add(quotient.of(1)))
}

// roundedDiv divides, and takes a step in a direction if division has rounded the other way.
func roundedDiv(direction int64) func([]term, ir.Type) term {
	return func(x []term, _ ir.Type) term {
		quotient := x[0].div(x[1])
		negative := x[0].with(arith.XOrI, x[1]).lt(quotient.of(0))
		wrong := negative
		if direction > 0 {
			wrong = negative.not()
		}
		return wrong.and(quotient.mul(x[1]).ne(x[0])).pick(quotient.add(quotient.bits(direction)), quotient)
	}
}

// expandMath makes simpler ops of those of math that neither LLVM nor libm has.
func expandMath() step {
	test := func(op string, f func(x term) term) convert.Pattern {
		return formula(op, func(x []term, _ ir.Type) term { return f(x[0].as(arith.ExtF, computable(x[0].v.Type()))) })
	}
	return formulas(
		test("math.isnan", term.nan),
		test("math.isinf", term.infinite),
		test("math.isfinite", term.finite),
		formula("math.isnormal", isNormal),
		formula("math.clampf", func(x []term, _ ir.Type) term { return x[0].with(arith.MinimumF, x[2]).with(arith.MaximumF, x[1]) }),
		formula("math.fpowi", func(x []term, _ ir.Type) term {
			p := power(x[0], x[1])
			return x[1].lt(x[1].of(0)).pick(p.of(1).div(p), p)
		}),
		formula("math.ipowi", func(x []term, _ ir.Type) term {
			fraction := x[1].lt(x[1].of(0)).and(x[0].is(1).or(x[0].is(-1)).not())
			return fraction.pick(x[0].of(0), power(x[0], x[1]))
		}),
	)
}

func isNormal(x []term, _ ir.Type) term {
	t := types.ElementOf(x[0].v.Type()).(*types.Float)
	size := x[0].as(arith.ExtF, computable(t)).abs()
	return term{size.b, smallestNormal(size.b, size.v.Type(), t)}.compare(arith.CmpISle, arith.CmpFOle, size).and(size.finite())
}

// power returns base to the magnitude of exponent, by squaring.
func power(base, exponent term) term {
	b := base.b
	magnitude := exponent.lt(exponent.of(0)).pick(exponent.of(0).sub(exponent), exponent)
	results := scf.LoopWhile(b, []*ir.Value{base.of(1).v, base.v, magnitude.v}, func(x []*ir.Value) *ir.Value {
		left := term{b, x[2]}
		return anyOf(b, left.ne(left.of(0)).v)
	}, func(x []*ir.Value) []*ir.Value {
		result, square, left := term{b, x[0]}, term{b, x[1]}, term{b, x[2]}
		rest := left.of(0)
		if bitsIn(left.v.Type()) > 1 {
			rest = left.shr(1)
		}
		return []*ir.Value{left.and(left.of(1)).is(0).pick(result, result.mul(square)).v, square.mul(square).v, rest.v}
	})
	return term{b, results[0]}
}

// anyOf returns whether a truth value, or any in a vector of them, is true.
func anyOf(b *ir.Builder, truths *ir.Value) *ir.Value {
	t, ok := truths.Type().(*types.Vector)
	if !ok {
		return truths
	}
	dims := make([]int64, t.Rank())
	for dim := range dims {
		dims[dim] = int64(dim)
	}
	return reduceDims(b, vector.CombiningOr, truths, arith.ConstantBool(b, false), nil, dims)
}

// copySign returns the magnitude of x with the sign of y.
func (x term) copySign(y term) term { return x.with(mathops.CopySign, y) }
