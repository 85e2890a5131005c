package memref

import (
	"cmp"
	"slices"

	"github.com/gomlir/gomlir/dialects/internal/slicing"
	"github.com/gomlir/gomlir/dialects/internal/strided"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// A Range is the part of one dimension that a slice takes. Make one with [Span] or [At].
type Range = slicing.Range

// Span returns the range of size elements from offset on, stride apart. Each is a
// constant, or a value of type index.
func Span[O, N, S int | int64 | *ir.Value](offset O, size N, stride S) Range {
	return slicing.Span(offset, size, stride)
}

// At returns the range of one element. The slice lacks that dimension.
func At[O int | int64 | *ir.Value](offset O) Range { return slicing.At(offset) }

// Slice creates a memref.subview of source, with a range for each of its dimensions.
func Slice(b *ir.Builder, source *ir.Value, ranges ...Range) *ir.Value {
	offsets, sizes, strides := slicing.Split(ranges)
	result := source.Type() // if no type follows, the verifier says why
	if t, ok := result.(*types.MemRef); ok && t.Rank() == len(ranges) {
		if steps, offset, ok := sliceLayout(t, offsets.Static, strides.Static); ok {
			result = withStrides(t, slicing.Kept(ranges, sizes.Static), slicing.Kept(ranges, steps), offset)
		}
	}
	return SubView(b, result, source, offsets.Values, sizes.Values, strides.Values, offsets.Static, sizes.Static, strides.Static)
}

// sliceLayout returns the strides and offset of a slice of t, or false if t has none.
func sliceLayout(t *types.MemRef, offsets, steps []int64) (strides []int64, offset int64, ok bool) {
	from, offset, ok := strided.Of(t)
	for i, stride := range from {
		offset = strided.Add(offset, strided.Mul(offsets[i], stride))
		strides = append(strides, strided.Mul(steps[i], stride))
	}
	return strides, offset, ok
}

func verifySubView(op SubViewOp) error {
	in, out := ranked(op.Source()), ranked(op.Result())
	if err := cmp.Or(slicing.Verify(op.Op(), in.Rank(), in.Rank()), verifySpace(op.Op()), verifyElement(op.Op())); err != nil {
		return err
	}
	offsets, sizes, steps := slicing.Static(op.Op())
	strides, offset, ok := sliceLayout(in, offsets, steps)
	if !ok {
		return op.Op().Errorf("expected a source with a strided layout, found %v", in)
	}
	outStrides, outOffset, ok := strided.Of(out)
	if !ok || !slicing.Reduces(sizes, out.Shape()) || outOffset != offset || !slices.Equal(keptStrides(sizes, strides, outStrides), outStrides) {
		return op.Op().Errorf("expected a result of type %v, less any dimensions of size 1, found %v", withStrides(in, sizes, strides, offset), out)
	}
	return slicing.VerifyBounds(op.Op(), in.Shape())
}

// keptStrides returns the strides less those of the dimensions of size 1 that a
// result drops. Where its sizes leave a choice, its strides, reduced, decide.
func keptStrides(sizes, strides, reduced []int64) (kept []int64) {
	if len(reduced) == len(strides) {
		return strides
	}
	spare, units := make(map[int64]int), 0
	for i, stride := range strides {
		spare[stride]++
		if sizes[i] == 1 {
			units++
		}
	}
	for _, stride := range reduced {
		spare[stride]--
	}
	for i, stride := range strides {
		if sizes[i] == 1 && (units == len(strides)-len(reduced) || spare[stride] > 0) {
			spare[stride]--
		} else {
			kept = append(kept, stride)
		}
	}
	return kept
}
