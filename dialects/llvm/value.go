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

func materializeConstant(b *ir.Builder, value ir.Attribute, t ir.Type) *ir.Value {
	switch value := value.(type) {
	case *ZeroAttr:
		return MlirZero(b, t)
	case *UndefAttr:
		return MlirUndef(b, t)
	case *PoisonAttr:
		return MlirPoison(b, t)
	case *attr.SymbolRef:
		if isa[*PtrType](t) {
			return MlirAddressOf(b, t, value.Root())
		}
	case *attr.Integer, *attr.Float, attr.Elements:
		if value.(attr.Typed).Type() == t && IsCompatibleType(t) {
			return MlirConstant(b, t, value)
		}
	}
	return nil
}
