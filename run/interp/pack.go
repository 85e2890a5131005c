package interp

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/run"
)

// destination returns the view that an op writes its output to: the memref in a slot, or
// else a new tensor of that shape, which is then the op's result.
func (c *compiler) destination(dest *ir.Value) func(f *frame) *view {
	s, results := c.slot(dest), c.list(c.op.Results())
	return func(f *frame) *view {
		v := f.view(s)
		if isTensor(dest.Type()) {
			v = f.newTensor(v.layout, v.sizes)
			f.slots[results[0]] = tensorValue(v)
		}
		return v
	}
}

// A tiling is how linalg.pack and unpack cut a tensor up.
type tiling struct {
	outer, inner []int64
	sizes        []term
}

type packing interface {
	Source() *ir.Value
	Dest() *ir.Value
	OuterDimsPerm() []int64
	InnerDimsPos() []int64
	InnerTiles() []*ir.Value
	StaticInnerTiles() []int64
}

func (c *compiler) tiling(op packing) tiling {
	if c.scalars(op.Source()) != c.scalars(op.Dest()) {
		refuse(c.op, "its source and its destination have different elements")
	}
	return tiling{op.OuterDimsPerm(), op.InnerDimsPos(), c.mixed(op.StaticInnerTiles(), op.InnerTiles())}
}

// each visits each element of a packed view, with its index in the plain one.
func (t tiling) each(f *frame, packed, plain *view, visit func(plain, index []int64)) {
	rank := len(plain.sizes)
	f.sameShape(f.terms(t.sizes), packed.sizes[rank:])
	at := make([]int64, rank)
	unpack := func(index []int64) {
		copy(at, index)
		for i, d := range t.outer {
			at[d] = index[i]
		}
		for i, d := range t.inner {
			at[d] = at[d]*packed.sizes[rank+i] + index[rank+i]
		}
	}
	unpack(append(slices.Clone(packed.sizes[:rank]), make([]int64, len(t.inner))...))
	for d, covered := range at {
		if covered < plain.sizes[d] {
			f.fault(run.ErrUndefined, "the tiles %s do not cover the shape %s", shapeText(packed.sizes), shapeText(plain.sizes))
		}
	}
	f.each(packed.sizes, func(_ int, index []int64) {
		unpack(index)
		visit(at, index)
	})
}

func preparePack(c *compiler, op linalg.PackOp) step {
	source, dest, tiles, padding := c.slot(op.Source()), c.destination(op.Dest()), c.tiling(op), c.optional(op.PaddingValue())
	return func(f *frame) {
		from, to := f.view(source), dest(f)
		tiles.each(f, to, from, func(plain, index []int64) {
			if padding >= 0 && !from.has(plain) {
				f.set(to, index, f.slots[padding])
			} else {
				f.set(to, index, f.get(from, plain))
			}
		})
	}
}

func prepareUnpack(c *compiler, op linalg.UnPackOp) step {
	source, dest, tiles := c.slot(op.Source()), c.destination(op.Dest()), c.tiling(op)
	return func(f *frame) {
		from, to := f.view(source), dest(f)
		tiles.each(f, from, to, func(plain, index []int64) {
			if to.has(plain) {
				f.set(to, plain, f.get(from, index))
			}
		})
	}
}
