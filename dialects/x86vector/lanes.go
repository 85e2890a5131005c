package x86vector

import (
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// lanes returns the first size of a vector, or 0 if it has none.
func lanes(t ir.Type) int64 {
	if v, ok := t.(*types.Vector); ok && v.Rank() > 0 {
		return v.Dim(0)
	}
	return 0
}

func deriveAvx512DotA(t ir.Type) ir.Type { return types.VectorOf(types.BF16(t.Context()), 2*lanes(t)) }
func deriveAvxDotI8A(t ir.Type) ir.Type  { return types.VectorOf(types.I8(t.Context()), 4*lanes(t)) }

func deriveAvx512MaskCompressK(t ir.Type) ir.Type {
	return types.VectorOf(types.I1(t.Context()), lanes(t))
}

func deriveAvx512MaskRndScaleImm(t ir.Type) ir.Type {
	return types.IntegerOf(t.Context(), int(lanes(t)), types.Signless)
}

func verifyAvx512MaskCompress(op Avx512MaskCompressOp) error {
	src, constant, want := op.Src(), op.ConstantSrc(), op.Dst().Type()
	if src != nil && (constant != nil || src.Type() != want) || constant != nil && constant.Type() != want {
		return op.Op().Errorf("expected at most one of src and constant_src, of type %v", want)
	}
	return nil
}
