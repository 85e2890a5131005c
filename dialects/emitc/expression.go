package emitc

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

func isOffset(t ir.Type) bool { return isA[*types.Integer](t) || isA[*OpaqueType](t) }

func verifyAdd(op AddOp) error {
	if a, b := op.Lhs().Type(), op.Rhs().Type(); isA[*PtrType](a) && !isOffset(b) || isA[*PtrType](b) && !isOffset(a) {
		return op.Op().Errorf("expected an integer to be added to a pointer, found %v and %v", a, b)
	}
	return nil
}

func verifySub(op SubOp) error {
	a, b, result := op.Lhs().Type(), op.Rhs().Type(), op.Result().Type()
	if isA[*PtrType](b) && (!isA[*PtrType](a) || !isOffset(result) && !isA[*PtrDiffTType](result)) || isA[*PtrType](a) && !isA[*PtrType](b) && !isOffset(b) {
		return op.Op().Errorf("expected a pointer less an integer, or an integer from two pointers, found %v - %v = %v", a, b, result)
	}
	return nil
}

func verifyPointee(op *ir.Operation, pointer, lvalue *ir.Value) error {
	if want, found := pointer.Type().(*PtrType).Pointee(), held(lvalue.Type()); want != found {
		return op.Errorf("expected an lvalue of %v, to which the pointer points, found one of %v", want, found)
	}
	return nil
}

func verifyAddressOf(op AddressOfOp) error {
	return verifyPointee(op.Op(), op.Result(), op.Reference())
}
func verifyDereference(op DereferenceOp) error {
	return verifyPointee(op.Op(), op.Pointer(), op.Result())
}

func verifyApply(op ApplyOp) error {
	switch operator, t := op.ApplicableOperator(), op.Operand().Type(); {
	case operator == "&" && isA[*LValueType](t) && isA[*PtrType](op.Result().Type()), operator == "*" && isA[*PtrType](t):
		return nil
	default:
		return op.Op().Errorf("expected & from an lvalue to a pointer, or * of a pointer, found %q of %v", operator, t)
	}
}

func verifyAssign(op AssignOp) error {
	if op.Var().DefiningOp() == nil {
		return op.Op().Errorf("expected a variable, found a block argument")
	}
	if want, found := held(op.Var().Type()), op.Value().Type(); want != found {
		return op.Op().Errorf("expected a value of the variable's type, %v, found %v", want, found)
	}
	return nil
}

func verifyCast(op *ir.Operation) error {
	isScalar := func(t ir.Type) bool {
		return isIntegerIndexOrOpaqueType(t) || isSupportedFloatType(t) || isA[*PtrType](t)
	}
	from, to := op.Operand(0).Type(), op.Result(0).Type()
	if array, ok := from.(*ArrayType); ok && array.Rank() == 1 && array.Dim(0) > 0 {
		if pointer, ok := to.(*PtrType); ok && pointer.Pointee() == array.Element() {
			return nil
		}
	}
	if !isScalar(from) || !isScalar(to) {
		return op.Errorf("C cannot cast %v to %v", from, to)
	}
	return nil
}

func verifyCallOpaque(op CallOpaqueOp) error {
	o := op.Op()
	if op.Callee() == "" || slices.ContainsFunc(o.ResultTypes(), isA[*ArrayType]) {
		return o.Errorf("expected the name of a function that returns no array")
	}
	for a := range op.Args().Contents() {
		i, isInteger := a.(*attr.Integer)
		if _, isArray := a.(*attr.Array); isArray || isInteger && isA[*types.IndexType](i.Type()) && i.Uint64() >= uint64(o.NumOperands()) {
			return o.Errorf("expected an argument to be a constant, or the index of one of %d operands, found %v", o.NumOperands(), a)
		}
	}
	for a := range op.TemplateArgs().Contents() {
		switch a.(type) {
		case *attr.Type, *attr.Integer, *attr.Float, *OpaqueAttr:
		default:
			return o.Errorf("expected a type, a number or an opaque value as a template argument, found %v", a)
		}
	}
	return nil
}

func verifyConstant(op ConstantOp) error {
	if opaque, ok := op.Value().(*OpaqueAttr); ok && opaque.Value() == "" {
		return op.Op().Errorf("expected a value, found an empty one")
	}
	return verifyVariable(op.Op())
}

func verifyVariable(op *ir.Operation) error {
	value, want := op.Property("value"), held(op.Result(0).Type())
	typed, ok := value.(attr.Typed)
	if is.StringAttr.Holds(value) || ok && typed.Type() != want && (!isSize(want) || !isA[*types.IndexType](typed.Type())) {
		return op.Errorf("expected an opaque value or one of type %v, found %v", want, value)
	}
	return nil
}

func verifyLiteral(op LiteralOp) error {
	if op.Value() == "" {
		return op.Op().Errorf("expected a value, found an empty one")
	}
	return nil
}

func verifySubscript(op SubscriptOp) error {
	var element ir.Type
	rank, indices := 1, ir.TypesOf(op.Indices())
	switch t := op.Value().Type().(type) {
	case *ArrayType:
		element, rank = t.Element(), t.Rank()
	case *PtrType:
		element = t.Pointee()
	default:
		return nil
	}
	if len(indices) != rank || slices.ContainsFunc(indices, func(t ir.Type) bool { return !isIntegerIndexOrOpaqueType(t) }) {
		return op.Op().Errorf("expected %d integer indices, found %v", rank, indices)
	}
	if found := held(op.Result().Type()); found != element {
		return op.Op().Errorf("expected an lvalue of %v, found one of %v", element, found)
	}
	return nil
}

// %operands noinline? : function type region
//
// The region's arguments have the names of the operands.
func parseExpression(p *asm.Parser, parts *ir.Parts) {
	operands := p.Operands()
	asm.Set(parts, "do_not_inline", stored.OfFlag(p.Context(), p.Accept("noinline")))
	p.Expect(":")
	inputs, results := p.Signature()
	p.ResolveEach(parts, inputs, operands)
	arguments := make([]asm.Argument, len(operands))
	for i, name := range operands {
		arguments[i] = asm.Argument{Name: name, Type: inputs[i]}
	}
	parts.Results, parts.Regions = append(parts.Results, results...), append(parts.Regions, p.IsolatedRegion(arguments...))
}

func printExpression(p *asm.Printer, op ExpressionOp) {
	p.Print(" ", op.Defs())
	if op.DoNotInline() {
		p.Print(" noinline")
	}
	p.Print(" : ")
	p.Signature(op.Op().OperandTypes(), op.Op().ResultTypes())
	p.Print(" ")
	p.ShadowArguments(op.Region(), op.Defs())
	p.Region(op.Region(), asm.HideArguments)
}

func verifyExpressionRegions(op ExpressionOp) error {
	o, body := op.Op(), op.Region().Entry()
	yield := body.Last()
	if yield.NumOperands() != 1 || yield.Operand(0).DefiningOp() == nil || yield.Operand(0).Block() != body {
		return o.Errorf("expected to yield the result of an op within it")
	}
	for inner := range body.Ops() {
		if inner != yield && (!define.Has(inner, traitCExpression) || inner.NumResults() != 1 || !inner.HasUses()) {
			return o.Errorf("expected each op within it to be a C expression with one result, which is used; found %s", inner.Name())
		}
		if inner != yield && hasSideEffects(inner) && !inner.Result(0).HasOneUse() {
			return o.Errorf("expected one use of %s, which has side effects", inner.Name())
		}
	}
	return nil
}

func hasSideEffects(op *ir.Operation) bool {
	switch op.Name() {
	case "emitc.call", "emitc.call_opaque", "emitc.load":
		return true
	}
	return op.Name() == "emitc.apply" && stored.String(op.Property("applicableOperator")) == "*"
}

func verifyVerbatim(op VerbatimOp) error {
	text, want := strings.ReplaceAll(op.Value(), "{{", ""), len(op.FmtArgs())
	if found := strings.Count(text, "{}"); want > 0 && (found != want || strings.Count(text, "{") != found) {
		return op.Op().Errorf("expected one {} for each of %d operands, and any other { doubled, found %q", want, op.Value())
	}
	return nil
}

// traitCExpression marks an op that may be part of a C expression.
var traitCExpression = define.Trait{Name: "CExpression"}
