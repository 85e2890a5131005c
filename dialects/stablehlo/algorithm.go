package stablehlo

import (
	"errors"
	"slices"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/define/notation"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// A DotAlgorithm says how [DotGeneral] rounds its operands and sums their products.
// Only those that some hardware has are valid.
//
//nolint:revive // Lhs is spelled as the builders spell it
type DotAlgorithm struct {
	LhsType, RhsType, AccumulationType ir.Type
	// Each operand is split into so many components, of which so many products are taken.
	LhsComponents, RhsComponents, Products int64
	ImpreciseAccumulation                  bool
}

// A DotAlgorithmAttr holds a [DotAlgorithm]: #stablehlo.dot_algorithm<…>.
type DotAlgorithmAttr struct{ define.AttributeBase }

// DotAlgorithmAttrOf returns the attribute that holds v.
func DotAlgorithmAttrOf(ctx *ir.Context, v DotAlgorithm) *DotAlgorithmAttr {
	return newAttribute[*DotAlgorithmAttr](ctx, "dot_algorithm",
		stored.OfType(v.LhsType), stored.OfType(v.RhsType), stored.OfType(v.AccumulationType),
		attr.I64(ctx, v.LhsComponents), attr.I64(ctx, v.RhsComponents), attr.I64(ctx, v.Products), attr.Bool(ctx, v.ImpreciseAccumulation))
}

// Value returns what the attribute holds.
func (a *DotAlgorithmAttr) Value() DotAlgorithm {
	typeAt := func(i int) ir.Type { return stored.Type[ir.Type](define.ParameterOf(a, i)) }
	return DotAlgorithm{typeAt(0), typeAt(1), typeAt(2), numberAt(a, 3), numberAt(a, 4), numberAt(a, 5), stored.Bool(define.ParameterOf(a, 6))}
}

func declareAlgorithm() define.Attribute {
	typ := func(name string) define.Parameter {
		return define.Parameter{Name: name, Is: is.TypeAttr(is.Float), Notation: notation.Type()}
	}
	count := func(name string) define.Parameter {
		return define.Parameter{Name: name, Is: is.Value(is.AtLeast(1)), Notation: notation.Int(64)}
	}
	a := record("dot_algorithm", func() ir.Attribute { return new(DotAlgorithmAttr) },
		typ("lhs_precision_type"), typ("rhs_precision_type"), typ("accumulation_type"),
		count("lhs_component_count"), count("rhs_component_count"), count("num_primitive_operations"),
		define.Parameter{Name: "allow_imprecise_accumulation", Notation: notation.Bool()})
	a.Verify = func(a ir.Attribute) error {
		if !a.(*DotAlgorithmAttr).Value().exists() {
			return errors.New("expected an algorithm that some hardware has")
		}
		return nil
	}
	return a
}

func (v DotAlgorithm) exists() bool {
	isByte := func(t ir.Type) bool { return widthOf(t) == 8 && !types.IsFloat(t, types.FormatF8E8M0FNU) }
	single := types.IsFloat(v.AccumulationType, types.FormatF32)
	switch {
	case v.LhsComponents != 1 || v.RhsComponents != 1:
		return false
	case isByte(v.LhsType) && isByte(v.RhsType):
		return single && v.Products == 1
	case v.LhsType != v.RhsType || v.ImpreciseAccumulation:
		return false
	}
	alike := v.AccumulationType == v.LhsType
	switch v.LhsType.(*types.Float).Format() {
	case types.FormatBF16:
		return alike && v.Products == 1 || single && slices.Contains([]int64{1, 3, 6, 9}, v.Products)
	case types.FormatTF32:
		return single && (v.Products == 1 || v.Products == 3)
	case types.FormatF16:
		return (alike || single) && v.Products == 1
	case types.FormatF32, types.FormatF64:
		return alike && v.Products == 1
	}
	return false
}
