package ir_test

import (
	"testing"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// loop returns an op that uses outer, with a branch and a use before its definition.
func loop(f *fixture, outer *ir.Value) *ir.Operation {
	return f.nest("demo.loop", func() {
		early := f.add("toy.item", outer, f.Block().Arg(0))
		late := f.add("demo.late", early.Result(0))
		early.SetOperands(outer, f.Block().Arg(0), late.Result(0))
		f.branch(f.Block().Region().AddBlock())
	})
}

func inner(op *ir.Operation) *ir.Operation { return op.Region(0).Entry().First() }

func TestClone(t *testing.T) {
	f := newFixture()
	x, y := f.add("demo.x").Result(0), f.add("demo.y").Result(0)
	op := loop(f, x)
	inner(op).Result(0).SetName("early")
	inner(op).SetLoc(ir.FileLoc(f.ctx, "f", 3, 4))
	var m ir.Mapping
	m.MapValue(x, y)
	twin := f.Clone(op, &m)
	f.check(t)

	entry := twin.Region(0).Entry()
	expect(t, "a mapped operand", inner(twin).Operand(0), y)
	expect(t, "an argument", inner(twin).Operand(1), entry.Arg(0))
	expect(t, "a use before its definition", inner(twin).Operand(2), inner(twin).Next().Result(0))
	expect(t, "the successor", entry.Last().Successor(0), entry.Next())
	expect(t, "the mapped value", m.Value(inner(op).Result(0)), inner(twin).Result(0))
	expect(t, "the mapped block", m.Block(op.Region(0).Entry()), entry)
	expect(t, "the name", inner(twin).Result(0).Name(), "early")
	expect(t, "the location", inner(twin).Loc(), inner(op).Loc())
	inner(twin).SetProperty("size", attr.I64(f.ctx, 7))
	expect(t, "the original's property", inner(op).Property("size").String(), "1 : i64")
}

func TestEqual(t *testing.T) {
	f := newFixture()
	x, y := f.add("demo.x").Result(0), f.add("demo.y").Result(0)
	op := loop(f, x)
	twin := loop(f, x)
	twin.SetLoc(ir.FileLoc(f.ctx, "f", 1, 1))
	inner(twin).Result(0).SetName("other")
	expect(t, "Equal but for locations and names", ir.Equal(op, twin), true)

	for name, change := range map[string]func(*ir.Operation){
		"outer operand":  func(op *ir.Operation) { inner(op).SetOperand(0, y) },
		"inner operand":  func(op *ir.Operation) { inner(op).SetOperand(2, inner(op).Result(0)) },
		"fewer operands": func(op *ir.Operation) { inner(op).SetOperands(x) },
		"result type":    func(op *ir.Operation) { inner(op).Result(0).SetType(types.F32(f.ctx)) },
		"argument":       func(op *ir.Operation) { op.Region(0).Last().AddArg(f.i32, ir.Location{}) },
		"property":       func(op *ir.Operation) { inner(op).SetProperty("size", attr.I64(f.ctx, 2)) },
		"loose property": func(op *ir.Operation) { op.SetProperty("p", attr.Unit(f.ctx)) },
		"attribute":      func(op *ir.Operation) { op.SetAttribute("a", attr.Unit(f.ctx)) },
		"successor":      func(op *ir.Operation) { op.Region(0).Entry().Last().SetSuccessor(0, op.Region(0).Entry()) },
		"more blocks":    func(op *ir.Operation) { op.Region(0).AddBlock() },
		"more ops":       func(op *ir.Operation) { op.Region(0).Last().Append(f.add("demo.z")) },
		"order":          func(op *ir.Operation) { inner(op).MoveAfter(inner(op).Next()) },
		"the other's value": func(changed *ir.Operation) {
			inner(changed).SetOperand(1, op.Region(0).Entry().Arg(0))
		},
		"the other's block": func(changed *ir.Operation) {
			changed.Region(0).Entry().Last().SetSuccessor(0, op.Region(0).Last())
		},
	} {
		changed := loop(f, x)
		change(changed)
		expect(t, "Equal with a change of "+name, ir.Equal(op, changed) || ir.Equal(changed, op), false)
	}
}
