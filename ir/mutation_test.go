package ir_test

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/irtest"
	"github.com/gomlir/gomlir/types"
)

// A mutator changes one tree at random, with no regard for the rules of MLIR.
type mutator struct {
	*fixture
	*rand.Rand
	t      *testing.T
	ops    []*ir.Operation // all but the root
	blocks []*ir.Block
	values []*ir.Value
}

func (m *mutator) survey() {
	m.ops, m.blocks, m.values = slices.Collect(m.root.Region(0).Walk()), nil, nil
	for op := range m.root.Walk() {
		m.values = append(m.values, op.Results()...)
		for _, r := range op.Regions() {
			for b := range r.Blocks() {
				m.blocks, m.values = append(m.blocks, b), append(m.values, b.Args()...)
			}
		}
	}
}

func some[T any](m *mutator, from []T, most int) []T {
	var chosen []T
	for range min(m.IntN(most+1), len(from)) {
		chosen = append(chosen, from[m.IntN(len(from))])
	}
	return chosen
}

func (m *mutator) op() *ir.Operation { return m.ops[m.IntN(len(m.ops))] }
func (m *mutator) block() *ir.Block  { return m.blocks[m.IntN(len(m.blocks))] }
func (m *mutator) value() *ir.Value  { return m.values[m.IntN(len(m.values))] }

// place puts the insertion point anywhere.
func (m *mutator) place() {
	switch n := m.IntN(4); {
	case n == 0 || len(m.ops) == 0:
		m.AtEnd(m.block())
	case n == 1:
		m.AtStart(m.block())
	case n == 2:
		m.Before(m.op())
	default:
		m.After(m.op())
	}
}

func (m *mutator) create() {
	m.place()
	parts := ir.Parts{Operands: some(m, m.values, 3), Results: slices.Repeat([]ir.Type{m.i32}, m.IntN(4))}
	if m.IntN(100) == 0 { // more than an op's own record holds
		parts.Operands, parts.Results = slices.Repeat(parts.Operands, 130), slices.Repeat(parts.Results, 130)
	}
	if m.IntN(4) == 0 {
		parts.Successors = some(m, m.blocks, 2)
	}
	for m.IntN(4) == 0 {
		r := new(ir.Region)
		r.AddBlock(m.i32)
		parts.Regions = append(parts.Regions, r)
	}
	name := []string{"demo.op", "toy.item"}[m.IntN(2)]
	m.Create(m.ctx.OpName(name), parts)
}

// release makes the ops that stay use nothing of those for which doomed is true.
func (m *mutator) release(doomed func(*ir.Block, *ir.Operation) bool) {
	gone := func(b *ir.Block, op *ir.Operation) bool {
		for ; b != nil; op, b = b.Parent(), b.Parent().Block() {
			if doomed(b, op) {
				return true
			}
		}
		return false
	}
	for _, op := range m.ops {
		if gone(op.Block(), op) {
			continue
		}
		op.SetOperands(slices.DeleteFunc(op.Operands(), func(v *ir.Value) bool { return gone(v.Block(), v.DefiningOp()) })...)
		for i, b := range op.Successors() {
			if gone(b, nil) {
				op.SetSuccessor(i, m.body)
			}
		}
	}
}

// movable returns a block other than the root's first, if it happens on one.
func (m *mutator) movable() (*ir.Block, bool) {
	b := m.block()
	return b, b != m.body
}

var mutations = map[string]func(*mutator){
	"Create": (*mutator).create,
	"Fill": func(m *mutator) { // its arguments lie among its ops
		m.place()
		m.Expect(m.IntN(4), m.IntN(8))
		m.nest("demo.op", func() {
			for range m.IntN(6) {
				m.chain(m.Block().InsertArg(m.IntN(2), m.i32, ir.Location{}), m.IntN(4))
			}
		})
	},
	"CreateConstant": func(m *mutator) {
		if m.place(); m.IntN(8) == 0 {
			m.Nowhere()
		}
		var value ir.Attribute = attr.I64(m.ctx, m.Int64N(9))
		v := m.CreateConstant(m.ctx.OpName("toy.item"), value, m.i32)
		expect(m.t, "the type", v.Type(), m.i32)
		expect(m.t, "the first property", v.DefiningOp().Property("label"), value)
	},
	"CreateLikeFirst": func(m *mutator) {
		m.place()
		first := m.value()
		expect(m.t, "the result's type", m.CreateLikeFirst(m.ctx.OpName("toy.item"), first, m.value()).Type(), first.Type())
	},
	"Precedes": func(m *mutator) {
		v, op := m.value(), m.op()
		want := v.Block() == op.Block() && (v.DefiningOp() == nil || v.DefiningOp().IsBefore(op))
		expect(m.t, "Precedes", v.Precedes(op), want)
	},
	"MoveBefore": func(m *mutator) { m.op().MoveBefore(m.op()) },
	"MoveAfter": func(m *mutator) {
		a, b := m.op(), m.op()
		a.MoveAfter(b)
		expect(m.t, "the op follows", a == b || b.Next() == a, true)
	},
	"Append":  func(m *mutator) { m.block().Append(m.op()) },
	"Prepend": func(m *mutator) { m.block().Prepend(m.op()) },
	"Insert":  func(m *mutator) { m.place(); m.Insert(m.op()) },
	"Detach":  func(m *mutator) { op := m.op(); op.Detach(); m.body.Append(op) },
	"Erase":   func(m *mutator) { m.op().Erase() },
	"Erase unused": func(m *mutator) {
		victim := m.op()
		m.release(func(_ *ir.Block, op *ir.Operation) bool { return op == victim })
		victim.Erase()
		expect(m.t, "Erased", victim.Erased(), true)
	},
	"EraseBlocks": func(m *mutator) {
		victims := slices.DeleteFunc(some(m, m.blocks, 3), func(b *ir.Block) bool { return b == m.body })
		if m.IntN(2) == 0 {
			m.release(func(b *ir.Block, _ *ir.Operation) bool { return slices.Contains(victims, b) })
		}
		ir.EraseBlocks(victims...)
	},
	"Clear": func(m *mutator) {
		if r := m.block().Region(); r != m.body.Region() {
			m.release(func(b *ir.Block, _ *ir.Operation) bool { return b.Region() == r })
			r.Clear()
			expect(m.t, "Empty", r.Empty(), true)
		}
	},
	"SetOperands": func(m *mutator) { m.op().SetOperands(some(m, m.values, 4)...) },
	"SetOperand": func(m *mutator) {
		if op := m.op(); op.NumOperands() > 0 {
			op.SetOperand(m.IntN(op.NumOperands()), m.value())
		}
	},
	"SetSuccessor": func(m *mutator) {
		if op := m.op(); op.NumSuccessors() > 0 {
			op.SetSuccessor(m.IntN(op.NumSuccessors()), m.block())
		}
	},
	"ReplaceAllUses": func(m *mutator) {
		from, to := m.value(), m.value()
		from.ReplaceAllUses(to)
		expect(m.t, "the value is unused", from == to || !from.HasUses(), true)
	},
	"ReplaceUsesIf": func(m *mutator) {
		m.value().ReplaceUsesIf(m.value(), func(u *ir.Use) bool { return u.Index()%2 == 0 })
	},
	"Operation.ReplaceAllUses": func(m *mutator) {
		op := m.op()
		op.ReplaceAllUses(slices.Repeat([]*ir.Value{m.value()}, op.NumResults())...)
	},
	"Block.ReplaceAllUses": func(m *mutator) { m.block().ReplaceAllUses(m.block()) },
	"InsertArg":            func(m *mutator) { b := m.block(); b.InsertArg(m.IntN(b.NumArgs()+1), m.i32, ir.Location{}) },
	"EraseArg": func(m *mutator) {
		if b := m.block(); b.NumArgs() > 0 {
			b.EraseArg(m.IntN(b.NumArgs()))
		}
	},
	"Split":    func(m *mutator) { op := m.op(); expect(m.t, "first of the tail", op.Block().Split(op).First(), op) },
	"AddBlock": func(m *mutator) { m.block().Region().AddBlock(m.i32) },
	"Block.MoveBefore": func(m *mutator) {
		if b, ok := m.movable(); ok {
			b.MoveBefore(m.block())
		}
	},
	"Block.MoveAfter": func(m *mutator) {
		if b, ok := m.movable(); ok {
			b.MoveAfter(m.block())
		}
	},
	"Block.Detach": func(m *mutator) { b := m.block(); r := b.Region(); b.Detach(); r.Append(b) },
	"TakeBlocks": func(m *mutator) {
		if to, from := m.block().Region(), m.block().Region(); from != m.body.Region() {
			to.TakeBlocks(from)
		}
	},
	"Clone": func(m *mutator) {
		if op := m.op(); len(m.ops) < 60 {
			twin := op.Clone(nil)
			expect(m.t, "the clone is Equal", ir.Equal(op, twin) && ir.Equal(twin, op), true)
			m.block().Append(twin)
		}
	},
	"Builder.Clone": func(m *mutator) {
		if m.place(); len(m.ops) < 60 {
			m.Clone(m.op(), nil)
		}
	},
	"Region.Clone": func(m *mutator) {
		if len(m.ops) < 60 {
			m.block().Region().TakeBlocks(m.block().Region().Clone(nil))
		}
	},
	"fields": func(m *mutator) {
		m.op().SetAttribute("a", attr.I64(m.ctx, m.Int64N(3)))
		m.op().SetProperty("size", attr.I64(m.ctx, m.Int64N(3)))
		m.op().SetProperty("label", heavy(m.ctx, m.Int64N(3)))
		m.op().SetLoc(ir.FileLoc(m.ctx, "f", 1, 2))
		m.value().SetType(types.F32(m.ctx))
		m.value().SetName("v")
	},
}

// refusal calls f and returns the message of its panic, or "".
func refusal(f func()) (message string) {
	defer func() {
		if r := recover(); r != nil {
			message = fmt.Sprint(r)
		}
	}()
	f()
	return ""
}

func TestRandomMutations(t *testing.T) {
	var kinds []string
	for kind := range mutations {
		kinds = append(kinds, kind)
	}
	slices.Sort(kinds)
	done := make(map[string]int)
	for seed := range uint64(20) {
		m := &mutator{fixture: newFixture(), Rand: rand.New(rand.NewPCG(seed, 0)), t: t}
		for step := range 300 {
			m.survey()
			kind := kinds[m.IntN(len(kinds))]
			if len(m.ops) < 8 || len(m.values) == 0 || m.IntN(5) == 0 {
				kind = "Create"
			}
			before := m.root.Clone(nil)
			switch message := refusal(func() { mutations[kind](m) }); {
			case message == "":
				done[kind]++
			case !strings.Contains(message, "into itself") && (!strings.Contains(message, "cannot erase") || kind == "Erase unused"):
				t.Fatalf("seed %d, step %d: %s: %s", seed, step, kind, message)
			case !ir.Equal(before, m.root):
				t.Fatalf("seed %d, step %d: %s changed the IR before it refused: %s", seed, step, kind, message)
			}
			if step%16 == 0 {
				// Whatever only a link without a pointer leads to is then freed, and overwritten.
				m.ops, m.blocks, m.values = nil, nil, nil
				runtime.GC()
				m.root.Clone(nil)
			}
			if err := irtest.Check(m.root); err != nil {
				t.Fatalf("seed %d, step %d: after %s: %v", seed, step, kind, err)
			}
		}
		m.root.Erase()
	}
	for _, kind := range kinds {
		expect(t, kind+" was done often", done[kind] > 20, true)
	}
}

func TestOrderUnderAdversarialInsertion(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	patterns := map[string]func(f *fixture, ops []*ir.Operation){
		"at the start":    func(f *fixture, _ []*ir.Operation) { f.AtStart(f.body) },
		"after the first": func(f *fixture, ops []*ir.Operation) { f.After(ops[0]) },
		"before the last": func(f *fixture, ops []*ir.Operation) { f.Before(ops[1]) },
		"at random":       func(f *fixture, ops []*ir.Operation) { f.Before(ops[random.IntN(len(ops))]) },
		"halving one gap": func(f *fixture, ops []*ir.Operation) {
			if newest := ops[len(ops)-1]; len(ops)%2 == 0 {
				f.Before(newest)
			} else {
				f.After(newest)
			}
		},
	}
	for name, place := range patterns {
		t.Run(name, func(t *testing.T) {
			f := newFixture()
			ops := []*ir.Operation{f.add("a"), f.add("b")}
			for range 20_000 {
				place(f, ops)
				op := f.add("c")
				if prev, next := op.Prev(), op.Next(); prev != nil && !prev.IsBefore(op) || next != nil && !op.IsBefore(next) {
					t.Fatalf("op %d is out of order", len(ops))
				}
				ops = append(ops, op)
			}
			f.check(t)
		})
	}
}
