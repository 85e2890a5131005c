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
