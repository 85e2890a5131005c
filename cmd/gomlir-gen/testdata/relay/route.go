package relay

import (
	"github.com/gomlir/gomlir/affinemap"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/define/notation"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

var speeds = define.Enum{Name: "Speed", Cases: []define.Case{{Value: 0, Spelling: "slow"}, {Value: 1, Spelling: "very_fast", Name: "Express"}}}

var guards = define.Enum{Name: "Guard", Separator: "|", Cases: []define.Case{{Value: 1, Spelling: "signed"}, {Value: 2, Spelling: "sealed"}}}

type (
	GuardAttr struct{ define.AttributeBase }
	QueueType struct{ define.TypeBase }
)

func declareGuard() define.Attribute {
	return guards.Attribute("guard", "`<` $value `>`", func() ir.Attribute { return new(GuardAttr) })
}

func declareQueue() define.Type {
	return define.Type{
		Name: "queue",
		Parameters: []define.Parameter{
			{Name: "item", Notation: notation.Type()},
			{Name: "sizes", Notation: notation.Bracketed("[]", notation.List(notation.Int(64)))},
			{Name: "speed", Notation: speeds.Parameter()},
			{Name: "label", Notation: define.AsString(), Optional: true},
		},
		Format: "`<` struct(params) `>`",
		New:    func() ir.Type { return new(QueueType) },
	}
}

func declareRoute() define.Op {
	return define.Op{
		Name:       "route",
		Operands:   []define.Value{{Name: "items", Arity: define.Variadic}},
		Successors: []define.Successor{{Name: "next", Operands: "items"}},
		Core:       ir.Terminator,
		Properties: []define.Property{
			{Name: "function_type", Is: is.TypeAttr(is.Kind[*types.Function]())},
			{Name: "queue", Is: is.TypeAttr(is.Kind[*QueueType]())},
			{Name: "hops", Is: is.ArrayAttr(is.StringAttr)},
			{Name: "speed", Is: speeds.Is(8), Notation: speeds.Property(8)},
			{Name: "guards", Is: is.ArrayAttr(is.AttrKind[*GuardAttr]())},
			{Name: "order", Is: is.AttrKind[*affinemap.Map](), Optional: true},
		},
	}
}
