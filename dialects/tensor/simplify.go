package tensor

import (
	"slices"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/internal/destination"
	"github.com/gomlir/gomlir/dialects/internal/match"
	"github.com/gomlir/gomlir/dialects/internal/reshape"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/types"
)

// CanonicalPatterns implements [rewrite.Canonicalizer].
func (dialect) CanonicalPatterns() []rewrite.Pattern {
	return match.Guarded("arith",
		[]rewrite.Pattern{
			match.Rule("join bitcasts", func(r *rewrite.Rewriter, op BitcastOp) *ir.Value {
				if inner, ok := match.Def[BitcastOp](op.Source()); ok && inner != op {
					return match.SetOperand(r, op.Op(), 0, inner.Source())
				}
				return nil
			}),
			match.Rule("join casts", joinCasts),
			match.Rule("take a cast into its source", absorbCast),
			match.Rule("find a size", findDim),
			match.Rule("find an element", findElement),
			match.Rule("cast one operand", func(r *rewrite.Rewriter, op ConcatOp) *ir.Value {
				if inputs := op.Inputs(); len(inputs) == 1 {
					return Cast(r.Builder, op.Result().Type(), inputs[0])
				}
				return nil
			}),
			rewrite.For("sharpen the types", sharpenConcat),
			rewrite.For("drop casts", func(r *rewrite.Rewriter, op InsertOp) bool { return match.DropTensorCasts(r, op.Op(), "dest", Cast) }),
			match.Rule("join reshapes", func(r *rewrite.Rewriter, op ReshapeOp) *ir.Value {
				if inner, ok := match.Def[ReshapeOp](op.Source()); ok && inner != op {
					return match.SetOperand(r, op.Op(), 0, inner.Source())
				}
				return nil
			}),
		},
		match.Each("take in constant sizes", "tensor", "empty generate", func(r *rewrite.Rewriter, op *ir.Operation) bool {
			field := define.OpDeclarationOf(op).Operands[0].Name
			sizes, changed := match.SharperSizes(op, field)
			return changed && match.Retype(r, op, Cast, func() {
				op.SetOperands(sizes.Values()...)
				setShape(op.Result(0), sizes.Static())
			})
		}),
		match.Each("join reshapes", "tensor", "expand_shape collapse_shape", reshaper().Join),
		match.Each("reshape what is made", "tensor", "expand_shape collapse_shape", reshapeMade),
		[]rewrite.Pattern{rewrite.For("sharpen the types", sharpenExpansion), rewrite.For("drop casts", collapseUncast)},
		slicePatterns(), padPatterns())
}

func setShape(v *ir.Value, shape []int64) { v.SetType(ranked(v).WithShape(shape...)) }

// sharpest returns the shape that has each size that either has, and false if they disagree.
func sharpest(a, b []int64) ([]int64, bool) {
	if len(a) != len(b) || !types.CompatibleDims(a, b) {
		return nil, false
	}
	joined := slices.Clone(a)
	for i, n := range b {
		joined[i] = max(joined[i], n) // a dynamic size is the least of numbers
	}
	return joined, true
}

// joinCasts drops the middle of two casts, unless that states more than the ends do.
func joinCasts(r *rewrite.Rewriter, op CastOp) *ir.Value {
	inner, ok := match.Def[CastOp](op.Source())
	if !ok || inner == op {
		return nil
	}
	from, fromRanked := inner.Source().Type().(*types.Tensor)
	to, toRanked := op.Dest().Type().(*types.Tensor)
	var ends []int64
	switch {
	case fromRanked && toRanked:
		ends, ok = sharpest(from.Shape(), to.Shape())
	case fromRanked:
		ends = from.Shape()
	case toRanked:
		ends = to.Shape()
	}
	if middle, isRanked := op.Source().Type().(*types.Tensor); isRanked {
		all, _ := sharpest(ends, middle.Shape())
		ok = ok && (fromRanked || toRanked) && slices.Equal(all, ends)
	}
	if !ok {
		return nil
	}
	return Cast(r.Builder, op.Dest().Type(), inner.Source())
}

// absorbCast makes anew, with the sizes that a cast states, what that is a cast of.
func absorbCast(r *rewrite.Rewriter, op CastOp) *ir.Value {
	t := op.Dest().Type()
	if !match.Refines(t, op.Source().Type()) {
		return nil
	}
	known := func(sizes match.List, dropped []bool) match.List {
		shape := match.Shape(op.Dest())
		for i := range sizes {
			if dropped == nil || !dropped[i] {
				if shape[0] != types.Dynamic {
					sizes[i] = match.Number(shape[0])
				}
				shape = shape[1:]
			}
		}
		return sizes
	}
	if empty, ok := match.Def[EmptyOp](op.Source()); ok {
		return Empty(r.Builder, t, known(match.ListOf(match.Shape(op.Source()), empty.DynamicSizes()), nil).Values()...)
	}
	if slice, ok := match.Def[ExtractSliceOp](op.Source()); ok {
		s := match.SliceOf(slice.Op())
		s.Sizes = known(s.Sizes, match.Dropped(s.Sizes.Static(), match.Shape(op.Source())))
		made := r.Clone(slice.Op(), nil)
		if match.Try(r, made, func() { s.Write(made); made.Result(0).SetType(t) }) {
			return made.Result(0)
		}
		r.Erase(made)
	}
	return nil
}

func findDim(r *rewrite.Rewriter, op DimOp) *ir.Value {
	source := op.Source().DefiningOp()
	if source == nil {
		return nil
	}
	if destinations := destination.Of(source); op.Source().Index() < len(destinations) && destinations[op.Source().Index()] != op.Source() {
		return match.SetOperand(r, op.Op(), 0, destinations[op.Source().Index()])
	}
	switch view, _ := define.As[define.View](source); view := view.(type) {
	case CastOp:
		if view.Source() != op.Source() && match.Try(r, op.Op(), func() { op.Op().SetOperand(0, view.Source()) }) {
			return op.Result()
		}
	case ReshapeOp:
		size := Extract(r.Builder, view.Shape(), op.Index())
		return match.Cast(arith.IndexCast).To(r.Builder, op.Result().Type(), size)
	case EmptyOp:
		if i, ok := match.DimOf(op.Op()); ok {
			return match.ListOf(match.Shape(op.Source()), view.DynamicSizes())[i].Value
		}
	}
	return nil
}

func findElement(r *rewrite.Rewriter, op ExtractOp) *ir.Value {
	switch view, _ := define.As[define.View](op.Tensor().DefiningOp()); view := view.(type) {
	case CastOp:
		if _, isRanked := view.Source().Type().(*types.Tensor); isRanked && view.Source() != op.Tensor() {
			return match.SetOperand(r, op.Op(), 0, view.Source())
		}
	case arith.IndexCastOp:
		return arith.IndexCast(r.Builder, op.Result().Type(), Extract(r.Builder, view.In(), op.Indices()...))
	case GenerateOp:
		// Memory may have changed since the tensor was made, so its body must not read any.
		if accesses, known := define.EffectsOf(view.Op()); !known || len(accesses) > 0 || view.Op().Contains(op.Op()) {
			return nil
		}
		var mapping ir.Mapping
		body := view.Body().Entry()
		for i, index := range op.Indices() {
			mapping.MapValue(body.Arg(i), index)
		}
		for inner := body.First(); inner != body.Last(); inner = inner.Next() {
			r.Clone(inner, &mapping)
		}
		return mapping.Value(body.Last().Operand(0))
	}
	return nil
}

// sharpenConcat gives the operands and the result the sizes that any of them has.
func sharpenConcat(r *rewrite.Rewriter, concat ConcatOp) bool {
	op, dim := concat.Op(), concat.Dim()
	shape, _ := sharpest(impliedConcatResult(op.Context(), dim, concat.Inputs()).(*types.Tensor).Shape(), match.Shape(concat.Result()))
	changed := false
	for i, v := range concat.Inputs() {
		own := slices.Clone(shape)
		own[dim] = match.Shape(v)[dim]
		if !slices.Equal(own, match.Shape(v)) {
			match.SetOperand(r, op, i, Cast(r.Builder, ranked(v).WithShape(own...), v))
			changed = true
		}
	}
	return changed || !slices.Equal(shape, match.Shape(concat.Result())) && match.Retype(r, op, Cast, func() { setShape(concat.Result(), shape) })
}

// reshapeMade makes in the new shape a tensor that is made from scalars.
func reshapeMade(r *rewrite.Rewriter, op *ir.Operation) bool {
	t, source := op.Result(0).Type(), op.Operand(0)
	if !match.IsStatic(op.Result(0)) || !match.IsStatic(source) {
		return false
	}
	if splat, ok := match.Def[SplatOp](source); ok {
		r.Replace(op, Splat(r.Builder, t, splat.Input()))
		return true
	}
	elements, ok := match.Def[FromElementsOp](source)
	if ok {
		r.Replace(op, FromElements(r.Builder, t, elements.Elements()...))
	}
	return ok
}

// sharpenExpansion takes in the constant sizes of an expansion of a cast, where the cast's source has a size.
func sharpenExpansion(r *rewrite.Rewriter, expand ExpandShapeOp) bool {
	op, source := expand.Op(), match.Sharpen(expand.Src())
	if source == expand.Src() {
		return false
	}
	sizes, groups := match.OutputShape(op), expand.Reassociation()
	old := slices.Clone(sizes)
	for i, group := range groups {
		for _, d := range group {
			if match.Shape(source)[i] != types.Dynamic {
				sizes[d] = sizes[d : d+1].Folded(0)[0]
			}
		}
	}
	if slices.Equal(sizes, old) {
		return false
	}
	shape := reshape.Collapse(sizes.Static(), groups)
	if !types.CompatibleDims(shape, match.Shape(source)) {
		return false
	}
	cast := Cast(r.Builder, ranked(source).WithShape(shape...), expand.Src())
	changed := match.Retype(r, op, Cast, func() {
		op.SetOperand(0, cast)
		sizes.Write(op, "static_output_shape", "output_shape")
		setShape(expand.Result(), sizes.Static())
	})
	if !changed {
		r.Erase(cast.DefiningOp())
	}
	return changed
}

func collapseUncast(r *rewrite.Rewriter, op CollapseShapeOp) bool {
	source := match.Sharpen(op.Src())
	return source != op.Src() && match.Retype(r, op.Op(), Cast, func() {
		op.Op().SetOperand(0, source)
		op.Result().SetType(impliedCollapseShapeResult(source, op.Reassociation()))
	})
}
