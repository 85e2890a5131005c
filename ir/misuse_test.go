package ir_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

func TestMisuse(t *testing.T) {
	var (
		f, other                *fixture
		def, user, holder, dead *ir.Operation
		deadValue               *ir.Value
		deadUse                 *ir.Use
		deadBlock               *ir.Block
	)
	create := func(parts ir.Parts) { f.Create(f.ctx.OpName("toy.item"), parts) }
	named := func(names ...string) (entries []ir.NamedAttribute) {
		for _, name := range names {
			entries = append(entries, ir.NamedAttribute{Name: name, Value: attr.Unit(f.ctx)})
		}
		return entries
	}
	for _, test := range []struct {
		want   string
		misuse func()
	}{
		{"nil Context", func() { ir.NewBuilder(nil) }},
		{"nil Dialect", func() { ir.NewContext(nil) }},
		{"nil OpName", func() { f.Create(nil, ir.Parts{}) }},
		{"nil Operation", func() { f.body.Append(nil) }},
		{"nil Block", func() { f.AtEnd(nil) }},
		{"nil Value", func() { user.SetOperand(0, nil) }},
		{"nil operand for toy.item", func() { create(ir.Parts{Operands: []*ir.Value{nil}}) }},
		{"nil result type for toy.item", func() { create(ir.Parts{Results: []ir.Type{nil}}) }},
		{"nil type for a block argument", func() { ir.NewBlock(nil) }},
		{"nil type for a block argument", func() { ir.NewBlock((*types.Integer)(nil)) }},
		{"nil type or attribute", func() { create(ir.Parts{Results: []ir.Type{(*types.Integer)(nil)}}) }},
		{"nil type or attribute", func() { def.SetAttribute("a", (*attr.String)(nil)) }},
		{"a view of none", func() { itemOp{}.Op().NumResults() }},
		{"a has no property to hold a constant", func() { f.CreateConstant(f.ctx.OpName("a"), nil, f.i32) }},
		{"nil result type for toy.item", func() { f.CreateConstant(f.ctx.OpName("toy.item"), nil, nil) }},
		{"no operand gives a type to the result of a", func() { f.CreateLikeFirst(f.ctx.OpName("a")) }},
		{"nil type or attribute", func() { def.Result(0).SetType(nil) }},

		{"use of an erased Operation", func() { dead.Erase() }},
		{"use of an erased Operation", func() { dead.Clone(nil) }},
		{"use of an erased Operation", func() { dead.SetAttribute("a", nil) }},
		{"use of an erased Value", func() { f.add("a", deadValue) }},
		{"use of an erased Value", func() { f.CreateLikeFirst(f.ctx.OpName("a"), deadValue) }},
		{"use of an erased Value", func() { def.Result(0).ReplaceAllUses(deadValue) }},
		{"use of an erased Block", func() { f.branch(deadBlock) }},
		{"use of an erased operand", func() { deadUse.Set(def.Result(0)) }},
		{"insertion point has been erased or moved", func() { f.Before(user); user.Erase(); f.add("a") }},

		{"the name a belongs to another Context", func() { f.Create(other.ctx.OpName("a"), ir.Parts{}) }},
		{"i32 belongs to another Context", func() { f.add("a", other.add("b").Result(0)) }},
		{"i32 belongs to another Context", func() { create(ir.Parts{Results: []ir.Type{other.i32}}) }},
		{"unit belongs to another Context", func() { def.SetAttribute("a", attr.Unit(other.ctx)) }},
		{"the block belongs to another Context", func() { other.body.Append(def) }},
		{"the block belongs to another Context", func() { f.branch(other.body) }},
		{"the block belongs to another Context", func() {
			r := new(ir.Region)
			r.AddBlock()
			r.AddBlock(other.i32)
			create(ir.Parts{Regions: []*ir.Region{r}})
		}},
		{"demo.def belongs to another Context", func() { other.Clone(def, nil) }},

		{"cannot erase result 0 of demo.def : i32, which demo.user still uses", func() { def.Erase() }},
		{"cannot erase block argument 0 : i32, which a still uses", func() {
			f.add("a", holder.Region(0).Entry().Arg(0))
			holder.Region(0).Entry().EraseArg(0)
		}},
		{"cannot erase a block to which demo.br still branches", func() { f.branch(holder.Region(0).Entry()); holder.Erase() }},
		{"demo.holder cannot be moved into itself", func() { holder.MoveBefore(inner(holder)) }},
		{"a block cannot be moved into itself", func() { holder.Region(0).Append(f.body) }},
		{"the region already belongs to demo.holder", func() {
			create(ir.Parts{Operands: def.Results(), Regions: holder.Regions()})
		}},
		{"the same region is given twice for toy.item", func() { r := new(ir.Region); create(ir.Parts{Regions: []*ir.Region{r, r}}) }},
		{"toy.item cannot be inserted into its own region", func() {
			r := new(ir.Region)
			f.AtEnd(r.AddBlock())
			create(ir.Parts{Regions: []*ir.Region{r}})
		}},
		{"toy.item cannot be inserted into its own region", func() {
			r := new(ir.Region)
			r.AddBlock().Append(holder)
			f.AtEnd(holder.Region(0).Entry())
			create(ir.Parts{Regions: []*ir.Region{r}})
		}},

		{"demo.root is not in a block", func() { f.Before(f.root) }},
		{"the block is not in a region", func() { f.body.MoveAfter(ir.NewBlock()) }},
		{"the Builder has no insertion point", func() { f.Nowhere(); f.Insert(def) }},
		{"IsBefore needs two ops of the same block", func() { def.IsBefore(inner(holder)) }},
		{"Split needs an op of the block", func() { f.body.Split(inner(holder)) }},
		{"demo.def has no result 1", func() { def.Result(1) }},
		{"0 values cannot replace the 1 results of demo.def", func() { def.ReplaceAllUses() }},
		{"removed both the current op and the next", func() {
			for op := range f.body.Backward() {
				op.Prev().Erase()
				op.Erase()
			}
		}},
		{"split off ops that it had yet to visit", func() {
			for range f.body.Backward() {
				f.body.Split(user)
			}
		}},
		{"removed both the current block and the next", func() {
			holder.Region(0).AddBlock()
			for range holder.Region(0).Blocks() {
				holder.Region(0).Clear()
			}
		}},

		{`toy.item has no property "x"`, func() { create(ir.Parts{Properties: named("x")}) }},
		{`"size" is a property of toy.item`, func() { create(ir.Parts{Attributes: named("size")}) }},
		{"two attributes are named x", func() { create(ir.Parts{Attributes: named("x", "x")}) }},
		{"an attribute's name is empty", func() { def.SetAttribute("", nil) }},
		{"At needs a file location", func() { ir.Location{}.At(1, 1) }},
		{`two different dialects are named "toy"`, func() { f.ctx.Load(toy{"toy", toy{name: "x"}}) }},
		{`already treated dialect "demo" as unregistered`, func() { f.ctx.Load(toy{name: "demo"}) }},
	} {
		f, other = newFixture(), newFixture()
		def = f.add("demo.def")
		user = f.add("demo.user", def.Result(0))
		holder = f.nest("demo.holder", func() { f.add("demo.inner") })
		dead = f.add("demo.dead", def.Result(0))
		deadValue, deadUse, deadBlock = dead.Result(0), dead.OperandUse(0), ir.NewBlock()
		dead.Erase()
		deadBlock.Erase()
		if got := refusal(test.misuse); !strings.HasPrefix(got, "gomlir: ") || !strings.Contains(got, test.want) {
			t.Errorf("got the panic %q, want one with %q", got, test.want)
		}
		f.check(t)
	}
}

// TestEveryMethodOfWhatIsErased finds the methods by reflection, so that a new one cannot
// make up an answer either.
func TestEveryMethodOfWhatIsErased(t *testing.T) {
	f := newFixture()
	live := f.add("live")
	op := f.nest("dead", func() { f.add("inner", live.Result(0)) })
	block := op.Region(0).Entry()
	use, result, arg := block.First().OperandUse(0), block.First().Result(0), block.Arg(0)
	simple := f.add("simple")
	simpleResult := simple.Result(0)
	op.Erase()
	simple.Erase()
	samples := []any{live, live.Result(0), f.body, f.i32, f.ctx}
	for _, dead := range []any{op, simple, block, use, result, simpleResult, arg} {
		for method, call := range reflect.ValueOf(dead).Methods() {
			if method.Name == "Erased" || method.Name == "String" || method.Name == "View" {
				continue
			}
			message := refusal(func() { callAndLoop(call, samples) })
			if !strings.HasPrefix(message, "gomlir: use of an erased") {
				t.Errorf("%T.%s: got the panic %q", dead, method.Name, message)
			}
		}
	}
	f.check(t)
}

// callAndLoop calls f with samples or zero values, and runs an iterator that it returns.
func callAndLoop(f reflect.Value, samples []any) {
	var args []reflect.Value
	for t := range f.Type().Ins() {
		arg := reflect.Zero(t)
		for _, sample := range samples {
			if reflect.TypeOf(sample).AssignableTo(t) {
				arg = reflect.ValueOf(sample)
			}
		}
		if t.Kind() == reflect.String {
			arg = reflect.ValueOf("name")
		}
		args = append(args, arg)
	}
	if f.Type().IsVariadic() {
		args = args[:len(args)-1]
	}
	for _, result := range f.Call(args) {
		if result.Kind() == reflect.Func {
			stop := func([]reflect.Value) []reflect.Value { return []reflect.Value{reflect.ValueOf(false)} }
			result.Call([]reflect.Value{reflect.MakeFunc(result.Type().In(0), stop)})
		}
	}
}
