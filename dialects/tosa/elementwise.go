package tosa

import (
	"math"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/dialects/quant"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// ConstantValue returns the elements.
func (op ConstOp) ConstantValue() ir.Attribute { return op.Op().Property("values") }

func verifyConst(op ConstOp) error {
	c, values, output := check{op: op.Op()}, op.Values().ShapedType(), tensorOf(op.Output())
	c.expect(is.TensorOf(is.AnyType).Holds(values), "a tensor as the values, found %v", values)
	c.expect(values.Element() == output.Element() || values.Element() == output.literal(),
		"values of the result's element type, found %v", values)
	return c.err
}

func inferEqual(op *ir.Operation) ([]ir.Type, error) {
	a, b, i1 := tensorOf(op.Operand(0)), tensorOf(op.Operand(1)), types.I1(op.Context())
	if shape, ok := types.Broadcast(a.Shape(), b.Shape()); ok && a.HasRank() && b.HasRank() {
		return []ir.Type{types.TensorOf(i1, shape...)}, nil
	}
	return []ir.Type{types.UnrankedTensorOf(i1)}, nil
}

func compatibleEqual(inferred, stated []ir.Type) bool {
	return types.CompatibleShapes(inferred[0], stated[0])
}

func verifyClamp(op ClampOp) error {
	c, input, output := checking(op.Op())
	element := input.literal()
	c.expect(element == output.literal(), "one element type, found %v and %v", element, output.literal())
	if least, most := op.MinVal().(attr.Typed), op.MaxVal().(attr.Typed); !c.expect(least.Type() == element && most.Type() == element,
		"bounds of type %v, found %v and %v", element, least, most) {
		return c.err
	}
	var ordered bool
	switch least := op.MinVal().(type) {
	case *attr.Float:
		ordered = least.Float64() <= stored.Float(op.MaxVal()) // and neither is NaN
	case *attr.Integer:
		most := op.MaxVal().(*attr.Integer)
		ordered = least.Big().Cmp(most.Big()) <= 0
		if is.Integer(1).Holds(element) {
			ordered = least.Uint64() <= most.Uint64()
		}
	}
	c.expect(ordered, "min_val to be at most max_val, found %v and %v", op.MinVal(), op.MaxVal())
	return c.err
}

func verifyMul(op MulOp) error {
	c, a, output := checking(op.Op())
	b := tensorOf(op.Input2())
	if result, ok := output.Element().(*types.Integer); ok {
		factor, ok := a.storage().(*types.Integer)
		if plain := is.AnyOf(is.Integer(), is.Kind[*quant.UniformType]()); c.expect(
			ok && a.storage() == b.storage() && plain.Holds(a.Element()) && plain.Holds(b.Element()), "factors of one integer type, found %v and %v", a, b) {
			c.expect(factor.Width() <= result.Width(), "a result as wide as the factors, found %v", output)
		}
	} else {
		c.expect(a.Element() == output.Element() && b.Element() == output.Element(), "one element type, found %v, %v and %v", a, b, output)
		c.expect(!isNonzero(firstOf(op.Shift())), "a shift of 0 for other than integers")
	}
	if c.sameRank(a, b) && c.sameRank(a, output) && c.sameRank(b, output) && a.HasRank() && b.HasRank() {
		_, ok := types.Broadcast(a.Shape(), b.Shape())
		c.expect(ok, "shapes that broadcast together, found %v and %v", a, b)
	}
	return c.err
}

func verifyNegate(op *ir.Operation) error {
	c, input, output := checking(op)
	c.sameElements(input, output)
	c.sameShape(input, output)
	c.zeroPoint("input1_zp", input)
	c.zeroPoint("output_zp", output)
	return c.err
}

func verifySelect(op *ir.Operation) error {
	c, _, output := checking(op)
	c.sameElements(c.operand("input2"), output)
	c.sameElements(c.operand("input3"), output)
	return c.err
}

func verifyTable(op *ir.Operation) error {
	c, input, output := checking(op)
	c.sameRank(input, output)
	for i := range min(input.Rank(), output.Rank()) {
		c.expect(!static(output.Dim(i)) || output.Dim(i) == input.Dim(i), "the shape of %v, found %v", input, output)
	}
	return c.err
}

func verifyRescale(op RescaleOp) error {
	c, input, output := checking(op.Op())
	c.rescaled("input_zp", input, op.InputUnsigned())
	c.rescaled("output_zp", output, op.OutputUnsigned())
	multiplier, width := tensorOf(op.Multiplier()), 16
	if op.Scale32() {
		width = 32
	}
	c.expect(is.Integer(width).Holds(multiplier.Element()), "a multiplier of %d bits, as scale32 says, found %v", width, multiplier)
	if !input.HasRank() {
		return c.err
	}
	channels := int64(1)
	if op.PerChannel() && c.expect(input.Rank() > 0, "an input with channels, found %v", input) {
		channels = input.Dim(input.Rank() - 1)
	}
	for _, t := range [...]tensor{multiplier, tensorOf(op.Shift())} {
		c.expect(!static(t.Dim(0)) || t.Dim(0) == channels, "a multiplier and a shift for each channel, found %v", t)
	}
	return c.err
}

// rescaled checks the input or the output of a rescale, and its zero point.
func (c *check) rescaled(name string, t tensor, unsigned bool) {
	point := c.operand(name)
	c.expect(is.Integer().Holds(t.storage()), "integers to rescale, found %v", t)
	c.expect(point.storage() == t.storage(), "%s to have the elements of %v, found %v", name, t, point)
	if value, ok := firstOf(define.Operand(c.op, name)).(*attr.Integer); ok && !value.IsZero() {
		midpoint := unsigned && is.Integer(16).Holds(t.storage()) && value.Uint64() == math.MaxInt16+1
		c.expect(midpoint || is.Integer(8).Holds(t.storage()), "%s to be 0, or 32768 for unsigned 16-bit integers, found %v", name, value)
	}
}
