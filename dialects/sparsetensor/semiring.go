package sparsetensor

import (
	"cmp"
	"slices"

	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// verifyFormula checks a region that computes one value from its arguments, if it
// is not empty.
func verifyFormula(op *ir.Operation, name string, r *ir.Region, result ir.Type, arguments ...ir.Type) error {
	if r.Empty() {
		return nil
	}
	if found := r.Entry().ArgTypes(); !slices.Equal(found, arguments) {
		return op.Errorf("expected the %s region to take %v, found %v", name, arguments, found)
	}
	yield, ok := ir.As[YieldOp](r.Entry().Last())
	if !ok || !slices.Equal(yield.Op().OperandTypes(), []ir.Type{result}) {
		return op.Errorf("expected the %s region to end with a sparse_tensor.yield of one %v", name, result)
	}
	return nil
}

func verifyBinary(op BinaryOp) error {
	o, x, y, result := op.Op(), op.X().Type(), op.Y().Type(), op.Output().Type()
	if op.LeftRegion().Empty() && op.LeftIdentity() && x != result || op.RightRegion().Empty() && op.RightIdentity() && y != result {
		return o.Errorf("expected an operand that is passed on unchanged to have the type %v, found %v and %v", result, x, y)
	}
	return cmp.Or(verifyFormula(o, "overlap", op.OverlapRegion(), result, x, y),
		verifyFormula(o, "left", op.LeftRegion(), result, x), verifyFormula(o, "right", op.RightRegion(), result, y))
}

func verifyUnary(op UnaryOp) error {
	o, result, absent := op.Op(), op.Output().Type(), op.AbsentRegion()
	err := cmp.Or(verifyFormula(o, "present", op.PresentRegion(), result, op.X().Type()), verifyFormula(o, "absent", absent, result))
	if err != nil || absent.Empty() {
		return err
	}
	if v := absent.Entry().Last().Operand(0); (v.DefiningOp() == nil || !v.DefiningOp().Has(ir.ConstantLike)) &&
		(v.Block() == o.Block() || v.Block() == absent.Entry()) {
		return o.Errorf("expected the absent region to yield a constant, or a value from outside this block").Notef(v.Loc(), "it yields this")
	}
	return nil
}

func verifyReduce(op ReduceOp) error {
	t := op.X().Type()
	return verifyFormula(op.Op(), "reduction", op.Region(), t, t, t)
}

func verifySelect(op SelectOp) error {
	return verifyFormula(op.Op(), "selection", op.Region(), types.I1(op.Op().Context()), op.X().Type())
}

func verifyForeach(op ForeachOp) error {
	o, t, body := op.Op(), tensorOf(op.Tensor()), op.Region().Entry()
	if order := op.Order(); order != nil && order.NumDims() != len(levelShape(t)) {
		return o.Errorf("expected an order of %d levels, found %v", len(levelShape(t)), order)
	}
	carried, leading := ir.TypesOf(op.InitArgs()), append(indices(o.Context(), t.Rank()), t.Element())
	if found := body.ArgTypes(); len(found) != len(leading)+len(carried) || !slices.Equal(found[:len(leading)], leading) {
		return o.Errorf("expected the body to take %v, found %v", slices.Concat(leading, carried), found)
	}
	if body.Last() == nil || !slices.Equal(o.ResultTypes(), carried) || !slices.Equal(body.Last().OperandTypes(), carried) {
		return o.Errorf("expected to yield and return %v, as the initial values are", carried)
	}
	return nil
}

func indices(ctx *ir.Context, n int) []ir.Type { return slices.Repeat([]ir.Type{types.Index(ctx)}, n) }
