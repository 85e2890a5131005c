package interp_test

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/fn"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/parser"
	"github.com/gomlir/gomlir/run"
	"github.com/gomlir/gomlir/run/interp"
)

// A repeatOp is demo.repeat, which applies its region three times to a value that only Go knows.
type repeatOp struct{ ir.View }

func (repeatOp) OpName() string { return "demo.repeat" }

func (op repeatOp) Evaluate(m run.Machine, operands []run.Value) (results []run.Value, err error) {
	results = operands
	for i := 0; i < 3 && err == nil; i++ {
		results, err = m.Run(op.Op().Region(0), results...)
	}
	return results, err
}

type demo struct{}

func (demo) Name() string           { return "demo" }
func (demo) Requires() []ir.Dialect { return nil }

func (demo) Define(ctx *ir.Context) ir.DialectDefinition {
	values := []define.Value{{Name: "values", Arity: define.Variadic}}
	d := &define.Dialect{Ops: []define.Op{
		{Name: "repeat", Operands: values, Results: []define.Value{{Name: "result"}}, Regions: []define.Region{{Name: "body"}}, View: define.ViewOf[repeatOp]},
		{Name: "yield", Operands: values, Core: ir.Terminator, Traits: []define.Trait{define.ReturnLike}},
	}}
	return d.Define(ctx, "demo")
}

func TestEvaluatorRunsItsRegion(t *testing.T) {
	module, err := parser.ParseString(ir.NewContext(demo{}, fn.Dialect), `
func.func private @grow(!text.string) -> !text.string
func.func @main(%start: !text.string) -> !text.string {
  %0 = "demo.repeat"(%start) ({
  ^bb0(%s: !text.string):
    %1 = func.call @grow(%s) : (!text.string) -> !text.string
    "demo.yield"(%1) : (!text.string) -> ()
  }) : (!text.string) -> !text.string
  return %0 : !text.string
}`, parser.AllowUnregistered())
	if err != nil {
		t.Fatal(err)
	}
	program, err := interp.Load(t.Context(), module, run.Supply("grow", func(_ context.Context, args []run.Value) ([]run.Value, error) {
		if s := args[0].Opaque().(string); s != "" {
			return []run.Value{run.Opaque(s + "!")}, nil
		}
		return nil, io.EOF
	}))
	if err != nil {
		t.Fatal(err)
	}
	if got := call(t, program, "main", run.Opaque("go"))[0].Opaque(); got != "go!!!" {
		t.Errorf("got %v", got)
	}
	if _, err := program.Call(t.Context(), "main", run.Opaque("")); !errors.Is(err, io.EOF) || !strings.Contains(err.Error(), "6:10: error: func.call") {
		t.Errorf("got %v", err)
	}
}
