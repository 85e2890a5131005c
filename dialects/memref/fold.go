package memref

import (
	"slices"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/internal/fold"
	"github.com/gomlir/gomlir/dialects/internal/match"
	"github.com/gomlir/gomlir/dialects/internal/strided"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

var materializeConstant = arith.Materialize

func foldCast(op *ir.Operation) []define.Folded { return match.Same(op, op.Operand(0)) }

var foldMemorySpaceCast = foldCast

func foldAssumeAlignment(op AssumeAlignmentOp) []define.Folded {
	if inner, ok := match.Def[AssumeAlignmentOp](op.Memref()); ok && inner.Alignment() == op.Alignment() {
		return define.FoldTo(op.Memref())
	}
	return nil
}

var foldRank = match.FoldRank

func foldDim(op DimOp) []define.Folded {
	i, ok := match.DimOf(op.Op())
	if !ok {
		return nil
	}
	shape := match.Shape(op.Source())
	if shape[i] != types.Dynamic {
		return match.ToIndex(op.Op(), shape[i])
	}
	var sizes []*ir.Value
	switch view, _ := define.As[define.View](op.Source().DefiningOp()); view := view.(type) {
	case AllocOp, AllocaOp:
		sizes = define.Operands(view.Op(), "dynamicSizes")
	case ViewOp, SubViewOp:
		sizes = define.Operands(view.Op(), "sizes")
	}
	return define.FoldTo(match.ListOf(shape, sizes)[i].Value)
}

func foldExpandShape(op *ir.Operation) []define.Folded {
	return match.Reshaper{Dialect: "memref"}.Fold(op)
}

var foldCollapseShape = foldExpandShape

func hasStaticLayout(t *types.MemRef) bool {
	strides, offset, ok := strided.Of(t)
	return ok && offset != types.Dynamic && !slices.Contains(strides, types.Dynamic)
}

func foldSubView(op SubViewOp) []define.Folded {
	s, t := match.SliceOf(op.Op()), ranked(op.Result())
	if op.Source().Type() != ir.Type(t) {
		return nil
	}
	inner, isInner := match.Def[SubViewOp](op.Source())
	if types.HasStaticShape(t) && hasStaticLayout(t) || isInner && s.Offsets.Are(0) && s.Strides.Are(1) && s.Sizes.Equal(match.SliceOf(inner.Op()).Sizes) {
		return define.FoldTo(op.Source())
	}
	return nil
}

func foldReinterpretCast(op ReinterpretCastOp) []define.Folded {
	if t := ranked(op.Result()); !types.HasStaticShape(t) || !hasStaticLayout(t) || op.StaticOffsets()[0] != 0 {
		return nil
	}
	return foldCast(op.Op())
}

func foldTranspose(op TransposeOp) []define.Folded {
	if !op.Permutation().IsIdentity() {
		return nil
	}
	return foldCast(op.Op())
}

func foldView(op ViewOp) []define.Folded {
	if !match.IsStatic(op.Result()) || !fold.Is(op.ByteShift(), 0) {
		return nil
	}
	return foldCast(op.Op())
}
