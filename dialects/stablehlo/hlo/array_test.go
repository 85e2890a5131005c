package hlo_test

import (
	"math"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/gomlir/gomlir/dialects/stablehlo"
	"github.com/gomlir/gomlir/dialects/stablehlo/hlo"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/run"
	"github.com/gomlir/gomlir/run/interp"
	"github.com/gomlir/gomlir/types"
)

// TestArrayFunctions runs each of them on a matrix of a static shape, on one of a dynamic
// shape, and on that once it is refined.
func TestArrayFunctions(t *testing.T) {
	ctx, nan := ir.NewContext(), math.NaN()
	f64 := types.F64(ctx)
	of := func(b *ir.Builder, values []float64, shape ...int64) *ir.Value {
		return stablehlo.ConstantOf(b, f64, values, shape...)
	}
	type value = *ir.Value
	for name, c := range map[string]struct {
		build func(b *ir.Builder, x value) value
		shape []int64
		want  []float64
	}{
		"sum":  {func(b *ir.Builder, x value) value { return stablehlo.SumOver(b, x, 0) }, []int64{1, 3}, []float64{-3, -1, -2}},
		"mean": {func(b *ir.Builder, x value) value { return stablehlo.MeanOver(b, x, -1, 0) }, []int64{1, 1}, []float64{-1}},
		"max":  {func(b *ir.Builder, x value) value { return stablehlo.MaxOver(b, x, -1) }, []int64{2, 1}, []float64{3, -4}},
		"max of integers": {func(b *ir.Builder, x value) value {
			return stablehlo.MaxOver(b, stablehlo.ConvertTo(b, x, types.I8(ctx)), 1)
		}, []int64{2, 1}, []float64{3, -4}},
		"max with no infinity": {func(b *ir.Builder, x value) value {
			return stablehlo.MaxOver(b, stablehlo.ConvertTo(b, x, types.FloatOf(ctx, types.FormatF8E4M3FN)), 1)
		}, []int64{2, 1}, []float64{3, -4}},
		"argmax": {func(b *ir.Builder, x value) value { return stablehlo.ArgMax(b, x, -1) }, []int64{2}, []float64{1, 0}},
		"argmax of a NaN": {func(b *ir.Builder, x value) value {
			return stablehlo.ArgMax(b, stablehlo.Add(b, x, stablehlo.BroadcastLike(b, of(b, []float64{0, 0, nan}, 3), x)), 1)
		}, []int64{2}, []float64{2, 2}},
		"softmax": {func(b *ir.Builder, x value) value {
			return stablehlo.Softmax(b, stablehlo.Multiply(b, x, stablehlo.ConstantLike(b, x, 1000)), 1)
		}, []int64{2, 3}, []float64{0, 0.5, 0.5, 0.5, 0.5, 0}},
		"by a vector": {func(b *ir.Builder, x value) value { return stablehlo.MatMul(b, x, of(b, []float64{1, 10, 100}, 3)) }, []int64{2}, []float64{331, -544}},
		"of a vector": {func(b *ir.Builder, x value) value { return stablehlo.MatMul(b, of(b, []float64{1, 10}, 2), x) }, []int64{3}, []float64{-39, -37, -47}},
		"by a batch": {func(b *ir.Builder, x value) value {
			return stablehlo.MatMul(b, x, of(b, []float64{1, 0, 0, 0, 0, 1}, 2, 3, 1))
		}, []int64{2, 2, 1}, []float64{1, -4, 3, -5}},
		"of two batches": {func(b *ir.Builder, x value) value {
			return stablehlo.MatMul(b, of(b, []float64{1, 2}, 2, 1, 1, 1), stablehlo.MatMul(b, of(b, []float64{1, 0, 0, 1}, 2, 1, 2), x))
		}, []int64{2, 2, 1, 3}, []float64{1, 3, 3, -4, -4, -5, 2, 6, 6, -8, -8, -10}},
	} {
		for _, form := range []string{"static", "dynamic", "refined"} {
			t.Run(name+"/"+form, func(t *testing.T) {
				input := types.TensorOf(f64, 2, 3)
				if form != "static" {
					input = types.TensorOf(f64, types.Dynamic, types.Dynamic)
				}
				module, err := hlo.Build(ctx, []ir.Type{input}, func(b *ir.Builder, args []value) []value {
					return []value{stablehlo.ConvertTo(b, c.build(b, args[0]), f64)}
				})
				if must(t, err); form == "refined" {
					must(t, hlo.Refine(module, []int64{2, 3}))
				}
				program, err := interp.Load(t.Context(), module)
				must(t, err)
				results, err := program.Call(t.Context(), "main", run.Array([]float64{1, 3, 3, -4, -4, -5}, 2, 3))
				must(t, err)
				got, err := run.Elements[float64](results[0])
				must(t, err)
				if diff := cmp.Diff(c.want, got, cmpopts.EquateApprox(1e-9, 0)); diff != "" || !slices.Equal(results[0].Shape(), c.shape) {
					t.Errorf("got the shape %v, want %v (-want +got):\n%s", results[0].Shape(), c.shape, diff)
				}
			})
		}
	}
}
