package tensor

import (
	"github.com/gomlir/gomlir/dialects/internal/reshape"
	"github.com/gomlir/gomlir/dialects/internal/slicing"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

func verifyCast(op *ir.Operation) error {
	in, out := op.Operand(0).Type(), op.Result(0).Type()
	if types.ElementOf(in) != types.ElementOf(out) || !types.CompatibleShapes(in, out) {
		return op.Errorf("expected a result with the elements of %v and a shape that it can have, found %v", in, out)
	}
	return nil
}

func verifyBitcast(op *ir.Operation) error {
	in, out := op.Operand(0).Type(), op.Result(0).Type()
	from, _ := types.Width(types.ElementOf(in))
	if to, _ := types.Width(types.ElementOf(out)); from != to || !types.CompatibleShapes(in, out) {
		return op.Errorf("expected a result with elements as wide as those of %v and a shape that it can have, found %v", in, out)
	}
	return nil
}

func verifyReshape(op ReshapeOp) error {
	from, fromStatic := types.NumElements(op.Source().Type().(types.Shaped))
	if to, static := types.NumElements(op.Result().Type().(types.Shaped)); fromStatic && static && from != to {
		return op.Op().Errorf("expected a result of %d elements, found %v", from, op.Result().Type())
	}
	return reshape.VerifyDynamic(op.Op())
}

func impliedCollapseShapeResult(src *ir.Value, reassociation [][]int64) ir.Type {
	if t, ok := src.Type().(*types.Tensor); ok && reshape.InOrder(reassociation, t.Rank()) {
		return t.WithShape(reshape.Collapse(t.Shape(), reassociation)...)
	}
	return src.Type() // the verifier says why
}

func verifyCollapseShape(op CollapseShapeOp) error {
	return verifyGroups(op.Op(), op.Src().Type(), op.Result().Type())
}

func verifyExpandShape(op ExpandShapeOp) error {
	if err := verifyGroups(op.Op(), op.Result().Type(), op.Src().Type()); err != nil {
		return err
	}
	return slicing.VerifyList(op.Op(), "output sizes", ranked(op.Result()).Rank(), op.StaticOutputShape(), op.OutputShape())
}

func verifyGroups(op *ir.Operation, expandedType, collapsedType ir.Type) error {
	expanded, _ := expandedType.(*types.Tensor)
	collapsed, _ := collapsedType.(*types.Tensor)
	if expanded == nil || collapsed == nil || expanded.Element() != collapsed.Element() {
		return op.Errorf("expected ranked tensors of one element type, found %v and %v", expandedType, collapsedType)
	}
	return reshape.Verify(op, expanded.Shape(), collapsed.Shape())
}
