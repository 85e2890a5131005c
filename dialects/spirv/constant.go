package spirv

import (
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/symbol"
	"github.com/gomlir/gomlir/types"
)

// constantInteger returns the value of v if it is an integer spirv.Constant.
func constantInteger(v *ir.Value) (int64, bool) {
	if constant, ok := ir.As[ConstantOp](v.DefiningOp()); ok {
		if i, ok := constant.Value().(*attr.Integer); ok {
			return i.Int64(), true
		}
	}
	return 0, false
}

// typeOf returns the type of a, which is none if it has no other.
func typeOf(a ir.Attribute) ir.Type {
	if typed, ok := a.(attr.Typed); ok {
		return typed.Type()
	}
	return types.None(a.Context())
}

// value (: type)?, where the type is needed if the value's is not of SPIR-V
func parseConstant(p *asm.Parser, parts *ir.Parts) {
	value := p.Attribute()
	t := typeOf(value)
	switch t.(type) {
	case *types.NoneType, *types.Tensor:
		p.Expect(":")
		t = p.Type()
	case *TensorArmType:
		if p.Accept(":") {
			t = p.Type()
		}
	}
	asm.Set(parts, "value", value)
	parts.Results = append(parts.Results, t)
}

func printConstant(p *asm.Printer, op ConstantOp) {
	p.Print(" ", op.Value())
	if array, ok := op.Constant().Type().(*ArrayType); ok {
		p.Print(" : ", array)
	}
}

func nameConstantResults(op ConstantOp, name func(*ir.Value, string)) {
	text := "cst"
	if i, ok := op.Value().(*attr.Integer); ok {
		if is.Integer(1).Holds(i.Type()) {
			name(op.Constant(), fmt.Sprint(i.Bool()))
			return
		}
		text += i.Big().String()
	}
	switch t := op.Constant().Type().(type) {
	case *types.Integer, *types.Float:
		text += "_" + t.String()
	case *types.Vector:
		text += fmt.Sprintf("_vec_%dx%v", t.Dim(0), t.Element())
	}
	name(op.Constant(), text)
}

func verifyConstant(op ConstantOp) error {
	return verifyValue(op.Op(), op.Value(), op.Constant().Type())
}

// verifyValue checks that an attribute can be a constant of type t.
func verifyValue(op *ir.Operation, value ir.Attribute, t ir.Type) error {
	array, isArray := t.(*ArrayType)
	switch value := value.(type) {
	case *attr.Integer, *attr.Float:
	case *attr.Dense, *attr.Sparse:
		if dense, _ := value.(*attr.Dense); is.Kind[*CooperativeMatrixType]().Holds(t) && (dense == nil || !dense.IsSplat()) {
			return op.Errorf("expected one value for all the elements of a cooperative matrix")
		}
		if isArray {
			return verifyFlattened(op, value.(attr.Elements).ShapedType(), array)
		}
	case *attr.Array:
		if !isArray {
			return op.Errorf("expected an array type for an array, found %v", t)
		}
		for _, element := range value.Elements() {
			if err := verifyValue(op, element, array.Element()); err != nil {
				return err
			}
		}
		return nil
	default:
		return op.Errorf("expected a number, elements or an array as the value, found %v", value)
	}
	return expectType(op, "the value", t, typeOf(value))
}

// verifyFlattened checks that a shaped type has the elements of some nested arrays.
func verifyFlattened(op *ir.Operation, shaped types.Shaped, array *ArrayType) error {
	count, element := int64(1), ir.Type(array)
	for ; array != nil; array, _ = element.(*ArrayType) {
		count, element = count*int64(array.Length()), array.Element()
	}
	_, scalar := types.Width(element)
	if n, _ := types.NumElements(shaped); !scalar || n != count || shaped.Element() != element {
		return op.Errorf("expected a value with the %d scalars of the arrays, of type %v, found %v", count, element, shaped)
	}
	return nil
}

func verifyEXTConstantCompositeReplicate(op *ir.Operation) error {
	t := typeOf(op.Property("value"))
	if array, ok := op.Property("value").(*attr.Array); ok && array.Len() > 0 {
		t = ArrayTypeOf(op.Context(), typeOf(array.At(0)), uint32(array.Len()), 0)
	}
	var within []ir.Type // the first part of the result, the first part of that, and so on
	for part, err := partOf(op.Result(0).Type(), 0); err == nil && !slices.Contains(within, part); part, err = partOf(part, 0) {
		within = append(within, part)
	}
	if !slices.Contains(within, t) {
		return op.Errorf("expected a value of one of the types %v, found %v", within, t)
	}
	return nil
}

// @name (spec_id(n))? = value
func parseSpecConstant(p *asm.Parser, parts *ir.Parts) {
	parseName(p, parts)
	if p.Accept("spec_id") {
		p.Expect("(")
		asm.Set(parts, "spec_id", asm.AttributeOf[*attr.Integer](p, "an integer"))
		p.Expect(")")
	}
	p.Expect("=")
	asm.Set(parts, "default_value", p.Attribute())
}

func printSpecConstant(p *asm.Printer, op SpecConstantOp) {
	printName(p, op.SymName())
	if id, ok := op.Op().Attribute("spec_id").(*attr.Integer); ok {
		p.Print(" spec_id(", id.Int64(), ")")
	}
	p.Print(" = ", op.DefaultValue())
}

func verifySpecConstant(op SpecConstantOp) error {
	if id := stored.Int[int64](op.Op().Attribute("spec_id")); id < 0 {
		return op.Op().Errorf("expected a spec_id of at least 0, found %d", id)
	}
	if value := op.DefaultValue(); !is.AnyOf(is.IntegerAttr(is.AnyType), is.FloatAttr(is.AnyType)).Holds(value) || !isScalar(value.Type()) {
		return op.Op().Errorf("expected a scalar of SPIR-V as the default value, found %v", value)
	}
	return nil
}

// specConstantType returns the type of the specialization constant that op refers to.
func specConstantType(op *ir.Operation, tables *symbol.Tables, name ir.Attribute) (ir.Type, error) {
	target, err := resolve(op, tables, name, "spirv.SpecConstant", "spirv.SpecConstantComposite")
	if err != nil {
		return nil, err
	}
	if constant, ok := ir.As[SpecConstantOp](target); ok {
		return constant.DefaultValue().Type(), nil
	}
	return stored.Type[ir.Type](target.Property("type")), nil
}

func verifyMlirReferenceOfSymbolUses(op *ir.Operation, tables *symbol.Tables) error {
	t, err := specConstantType(op, tables, op.Property("spec_const"))
	if err != nil {
		return err
	}
	return expectType(op, "the result", t, op.Result(0).Type())
}

// @name (@constituent, …) : type
func parseSpecConstantComposite(p *asm.Parser, parts *ir.Parts) {
	parseName(p, parts)
	var constituents []ir.Attribute
	p.Expect("(")
	p.Commas(func() { constituents = append(constituents, parseReference(p)) })
	p.Expect(")", ":")
	asm.Set(parts, "constituents", attr.ArrayOf(p.Context(), constituents...))
	asm.Set(parts, "type", attr.TypeOf(p.Type()))
}

func printSpecConstantComposite(p *asm.Printer, op SpecConstantCompositeOp) {
	printName(p, op.SymName())
	p.Print(" (", op.Op().Property("constituents").(*attr.Array).Elements(), ") : ", op.Type())
}

func verifySpecConstantComposite(op *ir.Operation) error {
	t := stored.Type[ir.Type](op.Property("type"))
	if c, ok := compositeOf(t); !ok || c.length == unbounded && op.Property("constituents") != nil {
		return op.Errorf("expected a composite type of known length, found %v", t)
	}
	return nil
}

func verifySpecConstantCompositeSymbolUses(op SpecConstantCompositeOp, tables *symbol.Tables) error {
	var found []ir.Type
	for _, name := range op.Constituents() {
		t, err := specConstantType(op.Op(), tables, name)
		if err != nil {
			return err
		}
		found = append(found, t)
	}
	c, _ := compositeOf(op.Type())
	return verifyConstituents(op.Op(), c, found)
}

// @name (@constituent) : type
func parseEXTSpecConstantCompositeReplicate(p *asm.Parser, parts *ir.Parts) {
	parseName(p, parts)
	p.Expect("(")
	asm.Set(parts, "constituent", parseReference(p))
	p.Expect(")", ":")
	asm.Set(parts, "type", attr.TypeOf(p.Type()))
}

func printEXTSpecConstantCompositeReplicate(p *asm.Printer, op EXTSpecConstantCompositeReplicateOp) {
	printName(p, op.SymName())
	p.Print(" (", op.Constituent(), ") : ", op.Type())
}

var verifyEXTSpecConstantCompositeReplicate = verifySpecConstantComposite

func verifyEXTSpecConstantCompositeReplicateSymbolUses(op EXTSpecConstantCompositeReplicateOp, tables *symbol.Tables) error {
	target, err := resolve(op.Op(), tables, op.Constituent(), "spirv.SpecConstant")
	if err != nil {
		return err
	}
	c, _ := compositeOf(op.Type())
	return expectType(op.Op(), "the constituent", c.at(0), typeOf(target.Property("default_value")))
}

// wraps generic-op {…}?
func parseSpecConstantOperation(p *asm.Parser, parts *ir.Parts) {
	p.Expect("wraps")
	body := new(ir.Region)
	pos, wrapped := p.Pos(), p.GenericOp(body.AddBlock())
	if wrapped.NumResults() == 0 {
		p.Failf(pos, "expected an op with a result")
	}
	p.SetOpLoc(wrapped.Loc())
	p.Build(body.Entry(), func(b *ir.Builder) { MlirYield(b, wrapped.Result(0)) })
	parts.Regions, parts.Results = append(parts.Regions, body), append(parts.Results, wrapped.Result(0).Type())
	p.Attributes(parts)
}

func printSpecConstantOperation(p *asm.Printer, op *ir.Operation) {
	p.Print(" wraps ")
	p.GenericOp(op.Region(0).Entry().First())
}

func verifySpecConstantOperationRegions(op *ir.Operation) error {
	body := op.Region(0).Entry()
	wrapped := body.First()
	if wrapped.Next() != body.Last() {
		return op.Errorf("expected one op and a terminator in the body")
	}
	if !define.Has(wrapped, traitUsableInSpecConstantOp) {
		return op.Errorf("expected an op that can compute a specialization constant, found %s", wrapped.Name())
	}
	for i, operand := range wrapped.Operands() {
		if !definedBy(operand, "spirv.Constant", "spirv.mlir.referenceof", "spirv.SpecConstantOperation") {
			return op.Errorf("expected a constant as operand %d of %s", i, wrapped.Name())
		}
	}
	return nil
}

// traitUsableInSpecConstantOp marks an op that a specialization constant may compute.
var traitUsableInSpecConstantOp = define.Trait{Name: "UsableInSpecConstantOp"}
