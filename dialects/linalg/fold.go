package linalg

import (
	"maps"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/affinemap"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/internal/destination"
	"github.com/gomlir/gomlir/dialects/internal/match"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/types"
)

var materializeConstant = match.Materializer(arith.Materialize, "arith", "ub")

// CanonicalPatterns implements [rewrite.Canonicalizer].
func (dialect) CanonicalPatterns() []rewrite.Pattern {
	structured := strings.Join(append(slices.Sorted(maps.Keys(namedOps)), "generic", "map", "reduce", "transpose", "broadcast"), " ")
	return match.Guarded("arith tensor",
		match.Each("drop casts", "linalg", structured+" softmax", match.DropMemRefCasts),
		match.Each("drop a copy", "linalg", "generic broadcast", dropIdentity),
		fillPatterns(), packPatterns(),
		[]rewrite.Pattern{
			rewrite.For("drop a copy", func(r *rewrite.Rewriter, op CopyOp) bool {
				same := slices.Equal(op.Inputs(), op.Outputs())
				if same {
					r.Replace(op.Op(), op.Inputs()[:op.Op().NumResults()]...)
				}
				return same
			}),
			match.Rule("transpose the source", transposeSource),
			match.Rule("join broadcasts", joinBroadcasts),
			match.Rule("take a cast into its source", absorbCast),
		},
		match.Each("drop what has no elements", "linalg", structured, func(r *rewrite.Rewriter, op *ir.Operation) bool {
			empty := op.NumResults() == 0 && slices.ContainsFunc(op.Operands(), func(v *ir.Value) bool {
				return destination.IsMemRef(v.Type()) && slices.Contains(shapeOf(v), 0)
			})
			if empty {
				r.Erase(op)
			}
			return empty
		}),
		match.Each("sharpen the types", "linalg", structured, inferSizes),
		match.Each("drop casts", "linalg", structured+" softmax", func(r *rewrite.Rewriter, op *ir.Operation) bool {
			return match.DropTensorCasts(r, op, destination.Field(op), tensor.Cast)
		}))
}

// extents returns the number of steps of each loop, as far as the operands' types tell.
func (s Structured) extents() (extents []int64, maps []*affinemap.Map) {
	iterators, maps := s.Loops()
	extents = slices.Repeat([]int64{types.Dynamic}, len(iterators))
	for i, m := range maps {
		for j, e := range m.Results() {
			if e.Kind() == affinemap.KindDim && extents[e.Position()] == types.Dynamic {
				extents[e.Position()] = shapeOf(s.op.Operand(i))[j]
			}
		}
	}
	return extents, maps
}

func foldIndex(op IndexOp) []define.Folded {
	if s, ok := AsStructured(op.Op().Parent()); ok {
		if extents, _ := s.extents(); extents[op.Dim()] == 1 {
			return match.ToIndex(op.Op(), 0)
		}
	}
	return nil
}

func foldTranspose(op TransposeOp) []define.Folded {
	if op.Op().NumResults() == 0 || !slices.IsSorted(op.Permutation()) {
		return nil
	}
	return match.Same(op.Op(), op.Input())
}

// dropIdentity replaces an op that yields its operands' elements as they are.
func dropIdentity(r *rewrite.Rewriter, op *ir.Operation) bool {
	body := op.Region(0).Entry()
	if body.First() != body.Last() || op.NumOperands() == 0 {
		return false
	}
	iterators, maps := Structured{op}.Loops()
	if !match.All(maps, maps[0]) || !maps[0].IsPermutation() || !match.All(iterators, IteratorTypeParallel) {
		return false
	}
	outputs, values := Structured{op}.Outputs(), body.Last().Operands()
	for i, v := range values {
		if v.Block() != body {
			return false
		}
		values[i] = op.Operand(v.Index())
		from, isTensor := values[i].Type().(*types.Tensor)
		if to, ok := outputs[i].Type().(*types.Tensor); isTensor != ok || !ok && (values[i] != outputs[i] || op.NumResults() > 0) || ok && from.Encoding() != to.Encoding() {
			return false
		}
	}
	r.Replace(op, match.Map(op.Results(), func(v *ir.Value) *ir.Value { return match.Cast(tensor.Cast).To(r.Builder, v.Type(), values[v.Index()]) })...)
	return true
}

// inferSizes casts each operand to the sizes that the others imply.
func inferSizes(r *rewrite.Rewriter, op *ir.Operation) bool {
	if op.NumResults() == 0 || !slices.ContainsFunc(op.Operands(), func(v *ir.Value) bool { return slices.Contains(shapeOf(v), types.Dynamic) }) ||
		slices.ContainsFunc(op.OperandTypes(), destination.IsMemRef) {
		return false
	}
	extents, maps := Structured{op}.extents()
	if slices.ContainsFunc(maps, func(m *affinemap.Map) bool { return !m.IsProjectedPermutation() }) {
		return false
	}
	for i, m := range maps {
		for j, e := range m.Results() {
			extents[e.Position()] = max(extents[e.Position()], shapeOf(match.Sharpen(op.Operand(i)))[j])
		}
	}
	shapes := match.Map(op.Operands(), shapeOf)
	for i, m := range maps {
		for j, e := range m.Results() {
			if shapes[i][j] == types.Dynamic {
				shapes[i][j] = extents[e.Position()]
			}
		}
	}
	return castOperands(r, op, shapes)
}

// castOperands casts each operand to a shape, where that is another than it has, and
// gives the results the types of their destinations.
func castOperands(r *rewrite.Rewriter, op *ir.Operation, shapes [][]int64) bool {
	operands := op.Operands()
	var casts []*ir.Operation
	for i, shape := range shapes {
		if t, ok := operands[i].Type().(*types.Tensor); ok && !slices.Equal(shape, t.Shape()) {
			operands[i] = tensor.Cast(r.Builder, t.WithShape(shape...), operands[i])
			casts = append(casts, operands[i].DefiningOp())
		}
	}
	if casts != nil && match.Retype(r, op, tensor.Cast, func() {
		op.SetOperands(operands...)
		for i, v := range destination.Of(op) {
			op.Result(i).SetType(v.Type())
		}
	}) {
		return true
	}
	for _, cast := range casts {
		r.Erase(cast)
	}
	return false
}

// absorbCast makes a structured op give the sizes that a cast of its result states. The
// cast must be sure to run.
func absorbCast(r *rewrite.Rewriter, cast tensor.CastOp) *ir.Value {
	result, t := cast.Source(), cast.Dest().Type()
	s, ok := AsStructured(result.DefiningOp())
	if !ok || s.op.Block() != cast.Op().Block() || !match.Refines(t, result.Type()) || len(s.Outputs()) != s.op.NumResults() {
		return nil
	}
	shapes := match.Map(s.op.Operands(), shapeOf)
	shapes[len(s.Inputs())+result.Index()] = shapeOf(cast.Dest())
	r.Before(s.op)
	if !castOperands(r, s.op, shapes) {
		return nil
	}
	return result
}

func transposeSource(r *rewrite.Rewriter, op TransposeOp) *ir.Value {
	if op.Op().NumResults() == 0 {
		return nil
	}
	order := op.Permutation()
	if inner, ok := match.Def[TransposeOp](op.Input()); ok && inner != op {
		return Transpose(r.Builder, inner.Input(), op.Init(), match.Permute(inner.Permutation(), order)).Op().Result(0)
	}
	inner, ok := match.Def[BroadcastOp](op.Input())
	if !ok || !op.Input().HasOneUse() {
		return nil
	}
	added, input := inner.Dimensions(), inner.Input()
	kept := slices.DeleteFunc(match.Count(len(order)), func(d int64) bool { return slices.Contains(added, d) })
	own := match.Map(slices.DeleteFunc(slices.Clone(order), func(d int64) bool { return slices.Contains(added, d) }), func(d int64) int64 { return int64(slices.Index(kept, d)) })
	sizes := match.List(match.Permute(sizesOf(r.Builder, input), own))
	empty := tensor.Empty(r.Builder, types.TensorOf(elementOf(input), sizes.Static()...), sizes.Values()...)
	return Broadcast(r.Builder, Transpose(r.Builder, input, empty, own).Op().Result(0), op.Init(), match.Permute(match.Inverse(order), added)).Op().Result(0)
}

// sizesOf creates an op for each size of a tensor that is dynamic.
func sizesOf(b *ir.Builder, v *ir.Value) match.List {
	sizes := match.ListOf(shapeOf(v), nil)
	for i := range sizes {
		if sizes[i].N == types.Dynamic {
			sizes[i].Value = tensor.Dim(b, v, arith.ConstantIndex(b, int64(i)))
		}
	}
	return sizes
}

func joinBroadcasts(r *rewrite.Rewriter, op BroadcastOp) *ir.Value {
	inner, ok := match.Def[BroadcastOp](op.Input())
	if !ok || inner == op || op.Op().NumResults() == 0 {
		return nil
	}
	kept := slices.DeleteFunc(match.Count(len(shapeOf(op.Init()))), func(d int64) bool { return slices.Contains(op.Dimensions(), d) })
	added := slices.Sorted(slices.Values(append(op.Dimensions(), match.Permute(kept, inner.Dimensions())...)))
	return Broadcast(r.Builder, inner.Input(), op.Init(), added).Op().Result(0)
}
