package lower

import (
	"math"
	"slices"

	"github.com/gomlir/gomlir/affinemap"
	"github.com/gomlir/gomlir/convert"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/dialects/mathops"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// decomposeLinalg makes generic ops of those that have no body, on tensors or on buffers.
func decomposeLinalg() step {
	return always(
		convert.For("to generic", decomposePack),
		convert.For("to generic", decomposeUnpack),
		convert.For("to generic", decomposeSoftmax),
	)
}

// element reads one from a memref or a tensor.
func element(b *ir.Builder, v *ir.Value, at []*ir.Value) *ir.Value {
	if isTensor(v.Type()) {
		return tensor.Extract(b, v, at...)
	}
	return memref.Load(b, v, at...)
}

// generate sets each element of dest to what its indices give, and returns the new tensor if it is one.
func generate(b *ir.Builder, dest *ir.Value, at func(indices []*ir.Value) *ir.Value) []*ir.Value {
	rank := dest.Type().(types.Shaped).Rank()
	maps := []*affinemap.Map{affinemap.Identity(b.Context(), rank)}
	return linalg.Nest(b, nil, []*ir.Value{dest}, maps, make([]linalg.IteratorType, rank), func(_, _ []*ir.Value) []*ir.Value {
		indices := make([]*ir.Value, rank)
		for dim := range indices {
			indices[dim] = linalg.Index(b, int64(dim))
		}
		return []*ir.Value{at(indices)}
	})
}

// outerOrder returns which dimension of the unpacked array each outer one of the packed array is.
func outerOrder(stated []int64, rank int) []int64 {
	for dim := len(stated); dim < rank; dim++ {
		stated = append(stated, int64(dim))
	}
	return stated
}

func decomposePack(r *convert.Rewriter, op linalg.PackOp) bool {
	b, source := r.Builder, op.Source()
	tiles, sizes := indices(b, op.StaticInnerTiles(), op.InnerTiles()), sizesOf(b, source)
	return replace(r, op.Op(), generate(b, op.Dest(), func(packed []*ir.Value) *ir.Value {
		at := make([]*ir.Value, len(sizes))
		for i, dim := range outerOrder(op.OuterDimsPerm(), len(at)) {
			at[dim] = packed[i]
		}
		inside := arith.ConstantBool(b, true)
		for i, dim := range op.InnerDimsPos() {
			at[dim] = arith.AddI(b, arith.MulI(b, at[dim], tiles[i]), packed[len(at)+i])
			inside = arith.AndI(b, inside, arith.CmpI(b, arith.CmpIUlt, at[dim], sizes[dim]))
		}
		if op.PaddingValue() == nil {
			return element(b, source, at)
		}
		return scf.IfElse(b, inside,
			func() []*ir.Value { return []*ir.Value{element(b, source, at)} },
			func() []*ir.Value { return []*ir.Value{op.PaddingValue()} })[0]
	})...)
}

func decomposeUnpack(r *convert.Rewriter, op linalg.UnPackOp) bool {
	b := r.Builder
	tiles := indices(b, op.StaticInnerTiles(), op.InnerTiles())
	return replace(r, op.Op(), generate(b, op.Dest(), func(at []*ir.Value) *ir.Value {
		var outer, inner []*ir.Value
		for i, dim := range op.InnerDimsPos() {
			inner = append(inner, arith.RemUI(b, at[dim], tiles[i]))
			at[dim] = arith.DivUI(b, at[dim], tiles[i])
		}
		for _, dim := range outerOrder(op.OuterDimsPerm(), len(at)) {
			outer = append(outer, at[dim])
		}
		return element(b, op.Source(), append(outer, inner...))
	})...)
}

// decomposeSoftmax subtracts the greatest element along the dimension, so that no power overflows.
func decomposeSoftmax(r *convert.Rewriter, op linalg.SoftmaxOp) bool {
	b, ctx, input, dim := r.Builder, r.Context(), op.Input(), int(op.Dimension())
	t := input.Type().(types.Shaped)
	if !isFloat(t) || isTensor(t) != isTensor(op.Output().Type()) || t.Element() != types.ElementOf(op.Output().Type()) {
		return r.Decline("its input and output must both be tensors or both be buffers, of one type of float")
	}
	all, parallel := affinemap.Identity(ctx, t.Rank()), make([]linalg.IteratorType, t.Rank())
	others, reducing := affinemap.MapOf(ctx, t.Rank(), 0, slices.Delete(all.Results(), dim, dim+1)...), slices.Clone(parallel)
	reducing[dim] = linalg.IteratorTypeReduction
	nest := func(inputs []*ir.Value, output *ir.Value, loops []linalg.IteratorType, body func(x []*ir.Value) *ir.Value, maps ...*affinemap.Map) *ir.Value {
		return append(linalg.Nest(b, inputs, []*ir.Value{output}, maps, loops, func(in, out []*ir.Value) []*ir.Value {
			return []*ir.Value{body(slices.Concat(in, out))}
		}), output)[0]
	}
	reduce := func(v *ir.Value, combine binaryOp, first float64) *ir.Value {
		acc := temporary(b, input, dim)
		acc = append(generate(b, acc, func([]*ir.Value) *ir.Value { return floatOf(first)(b, t.Element()) }), acc)[0]
		return nest([]*ir.Value{v}, acc, reducing, func(x []*ir.Value) *ir.Value { return combine(b, x[1], x[0]) }, all, others)
	}
	greatest := reduce(input, arith.MaxNumF, math.Inf(-1))
	powers := nest([]*ir.Value{input, greatest}, op.Output(), parallel, func(x []*ir.Value) *ir.Value {
		return mathops.Exp(b, arith.SubF(b, x[0], x[1]))
	}, all, others, all)
	sum := reduce(powers, arith.AddF, 0)
	result := nest([]*ir.Value{sum}, powers, parallel, func(x []*ir.Value) *ir.Value { return arith.DivF(b, x[1], x[0]) }, others, all)
	if isTensor(t) {
		if result.Type() != op.Op().Result(0).Type() {
			result = tensor.Cast(b, op.Op().Result(0).Type(), result)
		}
		return replace(r, op.Op(), result)
	}
	memref.Dealloc(b, greatest)
	memref.Dealloc(b, sum)
	return replace(r, op.Op())
}

// temporary creates a tensor or a buffer like v, less one dimension.
func temporary(b *ir.Builder, v *ir.Value, dropped int) *ir.Value {
	t := v.Type().(types.Shaped)
	var dynamic []*ir.Value
	for dim, size := range t.Shape() {
		if size == types.Dynamic && dim != dropped {
			dynamic = append(dynamic, sizeOf(b, v, dim))
		}
	}
	shape := slices.Delete(t.Shape(), dropped, dropped+1)
	if isTensor(t) {
		return tensor.Empty(b, types.TensorOf(t.Element(), shape...), dynamic...)
	}
	return memref.Alloc(b, types.MemRefOf(t.Element(), shape...), dynamic...)
}
