package vector

import (
	"math"
	"slices"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/internal/fold"
	"github.com/gomlir/gomlir/dialects/internal/match"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/number"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/types"
)

// maskSizes returns how many of the first elements are set in each dimension, if v is
// made by create_mask or constant_mask.
func maskSizes(v *ir.Value) (match.List, bool) {
	if mask, ok := match.Def[ConstantMaskOp](v); ok {
		return numbers(mask.MaskDimSizes()), true
	}
	mask, ok := match.Def[CreateMaskOp](v)
	if !ok {
		return nil, false
	}
	return match.Map(mask.Operands(), func(size *ir.Value) match.Index { return match.Index{N: types.Dynamic, Value: size} }), true
}

// remask creates a mask of the same kind as like.
func remask(b *ir.Builder, like *ir.Value, t ir.Type, sizes match.List) *ir.Value {
	if len(sizes) == 0 {
		sizes, _ = maskSizes(like) // a mask of no dimensions has one size all the same
		sizes = sizes[:1]
	}
	if _, constant := match.Def[ConstantMaskOp](like); !constant {
		return CreateMask(b, t, match.Map(sizes, func(x match.Index) *ir.Value { return x.Create(b) })...)
	}
	if slices.Contains(sizes.Static(), 0) {
		return ConstantMask(b, t, make([]int64, len(sizes)))
	}
	return ConstantMask(b, t, sizes.Static())
}

// dimsOfMask counts a mask of no dimensions as one of one element.
func dimsOfMask(v *ir.Value) []dim {
	if rankOf(v) == 0 {
		return []dim{{size: 1}}
	}
	return dimsOf(v.Type())
}

// maskValue returns what every element of a mask is, if that is known.
func maskValue(v *ir.Value) (set, known bool) {
	if c, ok := fold.Uniform(v); ok {
		return !c.Is(0), true
	}
	sizes, set := maskSizes(v)
	_, constant := match.Def[ConstantMaskOp](v)
	for i, size := range sizes.Folded(math.MinInt64) {
		d := dimsOfMask(v)[i]
		if size.Value == nil && size.N <= 0 {
			return false, true
		}
		set = set && size.N >= d.size && (constant || !d.scalable)
	}
	return set, set
}

func foldConstantMask(op ConstantMaskOp) []define.Folded {
	if set, known := maskValue(op.Result()); known {
		return match.Filled(op.Result().Type(), attr.Bool(op.Op().Context(), set))
	}
	return nil
}

func maskPatterns() []rewrite.Pattern {
	return []rewrite.Pattern{match.Rule("make a mask constant", constantMask), rewrite.For("drop a needless mask", dropMask)}
}

// timesScale returns n if v is n times vector.vscale.
func timesScale(v *ir.Value) (int64, bool) {
	if _, ok := match.Def[VscaleOp](v); ok {
		return 1, true
	}
	if product, ok := match.Def[arith.MulIOp](v); ok {
		if _, ok := match.Def[VscaleOp](product.Lhs()); ok {
			return match.Int(product.Rhs())
		}
	}
	return 0, false
}

func constantMask(r *rewrite.Rewriter, op CreateMaskOp) *ir.Value {
	sizes := make([]int64, op.Op().NumOperands())
	for i, d := range dimsOfMask(op.Result()) {
		n, known := match.Int(op.Op().Operand(i))
		if d.scalable && (!known || n > 0) {
			n, known = timesScale(op.Op().Operand(i))
			known = known && n >= d.size
		}
		sizes[i] = min(max(n, 0), d.size)
		if !known {
			return nil
		}
	}
	if slices.Contains(sizes, 0) {
		clear(sizes)
	}
	return ConstantMask(r.Builder, op.Result().Type(), sizes)
}

func dropMask(r *rewrite.Rewriter, op MaskOp) bool {
	body := op.MaskRegion().Entry()
	if set, _ := maskValue(op.Mask()); set || body.First() == body.Last() && op.Passthru() == nil {
		return match.Inline(r, op.Op(), op.MaskRegion())
	}
	if body.First() != body.Last() || !slices.Equal(dimsOf(op.Mask().Type()), dimsOf(op.Passthru().Type())) {
		return false
	}
	r.Replace(op.Op(), arith.Select(r.Builder, op.Mask(), body.Last().Operand(0), op.Passthru()))
	return true
}

func extractFromMask(r *rewrite.Rewriter, op ExtractOp) *ir.Value {
	sizes, _ := maskSizes(op.Source())
	position, t := positionOf(op.Op()), op.Result().Type()
	unset, unknown := false, false
	for i, d := range dimsOf(op.Source().Type()) {
		switch size := sizes[i].Folded(); {
		case size.Value == nil && size.N <= 0:
			unset = true
		case i >= len(position):
		case size.Value != nil:
			unknown = true
		case position[i].Value == nil:
			unset = unset || position[i].N >= size.N
		default:
			unknown = unknown || size.N < d.size || d.scalable
		}
	}
	switch {
	case rankOf(op.Result()) == 0 || unknown && !unset:
		return nil
	case unset:
		return arith.Materialize(r.Builder, match.Filled(t, attr.Bool(r.Context(), false))[0].Constant, t)
	}
	return remask(r.Builder, op.Source(), t, sizes[len(position):])
}

func sliceMask(r *rewrite.Rewriter, op ExtractStridedSliceOp) *ir.Value {
	sizes, _ := maskSizes(op.Source())
	for i, offset := range op.Offsets() {
		if size := sizes[i]; size.Value == nil {
			sizes[i].N = min(max(size.N-offset, 0), op.Sizes()[i])
		} else {
			sizes[i].Value = arith.SubI(r.Builder, size.Value, arith.ConstantIndex(r.Builder, offset))
		}
	}
	return remask(r.Builder, op.Source(), op.Result().Type(), sizes)
}

// castMask drops last dimensions of one element that is set.
func castMask(r *rewrite.Rewriter, op ShapeCastOp) *ir.Value {
	sizes, _ := maskSizes(op.Source())
	from, to := dimsOf(op.Source().Type()), dimsOf(op.Result().Type())
	n := len(to)
	if n == 0 || n >= len(from) || !slices.Equal(from[:n], to) || !match.All(from[n:], dim{size: 1}) || !sizes[n:].Are(1) {
		return nil
	}
	return remask(r.Builder, op.Source(), op.Result().Type(), sizes[:n])
}

func reductionPatterns() []rewrite.Pattern {
	return []rewrite.Pattern{
		rewrite.For("reduce one element", func(r *rewrite.Rewriter, op ReductionOp) bool {
			if len(withoutLeadingUnits(op.Vector())) > 0 || isMasked(op.Op()) && op.Acc() == nil {
				return false
			}
			return replaceReduction(r, op.Op(), op.Kind(), op.Acc(), op.Fastmath())
		}),
		rewrite.For("reduce one element", func(r *rewrite.Rewriter, op MultiReductionOp) bool {
			if !match.All(match.Permute(dimsOf(op.Source().Type()), op.ReductionDims()), dim{size: 1}) {
				return false
			}
			return replaceReduction(r, op.Op(), op.Kind(), op.Acc(), arith.FastMathNone)
		}),
		match.Rule("decide a comparison with a step", compareStep),
	}
}

// replaceReduction replaces an op that reduces dimensions of one element, with any mask around it.
func replaceReduction(r *rewrite.Rewriter, op *ir.Operation, kind CombiningKind, acc *ir.Value, flags arith.FastMathFlags) bool {
	root, t := op, op.Result(0).Type()
	if integer, ok := types.ElementOf(t).(*types.Integer); ok && integer.Signedness() != types.Signless {
		return false
	}
	reduced := func(v *ir.Value) *ir.Value {
		if isVector(op.Result(0)) {
			return ShapeCast(r.Builder, vectorOf(typeOf(v).Element(), dimsOf(t)), v)
		}
		return Extract(r.Builder, v, nil, make([]int64, rankOf(v)))
	}
	var mask *ir.Value
	if isMasked(op) {
		root = op.Parent()
		r.Before(root)
		mask = reduced(root.Operand(0))
	}
	v := reduced(op.Operand(0))
	if _, multiple := ir.As[MultiReductionOp](op); multiple {
		v = combine(r.Builder, kind, acc, v, flags)
	} else if acc != nil {
		v = combine(r.Builder, kind, v, acc, flags)
	}
	if mask != nil {
		v = arith.Select(r.Builder, mask, v, acc)
	}
	r.Replace(root, v)
	return true
}

func combine(b *ir.Builder, kind CombiningKind, x, y *ir.Value, flags arith.FastMathFlags) *ir.Value {
	type binary = func(*ir.Builder, *ir.Value, *ir.Value) *ir.Value
	if _, isFloat := types.ElementOf(x.Type()).(*types.Float); !isFloat {
		return map[CombiningKind]binary{
			CombiningAdd: arith.AddI, CombiningMul: arith.MulI, CombiningAnd: arith.AndI, CombiningOr: arith.OrI, CombiningXor: arith.XOrI,
			CombiningMinui: arith.MinUI, CombiningMinsi: arith.MinSI, CombiningMaxui: arith.MaxUI, CombiningMaxsi: arith.MaxSI,
		}[kind](b, x, y)
	}
	v := map[CombiningKind]binary{
		CombiningAdd: arith.AddF, CombiningMul: arith.MulF, CombiningMinnumf: arith.MinNumF, CombiningMaxnumf: arith.MaxNumF,
		CombiningMinimumf: arith.MinimumF, CombiningMaximumf: arith.MaximumF,
	}[kind](b, x, y)
	v.DefiningOp().SetProperty("fastmath", arith.FastMathAttrOf(b.Context(), flags))
	return v
}

// compareStep decides an unsigned comparison of 0, 1, 2… with a number that none of those reaches.
func compareStep(r *rewrite.Rewriter, op arith.CmpIOp) *ir.Value {
	step, isStep := match.Def[StepOp](op.Lhs())
	limit, constant := fold.Uniform(op.Rhs())
	if !isStep || !constant || isScalable(step.Result()) {
		return nil
	}
	p, last := number.Predicate(op.Predicate()), number.IntOf(count(typeOf(step.Result()))-1, limit.Width())
	order := last.CompareU(limit)
	if !p.IsUnsigned() && p.Admits(-1) != p.Admits(1) || order > 0 || order == 0 && p.Admits(0) != p.Admits(-1) {
		return nil
	}
	t := op.Result().Type()
	return arith.Materialize(r.Builder, match.Filled(t, attr.Bool(r.Context(), p.Admits(-1)))[0].Constant, t)
}
