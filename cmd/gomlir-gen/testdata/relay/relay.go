package relay

import (
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/ir"
)

var Dialect dialect

type dialect struct{}

func (dialect) Name() string           { return "relay" }
func (dialect) Requires() []ir.Dialect { return nil }

func (dialect) Define(ctx *ir.Context) ir.DialectDefinition {
	d := &define.Dialect{Ops: []define.Op{{
		Name:         "send_all",
		Operands:     []define.Value{{Name: "after", Arity: define.Optional}, {Name: "items", Arity: define.Variadic}},
		OperandSizes: define.BySegments,
		Results:      []define.Value{{Name: "sent", Is: is.Index}},
		Properties: []define.Property{
			{Name: "channel", Is: is.StringAttr},
			{Name: "route", Is: is.DenseArrayAttr(is.SignlessInteger(64))},
			{Name: "retries", Is: is.IntegerAttr(is.UnsignedInteger(8)), Default: "3 : ui8"},
			{Name: "urgent", Is: is.UnitAttr, Optional: true},
			{Name: "note", Optional: true},
		},
	}, declareRetry(), declareRoute()}, Types: []define.Type{declareQueue()}, Attributes: []define.Attribute{declarePolicy(), declareGuard()}}
	return d.Define(ctx, "relay")
}
