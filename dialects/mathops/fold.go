package mathops

import (
	"math"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/internal/fold"
	"github.com/gomlir/gomlir/dialects/internal/match"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/number"
	"github.com/gomlir/gomlir/types"
)

var materializeConstant = arith.Materialize

// complete gives the ops their folds.
func complete(d *define.Dialect) {
	for name := range strings.FieldsSeq("acos acosh asin asinh atan atan2 atanh cos cosh erf erfc exp exp2 expm1 powf round sin sinh tan tanh trunc") {
		d.Op(name).Fold = foldFunction(strings.Replace(name, "powf", "pow", 1), math.Inf(-1))
	}
	for name, least := range map[string]float64{"log": 0, "log2": 0, "log10": 0, "sqrt": 0, "log1p": -1} {
		d.Op(name).Fold = foldFunction(name, least)
	}
	for name := range strings.FieldsSeq("absf ceil copysign floor roundeven") {
		d.Op(name).Fold = foldExact(strings.Replace(name, "absf", "fabs", 1))
	}
	for name, is := range map[string]func(number.Float) bool{
		"isnan": number.Float.IsNaN, "isinf": number.Float.IsInf, "isfinite": number.Float.IsFinite, "isnormal": number.Float.IsNormal,
	} {
		d.Op(name).Fold = foldElements(func(op *ir.Operation, x fold.Operands) (number.Int, bool) {
			return number.Bool(is(x[0].Bitcast(fold.Format(op.Operand(0).Type())))), true
		})
	}
	for name, count := range map[string]func(number.Int) int{"ctlz": number.Int.LeadingZeros, "cttz": number.Int.TrailingZeros, "ctpop": number.Int.OnesCount} {
		d.Op(name).Fold = foldElements(func(_ *ir.Operation, x fold.Operands) (number.Int, bool) {
			return number.IntOf(int64(count(x[0])), x[0].Width()), true
		})
	}
	d.Op("absi").Fold = foldElements(func(_ *ir.Operation, x fold.Operands) (number.Int, bool) { return x[0].Abs(), true })
	d.Op("ipowi").Fold = foldElements(func(_ *ir.Operation, x fold.Operands) (number.Int, bool) {
		const widest = 1024 // the time is cubic in the width
		if x[0].Width() > widest {
			return number.Int{}, false
		}
		return x[0].PowS(x[1])
	})
}

type folder = func(*ir.Operation) []define.Folded

func foldElements(f func(*ir.Operation, fold.Operands) (number.Int, bool)) folder {
	return func(op *ir.Operation) []define.Folded {
		operands := op.Operands()
		if slices.ContainsFunc(operands, fold.IsPoison) {
			return match.Poison(op)
		}
		return define.FoldToConstant(fold.Map(op.Result(0).Type(), func(x fold.Operands) (number.Int, bool) { return f(op, x) }, operands...))
	}
}

func apply(name string, op *ir.Operation, x fold.Operands) (number.Int, bool) {
	f, _ := number.FunctionNamed(name)
	format := fold.Format(op.Result(0).Type())
	return fold.Bits(f.Apply(x[0].Bitcast(format), x[f.Arity-1].Bitcast(format), number.Float{}))
}

func foldExact(name string) folder {
	return foldElements(func(op *ir.Operation, x fold.Operands) (number.Int, bool) { return apply(name, op, x) })
}

// foldFunction folds in f32 and f64, where the first operand is in the function's domain.
func foldFunction(name string, least float64) folder {
	return foldElements(func(op *ir.Operation, x fold.Operands) (number.Int, bool) {
		format := fold.Format(op.Result(0).Type())
		first := x[0].Bitcast(format)
		if format != types.FormatF32 && format != types.FormatF64 || first.Float64() < least || least == 0 && first.Signbit() {
			return number.Int{}, false
		}
		return apply(name, op, x)
	})
}
