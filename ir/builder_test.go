package ir_test

import (
	"runtime"
	"slices"
	"testing"
	"weak"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

func TestInsertionPoints(t *testing.T) {
	f := newFixture()
	c := f.add("c")
	f.AtStart(f.body)
	f.add("a")
	f.add("b")
	f.After(c)
	f.add("f")
	f.Before(c.Next())
	f.nest("d", func() { f.add("within") })
	f.add("e")
	f.Nowhere()
	loose := f.add("g")
	expect(t, "the block of an op made nowhere", loose.Block(), nil)
	f.AtEnd(f.body)
	f.Insert(loose)
	expect(t, "ops", names(f.root.Region(0).Walk()), "a b c d within e f g ")
	f.check(t)
}

func TestRecordCallers(t *testing.T) {
	f := newFixture(ir.RecordCallers())
	name := f.ctx.OpName("demo.op")
	for range 2 { // the second time, the site is remembered
		_, wantFile, wantLine, _ := runtime.Caller(0)
		file, line, _, _ := f.Create(name, ir.Parts{}).Loc().Position()
		expect(t, "file", file, wantFile)
		expect(t, "line", line, wantLine+1)
	}
	chosen := ir.FileLoc(f.ctx, "model.py", 3, 1)
	f.SetLoc(chosen)
	expect(t, "after SetLoc", f.add("demo.op").Loc(), chosen)
	expect(t, "with no option", newFixture().add("demo.op").Loc(), ir.Location{})
}

func TestCreateAllocatesOnlySlabs(t *testing.T) {
	const ops, budget = 10_000, 200 // bytes for each op
	f := newFixture()
	name, v := f.ctx.OpName("toy.item"), f.add("demo.x").Result(0)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for range ops {
		v = f.Create(name, ir.Parts{Operands: []*ir.Value{v, v}, Results: []ir.Type{f.i32}}).Result(0)
	}
	runtime.ReadMemStats(&after)
	if count := after.Mallocs - before.Mallocs; count > ops/30 {
		t.Errorf("%d ops took %d allocations", ops, count)
	}
	if size := (after.TotalAlloc - before.TotalAlloc) / ops; size > budget {
		t.Errorf("an op with two operands took %d bytes, want at most %d", size, budget)
	}
	label := attr.StringOf(f.ctx, "x")
	expect(t, "allocations for an op with a property", testing.AllocsPerRun(1000, func() {
		f.Create(name, ir.Parts{Properties: []ir.NamedAttribute{{Name: "label", Value: label}}})
	}) <= 2, true)
}

func TestReadingAllocatesNothing(t *testing.T) {
	f := nested()
	v := f.body.First().Result(0)
	f.add("toy.item", v, v)
	loc, count := ir.FileLoc(f.ctx, "f", 1, 1), 0
	expect(t, "allocations", testing.AllocsPerRun(10, func() {
		for op := range f.root.Walk() {
			if _, ok := ir.As[itemOp](op); ok {
				op.SetLoc(loc.At(count, 2))
			}
		}
		for use := range v.Uses() {
			count += use.Index()
		}
	}), 0)
}

func countAlive[T any](pointers []weak.Pointer[T]) int {
	runtime.GC()
	alive := 0
	for _, p := range pointers {
		if p.Value() != nil {
			alive++
		}
	}
	return alive
}

func (f *fixture) weights(seed int) *attr.Dense {
	values := make([]int32, 1024)
	values[0] = int32(seed + 1)
	return attr.DenseOf(types.TensorOf(f.i32, 1024), values)
}

func TestDroppedModulesAreFreed(t *testing.T) {
	for name, build := range map[string]func(f *fixture, fill func()){
		"from the top down": func(f *fixture, fill func()) { f.restart(); fill() },
		"from the bottom up": func(f *fixture, fill func()) {
			f.Nowhere()
			f.root = f.nest("demo.root", fill)
		},
		"within another's block": func(f *fixture, fill func()) {
			f.root = ir.NewBuilder(f.ctx).Create(f.ctx.OpName("demo.root"), ir.Parts{Regions: []*ir.Region{nil}})
			f.Within(f.root.Region(0).AddBlock(), fill)
			f.add("demo.kept")
		},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture()
			var modules []weak.Pointer[ir.Operation]
			var constants []weak.Pointer[attr.Dense]
			for i := range 50 {
				weights := f.weights(i)
				build(f, func() {
					f.nest("demo.function", func() { f.add("demo.constant").SetAttribute("all", attr.ArrayOf(f.ctx, weights)) })
					f.add("demo.other", f.add("demo.x").Result(0))
				})
				modules, constants = append(modules, weak.Make(f.root)), append(constants, weak.Make(weights))
			}
			expect(t, "modules alive", countAlive(modules), 1)
			expect(t, "constants alive", countAlive(constants), 1)
			runtime.KeepAlive(f)
		})
	}
}

func TestErasedOpHoldsNothing(t *testing.T) {
	f := newFixture()
	f.add("demo.neighbour")
	op, weights := f.add("demo.constant"), f.weights(0)
	op.SetAttribute("value", weights)
	constants := []weak.Pointer[attr.Dense]{weak.Make(weights)}
	expect(t, "constants alive before", countAlive(constants), 1)
	op.Erase()
	expect(t, "constants alive after", countAlive(constants), 0)
	expect(t, "String", op.String(), "erased op")
}

func BenchmarkInsertAtOnePlace(b *testing.B) {
	f := newFixture()
	name, first := f.ctx.OpName("demo.op"), f.add("demo.first")
	f.add("demo.last")
	for b.Loop() {
		f.After(first)
		f.Create(name, ir.Parts{})
	}
}

func TestOnCreateSeesCreatedAndClonedOps(t *testing.T) {
	ctx, block := ir.NewContext(), ir.NewBlock()
	var seen []*ir.Operation
	b := ir.NewBuilder(ctx, ir.OnCreate(func(op *ir.Operation) {
		if op.Block() != block {
			t.Errorf("%s is not yet inserted", op.Name())
		}
		seen = append(seen, op)
	}))
	b.AtEnd(block)
	op := b.Create(ctx.OpName("demo.a"), ir.Parts{})
	if want := []*ir.Operation{op, b.Clone(op, nil)}; !slices.Equal(seen, want) {
		t.Errorf("saw %v, want %v", seen, want)
	}
}
