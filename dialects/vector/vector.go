package vector

import (
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// typeOf returns the type of a value that is known to be a vector.
func typeOf(v *ir.Value) *types.Vector { return v.Type().(*types.Vector) }

// A dim is one dimension of a vector.
type dim struct {
	size     int64
	scalable bool
}

// dimsOf returns the dimensions of a vector, and none for any other type.
func dimsOf(t ir.Type) []dim {
	v, ok := t.(*types.Vector)
	if !ok {
		return nil
	}
	dims := make([]dim, v.Rank())
	for i := range dims {
		dims[i] = dim{v.Dim(i), v.IsScalableDim(i)}
	}
	return dims
}

func vectorOf(element ir.Type, dims []dim) *types.Vector {
	shape, scalable := make([]int64, len(dims)), make([]bool, len(dims))
	for i, d := range dims {
		shape[i], scalable[i] = d.size, d.scalable
	}
	return types.ScalableVectorOf(element, shape, scalable)
}

// vectorOrScalar is like vectorOf, but gives the element itself for no dimensions.
func vectorOrScalar(element ir.Type, dims []dim) ir.Type {
	if len(dims) == 0 {
		return element
	}
	return vectorOf(element, dims)
}

func maskOf(ctx *ir.Context, dims []dim) *types.Vector { return vectorOf(types.I1(ctx), dims) }

func count(t *types.Vector) int64 {
	n, _ := types.NumElements(t)
	return n
}

// bitsOf returns the size of a number in memory.
func bitsOf(t ir.Type) int64 {
	if width, ok := types.Width(t); ok {
		return int64(width)
	}
	return 64
}

// verifyKind checks that elements of type t can be combined in the given way.
func verifyKind(op *ir.Operation, kind CombiningKind, t ir.Type) error {
	_, isFloat := t.(*types.Float)
	_, isInteger := t.(*types.Integer)
	_, isIndex := t.(*types.IndexType)
	ok := isInteger || isIndex
	switch kind {
	case CombiningAdd, CombiningMul:
		ok = ok || isFloat
	case CombiningMinnumf, CombiningMaxnumf, CombiningMinimumf, CombiningMaximumf:
		ok = isFloat
	}
	if !ok {
		return op.Errorf("expected elements that %v can combine, found %v", kind, t)
	}
	return nil
}

func nameVscaleResults(op VscaleOp, name func(*ir.Value, string)) { name(op.Res(), "vscale") }

func relationPrint() define.Trait {
	return define.Holds("a string to have neither a value nor punctuation beside it", func(op *ir.Operation) bool {
		return op.Property("stringLiteral") == nil ||
			op.NumOperands() == 0 && define.MustView[PrintOp](op).Punctuation() == PrintPunctuationNewLine
	})
}
