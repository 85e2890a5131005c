package convert_test

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/gomlir/gomlir/convert"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/cf"
	"github.com/gomlir/gomlir/dialects/fn"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/irtest"
	"github.com/gomlir/gomlir/types"
	"github.com/gomlir/gomlir/verify"
)

func parse(t *testing.T, text string) *ir.Operation {
	t.Helper()
	return irtest.Parse(t, ir.NewContext(arith.Dialect, cf.Dialect, fn.Dialect, scf.Dialect), text)
}

type runner func(context.Context, *ir.Operation) error

func check(t *testing.T, run runner, before, after string) {
	t.Helper()
	root := parse(t, before)
	if err := errors.Join(run(t.Context(), root), irtest.Check(root), verify.Op(root)); err != nil {
		t.Fatal(err)
	}
	if diff := irtest.Diff(parse(t, after), root); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func checkError(t *testing.T, run runner, text string, want ...string) {
	t.Helper()
	err := run(t.Context(), parse(t, text))
	if _, ok := errors.AsType[*ir.Diagnostic](err); !ok {
		t.Fatalf("got %v, want a diagnostic", err)
	}
	for _, part := range want {
		if !strings.Contains(err.Error(), part) {
			t.Errorf("got %v, want %q in it", err, part)
		}
	}
}

// tuples makes the members of a tuple values of their own.
func tuples() convert.Conversion {
	return convert.Conversion{
		Target: convert.Target{"demo": convert.Illegal, convert.Others: convert.IfTypesLegal},
		Types: []convert.TypeRule{
			convert.Split(func(c *convert.Types, t *types.Tuple) ([]ir.Type, bool) { return c.All(t.Types()...) }),
			convert.Type(func(*convert.Types, *types.Complex) ir.Type { return nil }),
		},
		Patterns: []convert.Pattern{
			{Name: "pack", Op: "demo.pack", Convert: func(r *convert.Rewriter, op *ir.Operation) bool {
				r.Replace(op, r.Operands(op)...)
				return true
			}},
			{Name: "first", Op: "demo.first", Convert: func(r *convert.Rewriter, op *ir.Operation) bool {
				members := r.Operands(op)
				if members[0].Type() != op.Result(0).Type() {
					return r.Decline("the first member is no %v", op.Result(0).Type())
				}
				r.Replace(op, members[0])
				return true
			}},
			convert.Structural(),
		},
	}
}

func TestOneToManyThroughFunctionsBranchesAndLoops(t *testing.T) {
	for _, backward := range []bool{false, true} {
		c := tuples()
		c.Backward = backward
		check(t, c.Full, `!p = tuple<i8, tuple<f32>>
		func.func private @g(!p {demo.a}, tuple<>, i1 {demo.b}) -> (tuple<>, !p {demo.c})
		func.func @f(%x: i8, %y: f32, %c: i1, %n: index) -> i8 {
		  %none = "demo.pack"() : () -> tuple<>
		  %p = "demo.pack"(%x, %y) : (i8, f32) -> !p
		  %q = scf.for %i = %n to %n step %n iter_args(%a = %p) -> !p {
		    %b = scf.if %c -> !p {
		      %f = func.constant @g : (!p, tuple<>, i1) -> (tuple<>, !p)
		      %r:2 = func.call_indirect %f(%a, %none, %c) : (!p, tuple<>, i1) -> (tuple<>, !p)
		      scf.yield %r#1 : !p
		    } else {
		      scf.yield %a : !p
		    }
		    scf.yield %b : !p
		  } {demo.kept}
		  %w = scf.while (%a = %q) : (!p) -> !p {
		    scf.condition(%c) %a : !p
		  } do {
		  ^bb0(%a: !p):
		    scf.yield %a : !p
		  }
		  cf.cond_br %c, ^a(%w : !p), ^b
		^a(%t: !p):
		  %v = "demo.first"(%t) : (!p) -> i8
		  return %v : i8
		^b:
		  cf.switch %x : i8, [default: ^b, 1: ^a(%p : !p), 2: ^a(%q : !p)]
		}`, `func.func private @g(i8 {demo.a}, f32 {demo.a}, i1 {demo.b}) -> (i8 {demo.c}, f32 {demo.c})
		func.func @f(%x: i8, %y: f32, %c: i1, %n: index) -> i8 {
		  %q:2 = scf.for %i = %n to %n step %n iter_args(%a = %x, %a1 = %y) -> (i8, f32) {
		    %b:2 = scf.if %c -> (i8, f32) {
		      %f = func.constant @g : (i8, f32, i1) -> (i8, f32)
		      %r:2 = func.call_indirect %f(%a, %a1, %c) : (i8, f32, i1) -> (i8, f32)
		      scf.yield %r#0, %r#1 : i8, f32
		    } else {
		      scf.yield %a, %a1 : i8, f32
		    }
		    scf.yield %b#0, %b#1 : i8, f32
		  } {demo.kept}
		  %w:2 = scf.while (%a = %q#0, %b = %q#1) : (i8, f32) -> (i8, f32) {
		    scf.condition(%c) %a, %b : i8, f32
		  } do {
		  ^bb0(%a: i8, %b: f32):
		    scf.yield %a, %b : i8, f32
		  }
		  cf.cond_br %c, ^a(%w#0, %w#1 : i8, f32), ^b
		^a(%t: i8, %u: f32):
		  return %t : i8
		^b:
		  cf.switch %x : i8, [default: ^b, 1: ^a(%x, %y : i8, f32), 2: ^a(%q#0, %q#1 : i8, f32)]
		}`)
	}
}

func TestErrorsNameTheOpAndThePatterns(t *testing.T) {
	const made = `%x = arith.constant 1 : i8
		%p = "demo.pack"(%x) : (i8) -> tuple<i8>
		`
	checkError(t, tuples().Partial, made+`%v = "demo.first"(%p) : (tuple<i8>) -> f32`,
		"3:8: error: demo.first", "first was tried: the first member is no f32", "structural was tried")
	checkError(t, tuples().Partial, `func.func private @f(tuple<complex<f32>>)`, "func.func", "tuple<complex<f32>> cannot be converted")
	checkError(t, convert.Conversion{}.Full, made, "1:6: error: arith.constant", "no pattern converts it")
	checkError(t, convert.Conversion{Patterns: []convert.Pattern{convert.Retype("arith.addd")}}.Partial, made, `no op "arith.addd"`)
	checkError(t, convert.Conversion{Target: convert.Target{"arith.addd": convert.Legal}}.Partial, made, `no op "arith.addd"`)

	c := tuples()
	c.Patterns = append(c.Patterns, convert.Retype("arith.select"))
	checkError(t, c.Full, `func.func @f(%c: i1, %p: tuple<i8, i8>) { %q = arith.select %c, %p, %p : tuple<i8, i8>  return }`, "would become 2 values")
}

func TestAPatternMayFailOrNeverEnd(t *testing.T) {
	on := func(f func(r *convert.Rewriter, op *ir.Operation) bool) runner {
		return convert.Conversion{Patterns: []convert.Pattern{{Name: "odd", Op: "demo.a", Convert: f}}}.Partial
	}
	const text = `"demo.a"() : () -> ()`
	failing := on(func(r *convert.Rewriter, _ *ir.Operation) bool { return r.Fail(io.EOF) })
	checkError(t, failing, text, "1:1: error: demo.a: the pattern odd failed: EOF")
	if err := failing(t.Context(), parse(t, text)); !errors.Is(err, io.EOF) {
		t.Errorf("got %v, want it to wrap the cause", err)
	}
	checkError(t, on(func(r *convert.Rewriter, op *ir.Operation) bool {
		r.Clone(op, nil)
		r.Erase(op)
		return true
	}), text, "does not end")
	check(t, on(func(r *convert.Rewriter, _ *ir.Operation) bool {
		arith.ConstantIndex(r.Builder, 1)
		return false
	}), text, text)

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := failing(ctx, parse(t, text)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the context's error", err)
	}
}

func TestCastsAtTheEdge(t *testing.T) {
	c := convert.Conversion{
		Target: convert.Target{"arith.addi": convert.IfTypesLegal, convert.Others: convert.Legal},
		Types: []convert.TypeRule{
			convert.Type(func(_ *convert.Types, t *types.IndexType) ir.Type { return types.I32(t.Context()) }),
		},
		Patterns: []convert.Pattern{convert.Retype("arith.addi")},
	}
	const before = `func.func @f(%x: index, %y: index) -> index {
		  %a = arith.addi %x, %y : index
		  %b = arith.addi %a, %a : index
		  return %b : index
		}`
	const after = `func.func @f(%x: index, %y: index) -> index {
		  %x32 = CAST %x : index to i32
		  %y32 = CAST %y : index to i32
		  %a = arith.addi %x32, %y32 : i32
		  %b = arith.addi %a, %a : i32
		  %r = CAST %b : i32 to index
		  return %r : index
		}`
	check(t, c.Partial, before, strings.ReplaceAll(after, "CAST", "builtin.unrealized_conversion_cast"))
	checkError(t, c.Full, before, "leaves a cast from", "arith.addi needs it")
	c.Materialize = func(b *ir.Builder, to []ir.Type, from []*ir.Value) []*ir.Value {
		return []*ir.Value{arith.IndexCast(b, to[0], from[0])}
	}
	check(t, c.Full, before, strings.ReplaceAll(after, "CAST", "arith.index_cast"))
}

func TestReconcile(t *testing.T) {
	reconcile := func(_ context.Context, root *ir.Operation) error {
		convert.Reconcile(root)
		return nil
	}
	spell := strings.NewReplacer("CAST", "builtin.unrealized_conversion_cast").Replace
	const cycle = `%p = CAST %q : i1 to i2  %q = CAST %p : i2 to i1  %r = CAST %q : i1 to i3  "demo.use"(%r) : (i3) -> ()`
	check(t, reconcile, spell(`func.func @f(%x: i8) -> (i8, i32) {
		  %a:2 = CAST %x : i8 to i4, i4
		  %b = CAST %a#0, %a#1 : i4, i4 to i16
		  %c = CAST %b : i16 to i8
		  %dead = CAST %b : i16 to i1
		  %d = CAST %c : i8 to i32
		  return %c, %d : i8, i32
		}`), spell(`func.func @f(%x: i8) -> (i8, i32) {
		  %d = CAST %x : i8 to i32
		  return %x, %d : i8, i32
		}`))
	if root := parse(t, spell(cycle)); errors.Join(reconcile(t.Context(), root), verify.Op(root)) != nil {
		t.Error("a cycle of casts is left invalid")
	}
}
