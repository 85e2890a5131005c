package lower

import (
	"slices"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/convert"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/complexops"
	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// emptyOf creates a tensor.empty of type t, whose dynamic dimensions size gives.
func emptyOf(b *ir.Builder, t ir.Type, size func(dim int) *ir.Value) *ir.Value {
	var dynamic []*ir.Value
	for dim, static := range t.(types.Shaped).Shape() {
		if static == types.Dynamic {
			dynamic = append(dynamic, size(dim))
		}
	}
	return tensor.Empty(b, t, dynamic...)
}

// smallSplat is the most elements in a constant that is all one number, and is still stored.
const smallSplat = 1 << 12

// decomposeTensors says the ops that make a tensor in terms of loops, insertions and slices.
func decomposeTensors() step {
	largeSplat := func(op *ir.Operation) bool {
		dense, ok := op.Property("value").(*attr.Dense)
		return ok && isTensor(dense.Type()) && dense.IsSplat() && dense.Len() > smallSplat
	}
	return always(
		convert.For("to fill", func(r *convert.Rewriter, op tensor.SplatOp) bool {
			return replace(r, op.Op(), fill(r.Builder, tensor.Empty(r.Builder, op.Aggregate().Type(), op.DynamicSizes()...), op.Input()))
		}),
		convert.For("to loops", func(r *convert.Rewriter, op tensor.GenerateOp) bool {
			dest := tensor.Empty(r.Builder, op.Result().Type(), op.DynamicExtents()...)
			return replace(r, op.Op(), tabulate(r.Builder, dest, func(at []*ir.Value) *ir.Value { return splice(r, op.Body().Entry(), at...)[0] }))
		}),
		convert.For("to slices", decomposePad),
		convert.For("to slices", decomposeConcat),
		convert.For("to loops", decomposeGather),
		convert.For("to loops", decomposeScatter),
	).and(onlyIf(largeSplat, convert.For("to fill", func(r *convert.Rewriter, op arith.ConstantOp) bool {
		b, t := r.Builder, op.Result().Type()
		return replace(r, op.Op(), fill(b, tensor.Empty(b, t), scalarConstant(b, op.Value().(*attr.Dense).At(0), types.ElementOf(t))))
	})))
}

// scalarConstant creates one element of a dense constant.
func scalarConstant(b *ir.Builder, value ir.Attribute, t ir.Type) *ir.Value {
	switch value := value.(type) {
	case *attr.Array:
		part := t.(*types.Complex).Element()
		return complexops.Create(b, scalarConstant(b, value.At(0), part), scalarConstant(b, value.At(1), part))
	case *attr.Integer:
		if integer, ok := t.(*types.Integer); ok && integer.Signedness() != types.Signless {
			return sameBits(b, arith.Constant(b, attr.BigIntegerOf(types.IntegerOf(b.Context(), integer.Width(), types.Signless), value.Big())), t)
		}
	}
	return arith.Constant(b, value.(attr.Typed))
}

func fill(b *ir.Builder, dest, element *ir.Value) *ir.Value {
	return linalg.Pointwise(b, nil, dest, func([]*ir.Value) *ir.Value { return element })
}

// tabulate is like generate, with loops of scf, within which a linalg.index keeps its meaning.
func tabulate(b *ir.Builder, dest *ir.Value, at func(indices []*ir.Value) *ir.Value) *ir.Value {
	return fromZero(b, sizesOf(b, dest)).loop(b, []*ir.Value{dest}, func(indices, carried []*ir.Value) []*ir.Value {
		return []*ir.Value{tensor.Insert(b, at(indices), carried[0], indices...)}
	})[0]
}

// put inserts all of a tensor in another, at some offsets.
func put(b *ir.Builder, source, dest *ir.Value, offsets []*ir.Value) *ir.Value {
	ranges := make([]tensor.Range, len(offsets))
	for dim, size := range source.Type().(types.Shaped).Shape() {
		if ranges[dim] = tensor.Span(offsets[dim], size, 1); size == types.Dynamic {
			ranges[dim] = tensor.Span(offsets[dim], sizeOf(b, source, dim), 1)
		}
	}
	return tensor.SetSlice(b, source, dest, ranges...)
}

func decomposePad(r *convert.Rewriter, op tensor.PadOp) bool {
	b, source, body := r.Builder, op.Source(), op.Region().Entry()
	low, high, sizes := indices(b, op.StaticLow(), op.Low()), indices(b, op.StaticHigh(), op.High()), sizesOf(b, source)
	dest := emptyOf(b, op.Result().Type(), func(dim int) *ir.Value { return arith.AddI(b, arith.AddI(b, low[dim], sizes[dim]), high[dim]) })
	uniform := !slices.ContainsFunc(body.Args(), (*ir.Value).HasUses) &&
		!slices.ContainsFunc(slices.Concat(op.StaticLow(), op.StaticHigh()), func(n int64) bool { return n < 0 && n != types.Dynamic })
	for inner := range body.Ops() {
		uniform = uniform && (inner.Has(ir.ConstantLike) || inner.Has(ir.Terminator))
	}
	if uniform {
		return replace(r, op.Op(), put(b, source, fill(b, dest, splice(r, body, low...)[0]), low))
	}
	return replace(r, op.Op(), tabulate(b, dest, func(at []*ir.Value) *ir.Value {
		inside, inner := arith.ConstantBool(b, true), make([]*ir.Value, len(at))
		for dim := range at {
			inner[dim] = arith.SubI(b, at[dim], low[dim])
			inside = arith.AndI(b, inside, arith.CmpI(b, arith.CmpIUlt, inner[dim], sizes[dim]))
		}
		return scf.IfElse(b, inside,
			func() []*ir.Value { return []*ir.Value{tensor.Extract(b, source, inner...)} },
			func() []*ir.Value { return splice(r, body, at...) })[0]
	}))
}

func decomposeConcat(r *convert.Rewriter, op tensor.ConcatOp) bool {
	b, inputs, along := r.Builder, op.Inputs(), int(op.Dim())
	starts := []*ir.Value{arith.ConstantIndex(b, 0)}
	for i, v := range inputs {
		starts = append(starts, arith.AddI(b, starts[i], sizeOf(b, v, along)))
	}
	dest := emptyOf(b, op.Result().Type(), func(dim int) *ir.Value {
		if dim == along {
			return starts[len(inputs)]
		}
		return sizeOf(b, inputs[0], dim)
	})
	for i, v := range inputs {
		offsets := slices.Repeat(starts[:1], dest.Type().(types.Shaped).Rank())
		offsets[along] = starts[i]
		dest = put(b, v, dest, offsets)
	}
	return replace(r, op.Op(), dest)
}

// picked returns the index in the whole tensor of a gather or a scatter, for one in the
// tensor of slices. That begins with the place of the coordinates, and may lack their dimensions.
func picked(b *ir.Builder, whole, coordinates *ir.Value, dims []int64, at []*ir.Value) []*ir.Value {
	batch, rank := coordinates.Type().(types.Shaped).Rank()-1, whole.Type().(types.Shaped).Rank()
	index, rest := make([]*ir.Value, rank), at[batch:]
	keepsDims := len(rest) == rank
	for dim := range index {
		k := slices.Index(dims, int64(dim))
		if k < 0 || keepsDims {
			index[dim], rest = rest[0], rest[1:]
		}
		if k >= 0 {
			index[dim] = tensor.Extract(b, coordinates, append(at[:batch:batch], arith.ConstantIndex(b, int64(k)))...)
			if t := types.Index(b.Context()); index[dim].Type() != ir.Type(t) {
				index[dim] = arith.IndexCast(b, t, index[dim])
			}
		}
	}
	return index
}

func decomposeGather(r *convert.Rewriter, op tensor.GatherOp) bool {
	b, source, t := r.Builder, op.Source(), op.Result().Type().(types.Shaped)
	sizes := sizesOf(b, op.Indices())
	sizes = sizes[:len(sizes)-1]
	keepsDims := t.Rank() == len(sizes)+source.Type().(types.Shaped).Rank()
	for dim, size := range sizesOf(b, source) {
		if keepsDims || !slices.Contains(op.GatherDims(), int64(dim)) {
			sizes = append(sizes, size) // that of a gathered dimension is static
		}
	}
	return replace(r, op.Op(), tabulate(b, emptyOf(b, t, func(dim int) *ir.Value { return sizes[dim] }), func(at []*ir.Value) *ir.Value {
		return tensor.Extract(b, source, picked(b, source, op.Indices(), op.GatherDims(), at)...)
	}))
}

func decomposeScatter(r *convert.Rewriter, op tensor.ScatterOp) bool {
	b, source := r.Builder, op.Source()
	result := fromZero(b, sizesOf(b, source)).loop(b, []*ir.Value{op.Dest()}, func(at, carried []*ir.Value) []*ir.Value {
		return []*ir.Value{tensor.Insert(b, tensor.Extract(b, source, at...), carried[0], picked(b, op.Dest(), op.Indices(), op.ScatterDims(), at)...)}
	})[0]
	if result.Type() != op.Result().Type() {
		result = tensor.Cast(b, op.Result().Type(), result)
	}
	return replace(r, op.Op(), result)
}
