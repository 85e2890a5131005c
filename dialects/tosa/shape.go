package tosa

import (
	"cmp"
	"fmt"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/dialects/internal/reshape"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

func isTosaShapeType(t ir.Type) bool {
	_, ok := t.(*ShapeType)
	return ok
}

func verifyShapeType(t *ShapeType) error {
	if t.Rank() < 0 {
		return fmt.Errorf("expected a rank of at least 0, found %d", t.Rank())
	}
	return nil
}

// rankOf returns the number of sizes in a shape value.
func rankOf(shape *ir.Value) int64 { return int64(shape.Type().(*ShapeType).Rank()) }

// sizesOf returns the sizes in a shape value, if that is a constant.
func sizesOf(shape *ir.Value) (sizes []int64, constant bool) {
	op, ok := ir.As[ConstShapeOp](shape.DefiningOp())
	if !ok || op.Values() == nil || op.Values().Len() > max(rankOf(shape), 1) || reshape.VerifySizes(op.Op(), op.Values()) != nil {
		return nil, false
	}
	return stored.Numbers[int64](op.Values()), true
}

// unknownSize is what a shape value, or the shape of a variable, has for a dynamic size.
const unknownSize = -1

func replaced(sizes []int64, old, by int64) []int64 {
	out := make([]int64, len(sizes))
	for i, size := range sizes {
		out[i] = size
		if size == old {
			out[i] = by
		}
	}
	return out
}

func traitTosaShapeOperator() define.Trait { return define.Trait{Name: "TosaShapeOperator"} }

func traitTosaResolvableShapeOperands() define.Trait {
	return define.Trait{Name: "TosaResolvableShapeOperands", Verify: func(op *ir.Operation) error {
		for i := range op.NumOperands() {
			if v := op.Operand(i); isTosaShapeType(v.Type()) && !define.Has(v.DefiningOp(), traitTosaShapeOperator()) {
				return op.Errorf("expected the shape that is operand %d to come from an op on shapes", i)
			}
		}
		return nil
	}}
}

func traitTosaShapeOperatorWithSameRanks() define.Trait {
	return define.Holds("shapes of one rank", func(op *ir.Operation) bool {
		for _, v := range op.Operands() {
			if v.Type() != op.Result(0).Type() {
				return false
			}
		}
		return true
	})
}

// ConstantValue returns the sizes.
func (op ConstShapeOp) ConstantValue() ir.Attribute { return op.Op().Property("values") }

func verifyConstShape(op ConstShapeOp) error {
	c, values, rank := check{op: op.Op()}, op.Values(), rankOf(op.Output())
	c.expect(values.ShapedType().Rank() == 1, "values of one dimension, found %v", values.Type())
	c.expect(values.Len() == rank || values.Len() == 1 && rank == 0, "%d value(s), found %d", rank, values.Len())
	return cmp.Or(c.err, reshape.VerifySizes(op.Op(), values))
}

func verifyDim(op DimOp) error {
	c := check{op: op.Op()}
	c.expect(rankOf(op.Output()) == 1, "a shape of one size, found %v", op.Output().Type())
	c.axis(tensorOf(op.Input1()))
	return c.err
}

func verifyConcatShape(op ConcatShapeOp) error {
	c, sum := check{op: op.Op()}, int64(0)
	for _, shape := range op.Input() {
		sum += rankOf(shape)
	}
	c.size("the rank of the result", sum, rankOf(op.Output()))
	return c.err
}

func verifySliceShape(op SliceShapeOp) error {
	c, start, size := check{op: op.Op()}, types.Dynamic, types.Dynamic
	if value, ok := firstOf(op.Start()).(*attr.Integer); ok {
		start = value.Int64()
		c.expect(start >= 0, "a start of at least 0, found %d", start)
	}
	if value, ok := firstOf(op.Size()).(*attr.Integer); ok {
		size = value.Int64()
		c.expect(size > 0, "a size of at least 1, found %d", size)
	}
	c.size("the rank of the result", size, rankOf(op.Output()))
	c.expect(!static(start, size) || start+size <= rankOf(op.Input()), "a slice within the input, found %d sizes from %d", size, start)
	return c.err
}
