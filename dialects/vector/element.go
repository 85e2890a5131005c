package vector

import (
	"slices"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/dialects/internal/slicing"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// poison is the position that stands for an element of no defined value.
const poison = -1

func inferExtract(op ExtractOp) ([]ir.Type, error) {
	t := typeOf(op.Source())
	dims := dimsOf(t)
	return []ir.Type{vectorOrScalar(t.Element(), dims[min(len(op.StaticPosition()), len(dims)):])}, nil
}

// compatibleExtract lets a vector of one element stand for that element.
func compatibleExtract(inferred, stated []ir.Type) bool {
	wraps := func(a, b ir.Type) bool {
		v, ok := a.(*types.Vector)
		return ok && slices.Equal(v.Shape(), []int64{1}) && v.Element() == b
	}
	return slices.Equal(inferred, stated) || len(stated) == 1 && (wraps(inferred[0], stated[0]) || wraps(stated[0], inferred[0]))
}

func verifyExtract(op ExtractOp) error {
	return verifyPosition(op.Op(), op.StaticPosition(), op.DynamicPosition(), typeOf(op.Source()), op.Result().Type())
}

func verifyInsert(op InsertOp) error {
	whole, part, position := typeOf(op.Dest()), op.ValueToStore().Type(), op.StaticPosition()
	if err := verifyPosition(op.Op(), position, op.DynamicPosition(), whole, part); err != nil {
		return err
	}
	if rank := len(dimsOf(part)); len(position)+rank != whole.Rank() {
		return op.Op().Errorf("expected %d indices to insert %v into %v, found %d", whole.Rank()-rank, part, whole, len(position))
	}
	return nil
}

func verifyPosition(op *ir.Operation, position []int64, dynamic []*ir.Value, whole *types.Vector, part ir.Type) error {
	if v, ok := part.(*types.Vector); ok && v.Rank() == 0 {
		return op.Errorf("expected a scalar or a vector with dimensions, found %v", v)
	}
	if err := slicing.VerifyList(op, "position", len(position), position, dynamic); err != nil {
		return err
	}
	if len(position) > whole.Rank() {
		return op.Errorf("expected at most %d indices into %v, found %d", whole.Rank(), whole, len(position))
	}
	for i, at := range position {
		if at != types.Dynamic && (at < poison || at >= whole.Dim(i)) {
			return op.Errorf("expected index %d to be below %d, or -1 for poison, found %d", i, whole.Dim(i), at)
		}
	}
	return nil
}

func inferToElements(op ToElementsOp) ([]ir.Type, error) {
	t := typeOf(op.Source())
	if count(t) > 1<<20 {
		return nil, op.Op().Errorf("%v has too many elements to make a result of each", t)
	}
	return slices.Repeat([]ir.Type{t.Element()}, int(count(t))), nil
}

func inferShuffle(op ShuffleOp) ([]ir.Type, error) {
	t, n := typeOf(op.V1()), len(op.Mask())
	if n == 0 {
		return nil, op.Op().Errorf("expected at least one index in the mask")
	}
	return []ir.Type{types.VectorOf(t.Element(), append([]int64{int64(n)}, t.Shape()[min(1, t.Rank()):]...)...)}, nil
}

func verifyShuffle(op ShuffleOp) error {
	a, b, limit := typeOf(op.V1()).Shape(), typeOf(op.V2()).Shape(), int64(2)
	if len(a) != len(b) || len(a) > 0 && !slices.Equal(a[1:], b[1:]) {
		return op.Op().Errorf("expected vectors that differ in their first size at most, found %v and %v", op.V1().Type(), op.V2().Type())
	}
	if len(a) > 0 {
		limit = a[0] + b[0]
	}
	for _, at := range op.Mask() {
		if at < poison || at >= limit {
			return op.Op().Errorf("expected each index in the mask to be below %d, or -1 for poison, found %d", limit, at)
		}
	}
	return nil
}

func relationScalableExtract() define.Trait {
	return alignedPosition(func(op *ir.Operation) *ir.Value { return op.Result(0) })
}

func relationScalableInsert() define.Trait {
	return alignedPosition(func(op *ir.Operation) *ir.Value { return op.Operand(0) })
}

func alignedPosition(part func(*ir.Operation) *ir.Value) define.Trait {
	return define.Holds("the position to be a multiple of the part's length", func(op *ir.Operation) bool {
		return stored.Int[uint64](op.Property("pos"))%uint64(count(typeOf(part(op)))) == 0
	})
}

// verifyWindow checks that the part at the offsets, of the sizes, lies within whole.
func verifyWindow(op *ir.Operation, whole *types.Vector, offsets []int64, sizes []dim, strides []int64) error {
	if slices.ContainsFunc(strides, func(s int64) bool { return s != 1 }) {
		return op.Errorf("expected every stride to be 1, found %v", strides)
	}
	for i, d := range dimsOf(whole)[:len(offsets)] {
		if offsets[i] < 0 || sizes[i].size < 1 || sizes[i].size > d.size-offsets[i] {
			return op.Errorf("expected a part of dimension %d of %v, found the offset %d and the size %d", i, whole, offsets[i], sizes[i].size)
		}
		if sizes[i].scalable && sizes[i] != d {
			return op.Errorf("expected the whole of the scalable dimension %d of %v, found the size %d", i, whole, sizes[i].size)
		}
	}
	return nil
}

// resized returns the dimensions of t, of which the first have the given sizes instead.
func resized(t ir.Type, sizes []int64) []dim {
	dims := dimsOf(t)
	for i := range min(len(dims), len(sizes)) {
		dims[i].size = sizes[i]
	}
	return dims
}

func impliedExtractStridedSliceResult(source *ir.Value, sizes []int64) ir.Type {
	return vectorOrScalar(types.ElementOf(source.Type()), resized(source.Type(), sizes))
}

func verifyExtractStridedSlice(op ExtractStridedSliceOp) error {
	whole, offsets, sizes := typeOf(op.Source()), op.Offsets(), op.Sizes()
	if n := len(offsets); len(sizes) != n || len(op.Strides()) != n || n > whole.Rank() {
		return op.Op().Errorf("expected as many offsets, sizes and strides, and at most %d, found %d, %d and %d", whole.Rank(), n, len(sizes), len(op.Strides()))
	}
	dims := resized(whole, sizes)
	if err := verifyWindow(op.Op(), whole, offsets, dims, op.Strides()); err != nil {
		return err
	}
	return verifyResult(op.Op(), vectorOf(whole.Element(), dims))
}

func verifyResult(op *ir.Operation, want ir.Type) error {
	if found := op.Result(0).Type(); found != want {
		return op.Errorf("expected the result type %v, found %v", want, found)
	}
	return nil
}

func verifyInsertStridedSlice(op InsertStridedSliceOp) error {
	whole, part, offsets := typeOf(op.Dest()), typeOf(op.ValueToStore()), op.Offsets()
	if len(offsets) != whole.Rank() || len(op.Strides()) != part.Rank() || part.Rank() > whole.Rank() {
		return op.Op().Errorf("expected an offset for each dimension of %v, and a stride for each of %v, which has no more; found %d and %d",
			whole, part, len(offsets), len(op.Strides()))
	}
	outer := whole.Rank() - part.Rank()
	if !slices.Equal(part.ScalableDims(), whole.ScalableDims()[outer:]) {
		return op.Op().Errorf("expected %v to be scalable where %v is", part, whole)
	}
	return verifyWindow(op.Op(), whole, offsets, append(slices.Repeat([]dim{{size: 1}}, outer), dimsOf(part)...), op.Strides())
}
