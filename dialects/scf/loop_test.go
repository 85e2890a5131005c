package scf_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/dialects/fn"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/irtest"
)

func TestLoopInterface(t *testing.T) {
	module := irtest.Parse(t, ir.NewContext(affine.Dialect, fn.Dialect, scf.Dialect), `
func.func @f(%n: index, %t: tensor<4xf32>) {
  scf.for %i = %n to %n step %n iter_args(%a = %t) -> tensor<4xf32> { scf.yield %a : tensor<4xf32> }
  scf.forall (%i, %j) in (2, 3) shared_outs(%a = %t) -> tensor<4xf32> {}
  scf.parallel (%i) = (%n) to (%n) step (%n) {}
  scf.while (%a = %n, %b = %n) : (index, index) -> () {
    %c = "demo.test"() : () -> i1
    scf.condition(%c)
  } do { scf.yield %n, %n : index, index }
  affine.for %i = 0 to 4 iter_args(%a = %n) -> index { affine.yield %i : index }
  affine.parallel (%i, %j) = (0, 0) to (4, 4) {}
  return
}`)
	got := make(map[string][4]int) // regions, counters, initial values and their arguments
	for op := range module.Walk() {
		if loop, ok := define.As[define.Loop](op); ok {
			initial, arguments := loop.CarriedValues()
			got[op.Name()] = [4]int{len(loop.LoopRegions()), len(loop.InductionVariables()), len(initial), len(arguments)}
		}
	}
	want := map[string][4]int{
		"scf.for": {1, 1, 1, 1}, "scf.forall": {1, 2, 1, 1}, "scf.parallel": {1, 1, 0, 0}, "scf.while": {2, 0, 2, 2},
		"affine.for": {1, 1, 1, 1}, "affine.parallel": {1, 2, 0, 0},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
