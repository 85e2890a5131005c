package jit

import (
	"context"
	"math"
	"slices"
	"strings"

	"github.com/tetratelabs/wazero/api"

	"github.com/gomlir/gomlir/number"
	"github.com/gomlir/gomlir/run"
	"github.com/gomlir/gomlir/types"
)

// floatFunction returns a function of C's math.h in a form that allocates nothing, or nil if f is none.
func floatFunction(f *function) hostFunction {
	if len(f.results) != 1 || f.results[0].form != wordForm || !f.results[0].element.IsFloat() {
		return nil
	}
	e, name := f.results[0].element, f.name
	format := e.Format()
	if format == types.FormatF32 && strings.HasSuffix(name, "f") {
		name = name[:len(name)-1]
	} else if format != types.FormatF64 {
		return nil
	}
	libm, ok := number.FunctionNamed(name)
	if !ok || len(f.inputs) != libm.Arity || slices.ContainsFunc(f.inputs, func(p passing) bool { return p.form != wordForm || p.element != e }) {
		return nil
	}
	mask := uint64(math.MaxUint64) >> (64 - e.Width())
	return func(_ context.Context, _ api.Module, words []uint64) {
		var x [3]number.Float
		for i := range libm.Arity {
			x[i] = number.FloatOfBits(words[i]&mask, 0, format)
		}
		result, _ := libm.Apply(x[0], x[1], x[2]) // these formats have a pattern for every result
		words[0], _ = result.Bits()
	}
}

// arithmetic returns what LLVM's operation with a name does, for a result of some type, or nil.
func arithmetic(name string, result run.Element) run.Function {
	var apply func(x []run.Value) (run.Value, bool)
	if on := integerOperations[name]; on != nil {
		apply = func(x []run.Value) (run.Value, bool) {
			n, ok := on(x[0].Int(), x[len(x)-1].Int())
			return run.OfInt(n), ok
		}
	} else if on := floatOperation(name); on != nil {
		apply = func(x []run.Value) (run.Value, bool) {
			n, _ := on(x[0].Float(), x[min(1, len(x)-1)].Float(), x[len(x)-1].Float())
			return run.OfFloat(n), true
		}
	} else if on := otherOperation(name, result); on != nil {
		apply = func(x []run.Value) (run.Value, bool) { return on(x), true }
	} else {
		return nil
	}
	return func(_ context.Context, args []run.Value) ([]run.Value, error) {
		v, ok := apply(args)
		if !ok {
			return nil, run.ErrDivision
		}
		return []run.Value{v}, nil
	}
}

type integerOperation func(x, y number.Int) (number.Int, bool)

func total(f func(x, y number.Int) number.Int) integerOperation {
	return func(x, y number.Int) (number.Int, bool) { return f(x, y), true }
}

// shift gives 0 for poison.
func shift(f integerOperation) integerOperation {
	return total(func(x, y number.Int) number.Int {
		if n, ok := f(x, y); ok {
			return n
		}
		return number.IntOf(0, x.Width())
	})
}

func counting(f func(number.Int) int) integerOperation {
	return total(func(x, _ number.Int) number.Int { return number.IntOf(int64(f(x)), x.Width()) })
}

var integerOperations = map[string]integerOperation{
	"udiv": number.Int.DivU, "sdiv": number.Int.DivS, "urem": number.Int.RemU, "srem": number.Int.RemS,
	"shl": shift(number.Int.Shl), "lshr": shift(number.Int.ShrU), "ashr": shift(number.Int.ShrS), "mul": total(number.Int.Mul),
	"smin": total(number.Int.MinS), "smax": total(number.Int.MaxS), "umin": total(number.Int.MinU), "umax": total(number.Int.MaxU),
	"ctlz": counting(number.Int.LeadingZeros), "cttz": counting(number.Int.TrailingZeros), "ctpop": counting(number.Int.OnesCount),
	"abs": total(func(x, _ number.Int) number.Int { return x.Abs() }),
}

func floatOperation(name string) func(x, y, z number.Float) (number.Float, bool) {
	basic := map[string]func(x, y number.Float) (number.Float, bool){
		"fadd": number.Float.Add, "fsub": number.Float.Sub, "fmul": number.Float.Mul, "fdiv": number.Float.Div, "frem": number.Float.Rem,
		"fneg":    func(x, _ number.Float) (number.Float, bool) { return x.Neg() },
		"minimum": func(x, y number.Float) (number.Float, bool) { return x.Minimum(y), true },
		"maximum": func(x, y number.Float) (number.Float, bool) { return x.Maximum(y), true },
	}[name]
	if basic != nil {
		return func(x, y, _ number.Float) (number.Float, bool) { return basic(x, y) }
	}
	f, _ := number.FunctionNamed(strings.NewReplacer("minnum", "fmin", "maxnum", "fmax", "fmuladd", "fma").Replace(name))
	return f.Apply
}

// otherOperation knows the comparisons and conversions of floats.
func otherOperation(name string, result run.Element) func(x []run.Value) run.Value {
	// They are in the order of number.FloatPredicate.
	predicates := strings.Fields("false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true")
	if p := slices.Index(predicates, strings.TrimPrefix(name, "fcmp.")); p >= 0 {
		return func(x []run.Value) run.Value {
			return run.Scalar(number.FloatPredicate(p).Holds(x[0].Float(), x[1].Float()))
		}
	}
	whole := func(f func(number.Float, int) (number.Int, bool)) func(x []run.Value) run.Value {
		return func(x []run.Value) run.Value {
			if n, ok := f(x[0].Float(), result.Width()); ok {
				return run.OfInt(n)
			}
			return run.OfInt(number.IntOf(0, result.Width())) // for poison
		}
	}
	switch name {
	case "sitofp":
		return func(x []run.Value) run.Value { return run.OfFloat(x[0].Int().FloatS(result.Format())) }
	case "uitofp":
		return func(x []run.Value) run.Value { return run.OfFloat(x[0].Int().FloatU(result.Format())) }
	case "fpext", "fptrunc":
		return func(x []run.Value) run.Value {
			return run.OfFloat(x[0].Float().ConvertRounding(result.Format(), number.ToNearestEven))
		}
	case "fptosi":
		return whole(number.Float.IntS)
	case "fptoui":
		return whole(number.Float.IntU)
	}
	return nil
}
