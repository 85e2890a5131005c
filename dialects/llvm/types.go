package llvm

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/notation"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// VoidType is the type !llvm.void, which a function with no result returns.
type VoidType struct{ define.TypeBase }

// VoidTypeOf returns !llvm.void.
func VoidTypeOf(ctx *ir.Context) *VoidType { return define.NewType(ctx, Dialect, "void").(*VoidType) }

// TokenType is the type !llvm.token, of values that cannot be looked into or selected.
type TokenType struct{ define.TypeBase }

// TokenTypeOf returns !llvm.token.
func TokenTypeOf(ctx *ir.Context) *TokenType {
	return define.NewType(ctx, Dialect, "token").(*TokenType)
}

// LabelType is the type !llvm.label.
type LabelType struct{ define.TypeBase }

// LabelTypeOf returns !llvm.label.
func LabelTypeOf(ctx *ir.Context) *LabelType {
	return define.NewType(ctx, Dialect, "label").(*LabelType)
}

// MetadataType is the type !llvm.metadata.
type MetadataType struct{ define.TypeBase }

// MetadataTypeOf returns !llvm.metadata.
func MetadataTypeOf(ctx *ir.Context) *MetadataType {
	return define.NewType(ctx, Dialect, "metadata").(*MetadataType)
}

// IsCompatibleType reports whether t, and every type within it, has a counterpart in LLVM IR.
func IsCompatibleType(t ir.Type) bool {
	var seen []*StructType
	return !hasForeignPart(t, &seen)
}

func hasForeignPart(t ir.Type, seen *[]*StructType) bool {
	var parts []ir.Type
	switch t := t.(type) {
	case *types.Vector:
		return t.Rank() != 1 || hasForeignPart(t.Element(), seen)
	case *ArrayType:
		return hasForeignPart(t.Element(), seen)
	case *FuncType:
		parts = append(t.Params(), t.ReturnType())
	case *TargetType:
		parts = t.TypeParams()
	case *StructType:
		if !slices.Contains(*seen, t) {
			parts, *seen = t.members(), append(*seen, t)
		}
	default:
		return !IsCompatibleOuterType(t)
	}
	for _, part := range parts {
		if hasForeignPart(part, seen) {
			return true
		}
	}
	return false
}

// IsCompatibleOuterType is like [IsCompatibleType], but does not look within t.
func IsCompatibleOuterType(t ir.Type) bool {
	switch t := t.(type) {
	case *types.Integer:
		return t.Signedness() == types.Signless
	case *PtrType, *StructType, *ArrayType, *FuncType, *VoidType, *TokenType, *LabelType, *MetadataType, *TargetType, *X86AMXType:
		return true
	case *types.Vector:
		return t.Rank() == 1
	}
	return IsCompatibleFloatingPointType(t) || isCompatiblePointer(t)
}

// IsCompatibleVectorType reports whether t is a vector that LLVM IR has: one with a
// single dimension, of signless integers, pointers or LLVM's floats.
func IsCompatibleVectorType(t ir.Type) bool {
	v, ok := t.(*types.Vector)
	if !ok || v.Rank() != 1 {
		return false
	}
	switch element := v.Element().(type) {
	case *types.Integer:
		return element.Signedness() == types.Signless
	case *types.Float:
		return IsCompatibleFloatingPointType(element)
	case *PtrType:
		return true
	default:
		return isCompatiblePointer(element)
	}
}

// isCompatiblePointer reports whether t is a !ptr.ptr into one of LLVM's address spaces.
func isCompatiblePointer(t ir.Type) bool {
	pointer, ok := t.(define.Instance)
	if !ok || define.NameOf(pointer) != "ptr.ptr" {
		return false
	}
	_, ok = define.ParameterOf(pointer, 0).(interface{ IsLLVMAddrSpaceAttr() })
	return ok
}

// IsCompatibleFloatingPointType reports whether t is a float that LLVM IR has.
func IsCompatibleFloatingPointType(t ir.Type) bool {
	switch t := t.(type) {
	case *types.Float:
		return t.Width() >= 16 && t.Format() != types.FormatTF32
	case *PPCFP128Type:
		return true
	}
	return false
}

func isScalableVectorType(t ir.Type) bool {
	v, ok := t.(*types.Vector)
	return ok && v.IsScalable()
}

// isPointerElementType holds for the types of other dialects that say, by a marker
// method, that they can lie in LLVM's memory.
func isPointerElementType(t ir.Type) bool {
	_, ok := t.(interface{ IsPointerElement() })
	return ok
}

func isLoadableType(t ir.Type) bool {
	switch t := t.(type) {
	case *VoidType, *FuncType:
		return false
	case *StructType:
		return !t.IsOpaque()
	case *TargetType:
		return t.isSPIRV() || t.ExtTypeName() == "aarch64.svcount"
	}
	return IsCompatibleOuterType(t)
}

// isSPIRV reports whether t is one of SPIR-V's types, which alone may be zeroed and be global.
func (t *TargetType) isSPIRV() bool { return strings.HasPrefix(t.ExtTypeName(), "spirv.") }

func isa[T ir.Type](t ir.Type) bool {
	_, ok := t.(T)
	return ok
}

// checkMembers checks the types that an array or a struct is made of.
func checkMembers(members ...ir.Type) error {
	for _, t := range members {
		switch t.(type) {
		case *VoidType, *LabelType, *MetadataType, *FuncType, *TokenType:
			return fmt.Errorf("expected elements that have a size, found %v", t)
		}
	}
	return nil
}

func verifyArrayType(t *ArrayType) error { return checkMembers(t.Element()) }

func verifyFuncType(t *FuncType) error {
	switch result := t.ReturnType().(type) {
	case *FuncType, *MetadataType, *LabelType:
		return fmt.Errorf("expected a type that can be returned, found %v", result)
	}
	for _, parameter := range t.Params() {
		if isa[*VoidType](parameter) || isa[*FuncType](parameter) {
			return fmt.Errorf("expected a type that can be passed, found %v", parameter)
		}
	}
	return nil
}

// results returns the result of a function as a list, which is empty for void.
func (t *FuncType) results() []ir.Type {
	if isa[*VoidType](t.ReturnType()) {
		return nil
	}
	return []ir.Type{t.ReturnType()}
}

// Within one of the dialect's types, another is written without "!llvm.", unless
// it has a part that LLVM lacks.

func parseInner(p *asm.Parser) ir.Type { return define.UnprefixedType(p, "llvm") }

func printInner(p *asm.Printer, t ir.Type) {
	if !isa[*PPCFP128Type](t) && IsCompatibleType(t) {
		define.PrintUnprefixed(p, "llvm", t)
	} else {
		p.Print(t)
	}
}

func directivePrettyLLVMType() define.Directive {
	return define.Directive{
		Parse: func(p *asm.Parser, slots []*define.Slot) { slots[0].Attribute = attr.TypeOf(parseInner(p)) },
		Print: func(p *asm.Printer, _ *ir.Operation, slots []*define.Slot) {
			printInner(p, stored.Type[ir.Type](slots[0].Attribute))
		},
	}
}

func typesIn(list ir.Attribute) []ir.Type { return stored.List(list, stored.Type[ir.Type]) }

// directiveFunctionTypes is the parameters of a function, and the parenthesis after them:
//
//	i32, ptr, ...)
func directiveFunctionTypes() define.Directive {
	return define.Directive{
		Parse: func(p *asm.Parser, slots []*define.Slot) {
			var parameters []ir.Attribute
			variadic := false
			for more := !p.At(")"); more; more = !variadic && p.Accept(",") {
				if variadic = p.Accept("..."); !variadic {
					parameters = append(parameters, attr.TypeOf(parseInner(p)))
				}
			}
			p.Expect(")")
			slots[0].Attribute, slots[1].Attribute = attr.ArrayOf(p.Context(), parameters...), attr.Bool(p.Context(), variadic)
		},
		Print: func(p *asm.Printer, _ *ir.Operation, slots []*define.Slot) {
			parameters := typesIn(slots[0].Attribute)
			asm.Each(p, parameters, func(t ir.Type) { printInner(p, t) })
			if stored.Bool(slots[1].Attribute) {
				p.Comma(len(parameters))
				p.Print("...")
			}
			p.Print(")")
		},
	}
}

// directiveExtTypeParams is the parameters of a target's type: types, then numbers.
func directiveExtTypeParams() define.Directive {
	return define.Directive{
		Parse: func(p *asm.Parser, slots []*define.Slot) {
			var typeParameters, numbers []ir.Attribute
			p.Commas(func() {
				if len(numbers) > 0 || p.AtNumber() {
					numbers = append(numbers, notation.Uint(32).Parse(p))
				} else {
					typeParameters = append(typeParameters, attr.TypeOf(parseInner(p)))
				}
			})
			slots[0].Attribute = attr.ArrayOf(p.Context(), typeParameters...)
			slots[1].Attribute = attr.ArrayOf(p.Context(), numbers...)
		},
		Print: func(p *asm.Printer, _ *ir.Operation, slots []*define.Slot) {
			typeParameters := typesIn(slots[0].Attribute)
			p.Print(typeParameters)
			for i, n := range stored.List(slots[1].Attribute, stored.Int[uint64]) {
				p.Comma(len(typeParameters) + i)
				p.Print(n)
			}
		},
	}
}
