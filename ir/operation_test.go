package ir_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

func TestReplaceAllUsesWithOwnResults(t *testing.T) {
	for _, order := range [][]int{{1, 0, 2}, {1, 2, 0}, {2, 0, 0}, {0, 1, 2}} {
		f := newFixture()
		def := f.Create(f.ctx.OpName("def"), ir.Parts{Results: []ir.Type{f.i32, f.i32, f.i32}})
		user := f.add("user", def.Results()...)
		def.ReplaceAllUses(def.Result(order[0]), def.Result(order[1]), def.Result(order[2]))
		for i, want := range order {
			expect(t, fmt.Sprintf("operand %d after %v", i, order), user.Operand(i), def.Result(want))
		}
		f.check(t)
	}
}

func TestVeryManyParts(t *testing.T) {
	for _, n := range []int{255, 256, 70_000} {
		f := newFixture()
		def := f.Create(f.ctx.OpName("def"), ir.Parts{Results: slices.Repeat([]ir.Type{f.i32}, n)})
		user := f.add("user", def.Results()...)
		block := f.body.Region().AddBlock(def.ResultTypes()...)
		for _, i := range []int{0, n / 2, n - 1} {
			expect(t, "the operand's op", user.Operand(i).DefiningOp(), def)
			expect(t, "the operand's position", user.Operand(i).Index(), i)
			expect(t, "the use's op", user.OperandUse(i).Owner(), user)
			expect(t, "the use's position", user.OperandUse(i).Index(), i)
			expect(t, "the argument's position", block.Arg(i).Index(), i)
		}
		expect(t, "the clone is Equal", ir.Equal(f.root, f.root.Clone(nil)), true)
		def.ReplaceAllUses(block.Args()...)
		def.Erase()
		expect(t, "the last operand", user.Operand(n-1), block.Arg(n-1))
		f.check(t)
	}
}

// TestSettingManyAttributes counts bytes, which would be gigabytes if each step copied all.
func TestSettingManyAttributes(t *testing.T) {
	const n = 10_000
	f := newFixture()
	op, names := f.add("a"), make([]string, n)
	for i := range names {
		names[i] = fmt.Sprintf("a%05d", i*7919%n)
	}
	before := allocatedBytes()
	for _, name := range names {
		op.SetAttribute(name, attr.Unit(f.ctx))
	}
	if each := (allocatedBytes() - before) / n; each > 4000 {
		t.Errorf("setting an attribute allocates %d bytes", each)
	}
	var got []string
	for name := range op.Attributes() {
		got = append(got, name)
	}
	expect(t, "the names, in order", slices.Equal(got, slices.Sorted(slices.Values(names))), true)
	for _, name := range names[1:] {
		op.SetAttribute(name, nil)
	}
	expect(t, "attributes left", op.NumAttributes(), 1)
}

func TestFingerprint(t *testing.T) {
	f := newFixture()
	x, y := f.add("x").Result(0), f.add("y").Result(0)
	wide := f.body.AddArg(types.I64(f.ctx), ir.Location{})
	with := func(name string, value ir.Attribute) *ir.Operation {
		op := f.add("toy.item", x)
		op.SetProperty(name, value)
		return op
	}
	two := attr.I64(f.ctx, 2)
	// The ops of a row agree, and differ from those of the other rows.
	rows := [][]*ir.Operation{
		{f.add("toy.item", x), f.add("toy.item", y), with("size", attr.I64(f.ctx, 1))},
		{f.add("other", x)},
		{f.add("toy.item", wide)},
		{f.add("toy.item", x, y), f.add("toy.item", y, y)},
		{f.Create(f.ctx.OpName("toy.item"), ir.Parts{Operands: []*ir.Value{x, x}})},
		{with("size", two), with("size", two)},
		{with("label", two)},
	}
	seen := make(map[ir.Fingerprint]int)
	for i, row := range rows {
		for j, op := range row {
			var p ir.Fingerprint
			expect(t, "Take", p.Take(op), true)
			if first, found := seen[p]; found != (j > 0) || found && first != i {
				t.Errorf("op %d of row %d: got row %d, %v", j, i, first, found)
			}
			seen[p] = i
		}
	}
	marked := f.add("toy.item")
	marked.SetAttribute("a", two)
	for _, op := range []*ir.Operation{marked, f.root, with("label", heavy(f.ctx, 0)), f.add("a", slices.Repeat([]*ir.Value{x}, 9)...)} {
		expect(t, "Take of "+op.Name(), new(ir.Fingerprint).Take(op), false)
	}
}

func TestHashFollowsAlike(t *testing.T) {
	f := newFixture()
	var ops []*ir.Operation
	for range 2 {
		for _, change := range []func(*ir.Operation){
			func(*ir.Operation) {},
			func(op *ir.Operation) { op.SetProperty("size", attr.I64(f.ctx, 1)) },
			func(op *ir.Operation) { op.SetProperty("size", attr.I64(f.ctx, 2)) },
			func(op *ir.Operation) { op.SetProperty("label", heavy(f.ctx, 1)) },
			func(op *ir.Operation) { op.SetProperty("label", heavy(f.ctx, 2)) },
			func(op *ir.Operation) { op.SetAttribute("a", attr.Unit(f.ctx)) },
			func(op *ir.Operation) { op.SetAttribute("b", attr.Unit(f.ctx)) },
			func(op *ir.Operation) { op.SetOperands(op.Result(0)) },
			func(op *ir.Operation) { op.Result(0).SetType(types.TensorOf(f.i32, make([]int64, 50)...)) },
			func(op *ir.Operation) { op.Result(0).SetType(types.TensorOf(f.i32, make([]int64, 51)...)) },
		} {
			f.restart() // each in a slab of its own, whose slots are numbered alike
			ops = append(ops, f.add("toy.item"))
			change(ops[len(ops)-1])
		}
	}
	plain := []int{0, 1, 7}
	for i, a := range ops {
		for j, b := range ops {
			want := i%10 == j%10 || slices.Contains(plain, i%10) && slices.Contains(plain, j%10)
			expect(t, fmt.Sprintf("ops %d and %d are Alike", i, j), ir.Alike(a, b), want)
			expect(t, fmt.Sprintf("ops %d and %d hash alike", i, j), ir.Hash(a) == ir.Hash(b), want)
		}
	}
}
