package shape

import (
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/dialects/internal/destination"
	"github.com/gomlir/gomlir/dialects/internal/reshape"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

func extents(ctx *ir.Context, rank int64) *types.Tensor {
	return types.TensorOf(types.Index(ctx), rank)
}

// {…}? [integer, …] : type
func parseConstShape(p *asm.Parser, parts *ir.Parts) {
	p.Attributes(parts)
	pos := p.Pos()
	var sizes []int64
	for a := range asm.AttributeOf[*attr.Array](p, "a list of sizes").Contents() {
		size, ok := a.(*attr.Integer)
		if !ok {
			p.Failf(pos, "expected an integer as a size, found %v", a)
		}
		sizes = append(sizes, size.Int64())
	}
	asm.Set(parts, "shape", stored.OfTensor(types.Index(p.Context()), sizes))
	p.Expect(":")
	parts.Results = append(parts.Results, p.Type())
}

func printConstShape(p *asm.Printer, op ConstShapeOp) {
	p.Print(" ")
	p.Attributes(op.Op(), "shape")
	p.Print("[", stored.Numbers[int64](op.Shape()), "] : ", op.Result().Type())
}

// ConstantValue implements [define.Constant].
func (op ConstShapeOp) ConstantValue() ir.Attribute { return op.Op().Property("shape") }

func verifyConstShape(op ConstShapeOp) error { return reshape.VerifySizes(op.Op(), op.Shape()) }

func inferConstShape(op ConstShapeOp) ([]ir.Type, error) {
	return []ir.Type{extents(op.Op().Context(), op.Shape().Len())}, nil
}

func compatibleConstShape(inferred, stated []ir.Type) bool {
	return len(stated) == 1 && (isShape(stated[0]) || stated[0] == inferred[0])
}

func inferShapeOf(op ShapeOfOp) ([]ir.Type, error) {
	ctx := op.Op().Context()
	switch t, shaped := op.Arg().Type().(types.Shaped); {
	case !shaped:
		return []ir.Type{ShapeTypeOf(ctx)}, nil
	case t.HasRank():
		return []ir.Type{extents(ctx, int64(t.Rank()))}, nil
	}
	return []ir.Type{extents(ctx, types.Dynamic)}, nil
}

// compatibleShapeOf lets !shape.shape and any tensor of extents stand for each other.
func compatibleShapeOf(inferred, stated []ir.Type) bool {
	if len(stated) != 1 || !isShape(stated[0]) && !destination.IsTensor(stated[0]) {
		return false
	}
	return isShape(inferred[0]) || isShape(stated[0]) || types.CompatibleShapes(inferred[0], stated[0])
}

func verifyShapeOf(op *ir.Operation) error { return verifyCarriesErrors(op) }

func verifyBroadcast(op *ir.Operation) error { return verifyCarriesErrors(op) }
