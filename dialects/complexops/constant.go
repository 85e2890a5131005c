package complexops

import (
	"fmt"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// Constant creates a complex.constant of type t, whose parts are floats.
func Constant(b *ir.Builder, t *types.Complex, v complex128) *ir.Value {
	parts := attr.ArrayOf(b.Context(), attr.FloatOf(t.Element(), real(v)), attr.FloatOf(t.Element(), imag(v)))
	return BuildConstant(b).Complex(t).Value(parts).Build().Complex()
}

func impliedCreateComplex(realArg *ir.Value) ir.Type { return types.ComplexOf(realArg.Type()) }

func verifyConstant(op ConstantOp) error {
	parts, element := op.Value(), op.Complex().Type().(*types.Complex).Element()
	if parts.Len() != 2 {
		return op.Op().Errorf("expected a real and an imaginary part, found %v", parts)
	}
	for part := range parts.Contents() {
		var t ir.Type
		switch part := part.(type) {
		case *attr.Float:
			t = part.Type()
		case *attr.Integer:
			t = part.Type()
		}
		if t != element {
			return op.Op().Errorf("expected each part to be a number of type %v, found %v", element, part)
		}
	}
	return nil
}

func nameConstantResults(op ConstantOp, name func(*ir.Value, string)) { name(op.Complex(), "cst") }

// <:type real, imaginary>
func parseNumberAttr(p *asm.Parser) *NumberAttr {
	p.Expect("<", ":")
	element := asm.TypeOf[*types.Float](p, "a float type")
	re := attr.FloatOf(element, p.Float())
	p.Expect(",")
	im := attr.FloatOf(element, p.Float())
	p.Expect(">")
	return NumberAttrOf(p.Context(), re, im, types.ComplexOf(element))
}

func printNumberAttr(p *asm.Printer, a *NumberAttr) {
	p.Print("<:", a.Real().Type(), " ")
	p.WithoutType(a.Real())
	p.Print(", ")
	p.WithoutType(a.Imag())
	p.Print(">")
}

func verifyNumberAttr(a *NumberAttr) error {
	t, ok := a.Type().(*types.Complex)
	if !ok || a.Real() == nil || a.Imag() == nil || a.Real().Type() != t.Element() || a.Imag().Type() != t.Element() {
		return fmt.Errorf("expected a complex type and two floats of its element type, found the type %v", a.Type())
	}
	return nil
}

// Materialize is [arith.Materialize], and also creates a complex number from an array of
// its two parts.
func Materialize(b *ir.Builder, value ir.Attribute, t ir.Type) *ir.Value {
	parts, isArray := value.(*attr.Array)
	if _, isComplex := t.(*types.Complex); isArray && isComplex && parts.Len() == 2 {
		return BuildConstant(b).Complex(t).Value(parts).Build().Complex()
	}
	return arith.Materialize(b, value, t)
}

var materializeConstant = Materialize
