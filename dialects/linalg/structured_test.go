package linalg_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/builtin"
	"github.com/gomlir/gomlir/dialects/fn"
	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/irtest"
	"github.com/gomlir/gomlir/types"
	"github.com/gomlir/gomlir/verify"
)

func TestLoopsAndEffects(t *testing.T) {
	const arguments = "%m: memref<2x3xf32>, %t: memref<3x2xf32>, %v: memref<2xf32>, %w: memref<3xf32>, %x: f32"
	read, write := define.Read, define.Write
	for _, test := range []struct {
		op, loops, maps string
		effects         []define.Effect
	}{
		{"fill ins(%x : f32) outs(%v : memref<2xf32>)", "[parallel]", "(d0) -> (); (d0) -> (d0)", []define.Effect{write}},
		{"matvec ins(%m, %w : memref<2x3xf32>, memref<3xf32>) outs(%v : memref<2xf32>)", "[parallel reduction]",
			"(d0, d1) -> (d0, d1); (d0, d1) -> (d1); (d0, d1) -> (d0)", []define.Effect{read, read, read | write}},
		{"transpose ins(%m : memref<2x3xf32>) outs(%t : memref<3x2xf32>) permutation = [1, 0]", "[parallel parallel]",
			"(d0, d1) -> (d1, d0); (d0, d1) -> (d0, d1)", []define.Effect{read, write}},
		{"reduce { arith.addf } ins(%m : memref<2x3xf32>) outs(%w : memref<3xf32>) dimensions = [0]", "[reduction parallel]",
			"(d0, d1) -> (d0, d1); (d0, d1) -> (d1)", []define.Effect{read, read | write}},
	} {
		t.Run(strings.Fields(test.op)[0], func(t *testing.T) {
			module := irtest.Parse(t, ir.NewContext(fn.Dialect, linalg.Dialect), "func.func @f("+arguments+") { linalg."+test.op+" return }")
			function := module.Region(0).Entry().First()
			if _, ok := linalg.AsStructured(function); ok {
				t.Error("a function counts as structured")
			}
			s, _ := linalg.AsStructured(function.Region(0).Entry().First())
			loops, maps := s.Loops()
			var texts []string
			for _, m := range maps {
				texts = append(texts, string(m.Append(nil)))
			}
			if diff := cmp.Diff([]string{test.loops, test.maps}, []string{fmt.Sprint(loops), strings.Join(texts, "; ")}); diff != "" {
				t.Errorf("loops and maps (-want +got):\n%s", diff)
			}
			accesses, _ := define.EffectsOf(s.Op())
			var effects []define.Effect
			for _, a := range accesses {
				effects = append(effects, a.Effect)
			}
			if diff := cmp.Diff(test.effects, effects); diff != "" {
				t.Errorf("effects (-want +got):\n%s", diff)
			}
		})
	}
}

func TestIllTypedNamedOpIsBuiltAndRefused(t *testing.T) {
	ctx := ir.NewContext()
	module := builtin.NewModule(ctx)
	b := ir.NewBuilder(ctx)
	b.AtEnd(module.Body())
	integers := tensor.Empty(b, types.TensorOf(types.I32(ctx), 2))
	for name, inputs := range map[string][]*ir.Value{"integers": {integers}, "no input": nil} {
		if op := linalg.Exp(b, inputs, integers); verify.Op(op.Op()) == nil {
			t.Errorf("linalg.exp of %s passes the verifier", name)
		}
	}
}

func TestConstructorsImplyWhatSyntaxDoes(t *testing.T) {
	ctx := ir.NewContext(linalg.Dialect, tensor.Dialect)
	module := builtin.NewModule(ctx)
	b := ir.NewBuilder(ctx)
	b.AtEnd(module.Body())
	f32 := types.F32(ctx)
	row, square := tensor.Empty(b, types.TensorOf(f32, 2)), tensor.Empty(b, types.TensorOf(f32, 2, 2))
	linalg.Transpose(b, square, square, []int64{1, 0})
	linalg.Broadcast(b, row, square, []int64{0})
	linalg.Matmul(b, []*ir.Value{square, square}, square)
	want := irtest.Parse(t, ctx, `
%row = tensor.empty() : tensor<2xf32>
%m = tensor.empty() : tensor<2x2xf32>
linalg.transpose ins(%m : tensor<2x2xf32>) outs(%m : tensor<2x2xf32>) permutation = [1, 0]
linalg.broadcast ins(%row : tensor<2xf32>) outs(%m : tensor<2x2xf32>) dimensions = [0]
linalg.matmul ins(%m, %m : tensor<2x2xf32>, tensor<2x2xf32>) outs(%m : tensor<2x2xf32>) -> tensor<2x2xf32>`)
	if !ir.Equal(want, module.Op()) {
		t.Errorf("got:\n%v\nwant:\n%v", module, want)
	}
}
