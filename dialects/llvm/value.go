package llvm

import (
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// ConstantValue implements [define.Constant]. An integer of another type than the
// result is cut or extended to that: with zeros if it is unsigned or one bit.
func (op MlirConstantOp) ConstantValue() ir.Attribute {
	n, isInteger := op.Value().(*attr.Integer)
	t, ok := op.Res().Type().(*types.Integer)
	if !isInteger || !ok || n.Type() == ir.Type(t) {
		return op.Value()
	}
	if own, ok := n.Type().(*types.Integer); ok && (own.Width() == 1 || own.Signedness() == types.Unsigned) {
		return attr.BigIntegerOf(t, n.BigUnsigned())
	}
	if n.IsInt64() {
		return attr.IntegerOf(t, n.Int64())
	}
	return attr.BigIntegerOf(t, n.Big())
}
