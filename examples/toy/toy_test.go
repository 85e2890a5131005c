package toy_test

import (
	"testing"

	"github.com/gomlir/gomlir/dialects/fn"
	"github.com/gomlir/gomlir/examples/toy"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/irtest"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/run"
	"github.com/gomlir/gomlir/run/interp"
)

const fourth = `
func.func @fourth(%x: i8) -> i8 {
  %0 = toy.square %x : i8
  %1 = toy.square %0 : i8
  return %1 : i8
}`

func TestInterpreterRunsTheDialect(t *testing.T) {
	program, err := interp.Load(t.Context(), irtest.Parse(t, ir.NewContext(toy.Dialect, fn.Dialect), fourth))
	if err != nil {
		t.Fatal(err)
	}
	results, err := program.Call(t.Context(), "fourth", run.Scalar[int8](-3))
	if err != nil || results[0].String() != "81 : i8" {
		t.Errorf("got %v, %v", results, err)
	}
}

func TestLoweringKeepsTheMeaning(t *testing.T) {
	module := irtest.Parse(t, ir.NewContext(toy.Dialect, fn.Dialect), fourth)
	lower := func(m *ir.Operation) error { return pass.Run(t.Context(), m, []pass.Pass{toy.Lower()}) }
	if err := irtest.Preserves(t.Context(), interp.Load, module, lower); err != nil {
		t.Error(err)
	}
}
