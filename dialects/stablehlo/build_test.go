package stablehlo_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/gomlir/gomlir/dialects/builtin"
	"github.com/gomlir/gomlir/dialects/chlo"
	"github.com/gomlir/gomlir/dialects/fn"
	"github.com/gomlir/gomlir/dialects/quant"
	"github.com/gomlir/gomlir/dialects/stablehlo"
	"github.com/gomlir/gomlir/internal/testing/xlatest"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/irtest"
	"github.com/gomlir/gomlir/types"
	"github.com/gomlir/gomlir/verify"
)

// mainOf returns a verified module whose function main returns what body does.
func mainOf(tb testing.TB, ctx *ir.Context, arguments []ir.Type, body func(b *ir.Builder, args []*ir.Value) []*ir.Value) *ir.Operation {
	tb.Helper()
	module, b := builtin.NewModule(ctx), ir.NewBuilder(ctx)
	b.AtEnd(module.Body())
	fn.Returning(b, "main", arguments, func(args []*ir.Value) []*ir.Value { return body(b, args) })
	if err := verify.Op(module.Op()); err != nil {
		tb.Fatal(err)
	}
	return module.Op()
}

func featuresFirst() stablehlo.ConvDimensions {
	spatial := []int64{2, 3}
	return stablehlo.ConvDimensions{
		InputFeature: 1, InputSpatial: spatial, KernelInputFeature: 1, KernelSpatial: spatial, OutputFeature: 1, OutputSpatial: spatial,
	}
}

func list(values ...*ir.Value) []*ir.Value { return values }

// TestRegions runs each op that takes a Go function as a region.
func TestRegions(t *testing.T) {
	t.Parallel()
	ctx := ir.NewContext()
	f32, i32 := types.F32(ctx), types.I32(ctx)
	var want [][]float64
	module := mainOf(t, ctx, []ir.Type{types.TensorOf(f32, 4)}, func(b *ir.Builder, args []*ir.Value) (results []*ir.Value) {
		expect := func(v *ir.Value, numbers ...float64) { results, want = append(results, v), append(want, numbers) }
		number := func(element ir.Type, n int) *ir.Value { return stablehlo.ConstantOf(b, element, []int{n}) }
		greater := func(lhs, rhs *ir.Value) *ir.Value { return stablehlo.Compare(b, lhs, rhs, stablehlo.ComparisonGT) }
		x, zero, places := args[0], number(f32, 0), stablehlo.Iota(b, types.TensorOf(i32, 4), 0)
		just := func(v *ir.Value) func() []*ir.Value { return func() []*ir.Value { return list(v) } }

		expect(stablehlo.Reduce(b, list(x, places), list(zero, number(i32, 0)), []int64{0}, func(best, next []*ir.Value) []*ir.Value {
			better := greater(next[0], best[0])
			return list(stablehlo.Select(b, better, next[0], best[0]), stablehlo.Select(b, better, next[1], best[1]))
		}).Results()[1], 2)
		expect(stablehlo.Sort(b, list(x, places), func(lhs, rhs []*ir.Value) *ir.Value { return greater(lhs[0], rhs[0]) }).Results()[1], 2, 0, 3, 1)
		expect(stablehlo.Map(b, list(x, places), []int64{0}, func(elements []*ir.Value) *ir.Value {
			return stablehlo.Subtract(b, elements[0], stablehlo.ConvertTo(b, elements[1], f32))
		}), 3, 0, 2, -1)
		expect(stablehlo.While(b, list(number(i32, 0), x),
			func(state []*ir.Value) *ir.Value { return greater(number(i32, 3), state[0]) },
			func(state []*ir.Value) []*ir.Value {
				return list(stablehlo.Add(b, state[0], number(i32, 1)), stablehlo.Add(b, state[1], state[1]))
			}).Results()[1], 24, 8, 32, 16)
		expect(stablehlo.If(b, greater(zero, zero), just(zero), just(number(f32, 7))).Results()[0], 7)
		expect(stablehlo.Case(b, number(i32, 1), just(zero), just(number(f32, 5)), just(zero)).Results()[0], 5)
		expect(stablehlo.Scatter(b, list(x), number(i32, 2), list(number(f32, 10)),
			stablehlo.ScatterDimensions{InsertedWindow: []int64{0}, ScatterToOperand: []int64{0}},
			func(old, update []*ir.Value) []*ir.Value { return list(stablehlo.Subtract(b, old[0], update[0])) }).Results()[0], 3, 1, -6, 2)
		expect(stablehlo.BuildSelectAndScatter(b).Operand(x).Source(stablehlo.ConstantOf(b, f32, []int{8, 9}, 2)).InitValue(zero).
			Select(greater).Scatter(func(total, next *ir.Value) *ir.Value { return stablehlo.Add(b, total, next) }).
			WindowDimensions([]int64{2}).WindowStrides([]int64{2}).Build().Result(), 8, 0, 9, 0)
		expect(stablehlo.AllReduce(b, list(x), stablehlo.ReplicaGroups{IDs: [][]int64{{0}}},
			func(total, next *ir.Value) *ir.Value { return stablehlo.Add(b, total, next) }).Results()[0], 3, 1, 4, 2)
		expect(chlo.ScanWith(b, list(x), list(zero), 0, func(step, carried []*ir.Value) (outputs, carry []*ir.Value) {
			return carried, list(stablehlo.Add(b, carried[0], step[0]))
		}).Outputs()[0], 0, 3, 4, 8)
		return results
	})
	got := xlatest.Ask(t, xlatest.Request{Text: module.String(), Run: true, Arguments: [][]float64{{3, 1, 4, 2}}})[0]
	if diff := cmp.Diff(xlatest.Answer{Results: want}, got); diff != "" {
		t.Errorf("(-want +XLA):\n%s", diff)
	}
}

// TestFields sets the fields that have Go types of their own, and checks both their
// text and what the views give.
func TestFields(t *testing.T) {
	ctx := ir.NewContext()
	f32 := types.F32(ctx)
	same := func(want, got any) {
		t.Helper()
		if diff := cmp.Diff(want, got, irtest.Options(), cmpopts.EquateEmpty()); diff != "" {
			t.Errorf("(-set +got):\n%s", diff)
		}
	}
	module := mainOf(t, ctx, []ir.Type{types.TensorOf(f32, 2, 2, 4, 4), types.TensorOf(types.I32(ctx), 2)}, func(b *ir.Builder, args []*ir.Value) []*ir.Value {
		x, indices := args[0], args[1]

		padding, precision := [][2]int64{{1, 2}, {3, 4}}, []stablehlo.Precision{stablehlo.PrecisionHigh, stablehlo.PrecisionHighest}
		conv := stablehlo.BuildConvolution(b).Lhs(x).Rhs(x).DimensionNumbers(featuresFirst()).FeatureGroupCount(1).BatchGroupCount(1).
			Padding(padding).WindowReversal([]bool{true, false}).PrecisionConfig(precision).Build()
		same([]any{featuresFirst(), padding, precision}, []any{conv.DimensionNumbers(), conv.Padding(), conv.PrecisionConfig()})

		pairs := stablehlo.DotDimensions{LhsBatching: []int64{0}, RhsBatching: []int64{1}, LhsContracting: []int64{2}, RhsContracting: []int64{3}}
		algorithm := stablehlo.DotAlgorithm{LhsType: types.BF16(ctx), RhsType: types.BF16(ctx), AccumulationType: f32, LhsComponents: 1, RhsComponents: 1, Products: 6}
		dot := stablehlo.BuildDotGeneral(b).Lhs(x).Rhs(x).DotDimensionNumbers(pairs).Algorithm(algorithm).Build()
		gotAlgorithm, _ := dot.Algorithm()
		same([]any{pairs, algorithm}, []any{dot.DotDimensionNumbers(), gotAlgorithm})

		slices := stablehlo.GatherDimensions{
			Offset: []int64{1, 2}, Collapsed: []int64{2}, OperandBatching: []int64{1}, IndicesBatching: []int64{0}, StartIndexMap: []int64{3}, IndexVector: 1,
		}
		gather := stablehlo.BuildGather(b).Operand(x).StartIndices(indices).DimensionNumbers(slices).SliceSizes([]int64{2, 1, 1, 3}).Build()
		same(slices, gather.DimensionNumbers())
		windows := stablehlo.ScatterDimensions{
			UpdateWindow: []int64{1, 2}, InsertedWindow: []int64{2}, InputBatching: []int64{1}, IndicesBatching: []int64{0}, ScatterToOperand: []int64{3}, IndexVector: 1,
		}
		same(windows, stablehlo.Scatter(b, list(x), indices, list(gather.Result()), windows, func(_, update []*ir.Value) []*ir.Value { return update }).ScatterDimensionNumbers())

		accuracy := stablehlo.ResultAccuracy{Absolute: 0.5, Relative: 0.25, Ulps: 3, Mode: stablehlo.AccuracyTolerance}
		same(accuracy, stablehlo.BuildTanh(b).Operand(x).ResultAccuracy(accuracy).Build().ResultAccuracy())

		aliases, layouts := []stablehlo.OutputOperandAlias{{Operand: 1}}, [][]int64{{3, 2, 1, 0}, {0}}
		call := stablehlo.BuildCustomCall(b).Results(indices.Type()).Inputs(x, indices).CallTargetName("f").
			CalledComputations([]string{"main"}).OutputOperandAliases(aliases).OperandLayouts(layouts).ResultLayouts(layouts[1:]).Build()
		same([]any{[]string{"main"}, aliases, layouts, int32(1)}, []any{call.CalledComputations(), call.OutputOperandAliases(), call.OperandLayouts(), call.APIVersion()})

		ragged := stablehlo.ReplicaGroups{IDs: [][]int64{{1}, {0, 2}}}
		same(ragged, stablehlo.AllReduce(b, list(x), ragged, func(total, _ *ir.Value) *ir.Value { return total }).ReplicaGroups())
		axes, part := []stablehlo.MeshAxis{{Name: "x", Size: 4}}, stablehlo.AxisRef{Name: "x", Part: stablehlo.SubAxis{PreSize: 1, Size: 2}}
		meshed := stablehlo.ReplicaGroups{Mesh: stablehlo.ReplicaGroupMeshAxesAttrOf(stablehlo.MeshAttrOf(ctx, axes, 3, 2, 1, 0), part)}
		groups := stablehlo.AllGather(b, list(x), 0, meshed).ReplicaGroups().Mesh
		mesh := groups.Mesh().(*stablehlo.MeshAttr)
		same([]any{axes, []int64{3, 2, 1, 0}, []stablehlo.AxisRef{part}}, []any{mesh.Axes(), mesh.Devices(), groups.Axes()})

		channel := stablehlo.ChannelHandle{Handle: 7, Type: stablehlo.ChannelDeviceToDevice}
		same(channel, stablehlo.BuildSend(b).Inputs(x).Token(stablehlo.CreateToken(b)).ChannelHandle(channel).Build().ChannelHandle())

		grouped := chlo.RaggedDotDimensions{DotDimensions: pairs, LhsRagged: []int64{3}, RhsGroup: []int64{0}}
		product := chlo.BuildRaggedDot(b).Lhs(x).Rhs(x).GroupSizes(indices).RaggedDotDimensionNumbers(grouped).PrecisionConfig(precision).Build()
		same([]any{grouped, precision}, []any{product.RaggedDotDimensionNumbers(), product.PrecisionConfig()})
		same(stablehlo.ComparisonLE, chlo.BuildBroadcastCompare(b).Lhs(x).Rhs(x).ComparisonDirection(stablehlo.ComparisonLE).Build().ComparisonDirection())

		bytes := stablehlo.BitcastTo(b, x, types.I8(ctx))
		state, _ := stablehlo.RandomBits(b, indices, stablehlo.RngThreeFry, indices.Type())
		perAxis := quant.UniformPerAxisTypeOf(ctx, quant.StorageOf(ctx, 8, true), f32, 1, []float64{1, 2}, []int64{0, 0})
		quantized := stablehlo.ReshapeTo(b, stablehlo.QuantizeTo(b, x, perAxis), 1, 2, 2, 16)
		future := stablehlo.AsyncStart(b, list(indices), func(args []*ir.Value) []*ir.Value {
			return list(stablehlo.CollectivePermute(b, args[0], [][2]int64{{0, 1}}))
		})
		return list(stablehlo.BitcastTo(b, bytes, f32), state, stablehlo.BroadcastTo(b, quantized, []int64{5, 3, 2, 2, 16}, 1, 2, 3, 4), stablehlo.AsyncDone(b, future))
	})
	irtest.Golden(t, "testdata/fields.golden", module.String())
}

// TestIllTyped checks that a mistake leaves results to go on with, and is the first error.
func TestIllTyped(t *testing.T) {
	ctx := ir.NewContext()
	f32, module, b := types.F32(ctx), builtin.NewModule(ctx), ir.NewBuilder(ctx)
	b.AtEnd(module.Body())
	x, zero := stablehlo.ConstantOf(b, f32, []int{1}, 2, 3), stablehlo.ConstantOf(b, f32, []int{0})
	x = stablehlo.ReduceWith(b, stablehlo.Add, stablehlo.Dot(b, x, x), zero, 0)
	x = stablehlo.Sort(b, list(x, x), func(lhs, _ []*ir.Value) *ir.Value { return lhs[0] }).Results()[1]
	x = stablehlo.If(b, x, func() []*ir.Value { return list(x, x) }, func() []*ir.Value { return nil }).Results()[1]
	x = chlo.ScanWith(b, list(x), list(x), 0, func(step, carried []*ir.Value) (_, _ []*ir.Value) { return step, carried }).Carries()[0]
	stablehlo.ConvertTo(b, stablehlo.BroadcastTo(b, stablehlo.ReshapeTo(b, stablehlo.BitcastTo(b, x, f32), 1), []int64{2}, 0), f32)

	const want = "stablehlo.dot: expected dimension 1 of lhs and 0 of rhs to be of one size, found 3 and 2"
	if err := verify.Op(module.Op(), verify.MaxErrors(1)); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %s", err, want)
	}
}

func BenchmarkAdd(b *testing.B) {
	ctx := ir.NewContext()
	builder, t := ir.NewBuilder(ctx), types.TensorOf(types.F32(ctx), 8, 8)
	for b.Loop() {
		block := new(ir.Region).AddBlock(t)
		builder.AtEnd(block)
		for x, i := block.Arg(0), 0; i < 1000; i++ {
			x = stablehlo.Add(builder, x, x)
		}
	}
}
