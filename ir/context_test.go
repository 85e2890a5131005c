package ir_test

import (
	"fmt"
	"maps"
	"slices"
	"sync"
	"testing"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

func TestDialects(t *testing.T) {
	base := toy{name: "base"}
	top := toy{"toy", base}
	ctx := ir.NewContext(top)
	expect(t, "dialects", slices.Equal(ctx.Dialects(), []ir.Dialect{base, top}), true)
	item := ctx.OpName("toy.item")
	expect(t, "OpNameAt", ctx.OpNameAt(top, 0), item)
	expect(t, "Dialect", item.Dialect(), "toy")
	expect(t, "the dialect of a known op", item.DialectDefinition(), ctx.DefinitionOf(top))
	expect(t, "the dialect of an unknown op", ctx.OpName("toy.other").DialectDefinition(), ctx.Definition("toy"))
	expect(t, "an unknown dialect", ctx.OpName("demo.x").DialectDefinition(), nil)
	expect(t, "RegisteredOpName", ctx.RegisteredOpName("toy.other"), nil)

	op := ir.NewBuilder(ctx).Create(item, ir.Parts{})
	expect(t, "Has", op.Has(ir.Commutative|ir.NoTerminator), true)
	expect(t, "Has only one", op.Has(ir.Commutative|ir.Terminator), false)
	view, ok := ir.As[itemOp](op)
	expect(t, "As", ok && view.Op() == op, true)
	plain := ir.NewContext()
	for _, other := range []*ir.Operation{nil, ir.NewBuilder(plain).Create(plain.OpName("toy.item"), ir.Parts{})} {
		_, ok = ir.As[itemOp](other)
		expect(t, "As of a nil or unregistered op", ok, false)
	}
}

func TestPropertiesAndAttributes(t *testing.T) {
	f := newFixture()
	two := attr.I64(f.ctx, 2)
	fields := func(op *ir.Operation) string {
		return fmt.Sprint(maps.Collect(op.Properties()), maps.Collect(op.Attributes()))
	}
	op, sibling := f.add("toy.item"), f.add("toy.item")
	op.SetProperty("label", two)
	op.SetProperty("size", two)
	op.SetAttribute("a", two)
	expect(t, "set", fields(op), "map[label:2 : i64 size:2 : i64] map[a:2 : i64]")
	expect(t, "PropertyAt", op.PropertyAt(1), ir.Attribute(two))
	expect(t, "another op of the kind", fields(sibling), "map[size:1 : i64] map[]")
	op.SetProperty("label", nil)
	op.SetProperty("size", nil)
	op.SetAttribute("a", nil)
	expect(t, "removed", fields(op), fields(sibling))

	loose := f.Create(f.ctx.OpName("demo.op"), ir.Parts{
		Properties: []ir.NamedAttribute{{Name: "z", Value: two}, {Name: "none"}, {Name: "a", Value: two}},
	})
	loose.SetAttribute("z", attr.Unit(f.ctx))
	expect(t, "unregistered", fields(loose), "map[a:2 : i64 z:2 : i64] map[z:unit]")
	expect(t, "Property", loose.Property("z"), ir.Attribute(two))

	entries := []ir.ExternalResource{{Group: "tool", Key: "on", Value: attr.Bool(f.ctx, true)}}
	f.root.SetExternalResources(entries)
	expect(t, "a clone's resources", slices.Equal(f.root.Clone(nil).ExternalResources(), entries), true)
}

// TestSharedContext means most under the race detector.
func TestSharedContext(t *testing.T) {
	f := newFixture()
	template := f.nest("demo.template", func() { f.add("toy.item", f.Block().Arg(0)) })
	functions := make([]*ir.Operation, 4)
	for i := range functions {
		functions[i] = f.nest("demo.function", func() {})
	}
	var builders sync.WaitGroup
	for _, function := range functions {
		builders.Go(func() {
			b := ir.NewBuilder(f.ctx)
			b.AtEnd(function.Region(0).Entry())
			for i := range 200 {
				b.SetLoc(ir.FileLoc(f.ctx, fmt.Sprint("file", i), i, 1))
				b.Create(f.ctx.OpNameAt(toy{name: fmt.Sprint("late", i%10)}, 0), ir.Parts{
					Operands:   b.Block().Args(),
					Results:    []ir.Type{types.TensorOf(f.i32, int64(i))},
					Attributes: []ir.NamedAttribute{{Name: "weights", Value: f.weights(i)}},
				})
				b.Create(f.ctx.OpName(fmt.Sprint("demo.op", i)), ir.Parts{})
				b.Clone(template, nil)
			}
		})
	}
	builders.Wait()
	f.check(t)
	for _, function := range functions[1:] {
		expect(t, "the functions are Equal", ir.Equal(function, functions[0]), true)
	}
}
