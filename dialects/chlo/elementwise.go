package chlo

import (
	"strings"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/dialects/stablehlo"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

func elementwiseOps() (ops []define.Op) {
	floats, complexes := tensorOf(is.Float), tensorOf(is.ComplexOf(is.AnyType))
	for name := range strings.FieldsSeq("acos acosh asin asinh atan atanh bessel_i1e conj cosh sinh square tan") {
		ops = append(ops, elementwise(name, tensorOf(is.AnyOf(is.Float, is.ComplexOf(is.AnyType))), "operand"))
	}
	for name := range strings.FieldsSeq("digamma erf erf_inv erfc lgamma") {
		ops = append(ops, elementwise(name, floats, "operand"))
	}
	for name := range strings.FieldsSeq("is_inf is_neg_inf is_pos_inf") {
		op := elementwise(name, floats, "operand")
		op.Results = named(tensorOf(isBoolean()), "result")
		op.Infer = func(op *ir.Operation) ([]ir.Type, error) { return likeOperand(op, types.I1(op.Context())), nil }
		ops = append(ops, op)
	}
	return append(ops,
		elementwise("_asin_acos_kernel", complexes, "operand"),
		elementwise("mulhi", isRankedIntegers(), "lhs", "rhs"),
		elementwise("next_after", floats, "x", "y"),
		elementwise("polygamma", floats, "n", "x"),
		elementwise("zeta", floats, "x", "q"),
		define.Op{
			Name:       "constant",
			Properties: []define.Property{{Name: "value", Is: is.AttrKind[attr.Elements]()}},
			Results:    named(is.AllOf(anyTensor(), is.Static), "output"),
			Core:       ir.ConstantLike,
			Infer:      func(op *ir.Operation) ([]ir.Type, error) { return []ir.Type{valueType(op)}, nil },
			Format:     "attr-dict $value",
		},
		define.Op{
			Name:       "constant_like",
			Operands:   named(anyTensor(), "operand"),
			Properties: []define.Property{{Name: "value", Is: is.AttrKind[attr.Typed]()}},
			Results:    named(anyTensor(), "result"),
			Infer:      func(op *ir.Operation) ([]ir.Type, error) { return likeOperand(op, valueType(op)), nil },
		})
}

func valueType(op *ir.Operation) ir.Type { return op.Property("value").(attr.Typed).Type() }

func likeOperand(op *ir.Operation, element ir.Type) []ir.Type {
	return []ir.Type{types.WithElement(op.Operand(0).Type(), element)}
}

// elementwise declares an op whose operands and result are of one type.
func elementwise(name string, c is.Type, operands ...string) define.Op {
	op := define.Op{
		Name: name, Operands: named(c, operands...), Results: named(c, "result"), Infer: inferElementwise,
		Format: "$" + strings.Join(operands, " `,` $") + " attr-dict `:` type($" + strings.Join(operands, ") `,` type($") + ") `->` type($result)",
	}
	if op.Traits = []define.Trait{define.SameOperandsAndResultShape}; len(operands) == 1 {
		op.Traits = []define.Trait{define.Elementwise}
	}
	return op
}

func inferElementwise(op *ir.Operation) ([]ir.Type, error) {
	first, last := shapedAt(op, 0), shapedAt(op, op.NumOperands()-1)
	switch {
	case !stablehlo.Compatible(first, last):
		return nil, op.Errorf("expected operands of one type, found %v and %v", first, last)
	case types.HasStaticShape(last):
		return []ir.Type{last}, nil
	}
	return []ir.Type{first}, nil
}
