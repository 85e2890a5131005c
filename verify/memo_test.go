package verify_test

import (
	"errors"
	"testing"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/builtin"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/symbol"
	"github.com/gomlir/gomlir/verify"
)

var errFollowed = errors.New("another op follows")

// mustBeLast is a rule that two ops with one fingerprint may differ by.
func mustBeLast(op *ir.Operation) error {
	if op.Next() != nil {
		return errFollowed
	}
	return nil
}

// lastOnly has an op for each way of declaring that rule.
type lastOnly struct{}

func (lastOnly) Name() string           { return "last" }
func (lastOnly) Requires() []ir.Dialect { return nil }

func (lastOnly) Define(ctx *ir.Context) ir.DialectDefinition {
	withTables := func(op *ir.Operation, _ *symbol.Tables) error { return mustBeLast(op) }
	return (&define.Dialect{Ops: []define.Op{
		{Name: "verify", Verify: mustBeLast},
		{Name: "regions", VerifyRegions: mustBeLast},
		{Name: "shared", VerifyShared: withTables},
		{Name: "symbols", VerifySymbolUses: withTables},
		{Name: "infer", Infer: func(op *ir.Operation) ([]ir.Type, error) { return nil, mustBeLast(op) }},
		{Name: "trait", Traits: []define.Trait{{Name: "Last", Verify: mustBeLast}}},
		{Name: "region_trait", Traits: []define.Trait{{Name: "Last", VerifyRegions: mustBeLast}}},
		{Name: "terminator", Core: ir.Terminator},
	}}).Define(ctx, "last")
}

func TestAnOpIsRefusedAfterManyValidOnesLikeIt(t *testing.T) {
	ctx := ir.NewContext(lastOnly{})
	for _, name := range ctx.Definition("last").OpNames() {
		module, b := builtin.NewModule(ctx), ir.NewBuilder(ctx)
		for range 1000 {
			b.AtEnd(module.Body())
			b.AtEnd(b.Create(ctx.OpName("demo.scope"), ir.Parts{Regions: []*ir.Region{nil}}).Region(0).AddBlock())
			b.Create(ctx.OpName(name), ir.Parts{})
		}
		if err := verify.Op(module.Op()); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		b.Create(ctx.OpName("demo.after"), ir.Parts{})
		if verify.Op(module.Op()) == nil {
			t.Errorf("%s is not last, and was accepted", name)
		}
	}
}
