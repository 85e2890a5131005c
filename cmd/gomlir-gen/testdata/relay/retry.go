package relay

import (
	"time"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/define/notation"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
)

func declareRetry() define.Op {
	return define.Op{
		Name:     "retry",
		Operands: []define.Value{{Name: "item"}},
		Properties: []define.Property{
			{Name: "pause", Is: is.IntegerAttr(is.SignlessInteger(64))},
			{Name: "policy", Is: is.AttrKind[*PolicyAttr](), Optional: true},
		},
		Regions: []define.Region{{Name: "attempt"}},
		Core:    ir.NoTerminator | ir.SingleBlock,
	}
}

func encodePause(ctx *ir.Context, d time.Duration) ir.Attribute {
	return attr.I64(ctx, d.Milliseconds())
}
func decodePause(a ir.Attribute) time.Duration {
	return stored.Int[time.Duration](a) * time.Millisecond
}

func fillRetryAttempt(b *ir.Builder, operands []*ir.Value, body func(item *ir.Value)) *ir.Region {
	return define.Fill(b, func(entry *ir.Block) { body(entry.AddArg(operands[0].Type(), b.Loc())) })
}

type Policy struct{ Tries int64 }

type PolicyAttr struct{ define.AttributeBase }

func PolicyAttrOf(ctx *ir.Context, p Policy) *PolicyAttr {
	return define.NewAttribute(ctx, Dialect, "policy", attr.I64(ctx, p.Tries)).(*PolicyAttr)
}

func (a *PolicyAttr) Value() Policy { return Policy{stored.Int[int64](define.ParameterOf(a, 0))} }

func declarePolicy() define.Attribute {
	return define.Attribute{
		Name:       "policy",
		Parameters: []define.Parameter{{Name: "tries", Notation: notation.Int(64)}},
		New:        func() ir.Attribute { return new(PolicyAttr) },
		Format:     "`<` struct(params) `>`",
	}
}
