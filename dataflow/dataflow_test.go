package dataflow_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gomlir/gomlir/dataflow"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/cf"
	"github.com/gomlir/gomlir/dialects/fn"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/dominance"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/irtest"
	"github.com/gomlir/gomlir/symbol"
)

func parse(t *testing.T, text string) *ir.Operation {
	t.Helper()
	return irtest.Parse(t, ir.NewContext(arith.Dialect, cf.Dialect, fn.Dialect, scf.Dialect), text)
}

func TestCallGraph(t *testing.T) {
	g := dataflow.NewCallGraph(parse(t, `
		func.func @main() { call @ping() : () -> ()  %f = constant @named : () -> ()  return }
		func.func private @ping() { call @pong() : () -> ()  return }
		func.func private @pong() { call @leaf() : () -> ()  call @ping() : () -> ()  return }
		func.func private @leaf()
		func.func private @named() { return }`))
	var got []string
	for _, group := range g.Components() {
		var names []string
		for _, n := range group {
			name, _ := symbol.Name(n.Function.Op())
			names = append(names, fmt.Sprint(name, " ", len(n.Callers), n.Escapes))
		}
		got = append(got, strings.Join(names, ", "))
	}
	if diff := cmp.Diff([]string{"leaf 1 false", "ping 2 false, pong 1 false", "main 0 true", "named 0 true"}, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

const diamond = `
	func.func @f(%c: i1, %x: i32, %y: i32) -> i32 {
	  cf.cond_br %c, ^left, ^right
	^left:
	  %l = arith.addi %x, %x : i32
	  %m = scf.while (%a = %l) : (i32) -> i32 {
	    scf.condition(%c) %a : i32
	  } do {
	  ^body(%b: i32):
	    %s = arith.addi %b, %x : i32
	    scf.yield %s : i32
	  }
	  cf.br ^join(%m : i32)
	^right:
	  cf.br ^join(%y : i32)
	^join(%r: i32):
	  return %r : i32
	}`

func TestLiveness(t *testing.T) {
	blocks := slices.Collect(parse(t, diamond).Region(0).Entry().First().Region(0).Blocks())
	entry, left, right, join := blocks[0], blocks[1], blocks[2], blocks[3]
	x, y, loop := entry.Arg(1), entry.Arg(2), left.First().Next()
	l := dataflow.NewLiveness()
	got := []bool{
		l.LiveOut(x, entry), l.LiveIn(x, left), l.LiveIn(y, right), l.LiveAfter(x, left.First()), l.LiveAfter(x, loop.Region(1).Entry().First()),
		l.LiveIn(x, right), l.LiveIn(y, left), l.LiveIn(y, join), l.LiveAfter(x, loop), l.LiveOut(left.First().Result(0), loop.Region(0).Entry()),
	}
	if diff := cmp.Diff([]bool{true, true, true, true, true, false, false, false, false, false}, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestPostDominance(t *testing.T) {
	body := parse(t, diamond).Region(0).Entry().First().Region(0)
	tree, entry, left, join := dominance.NewPostTree(body), body.Entry(), body.Entry().Next(), body.Last()
	if !tree.Dominates(join, entry) || tree.Dominates(left, entry) || tree.Parent(entry) != join || tree.Parent(left) != join || tree.Parent(join) != nil {
		t.Error("the join, and no arm, should lie on every path out")
	}
}

func TestWhatNothingReachesHasNoFact(t *testing.T) {
	root := parse(t, `func.func @f(%x: i32) {
		%no = arith.constant false
		scf.if %no { %y = arith.addi %x, %x : i32 }
		return }`)
	facts, err := dataflow.Forward(t.Context(), root, dataflow.Constants())
	if err != nil {
		t.Fatal(err)
	}
	entry := root.Region(0).Entry().First().Region(0).Entry()
	then := entry.First().Next().Region(0).Entry()
	if _, computed := facts.Of(then.First().Result(0)); computed || facts.Reached(then) || !facts.Reached(entry) {
		t.Error("only the function's own block should be reached")
	}
}
