package rewrite_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/cf"
	"github.com/gomlir/gomlir/dialects/fn"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/irtest"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/verify"
)

func parse(t *testing.T, text string) *ir.Operation {
	t.Helper()
	return irtest.Parse(t, ir.NewContext(arith.Dialect, cf.Dialect, fn.Dialect), text)
}

func check(t *testing.T, before, after string, patterns []rewrite.Pattern, options ...rewrite.Option) {
	t.Helper()
	root := parse(t, before)
	if err := errors.Join(rewrite.Apply(t.Context(), root, patterns, options...), irtest.Check(root), verify.Op(root)); err != nil {
		t.Fatal(err)
	}
	if diff := irtest.Diff(parse(t, after), root); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

// rename returns the pattern that makes each op of one name an op of another.
func rename(from, to string) rewrite.Pattern {
	return rewrite.Pattern{Name: "to " + to, Op: from, Rewrite: func(r *rewrite.Rewriter, op *ir.Operation) bool {
		r.Replace(op, r.Create(r.Context().OpName(to), ir.Parts{Results: op.ResultTypes()}).Results()...)
		return true
	}}
}

const opA = `"demo.a"() : () -> ()`

func TestBenefitsAndNewOps(t *testing.T) {
	check(t, opA, `"demo.d"() : () -> ()`, []rewrite.Pattern{
		rename("demo.a", "demo.b"), rename("demo.c", "demo.d"), rename("demo.a", "demo.c").WithBenefit(1), rename("demo.c", "demo.e"),
	})
}

func TestPatternsThatNeverSettleAreNamed(t *testing.T) {
	liar := rewrite.Pattern{Name: "liar", Op: "demo.a", Rewrite: func(*rewrite.Rewriter, *ir.Operation) bool { return true }}
	for want, patterns := range map[string][]rewrite.Pattern{
		"by to demo.b on demo.c, to demo.c on demo.b\n": {rename("demo.a", "demo.b"), rename("demo.b", "demo.c"), rename("demo.c", "demo.b")},
		"by liar on demo.a\n":                           {liar},
	} {
		err := rewrite.Apply(t.Context(), parse(t, opA), patterns)
		if d, ok := errors.AsType[*ir.Diagnostic](err); !ok || !strings.Contains(d.Error(), want) {
			t.Errorf("got %v, want a diagnostic with %q", err, want)
		}
	}
	twice := []rewrite.Pattern{rename("demo.a", "demo.b"), rename("demo.b", "demo.c")}
	check(t, opA, `"demo.c"() : () -> ()`, twice, rewrite.MaxRewrites(2))
	if rewrite.Apply(t.Context(), parse(t, opA), twice, rewrite.MaxRewrites(1)) == nil {
		t.Error("two rewrites passed a limit of one")
	}
}

func TestCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	stop := rewrite.Pattern{Rewrite: func(*rewrite.Rewriter, *ir.Operation) bool { cancel(); return true }}
	if err := rewrite.Apply(ctx, parse(t, opA), []rewrite.Pattern{stop}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestConstantsAreGatheredInTheirFunction(t *testing.T) {
	check(t, `func.func @f() -> i8 {
		  "demo.first"() : () -> ()
		  %a = arith.constant 1 : i8
		  %b = arith.constant 1 : i8
		  "demo.opaque"(%a) ({ %c = arith.constant 1 : i8  "demo.use"(%c) : (i8) -> () }) : (i8) -> ()
		  return %b : i8
		}`, `func.func @f() -> i8 {
		  %a = arith.constant 1 : i8
		  "demo.first"() : () -> ()
		  "demo.opaque"(%a) ({ %c = arith.constant 1 : i8  "demo.use"(%c) : (i8) -> () }) : (i8) -> ()
		  return %a : i8
		}`, nil)
}

func TestCyclesInAGraph(t *testing.T) {
	const live = `%z = arith.constant 0 : i8  %c = arith.addi %c, %z : i8  "demo.use"(%c) : (i8) -> ()`
	check(t, live+`%a = arith.muli %b, %b : i8  %b = arith.muli %a, %a : i8`, live, nil)
}

const twins = `func.func @f(%c: i1, %x: i8, %y: i8) {
	  cf.cond_br %c, ^a, ^b(%x : i8)
	^a:
	  "demo.use"(%x) : (i8) -> ()
	  return
	^b(%unused: i8):
	  "demo.use"(%y) : (i8) -> ()
	  return
	^lost:
	  return
	}`

func TestBlocks(t *testing.T) {
	check(t, twins, twins, nil, rewrite.KeepBlocks())
	check(t, twins, `func.func @f(%c: i1, %x: i8, %y: i8) {
		  cf.cond_br %c, ^a(%x : i8), ^a(%y : i8)
		^a(%v: i8):
		  "demo.use"(%v) : (i8) -> ()
		  return
		}`, nil, rewrite.MergeBlocks())
}

func TestMergeOfThree(t *testing.T) {
	check(t, `func.func @f(%n: i8, %x: i8, %y: i8) -> i8 {
		  cf.switch %n : i8, [default: ^a, 1: ^b, 2: ^c]
		^a:
		  return %n : i8
		^b:
		  return %x : i8
		^c:
		  return %y : i8
		}`, `func.func @f(%n: i8, %x: i8, %y: i8) -> i8 {
		  cf.switch %n : i8, [default: ^a(%n : i8), 1: ^a(%x : i8), 2: ^a(%y : i8)]
		^a(%v: i8):
		  return %v : i8
		}`, nil, rewrite.MergeBlocks())
}

func TestAPatternMayFail(t *testing.T) {
	cause := errors.New("no way")
	failing := rewrite.Pattern{Name: "odd", Op: "demo.a", Rewrite: func(r *rewrite.Rewriter, _ *ir.Operation) bool { return r.Fail(cause) }}
	err := rewrite.Apply(t.Context(), parse(t, opA), []rewrite.Pattern{failing, rename("demo.a", "demo.b")})
	if _, ok := errors.AsType[*ir.Diagnostic](err); !ok || !errors.Is(err, cause) || !strings.Contains(err.Error(), "1:1: error: demo.a: the pattern odd failed: no way") {
		t.Errorf("got %v", err)
	}
}

func TestAPatternForNoOpIsAnError(t *testing.T) {
	for _, name := range []string{"arith.addd", "addi"} {
		if err := rewrite.Apply(t.Context(), parse(t, opA), []rewrite.Pattern{rename(name, "demo.b")}); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestMovingBlocksWithAndWithoutADriver(t *testing.T) {
	flatten := rewrite.Pattern{Name: "flatten", Op: "demo.scope", Rewrite: func(r *rewrite.Rewriter, op *ir.Operation) bool {
		first, last := op.Region(0).Entry(), op.Region(0).Last()
		head, tail := op.Block(), r.Split(op)
		r.InlineRegion(op.Region(0), tail)
		r.Merge(first, head, op.Operand(0))
		r.Erase(last.Last())
		r.Erase(op)
		r.Merge(tail, last)
		return true
	}}
	const before = `func.func @f(%x: i8) {
		  "demo.scope"(%x) ({
		  ^entry(%y: i8):
		    "demo.jump"(%y)[^next] : (i8) -> ()
		  ^next:
		    "demo.end"() : () -> ()
		  }) : (i8) -> ()
		  return
		}`
	const after = `func.func @f(%x: i8) {
		  "demo.jump"(%x)[^next] : (i8) -> ()
		^next:
		  return
		}`
	check(t, before, after, []rewrite.Pattern{flatten})

	root := parse(t, before)
	r := rewrite.NewRewriter(ir.NewBuilder(root.Context()))
	body := root.Region(0).Entry().First().Region(0).Entry()
	if r.Try(flatten, body.Last()) || !r.Try(flatten, body.First()) {
		t.Error("the pattern must apply to its own op only")
	}
	if diff := irtest.Diff(parse(t, after), root); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

// A constant that is used again must keep its value, though the next fold could take its op.
func TestAChainOfFolds(t *testing.T) {
	check(t, `func.func @f() -> (i8, i8) {
		  %one = arith.constant 1 : i8
		  %two = arith.addi %one, %one : i8
		  %three = arith.addi %two, %one : i8
		  %four = arith.addi %three, %one : i8
		  %seven = arith.addi %four, %three : i8
		  %eight = arith.addi %seven, %one : i8
		  return %four, %eight : i8, i8
		}`, `func.func @f() -> (i8, i8) {
		  %four = arith.constant 4 : i8
		  %eight = arith.constant 8 : i8
		  return %four, %eight : i8, i8
		}`, nil)
}
