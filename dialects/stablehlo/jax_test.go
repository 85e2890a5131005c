package stablehlo_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gomlir/gomlir/dialects/stablehlo"
	"github.com/gomlir/gomlir/internal/testing/xlatest"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/parser"
	"github.com/gomlir/gomlir/printer"
	"github.com/gomlir/gomlir/types"
)

func ask(t *testing.T, texts []string) []xlatest.Answer {
	t.Helper()
	requests := make([]xlatest.Request, len(texts))
	for i, text := range texts {
		requests[i].Text = text
	}
	return xlatest.Ask(t, requests...)
}

func TestJaxlibAgrees(t *testing.T) {
	t.Parallel()
	valid, invalid := testFiles(t)
	answers := ask(t, slices.Concat(valid, invalid))
	for i, text := range valid {
		sameText(t, "jaxlib's custom syntax", answers[i].Error+answers[i].Custom, text)
		sameText(t, "jaxlib's generic form", answers[i].Generic, printer.Sprint(parse(t, text), printer.Generic()))
	}
	for i, text := range invalid {
		if answers[len(valid)+i].Error == "" {
			t.Errorf("jaxlib accepts:%s", text)
		}
	}
}

// TestConstants runs constants that are long enough to be written in hexadecimal, if
// their elements ever are, in both forms.
func TestConstants(t *testing.T) {
	t.Parallel()
	const n = 203
	ctx, rng := ir.NewContext(), rand.New(rand.NewPCG(1, 2))
	var requests []xlatest.Request
	var want []xlatest.Answer
	for name := range strings.FieldsSeq("i1 i2 ui2 i4 ui4 i8 ui8 i16 i32 ui32 i64 f4E2M1FN f8E5M2 f8E4M3FN bf16 f16 f32 f64") {
		element, err := parser.ParseType(ctx, name)
		if err != nil {
			t.Fatal(err)
		}
		values, floats := make([]int64, n), make([]float64, n)
		for i := range values {
			if values[i] = rng.Int64N(2); name != "i1" && name[0] != 'u' {
				values[i] -= rng.Int64N(3)
			}
			floats[i] = float64(values[i])
		}
		module := mainOf(t, ctx, nil, func(b *ir.Builder, _ []*ir.Value) []*ir.Value {
			return []*ir.Value{stablehlo.ConvertTo(b, stablehlo.ConstantOf(b, element, values, n), types.F32(ctx))}
		})
		for _, text := range []string{printer.Sprint(module), printer.Sprint(module, printer.Generic())} {
			requests, want = append(requests, xlatest.Request{Text: text, Run: true}), append(want, xlatest.Answer{Results: [][]float64{floats}})
		}
	}
	if diff := cmp.Diff(want, xlatest.Ask(t, requests...)); diff != "" {
		t.Errorf("(-want +XLA):\n%s", diff)
	}
}

// TestBooleans reads the hexadecimal of MLIR 22 and of later versions. Other
// dialects' ops, even within one of StableHLO, keep to the former.
func TestBooleans(t *testing.T) {
	const typ = " : tensor<104xi1>"
	listed := "dense<[true" + strings.Repeat(", false", 103) + "]>" + typ
	bits, bytes := `dense<"0x01`+strings.Repeat("00", 12)+`">`+typ, `dense<"0x01`+strings.Repeat("00", 103)+`">`+typ
	within := func(inner, outer string) string {
		return `"stablehlo.while"() ({"demo.op"() {a = ` + inner + `} : () -> ()
			%c = stablehlo.constant dense<true> : tensor<i1>
			stablehlo.return %c : tensor<i1>}, {stablehlo.return}) {a = ` + outer + `} : () -> ()
			stablehlo.constant ` + outer
	}
	for _, given := range []string{bits, bytes} {
		module := parse(t, within(bits, given))
		for _, text := range []string{printer.Sprint(module), printer.Sprint(module, printer.Generic())} {
			if strings.Count(text, listed) != 2 || strings.Count(text, bits) != 1 {
				t.Errorf("%s is printed in %s", given, text)
			}
		}
	}
	_, err := parser.ParseString(ir.NewContext(dialects()...), within(bytes, bits), parser.AllowUnregistered())
	if err == nil || !strings.Contains(err.Error(), "one bit for each") {
		t.Errorf("a byte for each boolean on another op gave %v", err)
	}
}

// TestRandomWindows has jaxlib check the shapes that are inferred for random windows.
func TestRandomWindows(t *testing.T) {
	t.Parallel()
	ctx, rng := ir.NewContext(), rand.New(rand.NewPCG(5, 6))
	f32 := types.F32(ctx)
	two := func(least, most int64) []int64 {
		return []int64{least + rng.Int64N(most-least+1), least + rng.Int64N(most-least+1)}
	}
	var texts []string
	for range 200 {
		size := two(4, 12)
		arguments := []ir.Type{types.TensorOf(f32, size...), types.TensorOf(f32, append([]int64{3, 1}, two(1, 4)...)...), types.TensorOf(f32)}
		texts = append(texts, mainOf(t, ctx, arguments, func(b *ir.Builder, args []*ir.Value) []*ir.Value {
			x, kernel, zero := args[0], args[1], args[2]
			padding := [][2]int64{[2]int64(two(-2, 3)), [2]int64(two(-2, 3))}
			return []*ir.Value{
				stablehlo.Pad(b, x, zero, two(-2, 3), two(-2, 3), two(0, 2)),
				stablehlo.Slice(b, x, two(0, 4), size, two(1, 5)),
				stablehlo.BuildReduceWindow(b).Inputs(x).InitValues(zero).WindowDimensions(two(1, 5)).
					Body(func(_, next []*ir.Value) []*ir.Value { return next }).
					WindowStrides(two(1, 3)).BaseDilations(two(1, 2)).WindowDilations(two(1, 3)).Padding(padding).Build().Results()[0],
				stablehlo.BuildConvolution(b).Lhs(stablehlo.Broadcast(b, x, []int64{2, 1})).Rhs(kernel).DimensionNumbers(featuresFirst()).
					FeatureGroupCount(1).BatchGroupCount(1).
					WindowStrides(two(1, 3)).LhsDilation(two(1, 2)).RhsDilation(two(1, 3)).Padding(padding).Build().Result(),
			}
		}).String())
	}
	for _, answer := range ask(t, texts) {
		if answer.Error != "" {
			t.Error(answer.Error)
		}
	}
}
