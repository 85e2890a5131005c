// Package units is an example of a dialect declared in plain Go: numbers that
// carry a unit of measure, so that adding metres to seconds does not verify.
//
//	%d = units.constant 100.0 : <#units.unit<"m">>
//	%t = units.constant 9.58 : <#units.unit<"s">>
//	%v = units.div %d, %t : <#units.unit<"m">>, <#units.unit<"s">>
//
// The command units-opt reads, verifies and prints it.
package units

//go:generate go run ../../cmd/gomlir-gen -go

import (
	"errors"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/ir"
)

// Dialect is the units dialect.
var Dialect dialect

type dialect struct{}

func (dialect) Name() string           { return "units" }
func (dialect) Requires() []ir.Dialect { return nil }

func (dialect) Define(ctx *ir.Context) ir.DialectDefinition {
	quantity := func(name string) define.Value {
		return define.Value{Name: name, Is: is.Kind[*QuantityType](), Stripped: "units.quantity"}
	}
	d := &define.Dialect{
		Attributes: []define.Attribute{{
			Name:       "unit",
			Parameters: []define.Parameter{{Name: "symbol", Notation: define.AsString()}},
			Format:     "`<` $symbol `>`",
			New:        func() ir.Attribute { return new(UnitAttr) },
			Verify: func(a ir.Attribute) error {
				if a.(*UnitAttr).Symbol() == "" {
					return errors.New("expected a symbol, such as \"m\"")
				}
				return nil
			},
		}},
		Types: []define.Type{{
			Name:       "quantity",
			Parameters: []define.Parameter{{Name: "unit", Is: is.AttrKind[*UnitAttr]()}},
			Format:     "`<` $unit `>`",
			New:        func() ir.Type { return new(QuantityType) },
		}},
		Ops: []define.Op{{
			Name:       "constant",
			Properties: []define.Property{{Name: "value", Is: is.FloatAttr(is.F64)}},
			Results:    []define.Value{quantity("result")},
			Core:       ir.ConstantLike,
			Effects:    define.NoEffect,
			Format:     "$value attr-dict `:` type($result)",
		}, {
			Name:     "add",
			Operands: []define.Value{quantity("lhs"), quantity("rhs")},
			Results:  []define.Value{quantity("result")},
			Traits:   []define.Trait{define.SameOperandsAndResultType},
			Effects:  define.NoEffect,
			Format:   "$lhs `,` $rhs attr-dict `:` type($result)",
		}, {
			Name:     "div",
			Operands: []define.Value{quantity("lhs"), quantity("rhs")},
			Results:  []define.Value{quantity("result")},
			Effects:  define.NoEffect,
			Format:   "$lhs `,` $rhs attr-dict `:` type($lhs) `,` type($rhs)",
			Infer:    inferDiv,
		}},
	}
	return d.Define(ctx, "units")
}

func inferDiv(op *ir.Operation) ([]ir.Type, error) {
	symbol := func(i int) string { return op.Operand(i).Type().(*QuantityType).Unit().Symbol() }
	return []ir.Type{QuantityOf(op.Context(), symbol(0)+"/"+symbol(1))}, nil
}

// A UnitAttr is a unit of measure: #units.unit<"m">. Its constructor and its accessor are generated.
type UnitAttr struct{ define.AttributeBase }

// A QuantityType is the type of numbers in some unit: !units.quantity<#units.unit<"m">>.
type QuantityType struct{ define.TypeBase }

// QuantityOf returns the type of numbers in the unit with the symbol.
func QuantityOf(ctx *ir.Context, symbol string) *QuantityType {
	return define.NewType(ctx, Dialect, "quantity", UnitAttrOf(ctx, symbol)).(*QuantityType)
}

// Unit returns the type's unit.
func (t *QuantityType) Unit() *UnitAttr { return define.ParameterOf(t, 0).(*UnitAttr) }
