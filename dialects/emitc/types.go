package emitc

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

func isSupportedFloatType(t ir.Type) bool { return is.AnyOf(is.F16, is.BF16, is.F32, is.F64).Holds(t) }

func isIntegerIndexOrOpaqueType(t ir.Type) bool {
	switch t := t.(type) {
	case *types.Integer:
		return slices.Contains([]int{1, 8, 16, 32, 64}, t.Width())
	case *types.IndexType, *OpaqueType:
		return true
	}
	return isSize(t)
}

// isSize reports whether t is one of C's integer types that are as wide as a pointer.
func isSize(t ir.Type) bool {
	switch t.(type) {
	case *SizeTType, *SsizeTType, *PtrDiffTType:
		return true
	}
	return false
}

func isA[T ir.Type](t ir.Type) bool {
	_, ok := t.(T)
	return ok
}

func isSupportedEmitCType(t ir.Type) bool {
	switch t := t.(type) {
	case *PtrType:
		return isSupportedEmitCType(t.Pointee())
	case *ArrayType:
		return isElement(t.Element())
	case *types.Tensor:
		return types.HasStaticShape(t) && isElement(t.Element())
	case *types.Tuple:
		return !slices.ContainsFunc(t.Types(), func(member ir.Type) bool { return !isElement(member) })
	case *types.Float:
		return isSupportedFloatType(t)
	}
	return isIntegerIndexOrOpaqueType(t)
}

func isElement(t ir.Type) bool { return !isA[*ArrayType](t) && isSupportedEmitCType(t) }

// <2x3xf32>
func parseArrayType(p *asm.Parser) *ArrayType {
	p.Expect("<")
	shape := p.Shape()
	t := ArrayTypeOf(p.Context(), shape, p.Type())
	p.Expect(">")
	return t
}

func printArrayType(p *asm.Printer, t *ArrayType) {
	p.Print("<")
	p.Dimensions(t.Shape())
	p.Print("x", t.Element(), ">")
}

func verifyArrayType(t *ArrayType) error {
	if t.Rank() == 0 || slices.Min(t.Shape()) < 0 {
		return errors.New("expected one or more static sizes")
	}
	if e := t.Element(); !isIntegerIndexOrOpaqueType(e) && !isSupportedFloatType(e) && !isA[*PtrType](e) {
		return fmt.Errorf("an array cannot have elements of type %v", t.Element())
	}
	return nil
}

func verifyLValueType(t *LValueType) error {
	if !isElement(t.ValueType()) {
		return fmt.Errorf("expected a type that C can assign, found %v", t.ValueType())
	}
	return nil
}

func verifyOpaqueType(t *OpaqueType) error {
	if t.Value() == "" || strings.HasSuffix(t.Value(), "*") {
		return fmt.Errorf("expected the name of a C type that is no pointer, found %q", t.Value())
	}
	return nil
}

func verifyPtrType(t *PtrType) error {
	if isA[*LValueType](t.Pointee()) {
		return errors.New("a pointer cannot point to an lvalue")
	}
	return nil
}

// held returns the type in an lvalue, and any other type itself.
func held(t ir.Type) ir.Type {
	if lvalue, ok := t.(*LValueType); ok {
		return lvalue.ValueType()
	}
	return t
}
