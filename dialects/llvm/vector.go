package llvm

import (
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// lanes is the length of a vector of one dimension. It is zero for a scalar.
type lanes struct {
	count    int64
	scalable bool
}

func lanesOf(t ir.Type) lanes {
	v, ok := t.(*types.Vector)
	if !ok {
		return lanes{}
	}
	count, _ := types.NumElements(v)
	return lanes{count, v.IsScalable()}
}

// directiveShuffleType writes nothing: the result has as many elements as the mask.
func directiveShuffleType() define.Directive {
	return define.Directive{
		Parse: func(p *asm.Parser, slots []*define.Slot) {
			source, mask := slots[0].Types[0], stored.As[*attr.DenseArray](slots[2].Attribute)
			if !IsCompatibleVectorType(source) || mask.Len() == 0 {
				p.Failf(p.OpPos(), "expected a vector that LLVM has and a mask that is not empty, found %v and %v", source, mask)
			}
			slots[1].Types = []ir.Type{shuffled(source, mask.Len())}
		},
		Print: func(*asm.Printer, *ir.Operation, []*define.Slot) {},
	}
}

// shuffled returns a vector like source, of the given length.
func shuffled(source ir.Type, length int) ir.Type {
	return types.ScalableVectorOf(types.ElementOf(source), []int64{int64(length)}, []bool{isScalableVectorType(source)})
}

func impliedShuffleVectorRes(v1 *ir.Value, mask []int32) ir.Type {
	return shuffled(v1.Type(), len(mask))
}

func verifyShuffleVector(op ShuffleVectorOp) error {
	if isScalableVectorType(op.V1().Type()) && slices.ContainsFunc(op.Mask(), func(i int32) bool { return i != 0 }) {
		return op.Op().Errorf("expected a mask of zeros for scalable vectors, found %v", op.Mask())
	}
	return nil
}

func verifyIntrMaskedGather(op IntrMaskedGatherOp) error {
	return verifyPointerCount(op.Op(), op.Ptrs(), op.Res())
}

func verifyIntrMaskedScatter(op IntrMaskedScatterOp) error {
	return verifyPointerCount(op.Op(), op.Ptrs(), op.Value())
}

func verifyPointerCount(op *ir.Operation, pointers, data *ir.Value) error {
	if lanesOf(pointers.Type()) != lanesOf(data.Type()) {
		return op.Errorf("expected a pointer for each element of %v, found %v", data.Type(), pointers.Type())
	}
	return nil
}

// holdsSmallVectors is the rule on the size of what is extracted from or inserted into.
func holdsSmallVectors() define.Trait {
	return define.Holds("vectors of at most 131072 bits", func(op *ir.Operation) bool {
		return !slices.ContainsFunc(append(op.OperandTypes(), op.ResultTypes()...), func(t ir.Type) bool {
			width, _ := types.Width(types.ElementOf(t))
			return width > 0 && lanesOf(t).count > 1<<17/int64(width)
		})
	})
}

func relationIntrVectorExtract() define.Trait { return holdsSmallVectors() }
func relationIntrVectorInsert() define.Trait  { return holdsSmallVectors() }

func relationIntrVectorExtract2() define.Trait {
	return define.Holds("a scalable source for a scalable result", func(op *ir.Operation) bool {
		return !isScalableVectorType(op.Result(0).Type()) || isScalableVectorType(op.Operand(0).Type())
	})
}

func relationIntrVectorInsert2() define.Trait {
	return define.Holds("a scalable destination for a scalable source", func(op *ir.Operation) bool {
		return !isScalableVectorType(define.Operand(op, "srcvec").Type()) || isScalableVectorType(define.Operand(op, "dstvec").Type())
	})
}

func relationIntrVectorInterleave2() define.Trait {
	return define.Holds("a result like the operands, but twice as long", func(op *ir.Operation) bool {
		half, whole := op.Operand(0).Type(), op.Result(0).Type()
		doubled := lanesOf(half)
		doubled.count *= 2
		return lanesOf(whole) == doubled && types.ElementOf(half) == types.ElementOf(whole)
	})
}
