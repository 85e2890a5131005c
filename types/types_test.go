package types_test

import (
	"fmt"
	"math"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gomlir/gomlir/affinemap"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

func check[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

// samples returns types of every kind, by their text.
func samples(ctx *ir.Context) map[string]ir.Type {
	i1, f32, one := types.I1(ctx), types.F32(ctx), attr.I64(ctx, 1)
	thunk, matrix := types.FunctionOf(ctx, nil, nil), types.MemRefOf(f32, 2, 3)
	return map[string]ir.Type{
		"i0":    types.IntegerOf(ctx, 0, types.Signless),
		"i1":    i1,
		"i8":    types.I8(ctx),
		"i16":   types.I16(ctx),
		"si8":   types.IntegerOf(ctx, 8, types.Signed),
		"ui8":   types.IntegerOf(ctx, 8, types.Unsigned),
		"index": types.Index(ctx),
		"none":  types.None(ctx),
		"bf16":  types.BF16(ctx),
		"f16":   types.F16(ctx),
		"f64":   types.F64(ctx),

		"i16777215":    types.IntegerOf(ctx, types.MaxWidth, types.Signless),
		"f8E4M3FN":     types.FloatOf(ctx, types.FormatF8E4M3FN),
		"complex<f32>": types.ComplexOf(f32),

		"tuple<>":            types.TupleOf(ctx),
		"tuple<i1, f32>":     types.TupleOf(ctx, i1, f32),
		"() -> ()":           thunk,
		"(i1) -> f32":        types.FunctionOf(ctx, []ir.Type{i1}, []ir.Type{f32}),
		"() -> (i1, f32)":    types.FunctionOf(ctx, nil, []ir.Type{i1, f32}),
		"() -> (() -> ())":   types.FunctionOf(ctx, nil, []ir.Type{thunk}),
		"vector<f32>":        types.VectorOf(f32),
		"vector<2x3xf32>":    types.VectorOf(f32, 2, 3),
		"vector<2x[3]xf32>":  types.ScalableVectorOf(f32, []int64{2, 3}, []bool{false, true}),
		"tensor<f32>":        types.TensorOf(f32),
		"tensor<?x0xf32>":    types.TensorOf(f32, types.Dynamic, 0),
		"tensor<*xf32>":      types.UnrankedTensorOf(f32),
		"memref<2x3xf32>":    matrix,
		"memref<2x3xf32, 1>": matrix.WithMemorySpace(one),
		"memref<*xf32>":      types.UnrankedMemRefOf(f32, nil),
		"memref<*xf32, 1>":   types.UnrankedMemRefOf(f32, one),
		"!demo.ptr<i8>":      types.OpaqueOf(ctx, "demo", "ptr<i8>"),
		"!demo<1 + 2>":       types.OpaqueOf(ctx, "demo", "1 + 2"),

		"tensor<2xf32, 1 : i64>":                            types.TensorOf(f32).WithEncoding(one).WithShape(2),
		"memref<2x3xf32, strided<[?, 1], offset: 8>, 1>":    matrix.WithLayout(attr.StridedOf(ctx, 8, types.Dynamic, 1)).WithMemorySpace(one),
		"memref<2x3xf32, affine_map<(d0, d1) -> (d1, d0)>>": matrix.WithLayout(affinemap.Permutation(ctx, 1, 0)),
	}
}

func TestText(t *testing.T) {
	ctx := ir.NewContext()
	for text, typ := range samples(ctx) {
		check(t, typ.String(), text)
		if err := core.Fault(typ); err != nil || typ.Context() != ctx {
			t.Errorf("%s has the fault %v, or the wrong Context", text, err)
		}
	}
}

func TestInternedAcrossGoroutines(t *testing.T) {
	ctx := ir.NewContext()
	var made [4]map[string]ir.Type
	var wg sync.WaitGroup
	for i := range made {
		wg.Go(func() { made[i] = samples(ctx) })
	}
	wg.Wait()
	foreign := samples(ir.NewContext())
	for text, typ := range samples(ctx) {
		for _, m := range made {
			if m[text] != typ {
				t.Errorf("%s was made twice", text)
			}
		}
		if foreign[text] == typ {
			t.Errorf("two Contexts share %s", text)
		}
	}
}

func TestDefaultsAreDropped(t *testing.T) {
	ctx := ir.NewContext()
	f32, zero := types.F32(ctx), attr.I32(ctx, 0)
	for _, pair := range [][2]ir.Type{
		{types.MemRefOf(f32, 2).WithLayout(affinemap.Identity(ctx, 1)), types.MemRefOf(f32, 2)},
		{types.MemRefOf(f32, 2).WithMemorySpace(zero), types.MemRefOf(f32, 2)},
		{types.UnrankedMemRefOf(f32, zero), types.UnrankedMemRefOf(f32, nil)},
		{types.ScalableVectorOf(f32, []int64{2}, []bool{false}), types.VectorOf(f32, 2)},
	} {
		if pair[0] != pair[1] {
			t.Errorf("%v is not %v", pair[0], pair[1])
		}
	}
}

func TestSlicesAreCopied(t *testing.T) {
	ctx := ir.NewContext()
	shape, flags, list := []int64{2}, []bool{true}, []ir.Type{types.I1(ctx)}
	vector, tuple, function := types.ScalableVectorOf(list[0], shape, flags), types.TupleOf(ctx, list...), types.FunctionOf(ctx, list, list)
	clear(shape)
	clear(flags)
	clear(list)
	clear(vector.Shape())
	clear(vector.ScalableDims())
	clear(tuple.Types())
	clear(function.Inputs())
	clear(function.Results())
	check(t, fmt.Sprint(vector, tuple, function), "vector<[2]xi1> tuple<i1> (i1) -> i1")
}

func TestShapes(t *testing.T) {
	f32 := types.F32(ir.NewContext())
	type facts struct {
		Rank     int
		Elements int64
		Static   bool
	}
	for typ, want := range map[types.Shaped]facts{
		types.TensorOf(f32):                   {0, 1, true},
		types.VectorOf(f32, 2, 3):             {2, 6, true},
		types.MemRefOf(f32, 0, types.Dynamic): {2, 0, false},
		types.TensorOf(f32, 1<<40, 1<<40):     {2, math.MaxInt64, true},
		types.TensorOf(f32, 1<<40, 1<<40, 0):  {3, 0, true},
		types.UnrankedTensorOf(f32):           {-1, 0, false},
		types.UnrankedMemRefOf(f32, nil):      {-1, 0, false},
	} {
		n, _ := types.NumElements(typ)
		check(t, facts{typ.Rank(), n, types.HasStaticShape(typ)}, want)
		check(t, typ.HasRank(), want.Rank >= 0)
	}
}

func TestWithElementKeepsTheRest(t *testing.T) {
	ctx := ir.NewContext()
	for text, typ := range samples(ctx) {
		want := "i8"
		if _, shaped := typ.(types.Shaped); shaped {
			want = strings.Replace(text, "f32", "i8", 1)
		}
		changed := types.WithElement(typ, types.I8(ctx))
		check(t, changed.String(), want)
		check(t, types.ElementOf(changed).String(), "i8")
	}
}

func TestWidth(t *testing.T) {
	ctx := ir.NewContext()
	for typ, want := range map[ir.Type]int{
		types.I1(ctx): 1, types.FloatOf(ctx, types.FormatTF32): 19, types.FloatOf(ctx, types.FormatF80): 80,
		types.Index(ctx): 0, types.ComplexOf(types.F32(ctx)): 0,
	} {
		if got, ok := types.Width(typ); got != want || ok != (want > 0) {
			t.Errorf("Width(%v) = %d, %t, want %d", typ, got, ok, want)
		}
	}
}

func TestInvariants(t *testing.T) {
	ctx := ir.NewContext()
	f32, none := types.F32(ctx), types.None(ctx)
	row := types.MemRefOf(f32, 2)
	for typ, cause := range map[ir.Type]string{
		types.IntegerOf(ctx, types.MaxWidth+1, types.Signless): "found 16777216",
		types.IntegerOf(ctx, -1, types.Signless):               "found -1",
		types.ComplexOf(types.Index(ctx)):                      "found index",
		types.VectorOf(f32, 0):                                 "at least 1",
		types.VectorOf(types.ComplexOf(f32), 2):                "type complex<f32>",
		types.TensorOf(f32, -1):                                "types.Dynamic",
		types.TensorOf(none):                                   "type none",
		types.UnrankedTensorOf(row):                            "type memref<2xf32>",
		types.MemRefOf(none):                                   "type none",
		row.WithLayout(affinemap.Identity(ctx, 2)):             "layout of 1 dimensions",
		row.WithLayout(attr.Unit(ctx)):                         "found unit",
		row.WithMemorySpace(attr.F32(ctx, 1)):                  "memory space",
		types.TupleOf(ctx, types.VectorOf(f32, 0)):             "at least 1",
	} {
		if err := core.Fault(typ); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%v has the fault %v, want one that holds %q", typ, err, cause)
		}
	}
}

func TestMisusePanics(t *testing.T) {
	ctx := ir.NewContext()
	for cause, misuse := range map[string]func(){
		"nil":            func() { types.TensorOf(nil) },
		"Context":        func() { types.TupleOf(ctx, types.I1(ir.NewContext())) },
		"FloatFormat":    func() { types.FloatOf(ctx, 200) },
		"scalable flags": func() { types.ScalableVectorOf(types.I1(ctx), []int64{1, 2}, []bool{true}) },
	} {
		t.Run(cause, func(t *testing.T) {
			defer func() {
				if message, _ := recover().(string); !strings.Contains(message, cause) {
					t.Errorf("panicked with %q", message)
				}
			}()
			misuse()
		})
	}
}

func TestLookupDoesNotAllocate(t *testing.T) {
	ctx := ir.NewContext()
	check(t, testing.AllocsPerRun(100, func() { types.TensorOf(types.F32(ctx), 2, types.Dynamic) }), 0)
}
