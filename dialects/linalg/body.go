package linalg

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/complexops"
	"github.com/gomlir/gomlir/dialects/mathops"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// An emitter creates the body of a named op, with the ops that suit its elements.
type emitter struct {
	b          *ir.Builder
	conversion TypeFn          // the op's property cast
	kind       ElementwiseKind // the op's property kind
	err        error           // the first function that its arguments do not suit
}

type (
	unary  = func(b *ir.Builder, x *ir.Value) *ir.Value
	binary = func(b *ir.Builder, x, y *ir.Value) *ir.Value
)

// onFloats has the functions of one argument, all of which need a float.
var onFloats = map[ElementwiseKind]unary{
	ElementwiseAbs: mathops.AbsF, ElementwiseCeil: mathops.Ceil, ElementwiseErf: mathops.Erf, ElementwiseExp: mathops.Exp,
	ElementwiseFloor: mathops.Floor, ElementwiseLog: mathops.Log, ElementwiseNegf: arith.NegF, ElementwiseRound: mathops.Round,
	ElementwiseRsqrt: mathops.Rsqrt, ElementwiseSqrt: mathops.Sqrt, ElementwiseTanh: mathops.Tanh,
	ElementwiseSquare: func(b *ir.Builder, x *ir.Value) *ir.Value { return arith.MulF(b, x, x) },
	ElementwiseReciprocal: func(b *ir.Builder, x *ir.Value) *ir.Value {
		return arith.DivF(b, arith.ConstantFloat(b, x.Type(), 1), x)
	},
}

// onPairs has the functions of two arguments, for each kind of number that has them.
var onPairs = map[ElementwiseKind]struct{ complexes, floats, integers, booleans binary }{
	ElementwiseAdd:         {complexops.Add, arith.AddF, arith.AddI, arith.OrI},
	ElementwiseSub:         {complexops.Sub, arith.SubF, arith.SubI, nil},
	ElementwiseMul:         {complexops.Mul, arith.MulF, arith.MulI, arith.AndI},
	ElementwiseDiv:         {complexops.Div, arith.DivF, arith.DivSI, nil},
	ElementwiseDivUnsigned: {nil, nil, arith.DivUI, nil},
	ElementwiseMaxSigned:   {nil, arith.MaximumF, arith.MaxSI, arith.MaxSI},
	ElementwiseMinSigned:   {nil, arith.MinimumF, arith.MinSI, arith.MinSI},
	ElementwiseMaxUnsigned: {nil, nil, arith.MaxUI, nil},
	ElementwiseMinUnsigned: {nil, nil, arith.MinUI, nil},
	ElementwisePowf:        {nil, mathops.PowF, nil, nil},
}

func arity(kind ElementwiseKind) int {
	switch {
	case onFloats[kind] != nil:
		return 1
	case kind == ElementwiseSelect:
		return 3
	}
	return 2
}

// apply creates a function of as many arguments as it has.
func (e *emitter) apply(kind ElementwiseKind, args ...*ir.Value) *ir.Value {
	all := func(c is.Type) bool {
		return !slices.ContainsFunc(args, func(v *ir.Value) bool { return !c.Holds(v.Type()) })
	}
	var f binary
	switch {
	case len(args) == 3:
		return arith.Select(e.b, args[0], args[1], args[2])
	case len(args) == 1 && all(is.Float):
		return onFloats[kind](e.b, args[0])
	case all(is.Float):
		f = onPairs[kind].floats
	case all(is.Integer(1)):
		f = onPairs[kind].booleans
	case all(is.Integer()):
		f = onPairs[kind].integers
	case all(is.Kind[*types.Complex]()):
		f = onPairs[kind].complexes
	}
	if f == nil {
		e.err = cmp.Or(e.err, fmt.Errorf("expected elements that have the function %v, found %v", kind, ir.TypesOf(args)))
		return args[0]
	}
	return f(e.b, args[0], args[1])
}

// convert returns v as a number of another type. If no op converts it, it returns v.
func (e *emitter) convert(v *ir.Value, to ir.Type) *ir.Value {
	if v.Type() == to {
		return v
	}
	if to, ok := to.(*types.Complex); ok && is.Float.Holds(to.Element()) {
		if !is.Kind[*types.Complex]().Holds(v.Type()) {
			return complexops.Create(e.b, e.convert(v, to.Element()), arith.ConstantFloat(e.b, to.Element(), 0))
		}
		re, im := complexops.Re(e.b, v), complexops.Im(e.b, v)
		return complexops.Create(e.b, e.convert(re, to.Element()), e.convert(im, to.Element()))
	}
	type cast = func(*ir.Builder, ir.Type, *ir.Value) *ir.Value
	bySign := func(signed, unsigned cast) *ir.Value {
		if e.conversion == TypeFnCastUnsigned {
			return unsigned(e.b, to, v)
		}
		return signed(e.b, to, v)
	}
	have, _ := types.Width(v.Type())
	want, _ := types.Width(to)
	between := func(a, b is.Type) bool { return a.Holds(v.Type()) && b.Holds(to) }
	switch integer := is.Integer(); {
	case between(is.Float, integer):
		return bySign(arith.FPToSI, arith.FPToUI)
	case between(integer, is.Float):
		return bySign(arith.SIToFP, arith.UIToFP)
	case between(is.Index, integer):
		return arith.IndexCast(e.b, to, v)
	case between(integer, integer) && want > have:
		return bySign(arith.ExtSI, arith.ExtUI)
	case between(integer, integer) && want < have:
		return arith.TruncI(e.b, to, v)
	case between(is.Float, is.Float) && want > have:
		return arith.ExtF(e.b, to, v)
	case between(is.Float, is.Float) && want < have:
		return arith.TruncF(e.b, to, v)
	}
	return v
}

func pointwise(kind ElementwiseKind) named {
	return named{"", func(e *emitter, in []*ir.Value, _ *ir.Value) *ir.Value { return e.apply(kind, in...) }, arity(kind)}
}

func applyKind(e *emitter, in []*ir.Value, _ *ir.Value) *ir.Value { return e.apply(e.kind, in...) }

func copyElement(e *emitter, in []*ir.Value, out *ir.Value) *ir.Value {
	return e.convert(in[0], out.Type())
}

func fillElement(_ *emitter, in []*ir.Value, _ *ir.Value) *ir.Value { return in[0] }

// accumulate adds the product of two inputs to the output. Two more inputs are their zero points.
func accumulate(e *emitter, in []*ir.Value, out *ir.Value) *ir.Value {
	factor := func(i int) *ir.Value {
		v := e.convert(in[i], out.Type())
		if len(in) == 4 {
			return e.apply(ElementwiseSub, v, e.convert(in[2+i], out.Type()))
		}
		return v
	}
	return e.apply(ElementwiseAdd, out, e.apply(ElementwiseMul, factor(0), factor(1)))
}

// accumulateSigned is accumulate for an op whose property cast has no effect.
func accumulateSigned(e *emitter, in []*ir.Value, out *ir.Value) *ir.Value {
	e.conversion = TypeFnCastSigned
	return accumulate(e, in, out)
}

func pool(kind ElementwiseKind, conversion TypeFn) func(*emitter, []*ir.Value, *ir.Value) *ir.Value {
	return func(e *emitter, in []*ir.Value, out *ir.Value) *ir.Value {
		e.conversion = conversion
		return e.apply(kind, out, e.convert(in[0], out.Type()))
	}
}

// randomElement runs a linear congruential generator on the seed and the two indices,
// and scales the outcome to lie between the first two inputs.
func randomElement(e *emitter, in []*ir.Value, out *ir.Value) *ir.Value {
	low, high, state := in[0], in[1], in[2]
	ctx := e.b.Context()
	i32, f64 := types.I32(ctx), types.F64(ctx)
	constant := func(v int64, t ir.Type) *ir.Value { return e.convert(arith.ConstantInt(e.b, types.I64(ctx), v), t) }
	offset := constant(math.MaxInt32, f64)
	column := e.convert(Index(e.b, 1), i32)
	row := e.convert(Index(e.b, 0), i32)
	for _, index := range [...]*ir.Value{row, column} {
		state = e.apply(ElementwiseMul, e.apply(ElementwiseAdd, index, state), constant(1103515245, i32))
		state = e.apply(ElementwiseAdd, state, constant(12345, i32))
	}
	unscaled := e.apply(ElementwiseAdd, offset, e.convert(state, f64))
	scale := e.apply(ElementwiseMul, e.apply(ElementwiseSub, high, low), arith.ConstantFloat(e.b, f64, 2.3283064e-10))
	return e.convert(e.apply(ElementwiseAdd, e.apply(ElementwiseMul, unscaled, scale), low), out.Type())
}
