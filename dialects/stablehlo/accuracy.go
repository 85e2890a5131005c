package stablehlo

import (
	"errors"
	"fmt"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/define/notation"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
)

// A ResultAccuracy says how close an op such as [Exponential] must come to the true
// result. The tolerances are zero unless Mode is [AccuracyTolerance].
type ResultAccuracy struct {
	Absolute, Relative float64
	Ulps               int64
	Mode               ResultAccuracyMode
}

// A ResultAccuracyAttr holds a [ResultAccuracy]: #stablehlo.result_accuracy<…>.
type ResultAccuracyAttr struct{ define.AttributeBase }

// ResultAccuracyAttrOf returns the attribute that holds v.
func ResultAccuracyAttrOf(ctx *ir.Context, v ResultAccuracy) *ResultAccuracyAttr {
	return newAttribute[*ResultAccuracyAttr](ctx, "result_accuracy",
		attr.F64(ctx, v.Absolute), attr.F64(ctx, v.Relative), attr.I64(ctx, v.Ulps), ResultAccuracyModeAttrOf(ctx, v.Mode))
}

// Value returns what the attribute holds.
func (a *ResultAccuracyAttr) Value() ResultAccuracy {
	return ResultAccuracy{
		Absolute: stored.Float(define.ParameterOf(a, 0)),
		Relative: stored.Float(define.ParameterOf(a, 1)),
		Ulps:     numberAt(a, 2),
		Mode:     stored.Wrapped[ResultAccuracyMode](define.ParameterOf(a, 3)),
	}
}

func declareAccuracy() define.Attribute {
	a := record("result_accuracy", func() ir.Attribute { return new(ResultAccuracyAttr) },
		define.Parameter{Name: "atol", Notation: notation.Float(), Default: "0.0 : f64"},
		define.Parameter{Name: "rtol", Notation: notation.Float(), Default: "0.0 : f64"},
		numberParameter("ulps"),
		define.Parameter{Name: "mode", Is: is.AttrKind[*ResultAccuracyModeAttr]()})
	a.Verify = func(a ir.Attribute) error {
		switch v := a.(*ResultAccuracyAttr).Value(); {
		case v.Absolute < 0 || v.Relative < 0 || v.Ulps < 0:
			return errors.New("expected no negative tolerance")
		case v.Mode != AccuracyTolerance && v != ResultAccuracy{Mode: v.Mode}:
			return fmt.Errorf("expected no tolerance with the mode %v", v.Mode)
		}
		return nil
	}
	return a
}

func accuracyProperty() define.Property {
	return defaulted(kindProperty[*ResultAccuracyAttr]("result_accuracy"),
		"#stablehlo.result_accuracy<mode = #stablehlo.result_accuracy_mode<DEFAULT>>")
}
