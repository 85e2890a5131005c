package vector

import (
	"slices"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/internal/strided"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

func verifyBroadcast(op BroadcastOp) error {
	source, result := op.Source().Type(), typeOf(op.Vector())
	from, to := dimsOf(source), dimsOf(result)
	_, isVector := source.(*types.Vector)
	ok := len(from) <= len(to) && (isVector || source == result.Element())
	for i := 0; ok && i < len(from); i++ {
		ok = from[i] == to[len(to)-len(from)+i] || from[i] == dim{size: 1}
	}
	if !ok {
		return op.Op().Errorf("expected a scalar, or a vector whose sizes are 1 or the last ones of %v, found %v", result, source)
	}
	return nil
}

func verifyShapeCast(op ShapeCastOp) error {
	from, to := typeOf(op.Source()), typeOf(op.Result())
	scalable := func(t *types.Vector) int {
		return len(slices.DeleteFunc(dimsOf(t), func(d dim) bool { return !d.scalable }))
	}
	if from.Element() != to.Element() || count(from) != count(to) || scalable(from) != scalable(to) {
		return op.Op().Errorf("expected the same elements, and as many scalable dimensions, found %v and %v", from, to)
	}
	return nil
}

func verifyBitCast(op BitCastOp) error {
	from, to := typeOf(op.Source()), typeOf(op.Result())
	outer := max(from.Rank()-1, 0)
	if !slices.Equal(from.Shape()[:outer], to.Shape()[:outer]) || rowBits(from) != rowBits(to) {
		return op.Op().Errorf("expected the same outer sizes, and as many bits in the last dimension, found %v and %v", from, to)
	}
	return nil
}

// rowBits returns the number of bits along the last dimension.
func rowBits(t *types.Vector) int64 {
	if t.Rank() == 0 {
		return bitsOf(t.Element())
	}
	return bitsOf(t.Element()) * t.Dim(t.Rank()-1)
}

func verifyTypeCast(op TypeCastOp) error {
	from, to := op.Memref().Type().(*types.MemRef), op.Result().Type().(*types.MemRef)
	flat := func(t *types.MemRef) []int64 {
		if v, ok := t.Element().(*types.Vector); ok {
			return append(t.Shape(), v.Shape()...)
		}
		return t.Shape()
	}
	strides, offset, ok := strided.Of(from)
	switch {
	case !ok || offset != 0 || !slices.Equal(strides, strided.Contiguous(from.Shape())) || to.Layout() != nil:
		return op.Op().Errorf("expected memrefs in row-major order, found %v and %v", from, to)
	case from.MemorySpace() != to.MemorySpace() || types.ElementOf(from.Element()) != types.ElementOf(to.Element()) || !slices.Equal(flat(from), flat(to)):
		return op.Op().Errorf("expected the same scalars in the same shape and memory space, found %v and %v", from, to)
	}
	return nil
}

func impliedTransposeResult(vector *ir.Value, permutation []int64) ir.Type {
	from := dimsOf(vector.Type())
	if len(from) == 0 || len(permutation) != len(from) || slices.Min(permutation) < 0 || slices.Max(permutation) >= int64(len(from)) {
		return vector.Type() // it has no dimensions, or the verifier says why
	}
	to := make([]dim, len(from))
	for i, d := range permutation {
		to[i] = from[d]
	}
	return vectorOf(types.ElementOf(vector.Type()), to)
}

func verifyTranspose(op TransposeOp) error {
	from, to, order := typeOf(op.Vector()), typeOf(op.Result()), op.Permutation()
	if from.Rank() != to.Rank() || len(order) != from.Rank() {
		return op.Op().Errorf("expected the result and the permutation to have the rank of %v, found %v and %v", from, to, order)
	}
	for i, d := range order {
		if d < 0 || d >= int64(len(order)) || slices.Contains(order[:i], d) {
			return op.Op().Errorf("expected a permutation of the dimensions, found %v", order)
		}
		if to.Dim(i) != from.Dim(int(d)) {
			return op.Op().Errorf("expected dimension %d of the result to have the size %d, found %v", i, from.Dim(int(d)), to)
		}
	}
	return nil
}

func deriveInterleaveResult(t ir.Type) ir.Type {
	dims := dimsOf(t)
	if len(dims) == 0 {
		dims = []dim{{size: 1}}
	}
	dims[len(dims)-1].size *= 2
	return vectorOf(types.ElementOf(t), dims)
}

func deriveDeinterleaveRes1(t ir.Type) ir.Type {
	dims := dimsOf(t)
	if len(dims) == 0 || dims[len(dims)-1].size%2 != 0 {
		return nil
	}
	dims[len(dims)-1].size /= 2
	return vectorOf(types.ElementOf(t), dims)
}

func relationSourceVectorEvenElementCount() define.Trait {
	return define.Holds("the source's last size to be even", func(op *ir.Operation) bool {
		return deriveDeinterleaveRes1(op.Operand(0).Type()) != nil
	})
}
