package chlo

import (
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/dialects/stablehlo"
	"github.com/gomlir/gomlir/ir"
)

// enumAttributes declares the attributes that differ from StableHLO's only in their dialect.
func enumAttributes(ctx *ir.Context) (own []define.Attribute) {
	kinds := map[string]func() ir.Attribute{
		"comparison_direction": func() ir.Attribute { return new(ComparisonDirectionAttr) },
		"comparison_type":      func() ir.Attribute { return new(ComparisonTypeAttr) },
		"precision":            func() ir.Attribute { return new(PrecisionAttr) },
	}
	for _, a := range define.DeclarationOf(ctx, stablehlo.Dialect.Name()).Attributes {
		if a.New = kinds[a.Name]; a.New != nil {
			own = append(own, a)
		}
	}
	return own
}

// A ComparisonDirectionAttr holds a [stablehlo.ComparisonDirection]: #chlo<comparison_direction LT>.
type ComparisonDirectionAttr struct{ define.AttributeBase }

// ComparisonDirectionAttrOf returns the attribute that holds v.
func ComparisonDirectionAttrOf(ctx *ir.Context, v stablehlo.ComparisonDirection) *ComparisonDirectionAttr {
	return define.NewAttribute(ctx, Dialect, "comparison_direction", attr.I64(ctx, int64(v))).(*ComparisonDirectionAttr)
}

// Value returns what the attribute holds.
func (a *ComparisonDirectionAttr) Value() stablehlo.ComparisonDirection {
	return stored.Wrapped[stablehlo.ComparisonDirection](a)
}

// A ComparisonTypeAttr holds a [stablehlo.ComparisonType]: #chlo<comparison_type FLOAT>.
type ComparisonTypeAttr struct{ define.AttributeBase }

// ComparisonTypeAttrOf returns the attribute that holds v.
func ComparisonTypeAttrOf(ctx *ir.Context, v stablehlo.ComparisonType) *ComparisonTypeAttr {
	return define.NewAttribute(ctx, Dialect, "comparison_type", attr.I64(ctx, int64(v))).(*ComparisonTypeAttr)
}

// Value returns what the attribute holds.
func (a *ComparisonTypeAttr) Value() stablehlo.ComparisonType {
	return stored.Wrapped[stablehlo.ComparisonType](a)
}

// A PrecisionAttr holds a [stablehlo.Precision]: #chlo<precision HIGH>.
type PrecisionAttr struct{ define.AttributeBase }

// PrecisionAttrOf returns the attribute that holds v.
func PrecisionAttrOf(ctx *ir.Context, v stablehlo.Precision) *PrecisionAttr {
	return define.NewAttribute(ctx, Dialect, "precision", attr.I64(ctx, int64(v))).(*PrecisionAttr)
}

// Value returns what the attribute holds.
func (a *PrecisionAttr) Value() stablehlo.Precision {
	return stored.Wrapped[stablehlo.Precision](a)
}
