package lower

import (
	"github.com/gomlir/gomlir/convert"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/mathops"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// A term is a scalar or a vector, with methods that create the ops for its type, so that a
// formula reads as one.
type term struct {
	b *ir.Builder
	v *ir.Value
}

// formula returns the pattern that replaces an op of one result with what f makes of its operands.
func formula(op string, f func(x []term, result ir.Type) term) convert.Pattern {
	return named("to a formula", op, func(r *convert.Rewriter, op *ir.Operation) bool {
		x := make([]term, op.NumOperands())
		for i := range x {
			x[i] = term{r.Builder, op.Operand(i)}
		}
		return replace(r, op, f(x, op.Result(0).Type()).v)
	})
}

// formulas is like always, but leaves ops on tensors.
func formulas(patterns ...convert.Pattern) step {
	return unless(func(_ *convert.Types, op *ir.Operation) bool { return onTensors(op) }, patterns...)
}

// of returns a constant with the type of x.
func (x term) of(n float64) term {
	if isFloat(x.v.Type()) {
		return term{x.b, floatOf(n)(x.b, x.v.Type())}
	}
	return x.bits(int64(n))
}

// bits is of for any integer.
func (x term) bits(n int64) term { return term{x.b, integerOf(n)(x.b, x.v.Type())} }

func (x term) call(f func(*ir.Builder, *ir.Value) *ir.Value) term { return term{x.b, f(x.b, x.v)} }

func (x term) with(f binaryOp, y term) term { return term{x.b, f(x.b, x.v, y.v)} }

// as casts x to have other elements.
func (x term) as(cast func(*ir.Builder, ir.Type, *ir.Value) *ir.Value, element ir.Type) term {
	if t := types.WithElement(x.v.Type(), element); t != x.v.Type() {
		return term{x.b, cast(x.b, t, x.v)}
	}
	return x
}

func (x term) either(integer, float binaryOp, y term) term {
	if isFloat(x.v.Type()) {
		return x.with(float, y)
	}
	return x.with(integer, y)
}

func (x term) add(y term) term { return x.either(arith.AddI, arith.AddF, y) }
func (x term) sub(y term) term { return x.either(arith.SubI, arith.SubF, y) }
func (x term) mul(y term) term { return x.either(arith.MulI, arith.MulF, y) }
func (x term) div(y term) term { return x.either(arith.DivSI, arith.DivF, y) }
func (x term) and(y term) term { return x.with(arith.AndI, y) }
func (x term) or(y term) term  { return x.with(arith.OrI, y) }
func (x term) not() term       { return x.with(arith.XOrI, x.bits(-1)) }
func (x term) neg() term       { return x.call(arith.NegF) }
func (x term) abs() term       { return x.call(mathops.AbsF) }
func (x term) shl(n int) term  { return x.with(arith.ShLI, x.bits(int64(n))) }
func (x term) shr(n int) term  { return x.with(arith.ShRUI, x.bits(int64(n))) }

func (x term) compare(integer arith.CmpIPredicate, float arith.CmpFPredicate, y term) term {
	if isFloat(x.v.Type()) {
		return term{x.b, arith.CmpF(x.b, float, x.v, y.v)}
	}
	return term{x.b, arith.CmpI(x.b, integer, x.v, y.v)}
}

func (x term) eq(y term) term { return x.compare(arith.CmpIEq, arith.CmpFOeq, y) }
func (x term) ne(y term) term { return x.compare(arith.CmpINe, arith.CmpFUne, y) }
func (x term) lt(y term) term { return x.compare(arith.CmpISlt, arith.CmpFOlt, y) }

func (x term) is(n float64) term { return x.eq(x.of(n)) }

// pick returns yes where x is true, and otherwise no.
func (x term) pick(yes, no term) term { return term{x.b, arith.Select(x.b, x.v, yes.v, no.v)} }
