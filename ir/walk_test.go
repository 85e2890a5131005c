package ir_test

import (
	"iter"
	"slices"
	"strings"
	"testing"

	"github.com/gomlir/gomlir/ir"
)

// nested returns a fixture that holds a, b{c, d{e}}, f.
func nested() *fixture {
	f := newFixture()
	f.add("a")
	f.nest("b", func() {
		f.add("c")
		f.nest("d", func() { f.add("e") })
	})
	f.add("f")
	return f
}

func TestLoopsOverOps(t *testing.T) {
	inspect := func(f *fixture) iter.Seq[*ir.Operation] {
		return func(yield func(*ir.Operation) bool) {
			more := true
			f.root.Inspect(func(op *ir.Operation) bool { more = more && yield(op); return more })
		}
	}
	for _, test := range []struct {
		name            string
		loop            func(*fixture) iter.Seq[*ir.Operation]
		all, afterErase string
	}{
		{"Ops", func(f *fixture) iter.Seq[*ir.Operation] { return f.body.Ops() }, "a b f ", "a b f "},
		{"Backward", func(f *fixture) iter.Seq[*ir.Operation] { return f.body.Backward() }, "f b a ", "f b a "},
		{"Walk", func(f *fixture) iter.Seq[*ir.Operation] { return f.root.Walk() }, "demo.root a b c d e f ", "a b f "},
		{"Region.Walk", func(f *fixture) iter.Seq[*ir.Operation] { return f.root.Region(0).Walk() }, "a b c d e f ", "a b f "},
		{"WalkPostOrder", func(f *fixture) iter.Seq[*ir.Operation] { return f.root.WalkPostOrder() }, "a c e d b f demo.root ", "a c e d b f "},
		{"Inspect", inspect, "demo.root a b c d e f ", "a b f "},
	} {
		t.Run(test.name, func(t *testing.T) {
			f := nested()
			expect(t, "order", names(test.loop(f)), test.all)
			for stop := range slices.Collect(test.loop(f)) {
				seen := 0
				test.loop(f)(func(*ir.Operation) bool { seen++; return seen <= stop })
				expect(t, "ops seen by a loop that stops", seen, stop+1)
			}
			var erased strings.Builder
			for op := range test.loop(f) {
				if op != f.root {
					erased.WriteString(op.Name() + " ")
					op.Erase()
					f.check(t)
				}
			}
			expect(t, "erased", erased.String(), test.afterErase)
			expect(t, "what is left", f.body.First(), nil)
		})
	}
}

func TestInspectPrunes(t *testing.T) {
	seen := ""
	nested().root.Inspect(func(op *ir.Operation) bool {
		seen += op.Name() + " "
		return op.Name() != "d"
	})
	expect(t, "seen", seen, "demo.root a b c d f ")
}

func TestLoopSurvivesChangesToNeighbours(t *testing.T) {
	f := nested()
	seen := ""
	for op := range f.body.Ops() {
		if seen += op.Name() + " "; op.Name() == "a" {
			op.Next().Erase()
		} else {
			f.After(op)
			f.add("new")
		}
	}
	expect(t, "forward", seen, "a f ")
	seen = ""
	for op := range f.body.Backward() {
		if seen += op.Name() + " "; op.Name() == "new" {
			op.Prev().Erase()
		}
	}
	expect(t, "backward", seen, "new a ")
}

func TestEraseDuringBlocks(t *testing.T) {
	f := newFixture()
	r := f.root.Region(0)
	for range 9 {
		r.AddBlock()
	}
	seen := 0
	for b := range r.Blocks() {
		if seen++; seen == 1 {
			b.Next().Erase()
		}
		if seen > 1 {
			b.Erase()
		}
		f.check(t)
	}
	expect(t, "blocks seen", seen, 9)
	expect(t, "HasOneBlock", r.HasOneBlock(), true)
}

func TestEraseDuringUses(t *testing.T) {
	// The loop meets "twice" at its last operand first, and erases it at the one named.
	for at, want := range []string{"new twice twice twice old ", "new twice twice old ", "new twice old "} {
		f := newFixture()
		v := f.add("def").Result(0)
		f.add("old", v)
		f.add("twice", v, v, v)
		f.add("new", v)
		var seen strings.Builder
		for use := range v.Uses() {
			seen.WriteString(use.Owner().Name() + " ")
			if use.Owner().Name() == "twice" && use.Index() == at {
				use.Owner().Erase()
			}
		}
		expect(t, "users", seen.String(), want)
		f.check(t)
	}
}

func TestChangeDuringBlockUses(t *testing.T) {
	f := newFixture()
	target, other := f.root.Region(0).AddBlock(), f.root.Region(0).AddBlock()
	f.branch(target, target)
	f.AtEnd(other)
	f.branch(target)
	expect(t, "predecessors", slices.Equal(slices.Collect(target.Predecessors()), []*ir.Block{other, f.body, f.body}), true)
	seen := 0
	for use := range target.Uses() {
		seen++
		use.Owner().Erase()
	}
	expect(t, "uses seen", seen, 2)
	expect(t, "HasUses", target.HasUses(), false)
	f.check(t)
}

// flat returns a fixture that holds ops named 0 to 9.
func flat() *fixture {
	f := newFixture()
	for _, name := range "0123456789" {
		f.add(string(name))
	}
	return f
}

func TestLoopGoesOnThroughWhatItSplitsOff(t *testing.T) {
	splits := map[string]func(op *ir.Operation){
		"at the op": func(op *ir.Operation) { op.Block().Split(op) },
		"after the op": func(op *ir.Operation) {
			if next := op.Next(); next != nil {
				op.Block().Split(next)
			}
		},
		"at the op, which is then erased": func(op *ir.Operation) { op.Block().Split(op); op.Erase() },
		"before the last op":              func(op *ir.Operation) { op.Block().Split(op.Block().Last()) },
	}
	loops := map[string]func(f *fixture) iter.Seq[*ir.Operation]{
		"Ops":  func(f *fixture) iter.Seq[*ir.Operation] { return f.body.Ops() },
		"Walk": func(f *fixture) iter.Seq[*ir.Operation] { return f.root.Region(0).Walk() },
	}
	for where, split := range splits {
		for name, loop := range loops {
			f, seen := flat(), ""
			for op := range loop(f) {
				if seen += op.Name(); op.Name() == "3" || op.Name() == "6" {
					split(op)
				}
			}
			expect(t, name+" that splits "+where, seen, "0123456789")
			f.check(t)
		}
	}
}

func TestLoopThatMovesTheNextOp(t *testing.T) {
	for _, test := range []struct {
		name, want string
		move       func(f *fixture, next *ir.Operation)
	}{
		{"to the end", "0124567893", func(f *fixture, next *ir.Operation) { f.body.Append(next) }},
		{"a little further", "0124356789", func(_ *fixture, next *ir.Operation) { next.MoveAfter(next.Next()) }},
		{"to the start", "012456789", func(f *fixture, next *ir.Operation) { f.body.Prepend(next) }},
		{"to another block", "012456789", func(f *fixture, next *ir.Operation) { f.body.Region().AddBlock().Append(next) }},
	} {
		f, seen := flat(), ""
		for op := range f.body.Ops() {
			if seen += op.Name(); op.Name() == "2" {
				test.move(f, op.Next())
			}
		}
		expect(t, test.name, seen, test.want)
	}
}

func TestAWalkMayEraseTheOpThatItIsWithin(t *testing.T) {
	f := newFixture()
	regions := []*ir.Region{new(ir.Region), new(ir.Region)}
	for _, r := range regions {
		f.Within(r.AddBlock(), func() { f.add("inner") })
	}
	outer := f.Create(f.ctx.OpName("outer"), ir.Parts{Regions: regions})
	f.add("after")
	var met []*ir.Operation
	for op := range f.root.Region(0).Walk() {
		if met = append(met, op); op.Name() == "inner" {
			outer.Erase()
		}
	}
	expect(t, "the ops met", len(met), 3)
	expect(t, "the last", met[len(met)-1].Name(), "after")
}
