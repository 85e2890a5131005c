package linalg

import (
	"slices"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/dialects/internal/destination"
	"github.com/gomlir/gomlir/dialects/internal/match"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/types"
)

func foldPack(op PackOp) []define.Folded {
	element := match.Splat(op.Source())
	if padding := op.PaddingValue(); padding != nil && match.Splat(padding) != element {
		return nil
	}
	return match.Filled(op.Result().Type(), element)
}

func foldUnPack(op UnPackOp) []define.Folded {
	return match.Filled(op.Result().Type(), match.Splat(op.Source()))
}

// A packing is what a pack and an unpack have in common.
type packing struct {
	plain, packed *ir.Value
	order, tiled  []int64
	tiles         match.List
}

func packingOf(op *ir.Operation) packing {
	p := packing{op.Operand(0), op.Operand(1), stored.Numbers[int64](op.Property("outer_dims_perm")), stored.Numbers[int64](op.Property("inner_dims_pos")), match.Read(op, "static_inner_tiles", "inner_tiles")}
	if _, unpacks := ir.As[UnPackOp](op); unpacks {
		p.plain, p.packed = p.packed, p.plain
	}
	if len(p.order) == 0 {
		p.order = match.Count(len(shapeOf(p.plain)))
	}
	return p
}

func (p packing) equal(q packing) bool {
	return slices.Equal(p.order, q.order) && slices.Equal(p.tiled, q.tiled) && p.tiles.Equal(q.tiles)
}

// isExact reports whether the tiles are known to need no padding.
func (p packing) isExact() bool {
	outer := match.Permute(shapeOf(p.packed), match.Inverse(p.order))
	for i, tile := range p.tiles.Folded(1) {
		d := p.tiled[i]
		size := shapeOf(p.plain)[d]
		if size == types.Dynamic || tile.Value != nil || size%tile.N != 0 || outer[d] != types.Dynamic && outer[d]*tile.N != size {
			return false
		}
	}
	return true
}

func packPatterns() []rewrite.Pattern {
	return slices.Concat(
		[]rewrite.Pattern{match.Rule("undo an unpacking", simplifyPack), match.Rule("undo a packing", simplifyUnPack)},
		match.Each("sharpen the types", "linalg", "pack unpack", sharpenPacking),
		match.Each("drop casts", "linalg", "pack unpack", func(r *rewrite.Rewriter, op *ir.Operation) bool {
			source, dest := match.Sharpen(op.Operand(0)), match.Sharpen(op.Operand(1))
			return (source != op.Operand(0) || dest != op.Operand(1)) && match.Retype(r, op, tensor.Cast, func() {
				op.SetOperand(0, source)
				op.SetOperand(1, dest)
				op.Result(0).SetType(dest.Type())
				p := packingOf(op)
				for i, size := range shapeOf(p.packed)[len(p.order):] {
					if size != types.Dynamic {
						p.tiles[i] = match.Number(size)
					}
				}
				p.tiles.Write(op, "static_inner_tiles", "inner_tiles")
			})
		}))
}

func simplifyPack(r *rewrite.Rewriter, op PackOp) *ir.Value {
	p := packingOf(op.Op())
	if inner, ok := match.Def[UnPackOp](op.Source()); ok && op.PaddingValue() == nil && inner.Source().Type() == op.Result().Type() && p.equal(packingOf(inner.Op())) {
		return inner.Source()
	}
	if op.PaddingValue() != nil && p.isExact() && match.Try(r, op.Op(), func() { define.SetOperands(op.Op(), "padding_value") }) {
		return op.Result()
	}
	return nil
}

func simplifyUnPack(r *rewrite.Rewriter, op UnPackOp) *ir.Value {
	if inner, ok := match.Def[PackOp](op.Source()); ok && inner.Source().Type() == op.Result().Type() && packingOf(op.Op()).equal(packingOf(inner.Op())) &&
		(inner.PaddingValue() == nil || match.IsStatic(op.Result())) {
		return inner.Source()
	}
	if source := op.Dest().DefiningOp(); source != nil && source != op.Op() && op.Dest().Index() < len(destination.Of(source)) {
		return match.SetOperand(r, op.Op(), 1, destination.Of(source)[op.Dest().Index()]) // only its shape counts
	}
	slice, ok := ir.As[tensor.ExtractSliceOp](match.OnlyUser(op.Result()))
	if !ok || !match.IsStatic(slice.Result()) || !match.IsStatic(op.Source()) || len(slice.Op().Operands()) > 1 {
		return nil
	}
	s := match.SliceOf(slice.Op())
	if !s.Offsets.Are(0) || !s.Strides.Are(1) || len(s.Sizes) != len(shapeOf(slice.Result())) || !packingOf(op.Op()).fills(s.Sizes.Static()) {
		return nil
	}
	dest := match.Remake(r, slice.Op(), []*ir.Value{op.Dest()}, slice.Op().ResultTypes()).Result(0)
	op.Result().SetType(dest.Type())
	r.Replace(slice.Op(), op.Result())
	return match.SetOperand(r, op.Op(), 1, dest)
}

// fills reports whether a plain tensor of the shape would need every tile of the packed one.
func (p packing) fills(shape []int64) bool {
	for i, d := range p.tiled {
		tile := shapeOf(p.packed)[len(p.order)+i]
		shape[d] = (shape[d] + tile - 1) / tile
	}
	return slices.Equal(match.Permute(shape, p.order), shapeOf(p.packed)[:len(p.order)])
}

// sharpenPacking gives both tensors the size that either has in a dimension that is not tiled.
func sharpenPacking(r *rewrite.Rewriter, op *ir.Operation) bool {
	p := packingOf(op)
	plain, packed := shapeOf(p.plain), shapeOf(p.packed)
	for i, d := range p.order {
		if !slices.Contains(p.tiled, d) && (plain[d] == types.Dynamic || packed[i] == types.Dynamic) {
			plain[d] = max(plain[d], packed[i])
			packed[i] = plain[d]
		}
	}
	if _, unpacks := ir.As[UnPackOp](op); unpacks {
		plain, packed = packed, plain
	}
	return castOperands(r, op, [][]int64{plain, packed})
}
