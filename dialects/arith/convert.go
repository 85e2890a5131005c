package arith

import (
	"cmp"
	"math/big"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/internal/fold"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/number"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/types"
)

// A resizing is [number.Int.ResizeS] or [number.Int.ResizeU].
type resizing func(x number.Int, width int) number.Int

func resized(op *ir.Operation, resize resizing) []define.Folded {
	return computed(op, func(x fold.Operands) (number.Int, bool) { return resize(x[0], fold.Width(op.Result(0).Type())), true })
}

// floatIn returns the element of op's first operand, as a float.
func floatIn(op *ir.Operation, x fold.Operands) number.Float {
	return x[0].Bitcast(fold.Format(op.Operand(0).Type()))
}

func foldExtSI(op *ir.Operation) []define.Folded { return resized(op, number.Int.ResizeS) }
func foldExtUI(op *ir.Operation) []define.Folded { return resized(op, number.Int.ResizeU) }

func foldTruncI(op *ir.Operation) []define.Folded {
	if inner := op.Operand(0).DefiningOp(); isExtension(inner) && inner.Operand(0).Type() == op.Result(0).Type() {
		return define.FoldTo(inner.Operand(0))
	}
	return resized(op, number.Int.ResizeS)
}

func foldIndexCast(op *ir.Operation) []define.Folded {
	return foldIndexConversion(op, number.Int.ResizeS)
}
func foldIndexCastUI(op *ir.Operation) []define.Folded {
	return foldIndexConversion(op, number.Int.ResizeU)
}

// foldIndexConversion also undoes the opposite conversion, if that lost no bits. As
// in MLIR, an index is taken to have 64.
func foldIndexConversion(op *ir.Operation, resize resizing) []define.Folded {
	in, out := op.Operand(0), op.Result(0)
	if inner := in.DefiningOp(); inner != nil && inner.OpName() == op.OpName() &&
		inner.Operand(0).Type() == out.Type() && fold.Width(in.Type()) >= fold.Width(out.Type()) {
		return define.FoldTo(inner.Operand(0))
	}
	return resized(op, resize)
}

func foldBitcast(op *ir.Operation) []define.Folded {
	if op.Operand(0).Type() == op.Result(0).Type() {
		return define.FoldTo(op.Operand(0))
	}
	return resized(op, number.Int.ResizeU)
}

func foldSIToFP(op *ir.Operation) []define.Folded { return foldToFloat(op, number.Int.FloatS) }
func foldUIToFP(op *ir.Operation) []define.Folded { return foldToFloat(op, number.Int.FloatU) }

func foldToFloat(op *ir.Operation, convert func(number.Int, types.FloatFormat) number.Float) []define.Folded {
	format := fold.Format(op.Result(0).Type())
	return computed(op, func(x fold.Operands) (number.Int, bool) {
		return convert(x[0], format).Bitcast(), format != types.FormatF8E8M0FNU
	})
}

func foldFPToSI(op *ir.Operation) []define.Folded { return foldToInteger(op, number.Float.IntS) }
func foldFPToUI(op *ir.Operation) []define.Folded { return foldToInteger(op, number.Float.IntU) }

// foldToInteger leaves alone a number that the result has no room for.
func foldToInteger(op *ir.Operation, convert func(number.Float, int) (number.Int, bool)) []define.Folded {
	return computed(op, func(x fold.Operands) (number.Int, bool) {
		return convert(floatIn(op, x), fold.Width(op.Result(0).Type()))
	})
}

// foldExactly converts a constant float only where nothing is lost, so that no
// rounding mode matters.
func foldExactly(op *ir.Operation) []define.Folded {
	return computed(op, func(x fold.Operands) (number.Int, bool) {
		return fold.Bits(floatIn(op, x).Convert(fold.Format(op.Result(0).Type())))
	})
}

func foldExtF(op ExtFOp) []define.Folded {
	if inner, ok := fold.Source[TruncFOp](op.Op(), op.In()); ok && inner.In().Type() == op.Out().Type() {
		own, _ := op.Fastmath()
		if theirs, _ := inner.Fastmath(); own&theirs&FastMathContract != 0 {
			return define.FoldTo(inner.In())
		}
	}
	return foldExactly(op.Op())
}

func foldTruncF(op TruncFOp) []define.Folded {
	if in := beforeWidening(op); in != nil && in.Type() == op.Out().Type() {
		return define.FoldTo(in)
	}
	return foldExactly(op.Op())
}

// beforeWidening returns what op's operand was extended from with no loss, or nil.
func beforeWidening(op TruncFOp) *ir.Value {
	if inner, ok := fold.Source[ExtFOp](op.Op(), op.In()); ok && number.Includes(fold.Format(op.In().Type()), fold.Format(inner.In().Type())) {
		return inner.In()
	}
	return nil
}

func castPatterns() []rewrite.Pattern {
	return []rewrite.Pattern{
		on("extsi", "extend once", skipping("arith.extsi")),
		on("extui", "extend once", skipping("arith.extui")),
		rewrite.For("truncate once", truncateOnce),
		on("bitcast", "cast once", skipping("arith.bitcast")),
		on("index_cast", "extend in the cast", skipping("arith.extsi")),
		on("index_castui", "extend in the cast", skipping("arith.extui")),
		rewrite.For("extend what has no sign", extendUnsigned),
		rewrite.For("truncate an extension", truncateExtension),
		rewrite.For("shift in zeros", shiftInZeros),
		rewrite.For("round once", roundOnce),
	}
}

// skipping makes a cast take the operand of an earlier one of the named kind.
func skipping(name string) func(*rewrite.Rewriter, *ir.Operation) bool {
	return func(r *rewrite.Rewriter, op *ir.Operation) bool {
		inner := op.Operand(0).DefiningOp()
		return inner != nil && inner != op && inner.Name() == name && setOperands(r, op, inner.Operand(0))
	}
}

// truncateOnce keeps a flag only if the bits that the first cut dropped are known to
// suit it. With nuw the value between the cuts has no sign, so either flag tells.
func truncateOnce(r *rewrite.Rewriter, op TruncIOp) bool {
	inner, ok := fold.Source[TruncIOp](op.Op(), op.In())
	if !ok {
		return false
	}
	if own, theirs := op.OverflowFlags(), inner.OverflowFlags(); own&OverflowNUW == 0 || theirs == OverflowNone {
		op.Op().SetProperty("overflowFlags", OverflowAttrOf(r.Context(), own&theirs))
	}
	return setOperands(r, op.Op(), inner.In())
}

func extendUnsigned(r *rewrite.Rewriter, op ExtSIOp) bool {
	inner, ok := ir.As[ExtUIOp](op.In().DefiningOp())
	return ok && replace(r, op.Op(), ExtUI(r.Builder, op.Out().Type(), inner.In()))
}

func truncateExtension(r *rewrite.Rewriter, op TruncIOp) bool {
	inner := op.In().DefiningOp()
	if !isExtension(inner) {
		return false
	}
	switch in, out := inner.Operand(0), op.Out().Type(); cmp.Compare(fold.Width(in.Type()), fold.Width(out)) {
	case 1:
		return setOperands(r, op.Op(), in)
	case -1:
		return replace(r, op.Op(), like(r, inner, out, in))
	}
	return false
}

// The bits that a shift brings in do not matter if just those are then cut off.
func shiftInZeros(r *rewrite.Rewriter, op TruncIOp) bool {
	shift, ok := ir.As[ShRSIOp](op.In().DefiningOp())
	if !ok || !fold.Is(shift.Rhs(), int64(fold.Width(op.In().Type())-fold.Width(op.Out().Type()))) {
		return false
	}
	count := Constant(r.Builder, fold.ValueOf(shift.Rhs()).(attr.Typed))
	return replace(r, op.Op(), TruncI(r.Builder, op.Out().Type(), ShRUI(r.Builder, shift.Lhs(), count)))
}

// roundOnce skips a conversion that loses nothing before one that rounds.
func roundOnce(r *rewrite.Rewriter, op TruncFOp) bool {
	if in := beforeWidening(op); in != nil && fold.Width(in.Type()) > fold.Width(op.Out().Type()) {
		return setOperands(r, op.Op(), in)
	}
	inner := op.In().DefiningOp()
	if _, directed := op.Roundingmode(); directed || !convertsExactly(inner) {
		return false
	}
	return replace(r, op.Op(), like(r, inner, op.Out().Type(), inner.Operand(0)))
}

// convertsExactly reports whether op makes floats of integers, and has one for each.
func convertsExactly(op *ir.Operation) bool {
	_, isSigned := ir.As[SIToFPOp](op)
	if _, isUnsigned := ir.As[UIToFPOp](op); !isSigned && !isUnsigned {
		return false
	}
	width, format := fold.Width(op.Operand(0).Type()), fold.Format(op.Result(0).Type())
	if digits := width - int(number.Bool(isSigned).Uint64()); digits > number.Precision(format) {
		return false
	}
	within := func(bound *big.Int) bool { // a small format may have the digits, but not the range
		exact := new(big.Float).SetInt(bound)
		rounded := number.FloatOfBig(exact, format)
		return !rounded.IsNaN() && rounded.Big().Cmp(exact) == 0
	}
	least, most := reading{isSigned, width}.bounds()
	return within(least) && within(most)
}
