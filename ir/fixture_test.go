package ir_test

import (
	"iter"
	"testing"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/irtest"
	"github.com/gomlir/gomlir/types"
)

// A toy is a dialect with one op, "item", whose properties are a label and a size
// that defaults to 1.
type toy struct {
	name     string
	requires ir.Dialect
}

func (d toy) Name() string { return d.name }

func (d toy) Requires() []ir.Dialect {
	if d.requires == nil {
		return nil
	}
	return []ir.Dialect{d.requires}
}

func (d toy) Define(ctx *ir.Context) ir.DialectDefinition { return &toyDefinition{ctx, d.name} }

type toyDefinition struct {
	ctx  *ir.Context
	name string
}

func (d *toyDefinition) OpNames() []string               { return []string{d.name + ".item"} }
func (d *toyDefinition) Op(int) ir.OpDefinition          { return d }
func (*toyDefinition) AllowsUnknownOps() bool            { return false }
func (*toyDefinition) Traits() ir.Trait                  { return ir.Commutative | ir.NoTerminator }
func (*toyDefinition) Verify(*ir.Operation) error        { return nil }
func (*toyDefinition) VerifyRegions(*ir.Operation) error { return nil }
func (d *toyDefinition) Properties() []ir.NamedAttribute {
	return []ir.NamedAttribute{{Name: "label"}, {Name: "size", Value: attr.I64(d.ctx, 1)}}
}

type itemOp struct{ ir.View }

func (itemOp) OpName() string { return "toy.item" }

// A fixture is a Builder at the end of the body of a top-level op.
type fixture struct {
	*ir.Builder
	ctx  *ir.Context
	i32  ir.Type
	root *ir.Operation
	body *ir.Block
}

func newFixture(options ...ir.BuilderOption) *fixture {
	ctx := ir.NewContext(toy{name: "toy"})
	f := &fixture{Builder: ir.NewBuilder(ctx, options...), ctx: ctx, i32: types.I32(ctx)}
	f.restart()
	return f
}

// restart begins another top-level op.
func (f *fixture) restart() {
	f.root = ir.NewBuilder(f.ctx).Create(f.ctx.OpName("demo.root"), ir.Parts{Regions: []*ir.Region{nil}})
	f.body = f.root.Region(0).AddBlock()
	f.AtEnd(f.body)
}

// add creates an op with one result.
func (f *fixture) add(name string, operands ...*ir.Value) *ir.Operation {
	return f.Create(f.ctx.OpName(name), ir.Parts{Operands: operands, Results: []ir.Type{f.i32}})
}

// nest creates an op with one block, which fill fills.
func (f *fixture) nest(name string, fill func()) *ir.Operation {
	r := new(ir.Region)
	f.Within(r.AddBlock(f.i32), fill)
	return f.Create(f.ctx.OpName(name), ir.Parts{Regions: []*ir.Region{r}})
}

func (f *fixture) branch(to ...*ir.Block) {
	f.Create(f.ctx.OpName("demo.br"), ir.Parts{Successors: to})
}

func (f *fixture) check(t *testing.T) {
	t.Helper()
	if err := irtest.Check(f.root); err != nil {
		t.Fatal(err)
	}
}

// names returns the ops' names, with a space after each.
func names(ops iter.Seq[*ir.Operation]) string {
	var all []byte
	for op := range ops {
		all = append(append(all, op.Name()...), ' ')
	}
	return string(all)
}

func expect[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}
