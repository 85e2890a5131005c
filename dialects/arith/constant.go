package arith

import (
	"strconv"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// ConstantIndex creates a constant of type index.
func ConstantIndex(b *ir.Builder, v int64) *ir.Value { return Constant(b, attr.Index(b.Context(), v)) }

// ConstantBool creates a constant of type i1.
func ConstantBool(b *ir.Builder, v bool) *ir.Value { return Constant(b, attr.Bool(b.Context(), v)) }

// ConstantInt creates a constant of type t: an integer type or index, or a vector
// or tensor of one, each of whose elements is then v.
func ConstantInt(b *ir.Builder, t ir.Type, v int64) *ir.Value {
	if _, scalar := t.(*types.Integer); scalar {
		return Constant(b, attr.IntegerOf(t, v))
	}
	return Constant(b, splat(t, attr.IntegerOf(types.ElementOf(t), v)))
}

// ConstantFloat creates a constant of type t: a float type, to which v is rounded,
// or a vector or tensor of one, each of whose elements is then v.
func ConstantFloat(b *ir.Builder, t ir.Type, v float64) *ir.Value {
	return Constant(b, splat(t, attr.FloatOf(types.ElementOf(t), v)))
}

// ConstantDense creates a constant vector or tensor from its elements, in row-major order.
func ConstantDense[T attr.Scalar](b *ir.Builder, t types.Shaped, elements []T) *ir.Value {
	return Constant(b, attr.DenseOf(t, elements))
}

func splat(t ir.Type, element attr.Typed) attr.Typed {
	if shaped, ok := t.(types.Shaped); ok {
		return attr.DenseOfAttributes(shaped, element)
	}
	return element
}

func verifyConstant(op ConstantOp) error {
	t := op.Result().Type()
	if integer, ok := t.(*types.Integer); ok && integer.Signedness() != types.Signless {
		return op.Op().Errorf("expected a signless integer type, found %v", t)
	}
	switch value := op.Value().(type) {
	case *attr.Integer, *attr.Float, *attr.OpaqueDense:
	case attr.Elements:
		dense, ok := value.(*attr.Dense)
		if vector, _ := t.(*types.Vector); vector != nil && vector.IsScalable() && (!ok || !dense.IsSplat()) {
			return op.Op().Errorf("expected one value for all the elements of a scalable vector, found %v", value)
		}
	default:
		return op.Op().Errorf("expected an integer, a float or elements as the value, found %v", value)
	}
	return nil
}

func nameConstantResults(op ConstantOp, name func(*ir.Value, string)) {
	value, ok := op.Value().(*attr.Integer)
	if !ok {
		name(op.Result(), "cst")
		return
	}
	t, sized := value.Type().(*types.Integer)
	switch {
	case !sized:
		name(op.Result(), "c"+strconv.FormatInt(value.Int64(), 10))
	case t.Width() == 1:
		name(op.Result(), strconv.FormatBool(value.Bool()))
	case value.IsInt64():
		name(op.Result(), "c"+strconv.FormatInt(value.Int64(), 10)+"_i"+strconv.Itoa(t.Width()))
	default:
		name(op.Result(), "c"+value.Big().String()+"_"+t.String())
	}
}

// nameMulIResults names a constant multiple of the hardware's vector scale, as in c4_vscale.
func nameMulIResults(op *ir.Operation, name func(*ir.Value, string)) {
	if _, ok := op.Result(0).Type().(*types.IndexType); !ok {
		return
	}
	for i := range 2 {
		if scale := op.Operand(1 - i).DefiningOp(); scale != nil && scale.Name() == "vector.vscale" {
			if factor, ok := define.ConstantOf(op.Operand(i)).(*attr.Integer); ok {
				name(op.Result(0), "c"+strconv.FormatInt(factor.Int64(), 10)+"_vscale")
			}
		}
	}
}
