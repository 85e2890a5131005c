package wasm

import (
	"math"
	"strings"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/target/wasm/internal/ssa"
	"github.com/gomlir/gomlir/types"
)

var floatInstructions = map[string]ssa.Op{
	"fadd": ssa.Add, "fsub": ssa.Sub, "fmul": ssa.Mul, "fdiv": ssa.DivS, "fneg": ssa.Neg, "fabs": ssa.Abs, "sqrt": ssa.Sqrt,
	"ceil": ssa.Ceil, "floor": ssa.Floor, "trunc": ssa.Trunc, "roundeven": ssa.Nearest, "rint": ssa.Nearest, "nearbyint": ssa.Nearest,
	"minimum": ssa.MinS, "maximum": ssa.MaxS,
}

func floatOperation(name string) computation {
	if op, ok := floatInstructions[name]; ok {
		return func(f *function, _ int, x []*ssa.Value) *ssa.Value { return f.Op(op, x...) }
	}
	switch name {
	case "minnum", "maxnum":
		op := floatInstructions[name[:3]+"imum"]
		return func(f *function, _ int, x []*ssa.Value) *ssa.Value {
			return f.Select(f.isNaN(x[0]), x[1], f.Select(f.isNaN(x[1]), x[0], f.Op(op, x...)))
		}
	case "copysign":
		return func(f *function, _ int, x []*ssa.Value) *ssa.Value { return f.Copysign(x[0], x[1]) }
	case "fmuladd":
		return func(f *function, _ int, x []*ssa.Value) *ssa.Value {
			return f.Op(ssa.Add, f.Op(ssa.Mul, x[0], x[1]), x[2])
		}
	case "round":
		return func(f *function, _ int, x []*ssa.Value) *ssa.Value {
			t := x[0].Type
			belowHalf := f.Bitcast(f.With(ssa.Sub, f.Bitcast(f.Float(t, 0.5), t.Integer()), 1), t)
			return f.Op(ssa.Trunc, f.Op(ssa.Add, x[0], f.Copysign(belowHalf, x[0])))
		}
	case "exp":
		return func(f *function, width int, x []*ssa.Value) *ssa.Value {
			if width == 64 { // only the host has that
				f.Lacking = true
				return x[0]
			}
			return f.exp(x[0])
		}
	}
	return nil
}

func (f *function) isNaN(x *ssa.Value) *ssa.Value { return f.Op(ssa.Ne, x, x) }

func floatComparison(p llvm.FCmpPredicate) operation {
	name := strings.TrimPrefix(p.String(), "_")
	// A predicate that a NaN satisfies is the opposite of one that it does not.
	ordered, opposite := map[string]string{
		"ueq": "one", "ugt": "ole", "uge": "olt", "ult": "oge", "ule": "ogt", "une": "oeq", "uno": "ord", "true": "false",
	}[name]
	if !opposite {
		ordered = name
	}
	return operation{"fcmp." + name, func(f *function, _ int, x []*ssa.Value) (result *ssa.Value) {
		switch ordered {
		case "false":
			result = f.Op(ssa.LtS, x[0], x[0])
		case "one":
			result = f.Op(ssa.Or, f.Op(ssa.LtS, x...), f.Op(ssa.GtS, x...))
		case "ord":
			result = f.Op(ssa.And, f.Op(ssa.Eq, x[0], x[0]), f.Op(ssa.Eq, x[1], x[1]))
		case "oeq":
			result = f.Op(ssa.Eq, x...)
		default:
			result = f.Op(comparisons["s"+ordered[1:]], x...)
		}
		if opposite {
			return f.Not(result)
		}
		return result
	}}
}

// exp returns e to the power of an F32 or an F32x4. It works in 64 bits, so that the result is
// the nearest float.
func (f *function) exp(x *ssa.Value) *ssa.Value {
	// Beyond these the result is 0 or infinite. A NaN passes both.
	x = f.Select(f.Op(ssa.LtS, x, f.Float(x.Type, -110)), f.Float(x.Type, -110), x)
	x = f.Select(f.Op(ssa.GtS, x, f.Float(x.Type, 90)), f.Float(x.Type, 90), x)
	if !x.Type.IsVector() {
		return f.Convert(f.moderateExp(f.Convert(x, ssa.F64, true)), ssa.F32, true)
	}
	low, high := f.Widen(x, ssa.F64x2, true)
	return f.Demote(f.moderateExp(low), f.moderateExp(high))
}

// moderateExp writes x as k ln 2 + r, and sums the series for r.
func (f *function) moderateExp(x *ssa.Value) *ssa.Value {
	const (
		rounder = 0x1.8p52 // adding it leaves the nearest integer in the low bits
		ln2High = 0x1.62e42feep-1
		terms   = 13
	)
	t := x.Type
	with := func(op ssa.Op, x *ssa.Value, y float64) *ssa.Value { return f.Op(op, x, f.Float(t, y)) }
	shifted := with(ssa.Add, with(ssa.Mul, x, math.Log2E), rounder)
	k := with(ssa.Sub, shifted, rounder)
	r := f.Op(ssa.Sub, f.Op(ssa.Sub, x, with(ssa.Mul, k, ln2High)), with(ssa.Mul, k, math.Ln2-ln2High))
	// The terms from the third on are summed as an even and an odd half, side by side.
	square := f.Op(ssa.Mul, r, r)
	var halves [2]*ssa.Value
	for n := terms - 1; n >= 2; n-- {
		if coefficient := 1 / math.Gamma(float64(n+1)); halves[n%2] == nil {
			halves[n%2] = f.Float(t, coefficient)
		} else {
			halves[n%2] = with(ssa.Add, f.Op(ssa.Mul, halves[n%2], square), coefficient)
		}
	}
	tail := f.Op(ssa.Mul, f.Op(ssa.Add, halves[0], f.Op(ssa.Mul, halves[1], r)), square)
	scale := f.Bitcast(f.With(ssa.Shl, f.With(ssa.Add, f.Bitcast(shifted, t.Integer()), 1023), 52), t)
	return f.Op(ssa.Mul, with(ssa.Add, f.Op(ssa.Add, tail, r), 1), scale)
}

func isBrain(s *shape) bool { return s.t.(*types.Float).Format() == types.FormatBF16 }

// fromHalf returns the F32 that equals an f16 or a bf16.
func (f *function) fromHalf(s *shape, x *ssa.Value) *ssa.Value {
	if isBrain(s) {
		return f.Bitcast(f.With(ssa.Shl, x, 16), ssa.F32)
	}
	moved := f.With(ssa.Shl, f.With(ssa.And, x, 0x7FFF), 13)
	finite := f.Bitcast(f.Op(ssa.Mul, f.Bitcast(moved, ssa.F32), f.Float(ssa.F32, 0x1p112)), ssa.I32)
	magnitude := f.Select(f.With(ssa.GeU, moved, 0x7C00<<13), f.With(ssa.Or, moved, 0xFF<<23), finite)
	return f.Bitcast(f.Op(ssa.Or, magnitude, f.With(ssa.Shl, f.With(ssa.And, x, 0x8000), 16)), ssa.F32)
}

// toHalf returns the f16 or bf16 that is nearest to an F32 or an F64.
func (f *function) toHalf(s *shape, x *ssa.Value) *ssa.Value {
	if x.Type == ssa.F64 {
		x = f.roundToOdd(x)
	}
	bits := f.Bitcast(x, ssa.I32)
	sign, magnitude := f.With(ssa.And, f.With(ssa.ShrU, bits, 16), 0x8000), f.With(ssa.And, bits, 0x7FFFFFFF)
	nearestEven := func(v *ssa.Value, dropped int64) *ssa.Value {
		odd := f.With(ssa.And, f.With(ssa.ShrU, v, dropped), 1)
		return f.With(ssa.ShrU, f.With(ssa.Add, f.Op(ssa.Add, v, odd), 1<<(dropped-1)-1), dropped)
	}
	if isBrain(s) {
		return f.Op(ssa.Or, sign, f.Select(f.isNaN(x), f.i32(0x7FC0), nearestEven(magnitude, 16)))
	}
	// Adding a half leaves a subnormal's bits at the low end, rounded.
	small := f.With(ssa.Sub, f.Bitcast(f.Op(ssa.Add, f.Op(ssa.Abs, x), f.Float(ssa.F32, 0.5)), ssa.I32), 126<<23)
	result := f.Select(f.With(ssa.LtU, magnitude, 113<<23), small, nearestEven(f.With(ssa.Sub, magnitude, 112<<23), 13))
	result = f.Select(f.With(ssa.GeU, magnitude, 143<<23), f.i32(0x7C00), result)
	return f.Op(ssa.Or, sign, f.Select(f.isNaN(x), f.i32(0x7E00), result))
}

// roundToOdd returns the F32 that equals an F64, or else its neighbour with an odd last digit.
// Rounding that further gives what rounding once would.
func (f *function) roundToOdd(x *ssa.Value) *ssa.Value {
	nearest := f.Convert(x, ssa.F32, true)
	back, whole := f.Op(ssa.Abs, f.Convert(nearest, ssa.F64, true)), f.Op(ssa.Abs, x)
	above, below := f.Op(ssa.GtS, back, whole), f.Op(ssa.LtS, back, whole)
	return f.Bitcast(f.Op(ssa.Or, f.Op(ssa.Sub, f.Bitcast(nearest, ssa.I32), above), f.Op(ssa.Or, above, below)), ssa.F32)
}
