package llvm

import (
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

func verifyMlirZero(op *ir.Operation) error {
	if t, ok := op.Result(0).Type().(*TargetType); ok && !t.isSPIRV() {
		return op.Errorf("expected a type that has a zero, found %v", t)
	}
	return nil
}

func verifyMlirConstant(op MlirConstantOp) error {
	if err := checkConstant(op.Value(), op.Res().Type()); err != nil {
		return op.Op().Errorf("%v", err)
	}
	return nil
}

// checkConstant checks that an attribute can be the value of a t.
func checkConstant(value ir.Attribute, t ir.Type) error {
	if s, ok := value.(*attr.String); ok {
		return checkString(s, t)
	}
	switch t := t.(type) {
	case *StructType:
		return checkStruct(value, t)
	case *TargetType:
		return fmt.Errorf("expected a type that has constants, found %v", t)
	}
	switch value := value.(type) {
	case *attr.Integer:
		if !isa[*types.Integer](t) {
			return fmt.Errorf("expected an integer type for %v, found %v", value, t)
		}
		return nil
	case *attr.Float:
		return checkFloat(value.Type(), t)
	case attr.Elements:
		return checkElements(value, t)
	case *attr.Array:
		return checkArrayOfStructs(value, t)
	}
	return fmt.Errorf("expected a number, a string, an array or elements as the value, found %v", value)
}

func checkString(s *attr.String, t ir.Type) error {
	array, ok := t.(*ArrayType)
	if n := len(s.Value()); !ok || array.NumElements() != uint64(n) || !is.Integer(8).Holds(array.Element()) {
		return fmt.Errorf("expected an array of %d i8 for the string, found %v", n, t)
	}
	return nil
}

func checkStruct(value ir.Attribute, t *StructType) error {
	array, ok := value.(*attr.Array)
	if !ok || array.Len() != len(t.members()) {
		return fmt.Errorf("expected an array with a number for each member of %v, found %v", t, value)
	}
	for i, member := range t.members() {
		number := is.AnyOf(is.IntegerAttr(is.AnyOf(is.SignlessInteger(), is.Index)), is.FloatAttr(is.AnyType))
		if !number.Holds(array.At(i)) || array.At(i).(attr.Typed).Type() != member {
			return fmt.Errorf("expected a number of type %v for member %d, found %v", member, i, array.At(i))
		}
	}
	return nil
}

// checkFloat checks that a float of one type can be a t: the same, or its bits as an integer.
func checkFloat(float, t ir.Type) error {
	width, _ := types.Width(float)
	if (isa[*types.Float](t) || isa[*PPCFP128Type](t)) && t != float || isa[*types.Integer](t) && !is.Integer(width).Holds(t) {
		return fmt.Errorf("expected the type %v or i%d, found %v", float, width, t)
	}
	return nil
}

func checkElements(value attr.Elements, t ir.Type) error {
	element, count := t, int64(1)
	for array, ok := t.(*ArrayType); ok; array, ok = element.(*ArrayType) {
		element, count = array.Element(), count*int64(array.NumElements())
	}
	if isScalableVectorType(element) {
		if dense, ok := value.(*attr.Dense); !ok || !dense.IsSplat() {
			return fmt.Errorf("expected one value for all the elements of %v", t)
		}
		return nil
	}
	if !isa[*ArrayType](t) && !isa[*types.Vector](t) {
		return fmt.Errorf("expected a vector or an array for the elements, found %v", t)
	}
	if isa[*types.Vector](element) {
		count *= lanesOf(element).count
	}
	if found, _ := types.NumElements(value.ShapedType()); found != count {
		return fmt.Errorf("expected %d elements for %v, found %d", count, t, found)
	}
	if !isa[*types.Tensor](value.ShapedType()) && !isa[*types.Vector](value.ShapedType()) {
		return nil // MLIR compares the elements of no other type
	}
	stated, element := value.ShapedType().Element(), types.ElementOf(element)
	if isa[*types.Float](stated) {
		return checkFloat(stated, element)
	}
	if isa[*types.Integer](stated) && !isa[*types.Integer](element) {
		return fmt.Errorf("expected a type made of integers, found %v", t)
	}
	return nil
}

func checkArrayOfStructs(value *attr.Array, t ir.Type) error {
	array, ok := t.(*ArrayType)
	if !ok || array.NumElements() != uint64(value.Len()) {
		return fmt.Errorf("expected an array or a struct of %d elements, found %v", value.Len(), t)
	}
	record, ofStructs := array.Element().(*StructType)
	if !ofStructs && !isa[*ArrayType](array.Element()) {
		return fmt.Errorf("expected an array of structs, found %v, whose value is a dense attribute", t)
	}
	for _, element := range value.Elements() {
		switch element := element.(type) {
		case *ZeroAttr, *UndefAttr:
		case *attr.Array:
			if !ofStructs {
				if err := checkArrayOfStructs(element, array.Element()); err != nil {
					return err
				}
			} else if element.Len() != len(record.members()) {
				return fmt.Errorf("expected a value for each member of %v, found %v", record, element)
			}
		default:
			return fmt.Errorf("expected an array, #llvm.zero or #llvm.undef for %v, found %v", array.Element(), element)
		}
	}
	return nil
}

// isZero reports whether every number in a value is zero.
func isZero(value ir.Attribute) bool {
	switch value := value.(type) {
	case *attr.Integer:
		return value.IsZero()
	case *attr.Float:
		return value.Float64() == 0
	case *attr.Sparse:
		return isZero(value.Values())
	case *attr.Dense:
		for i := range value.Len() {
			if zero := isZero(value.At(i)); !zero || value.IsSplat() {
				return zero
			}
		}
		return true
	case *attr.Array:
		return !slices.ContainsFunc(value.Elements(), func(a ir.Attribute) bool { return !isZero(a) })
	}
	return false
}

// ConstantValue implements [define.Constant].
func (op MlirZeroOp) ConstantValue() ir.Attribute { return ZeroAttrOf(op.Op().Context()) }

// ConstantValue implements [define.Constant].
func (op MlirUndefOp) ConstantValue() ir.Attribute { return UndefAttrOf(op.Op().Context()) }

// ConstantValue implements [define.Constant].
func (op MlirPoisonOp) ConstantValue() ir.Attribute { return PoisonAttrOf(op.Op().Context()) }

// ConstantValue implements [define.Constant].
func (op MlirAddressOfOp) ConstantValue() ir.Attribute { return op.Op().Property("global_name") }

// ConstantValue implements [define.Constant].
func (op BlockAddressOp) ConstantValue() ir.Attribute { return op.BlockAddr() }

// ConstantValue implements [define.Constant].
func (op DSOLocalEquivalentOp) ConstantValue() ir.Attribute {
	return DSOLocalEquivalentAttrOf(op.Op().Context(), attr.SymbolRefOf(op.Op().Context(), op.FunctionName()))
}
