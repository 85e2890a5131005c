package lower

import (
	"slices"

	"github.com/gomlir/gomlir/convert"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/lower/internal/tollvm"
	"github.com/gomlir/gomlir/types"
)

// expandVectors leaves only the ops of vector that move elements, reach memory or reduce one row.
func expandVectors() step {
	return always(
		withoutMask("vector.contract"), withoutMask("vector.outerproduct"), withoutMask("vector.multi_reduction"),
		convert.For("to slices", expandScan),
	).and(onlyIf(printsVector, convert.For("to scalars", expandPrint)))
}

// lowerMultiReductions is a part of expandVectors.
func lowerMultiReductions() step {
	const name = "vector.multi_reduction"
	masks := func(op *ir.Operation) bool { return op.Region(0).Entry().First().Name() == name }
	return always(withoutMask(name)).and(onlyIf(masks, unmask().patterns...))
}

// withoutMask returns the pattern for an op that could have a mask.
func withoutMask(name string) convert.Pattern {
	return named("to rows", name, func(r *convert.Rewriter, op *ir.Operation) bool {
		v := reduceUnder(r, op, nil)
		return v != nil && replace(r, op, v)
	})
}

// unmask does away with vector.mask.
func unmask() step {
	return always(convert.For("into its op", func(r *convert.Rewriter, op vector.MaskOp) bool {
		body := op.MaskRegion().Entry()
		inner := body.First()
		if through := op.Passthru(); through != nil && types.WithElement(through.Type(), types.I1(r.Context())) != op.Mask().Type() {
			return r.Decline("its mask does not say which elements pass through")
		}
		switch inner.Name() {
		case "vector.yield":
		case "vector.transfer_read", "vector.transfer_write":
			define.SetOperands(inner, "mask", op.Mask())
		case "vector.gather":
			gather, _ := ir.As[vector.GatherOp](inner)
			define.SetOperands(inner, "mask", arith.AndI(r.Builder, gather.Mask(), op.Mask()))
		default:
			v := reduceUnder(r, inner, op.Mask())
			if v == nil {
				return false
			}
			r.Replace(inner, v)
		}
		results := splice(r, body)
		if op.Passthru() != nil {
			results[0] = arith.Select(r.Builder, op.Mask(), results[0], op.Passthru())
		}
		return replace(r, op.Op(), results...)
	}))
}

// inRows reports whether t is a scalar, or a vector whose rows can be counted and are not too many.
func inRows(t ir.Type) bool {
	v, ok := t.(*types.Vector)
	return !ok || tollvm.HasRows(v)
}

func vectorOf(v *ir.Value) *types.Vector { return v.Type().(*types.Vector) }

// positions returns every position in an array of the shape, in row-major order.
func positions(shape []int64) [][]int64 {
	all := [][]int64{nil}
	for _, n := range shape {
		var longer [][]int64
		for _, p := range all {
			for i := range n {
				longer = append(longer, append(slices.Clip(p), i))
			}
		}
		all = longer
	}
	return all
}

// part returns what lies at a position of v, which is all of it if the position is empty.
func part(b *ir.Builder, v *ir.Value, position ...int64) *ir.Value {
	if len(position) == 0 {
		return v
	}
	return vector.Extract(b, v, nil, position)
}

// withPart is the inverse of part.
func withPart(b *ir.Builder, v, part *ir.Value, position ...int64) *ir.Value {
	if len(position) == 0 {
		return part
	}
	return vector.Insert(b, part, v, nil, position)
}

func expandScan(r *convert.Rewriter, op vector.ScanOp) bool {
	b, t, dim := r.Builder, vectorOf(op.Source()), op.ReductionDim()
	if t.IsScalable() || !inRows(t) || !signless(t) {
		return r.Decline("%v cannot be scanned a slice at a time", t)
	}
	offsets, sizes, steps := make([]int64, t.Rank()), t.Shape(), slices.Repeat([]int64{1}, t.Rank())
	sizes[dim] = 1
	slice := func(i int64) *ir.Value {
		offsets[dim] = i
		return vector.ExtractStridedSlice(b, op.Source(), offsets, sizes, steps)
	}
	acc, lag := vector.ShapeCast(b, types.VectorOf(t.Element(), sizes...), op.InitialValue()), int64(1)
	if op.Inclusive() {
		acc, lag = slice(0), 0
	}
	result := op.Source()
	for i := range t.Dim(int(dim)) {
		if i > 0 {
			acc = combinerOf(op.Kind(), t).combine(b, acc, slice(i-lag))
		}
		offsets[dim] = i
		result = vector.InsertStridedSlice(b, acc, result, offsets, steps)
	}
	return replace(r, op.Op(), result, vector.ShapeCast(b, op.InitialValue().Type(), acc))
}

func printsVector(op *ir.Operation) bool {
	if op.NumOperands() == 0 {
		return false
	}
	_, ok := op.Operand(0).Type().(*types.Vector)
	return ok || isEmulated(op.Operand(0).Type())
}

func expandPrint(r *convert.Rewriter, op vector.PrintOp) bool {
	b, v := r.Builder, op.Source()
	if !inRows(v.Type()) {
		return r.Decline("it cannot take %v a row at a time", v.Type())
	}
	if isEmulated(v.Type()) {
		v = arith.ExtF(b, types.WithElement(v.Type(), types.F32(r.Context())), v)
	}
	if t, ok := v.Type().(*types.Vector); ok && t.Rank() == 0 {
		v = vector.ShapeCast(b, types.VectorOf(t.Element(), 1), v)
	}
	printNested(b, v)
	if op.Punctuation() != vector.PrintPunctuationNoPunctuation {
		punctuate(b, op.Punctuation())
	}
	return replace(r, op.Op())
}

func punctuate(b *ir.Builder, p vector.PrintPunctuation) { vector.BuildPrint(b).Punctuation(p).Build() }

// printNested prints a scalar, or a vector with a loop for each row.
func printNested(b *ir.Builder, v *ir.Value) {
	t, ok := v.Type().(*types.Vector)
	if !ok {
		vector.BuildPrint(b).Source(v).Punctuation(vector.PrintPunctuationNoPunctuation).Build()
		return
	}
	punctuate(b, vector.PrintPunctuationOpen)
	printNested(b, part(b, v, 0))
	if t.Rank() > 1 {
		for i := int64(1); i < t.Dim(0); i++ {
			punctuate(b, vector.PrintPunctuationComma)
			printNested(b, part(b, v, i))
		}
	} else {
		one, n := []*ir.Value{arith.ConstantIndex(b, 1)}, arith.ConstantIndex(b, t.Dim(0))
		if t.IsScalable() {
			n = arith.MulI(b, n, vector.Vscale(b))
		}
		bounds{one, []*ir.Value{n}, one}.each(b, func(i []*ir.Value) {
			punctuate(b, vector.PrintPunctuationComma)
			printNested(b, vector.Extract(b, v, i, []int64{types.Dynamic}))
		})
	}
	punctuate(b, vector.PrintPunctuationClose)
}
