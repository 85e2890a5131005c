package spirv

import (
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// bitsOf returns the size of a scalar or a vector.
func bitsOf(t ir.Type) int64 {
	width, _ := types.Width(types.ElementOf(t))
	return int64(width) * lengthOf(t)
}

func verifyBitcast(op *ir.Operation) error {
	from, to := op.Operand(0).Type(), op.Result(0).Type()
	switch pointer := is.Kind[*PointerType](); {
	case from == to:
		return op.Errorf("expected two different types, found %v twice", from)
	case pointer.Holds(from) != pointer.Holds(to):
		return op.Errorf("expected two pointers or none, found %v and %v", from, to)
	case bitsOf(from) != bitsOf(to):
		return op.Errorf("expected types of one size, found %d and %d bits", bitsOf(from), bitsOf(to))
	}
	return nil
}

var (
	verifyFConvert = verifyResize
	verifySConvert = verifyResize
	verifyUConvert = verifyResize

	// Between integers and floats, any widths will do.
	verifyConvertFToS, verifyConvertFToU, verifyConvertSToF, verifyConvertUToF func(*ir.Operation) error
)

func verifyResize(op *ir.Operation) error {
	from, to := op.Operand(0).Type(), op.Result(0).Type()
	if matrix := is.Kind[*CooperativeMatrixType](); matrix.Holds(from) != matrix.Holds(to) {
		return op.Errorf("expected two cooperative matrices or none, found %v and %v", from, to)
	}
	if width := bitsOf(types.ElementOf(from)); width == bitsOf(types.ElementOf(to)) {
		return op.Errorf("expected elements of different widths, found %d bits in both", width)
	}
	return nil
}

func verifyConvertPtrToU(op *ir.Operation) error {
	return verifyAddress(op, op.Operand(0), op.Result(0))
}

func verifyConvertUToPtr(op *ir.Operation) error {
	return verifyAddress(op, op.Result(0), op.Operand(0))
}

// verifyAddress checks that the module's addressing model gives the pointer a number.
func verifyAddress(op *ir.Operation, pointer, address *ir.Value) error {
	if !is.SignlessInteger().Holds(address.Type()) {
		return op.Errorf("expected a signless integer as the address, found %v", address.Type())
	}
	module, ok := enclosing[ModuleOp](op)
	if !ok {
		return nil
	}
	model, class := module.AddressingModel(), pointerOf(pointer).StorageClass()
	if model == AddressingModelLogical || model == AddressingModelPhysicalStorageBuffer64 && class != StorageClassPhysicalStorageBuffer {
		return op.Errorf("expected a physical pointer, found one into %v with %v addressing", class, model)
	}
	return nil
}

func verifyPtrCastToGeneric(op *ir.Operation) error {
	return verifyGenericCast(op, op.Result(0), op.Operand(0))
}

func verifyGenericCastToPtr(op *ir.Operation) error {
	return verifyGenericCast(op, op.Operand(0), op.Result(0))
}

var verifyGenericCastToPtrExplicit = verifyGenericCastToPtr

func verifyGenericCast(op *ir.Operation, generic, specific *ir.Value) error {
	t := pointerOf(specific)
	if class := t.StorageClass(); class != StorageClassWorkgroup && class != StorageClassCrossWorkgroup && class != StorageClassFunction {
		return op.Errorf("expected a pointer into Workgroup, CrossWorkgroup or Function, found %v", t)
	}
	return expectType(op, "the other pointer", PointerTypeOf(op.Context(), t.Pointee(), StorageClassGeneric), generic.Type())
}
