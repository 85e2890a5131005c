// Package calc is an example of a small language with functions, calls and a conditional of
// its own. The declarations are all that the inliner needs, and [Lower] makes standard
// dialects of the rest, which the JIT runs.
//
//	calc.func @double(%n: !calc.num) -> !calc.num {
//	  %0 = calc.binary add %n, %n
//	  calc.return %0
//	}
package calc

//go:generate go run ../../cmd/gomlir-gen -go

import (
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// Dialect is the calc dialect.
var Dialect dialect

type dialect struct{}

func (dialect) Name() string           { return "calc" }
func (dialect) Requires() []ir.Dialect { return nil }

// NumType is !calc.num, the type of every value.
type NumType struct{ define.TypeBase }

var operatorEnum = define.Enum{Name: "Operator", Cases: []define.Case{
	{Value: 0, Spelling: "add"}, {Value: 1, Spelling: "sub"}, {Value: 2, Spelling: "mul"},
}}

func (dialect) Define(ctx *ir.Context) ir.DialectDefinition {
	// A constraint that builds its one type lets formats and constructors leave that out.
	num := is.Kind[*NumType]().BuiltBy(func(ctx *ir.Context) ir.Type { return define.NewType(ctx, Dialect, "num") })
	result := []define.Value{{Name: "result", Is: num}}
	values := []define.Value{{Name: "values", Is: num, Arity: define.Variadic}}
	ends := func(name string, verify func(*ir.Operation) error) define.Op {
		return define.Op{
			Name: name, Operands: values, Format: "$values attr-dict", Verify: verify,
			Core: ir.Terminator, Traits: []define.Trait{define.ReturnLike}, Effects: define.NoEffect,
		}
	}
	d := &define.Dialect{
		Inlinable: true,
		Types:     []define.Type{{Name: "num", New: func() ir.Type { return new(NumType) }}},
		Ops: []define.Op{{
			Name:       "const",
			Properties: []define.Property{{Name: "value", Is: is.IntegerAttr(is.SignlessInteger(64))}},
			Results:    result,
			Core:       ir.ConstantLike,
			Effects:    define.NoEffect,
			Format:     "$value attr-dict",
		}, {
			Name:       "binary",
			Operands:   []define.Value{{Name: "lhs", Is: num}, {Name: "rhs", Is: num}},
			Properties: []define.Property{{Name: "operator", Is: operatorEnum.Is(32), Notation: operatorEnum.Property(32)}},
			Results:    result,
			Effects:    define.NoEffect,
			Format:     "$operator $lhs `,` $rhs attr-dict",
		}, {
			Name:     "if",
			Operands: []define.Value{{Name: "condition", Is: num}},
			Results:  result,
			Regions:  []define.Region{{Name: "then", Blocks: is.Equal(1)}, {Name: "otherwise", Blocks: is.Equal(1)}},
			Effects:  define.NestedEffects,
			Flow:     []define.Edge{{To: "then"}, {To: "otherwise"}, {From: "then"}, {From: "otherwise"}},
			Format:   "$condition $then `else` $otherwise attr-dict",
		}, {
			Name: "func",
			Properties: []define.Property{
				{Name: "sym_name", Is: is.StringAttr},
				{Name: "function_type", Is: is.TypeAttr(is.Kind[*types.Function]())},
			},
			Regions: []define.Region{{Name: "body"}},
			Core:    ir.Symbol | ir.IsolatedFromAbove,
			Traits:  []define.Trait{define.FunctionLike},
			Parse:   define.ParseFunction,
			Print:   define.PrintFunction,
		}, {
			Name:       "call",
			Properties: []define.Property{{Name: "callee", Is: is.FlatSymbolRefAttr}},
			Operands:   values,
			Results:    result,
			Traits:     []define.Trait{define.CallLike},
			Format:     "$callee `(` $values `)` attr-dict",
		}, ends("yield", nil), ends("return", define.VerifyReturn)},
	}
	return d.Define(ctx, "calc")
}
