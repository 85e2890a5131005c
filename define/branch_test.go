package define_test

import (
	"slices"
	"testing"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/cf"
	"github.com/gomlir/gomlir/dialects/fn"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/parser"
	"github.com/gomlir/gomlir/verify"
)

func TestSuccessorOperandsKeepTheirGroups(t *testing.T) {
	root, err := parser.ParseString(ir.NewContext(fn.Dialect, cf.Dialect), `
		func.func @f(%x: i32, %y: i32) {
		  cf.switch %x : i32, [default: ^a(%x : i32), 1: ^b(%x, %y : i32, i32), 2: ^a(%y : i32)]
		^a(%p: i32):
		  return
		^b(%q: i32, %r: i32):
		  return
		}`)
	if err != nil {
		t.Fatal(err)
	}
	function := root.Region(0).Entry().First()
	entry := function.Region(0).Entry()
	branch, x, y := entry.Last(), entry.Arg(0), entry.Arg(1)
	define.SetSuccessorOperands(branch, 1, y)
	branch.Successor(1).EraseArg(0)
	if err := verify.Op(root); err != nil {
		t.Fatal(err)
	}
	for i, want := range [][]*ir.Value{{x}, {y}, {y}} {
		if got, ok := define.SuccessorOperands(branch, i); !ok || !slices.Equal(got, want) {
			t.Errorf("successor %d is passed %v, want %v", i, got, want)
		}
	}
	if _, ok := define.SuccessorOperands(function, 0); ok {
		t.Error("a function is taken for a branch")
	}
}
