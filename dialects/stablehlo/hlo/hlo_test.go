package hlo_test

import (
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/gomlir/gomlir/dialects/chlo"
	"github.com/gomlir/gomlir/dialects/stablehlo"
	"github.com/gomlir/gomlir/dialects/stablehlo/hlo"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/irtest"
	"github.com/gomlir/gomlir/opt"
	"github.com/gomlir/gomlir/parser"
	"github.com/gomlir/gomlir/run"
	"github.com/gomlir/gomlir/run/interp"
	"github.com/gomlir/gomlir/symbol"
	"github.com/gomlir/gomlir/types"
	"github.com/gomlir/gomlir/verify"
)

func mustSay(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got the error %v, want one with %q", err, want)
	}
}

func TestPasses(t *testing.T) {
	for name, flag := range map[string]string{"refine": "--stablehlo-refine=shapes=6x4,_,8", "prune": "--stablehlo-prune=keep=2,0"} {
		var out, messages strings.Builder
		tool := opt.Tool{Name: "opt", Dialects: hlo.Dialects(), Passes: hlo.Passes()}
		if tool.Run([]string{flag, "testdata/" + name + ".mlir"}, nil, &out, &messages) != 0 {
			t.Fatal(&messages)
		}
		irtest.Golden(t, "testdata/"+name+".golden", out.String())
	}
}

// TestRefusals also checks that the module is left as it was.
func TestRefusals(t *testing.T) {
	file, err := os.ReadFile("testdata/refine.mlir")
	must(t, err)
	model := string(file)
	refine := func(shapes ...[]int64) func(*ir.Operation) error {
		return func(module *ir.Operation) error { return hlo.Refine(module, shapes...) }
	}
	prune := func(keep ...int) func(*ir.Operation) error {
		return func(module *ir.Operation) error { return hlo.Prune(module, keep...) }
	}
	one := func(body string) string {
		return "func.func @main(%x: tensor<?xi32>, %n: tensor<1xi32>) -> tensor<?xi32> { %y = " + body + "\nreturn %y : tensor<?xi32> }"
	}
	const recursive = "call @main(%x, %n) : (tensor<?xi32>, tensor<1xi32>) -> tensor<?xi32>"
	for _, c := range []struct {
		text   string
		change func(*ir.Operation) error
		want   string
	}{
		{model, refine([]int64{5, 4}, nil, []int64{8}), "5 rows are not even"},
		{model, refine([]int64{6, 5}, nil, []int64{8}), "argument 0 that fits"},
		{model, refine([]int64{-6, 4}), "argument 0 that fits"},
		{model, refine([]int64{6, 4}), "a shape for argument 2"},
		{model, refine(nil, nil, nil, nil), "at most 3 arguments"},
		{model, refine([]int64{6, 4}, nil, []int64{7}), "sdy.manual_computation"},
		{one("stablehlo.dynamic_iota %n, dim = 0 : (tensor<1xi32>) -> tensor<?xi32>"), refine([]int64{2}), "to decide its sizes"},
		{one("stablehlo.custom_call @f(%x) : (tensor<?xi32>) -> tensor<?xi32>"), refine([]int64{2}), "to decide that of result 0"},
		{one("stablehlo.add %x, %n : (tensor<?xi32>, tensor<1xi32>) -> tensor<?xi32>"), refine([]int64{2}), "operands of one shape"},
		{one(recursive), refine([]int64{2}), "to call itself"},
		{one(recursive), prune(0), "nothing to call the model"},
		{model, prune(5), "of its 5 results"},
		{model, prune(), "one or more"},
		{"func.func private @main()", prune(0), "a function main"},
	} {
		module := irtest.Parse(t, ir.NewContext(hlo.Dialects()...), c.text)
		before := module.String()
		if mustSay(t, c.change(module), c.want); module.String() != before {
			t.Errorf("the module was changed before the error %q", c.want)
		}
	}
}

// TestAddResult cuts an export off at the sums of its rows, within the function that main wraps.
func TestAddResult(t *testing.T) {
	module, err := parser.ParseFile(ir.NewContext(hlo.Dialects()...), "../../vhlo/testdata/model.jaxexport")
	must(t, err)
	main, err := hlo.Main(module)
	must(t, err)
	must(t, hlo.Refine(module, []int64{2, 3}))
	var last stablehlo.ReduceOp
	for op := range module.Walk() {
		if reduce, ok := ir.As[stablehlo.ReduceOp](op); ok {
			last = reduce
		}
	}
	mustSay(t, hlo.AddResult(module, last.Body().Entry().Arg(0)), "directly within a function")
	must(t, hlo.AddResult(module, last.Results()[0]))
	must(t, verify.Op(module))
	must(t, hlo.Prune(module, main.FunctionType().NumResults()-1))
	program, err := interp.Load(t.Context(), module)
	must(t, err)
	results, err := program.Call(t.Context(), "main", run.Array([]float32{1, 2, 3, 4, 5, 9}, 2, 3))
	must(t, err)
	if got, err := run.Elements[float32](results[0]); err != nil || !slices.Equal(got, []float32{6, 18}) {
		t.Errorf("got %v and the error %v", results, err)
	}

	module, err = parser.ParseFile(module.Context(), "testdata/refine.mlir")
	must(t, err)
	mustSay(t, hlo.AddResult(module, symbol.NewTable(module).Lookup("ramp").Region(0).Entry().Arg(0)), "found 2 uses")
}

// TestFirstMistake goes on building after a mistake, which must be the one that is reported.
func TestFirstMistake(t *testing.T) {
	ctx := ir.NewContext()
	here := func() string {
		_, _, line, _ := runtime.Caller(1)
		return fmt.Sprintf("hlo_test.go:%d:", line)
	}
	for want, mistake := range map[string]func(b *ir.Builder, x *ir.Value) (*ir.Value, string){
		"of one size": func(b *ir.Builder, x *ir.Value) (*ir.Value, string) { return stablehlo.MatMul(b, x, x), here() },
		"found 2":     func(b *ir.Builder, x *ir.Value) (*ir.Value, string) { return stablehlo.Softmax(b, x, 2), here() },
		"elements of": func(b *ir.Builder, x *ir.Value) (*ir.Value, string) { return stablehlo.ReshapeTo(b, x, 5, 1), here() },
		"broadcast together": func(b *ir.Builder, x *ir.Value) (*ir.Value, string) {
			return chlo.BroadcastAdd(b, x, stablehlo.ReshapeTo(b, x, 3, 2)), here()
		},
		"one shape": func(b *ir.Builder, x *ir.Value) (v *ir.Value, at string) {
			return stablehlo.ReduceWith(b, func(b *ir.Builder, total, _ *ir.Value) *ir.Value {
				v, at = stablehlo.Add(b, stablehlo.ReshapeTo(b, total, 1), x), here()
				return v
			}, x, stablehlo.ConstantOf(b, types.F32(ctx), []float32{0}), 0), at
		},
	} {
		var at string
		_, err := hlo.Build(ctx, []ir.Type{types.TensorOf(types.F32(ctx), 2, 3)}, func(b *ir.Builder, args []*ir.Value) []*ir.Value {
			var x *ir.Value
			x, at = mistake(b, args[0])
			x = stablehlo.Divide(b, x, stablehlo.ConstantLike(b, x, stablehlo.ShapeOf(x)[1]))
			x = stablehlo.Add(b, stablehlo.Softmax(b, x, -1), stablehlo.BroadcastLike(b, stablehlo.MeanOver(b, x, 0), x))
			return []*ir.Value{stablehlo.ArgMax(b, stablehlo.MatMul(b, stablehlo.ConvertTo(b, x, types.F16(ctx)), x), 0)}
		})
		mustSay(t, err, want)
		mustSay(t, err, at)
	}
}
