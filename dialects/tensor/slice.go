package tensor

import (
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/internal/slicing"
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

// Slice creates a tensor.extract_slice of source, with a range for each of its dimensions.
func Slice(b *ir.Builder, source *ir.Value, ranges ...Range) *ir.Value {
	offsets, sizes, strides := slicing.Split(ranges)
	result := source.Type() // if no type follows, the verifier says why
	if t, ok := result.(*types.Tensor); ok {
		result = t.WithShape(slicing.Kept(ranges, sizes.Static)...)
	}
	return ExtractSlice(b, result, source, offsets.Values, sizes.Values, strides.Values, offsets.Static, sizes.Static, strides.Static)
}

// SetSlice creates a tensor.insert_slice: the result is dest, with source in the
// place of the slice that the ranges give.
func SetSlice(b *ir.Builder, source, dest *ir.Value, ranges ...Range) *ir.Value {
	offsets, sizes, strides := slicing.Split(ranges)
	return InsertSlice(b, source, dest, offsets.Values, sizes.Values, strides.Values, offsets.Static, sizes.Static, strides.Static)
}

// verifySlice checks that part can be the slice of whole that op describes.
func verifySlice(op *ir.Operation, part, whole *types.Tensor) error {
	if err := slicing.Verify(op, whole.Rank(), whole.Rank()); err != nil {
		return err
	}
	if _, sizes, _ := slicing.Static(op); !slicing.Reduces(sizes, part.Shape()) || part.Element() != whole.Element() {
		return op.Errorf("expected a slice of type %v, less any dimensions of size 1, found %v", types.TensorOf(whole.Element(), sizes...), part)
	}
	return slicing.VerifyBounds(op, whole.Shape())
}

func verifyExtractSlice(op *ir.Operation) error {
	return verifySlice(op, ranked(op.Result(0)), ranked(op.Operand(0)))
}

func verifyInsertSlice(op *ir.Operation) error {
	return verifySlice(op, ranked(op.Operand(0)), ranked(op.Operand(1)))
}

func verifyParallelInsertSlice(op *ir.Operation) error {
	if !define.Has(op.Parent(), define.InParallel) {
		return op.Errorf("expected an op around it that combines threads' results, such as scf.forall.in_parallel, found none")
	}
	return verifyInsertSlice(op)
}
