package lower

import (
	"math"
	"slices"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/convert"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/mathops"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/lower/internal/tollvm"
	"github.com/gomlir/gomlir/types"
)

// isEmulated is true of floats such as f8E4M3FN. An f32 holds each value of each exactly.
func isEmulated(t ir.Type) bool { return tollvm.IsEmulated(t) }

// computable returns the float in which to compute with the elements of t.
func computable(t ir.Type) ir.Type {
	if isEmulated(t) {
		return types.F32(t.Context())
	}
	return types.ElementOf(t)
}

// emulateFloats computes in f32 for the floats that LLVM lacks, and converts them by their bits.
// It also rounds in the directions that LLVM's instructions do not.
func emulateFloats() step {
	computes := func(_ *convert.Types, op *ir.Operation) bool { return !needsEmulation(op) }
	return step{
		target: convert.Target{"arith": computes, "math": computes},
		patterns: []convert.Pattern{
			named("emulate", "arith", emulate), named("emulate", "math", emulate),
		},
	}.and(onlyIf(needsEmulation, named("emulate", "vector.fma", emulate), named("emulate", "vector.reduction", emulate))).
		and(formulas(formula("arith.scaling_extf", scale(term.mul)), formula("arith.scaling_truncf", scale(term.div))))
}

func needsEmulation(op *ir.Operation) bool {
	if op.NumOperands() == 0 || op.NumResults() == 0 {
		return false
	}
	if !isEmulated(op.Operand(0).Type()) && !isEmulated(op.Result(0).Type()) {
		return roundingOf(op) != arith.RoundingModeToNearestEven && !onTensors(op)
	}
	return !onTensors(op) && op.Name() != "arith.bitcast" && op.Name() != "arith.select"
}

func roundingOf(op *ir.Operation) arith.RoundingMode {
	if truncate, ok := ir.As[arith.TruncFOp](op); ok {
		mode, _ := truncate.Roundingmode()
		return mode
	}
	return arith.RoundingModeToNearestEven
}

// scale returns the formula for an op that multiplies or divides by the power of two in its
// second operand.
func scale(by func(x, y term) term) func([]term, ir.Type) term {
	return func(x []term, result ir.Type) term {
		b, wide := x[0].b, ir.Type(types.F64(result.Context()))
		power := convertTo(b, types.FloatOf(b.Context(), types.FormatF8E8M0FNU), x[1].v)
		for _, t := range [...]ir.Type{x[0].v.Type(), result} {
			if bitsIn(t) > bitsIn(wide) {
				wide = types.ElementOf(t)
			}
		}
		return term{b, convertTo(b, types.ElementOf(result), by(term{b, convertTo(b, wide, x[0].v)}, term{b, convertTo(b, wide, power)}).v)}
	}
}

func emulate(r *convert.Rewriter, op *ir.Operation) bool {
	b, to := r.Builder, types.ElementOf(op.Result(0).Type())
	switch x := (term{b, op.Operand(0)}); {
	case op.Name() == "arith.extf" || op.Name() == "arith.truncf":
		if isEmulated(x.v.Type()) {
			x = decode(x)
		}
		if isEmulated(to) {
			return replace(r, op, encode(x, to.(*types.Float), roundingOf(op)).v)
		}
		rounded := term{b, convertTo(b, to, x.v)}
		if mode := roundingOf(op); mode != arith.RoundingModeToNearestEven {
			rounded = redirect(x, rounded, mode)
		}
		return replace(r, op, rounded.v)
	case op.Name() == "arith.scaling_extf" || op.Name() == "arith.scaling_truncf":
		return r.Decline("it must be expanded first")
	}
	// A result in f64 is near enough to exact that rounding it again does no harm.
	f64 := types.F64(r.Context())
	operands, results := op.Operands(), op.ResultTypes()
	for i, v := range operands {
		if isEmulated(v.Type()) {
			operands[i] = convertTo(b, f64, v)
		}
	}
	for i, t := range results {
		if isEmulated(t) {
			results[i] = types.WithElement(t, f64)
		}
	}
	wide := b.Create(op.OpName(), ir.Parts{Operands: operands, Results: results})
	wide.CopyAttributes(op)
	values := wide.Results()
	for i, t := range op.ResultTypes() {
		if isEmulated(t) {
			values[i] = convertTo(b, types.ElementOf(t), values[i])
		}
	}
	return replace(r, op, values...)
}

func signlessOf(ctx *ir.Context, width int) ir.Type {
	return types.IntegerOf(ctx, width, types.Signless)
}

// redirect corrects nearest, which is x rounded to nearest, for another mode of rounding. The
// bits of floats count up with their magnitude.
func redirect(x, nearest term, mode arith.RoundingMode) term {
	narrow, wide := types.ElementOf(nearest.v.Type()), types.ElementOf(x.v.Type())
	bits := nearest.as(arith.Bitcast, signlessOf(narrow.Context(), bitsIn(narrow)))
	size, got := x.abs(), nearest.as(arith.ExtF, wide).abs()
	larger, smaller := bits.add(bits.of(1)).as(arith.Bitcast, narrow), bits.sub(bits.of(1)).as(arith.Bitcast, narrow)
	outward, inward := got.lt(size).pick(larger, nearest), size.lt(got).pick(smaller, nearest)
	switch mode {
	case arith.RoundingModeUpward:
		return x.lt(x.of(0)).pick(inward, outward)
	case arith.RoundingModeDownward:
		return x.lt(x.of(0)).pick(outward, inward)
	case arith.RoundingModeToNearestAway:
		return size.sub(got).eq(larger.as(arith.ExtF, wide).abs().sub(size)).pick(outward, nearest)
	}
	return inward
}

// A format is what the conversions need to know of a small float. It is read off the type.
type format struct {
	width, fraction int // in bits
	bias            int
	signed          bool
	greatest        int64 // the bits of the greatest finite value
	infinity, nan   int64 // their bits, or -1
	negativeZero    bool
}

func formatOf(t *types.Float) format {
	value := func(bits int64) float64 { return attr.FloatOfBits(t, uint64(bits), 0).Float64() }
	f := format{width: t.Width(), fraction: t.Precision() - 1, infinity: -1, nan: -1}
	top := int64(1) << (f.width - 1)
	f.signed = !(value(top) > 0)
	f.negativeZero = value(top) == 0
	f.bias = 1 - math.Ilogb(value(1<<f.fraction))
	if f.greatest = top - 1; !f.signed {
		f.greatest = 2*top - 1
	}
	if math.IsNaN(value(top)) {
		f.nan = top
	}
	for ; math.IsNaN(value(f.greatest)) || math.IsInf(value(f.greatest), 0); f.greatest-- {
		if math.IsInf(value(f.greatest), 0) {
			f.infinity, f.nan = f.greatest, f.greatest|1<<(f.fraction-1)
		} else {
			f.nan = f.greatest
		}
	}
	return f
}

// smallestNormal creates the least positive normal number of a float, as a value of type t.
func smallestNormal(b *ir.Builder, t ir.Type, of *types.Float) *ir.Value {
	low, high := uint64(1)<<(of.Precision()-1), uint64(0)
	switch {
	case of.Precision() == 1: // it has no subnormals
		low = 0
	case of.Width() == 80: // its leading bit is stored
		high = 1
	case of.Width() == 128:
		high = 1 << (of.Precision() - 65)
	}
	least := attr.FloatOfBits(of, low, high)
	if isEmulated(of) {
		least = attr.FloatOf(types.ElementOf(t), least.Float64())
	}
	return uniform(b, t, least)
}

// decode returns an emulated float as an f32.
func decode(x term) term {
	ctx := x.b.Context()
	f, f32, i32 := formatOf(types.ElementOf(x.v.Type()).(*types.Float)), types.F32(ctx), types.I32(ctx)
	all := x.as(arith.Bitcast, signlessOf(ctx, f.width)).as(arith.ExtUI, i32)
	bits := all
	if f.signed {
		bits = all.and(all.bits(1<<(f.width-1) - 1))
	}
	v := bits.shl(23-f.fraction).add(bits.bits(int64(127-f.bias)<<23)).as(arith.Bitcast, f32)
	small := v.of(math.Ldexp(1, -f.bias))
	if f.fraction > 0 {
		small = bits.as(arith.SIToFP, f32).mul(v.of(math.Ldexp(1, 1-f.bias-f.fraction)))
	}
	v = bits.lt(bits.bits(1<<f.fraction)).pick(small, v)
	v = bits.bits(f.greatest).lt(bits).pick(v.of(math.NaN()), v)
	v = bits.eq(bits.bits(f.infinity)).pick(v.of(math.Inf(1)), v)
	v = all.eq(bits).pick(v, v.neg())
	return all.eq(all.bits(f.nan)).pick(v.of(math.NaN()), v)
}

// encode rounds a float that LLVM has to an emulated one. What is too large becomes infinite,
// or else NaN, or else the greatest value, as the format allows.
func encode(x term, t *types.Float, mode arith.RoundingMode) term {
	ctx := x.b.Context()
	f, f64, i64 := formatOf(t), types.F64(ctx), types.I64(ctx)
	if bitsIn(x.v.Type()) > 64 { // rounding to odd keeps what decides the second rounding
		inward := redirect(x, x.as(arith.TruncF, f64), arith.RoundingModeTowardZero)
		bits := inward.as(arith.Bitcast, i64)
		x = inward.as(arith.ExtF, types.ElementOf(x.v.Type())).eq(x).pick(bits, bits.or(bits.of(1))).as(arith.Bitcast, f64)
	}
	x = x.as(arith.ExtF, f64)
	raw := x.as(arith.Bitcast, i64)
	negative, size := raw.lt(raw.of(0)), x.abs().with(arith.MinNumF, x.of(0x1p200))

	// Count in units of the last place, which stays the same below the least normal exponent.
	least := 1 - f.bias
	if f.fraction == 0 {
		least = -f.bias
	}
	exponent := size.as(arith.Bitcast, i64).shr(52).sub(raw.of(1023)).with(arith.MaxSI, raw.bits(int64(least)))
	units := size.mul(raw.bits(int64(1023+f.fraction)).sub(exponent).shl(52).as(arith.Bitcast, f64))
	away := map[arith.RoundingMode]func() term{
		arith.RoundingModeUpward: negative.not, arith.RoundingModeDownward: func() term { return negative },
		arith.RoundingModeTowardZero: func() term { return negative.of(0) },
	}[mode]
	switch {
	case away != nil:
		units = away().pick(units.call(mathops.Ceil), units.call(mathops.Floor))
	case mode == arith.RoundingModeToNearestAway:
		units = units.call(mathops.Round)
	default:
		units = units.call(mathops.RoundEven)
	}
	bits := exponent.add(raw.bits(int64(f.bias-1))).shl(f.fraction).add(units.as(arith.FPToSI, i64)).with(arith.MaxSI, raw.of(0))

	beyond := []int64{f.infinity, f.nan, f.greatest}
	tooLarge := raw.bits(beyond[slices.IndexFunc(beyond, func(bits int64) bool { return bits >= 0 })])
	if away != nil {
		tooLarge = away().or(x.abs().is(math.Inf(1))).pick(tooLarge, raw.bits(f.greatest))
	}
	bits = raw.bits(f.greatest).lt(bits).pick(tooLarge, bits)
	bits = x.ne(x).pick(raw.bits(max(f.nan, 0)), bits)
	if f.signed && !f.negativeZero {
		negative = negative.and(bits.ne(bits.of(0)))
	}
	if f.signed {
		bits = negative.pick(bits.or(raw.bits(1<<(f.width-1))), bits)
	}
	return bits.as(arith.TruncI, signlessOf(ctx, f.width)).as(arith.Bitcast, t)
}
