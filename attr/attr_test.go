package attr_test

import (
	"fmt"
	"math"
	"math/big"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"weak"

	"github.com/google/go-cmp/cmp"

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

func checkError(t *testing.T, err error, cause string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), cause) {
		t.Errorf("got the error %v, want one that holds %q", err, cause)
	}
}

func entry(name string, value ir.Attribute) ir.NamedAttribute {
	return ir.NamedAttribute{Name: name, Value: value}
}

func unsigned(ctx *ir.Context, width int) ir.Type { return types.IntegerOf(ctx, width, types.Unsigned) }

// samples returns interned attributes of every kind, by their text.
func samples(ctx *ir.Context) map[string]ir.Attribute {
	i8, f32, one, unit := types.I8(ctx), types.F32(ctx), attr.I64(ctx, 1), attr.Unit(ctx)
	pair, words := types.TensorOf(i8, 2), types.TensorOf(types.OpaqueOf(ctx, "demo", "s"), 2)
	return map[string]ir.Attribute{
		"unit":       unit,
		"true":       attr.Bool(ctx, true),
		"false":      attr.IntegerOf(types.I1(ctx), 2),
		"1 : i64":    one,
		"-1 : i8":    attr.IntegerOf(i8, 255),
		"255 : ui8":  attr.IntegerOf(unsigned(ctx, 8), -1),
		"-3 : index": attr.Index(ctx, -3),

		"18446744073709551615 : ui64":  attr.IntegerOf(unsigned(ctx, 64), -1),
		"-18446744073709551616 : i65":  attr.BigIntegerOf(types.IntegerOf(ctx, 65, types.Signless), new(big.Int).Lsh(big.NewInt(1), 64)),
		"0.000000e+00 : f64":           attr.F64(ctx, 0),
		"-0.000000e+00 : f64":          attr.F64(ctx, math.Copysign(0, -1)),
		"0.333333343 : f32":            attr.F32(ctx, 1.0/3),
		"0x7FC00001 : f32":             attr.FloatOfBits(f32, 0x7FC00001, 0),
		"0x7C00 : f16":                 attr.FloatOf(types.F16(ctx), 1e9),
		`"a\22\0A\FF\\"`:               attr.StringOf(ctx, "a\"\n\xff\\"),
		`"a" : i8`:                     attr.TypedStringOf(i8, "a"),
		`@a::@"b c"`:                   attr.SymbolRefOf(ctx, "a", "b c"),
		"i8":                           attr.TypeOf(i8),
		`loc("f.go":1:2)`:              attr.LocationOf(ctx, ir.FileLoc(ctx, "f.go", 1, 2)),
		"#demo.x<1> : i8":              attr.OpaqueOf(ctx, "demo", "x<1>", i8),
		"strided<[?, 1], offset: 2>":   attr.StridedOf(ctx, 2, types.Dynamic, 1),
		"[1, 1 : i32, 2.000000e+00]":   attr.ArrayOf(ctx, one, attr.I32(ctx, 1), attr.F64(ctx, 2)),
		`{a, "b c" = 1 : i64}`:         attr.DictionaryOf(ctx, entry("b c", one), entry("a", unit)),
		"array<i32>":                   attr.I32Array(ctx),
		"array<i64: 1, -2>":            attr.I64Array(ctx, 1, -2),
		"array<i1: true, false>":       attr.DenseArrayOf(types.I1(ctx), []bool{true, false}),
		"dense<[1, 2]> : tensor<2xi8>": attr.DenseOf(pair, []int{1, 2}),
		"dense<7> : tensor<2xi8>":      attr.DenseOf(pair, []int{7, 7}),
		"dense<> : tensor<0xi8>":       attr.DenseOf[int](types.TensorOf(i8, 0), nil),

		"dense<[[1], [2]]> : vector<2x1xi8>":                        attr.DenseOfRaw(types.VectorOf(i8, 2, 1), "\x01\x02"),
		"dense<(1.000000e+00,2.000000e+00)> : tensor<complex<f32>>": attr.DenseOf(types.TensorOf(types.ComplexOf(f32)), []complex128{1 + 2i}),
		`dense<["a", "b"]> : tensor<2x!demo.s>`:                     attr.DenseStringsOf(words, "a", "b"),
		`dense<"a"> : tensor<2x!demo.s>`:                            attr.DenseStringsOf(words, "a", "a"),
		"sparse<[[0, 1], [1, 0]], [5, 6]> : tensor<2x2xi8>":         sparse(ctx, 0, 1, 1, 0),
	}
}

// sparse returns a 2x2 tensor that has 5 and 6 at two pairs of indices.
func sparse(ctx *ir.Context, indices ...int) *attr.Sparse {
	i8 := types.I8(ctx)
	return attr.SparseOf(types.TensorOf(i8, 2, 2),
		attr.DenseOf(types.TensorOf(types.I64(ctx), 2, 2), indices), attr.DenseOf(types.TensorOf(i8, 2), []int{5, 6}))
}

func TestText(t *testing.T) {
	ctx := ir.NewContext()
	for text, a := range samples(ctx) {
		check(t, a.String(), text)
		if err := core.Fault(a); err != nil || a.Context() != ctx {
			t.Errorf("%s has the fault %v, or the wrong Context", text, err)
		}
	}
}

func TestInternedAcrossGoroutines(t *testing.T) {
	ctx := ir.NewContext()
	var made [4]map[string]ir.Attribute
	var wg sync.WaitGroup
	for i := range made {
		wg.Go(func() {
			made[i] = samples(ctx)
			made[i]["large"] = attr.ArrayOf(ctx, attr.StringOf(ctx, strings.Repeat("x", 1<<16)))
		})
	}
	wg.Wait()
	for text, a := range made[0] {
		for _, m := range made[1:] {
			if m[text] != a {
				t.Errorf("%s was made twice", text)
			}
		}
	}
}

func TestIdentities(t *testing.T) {
	ctx := ir.NewContext()
	first, second := attr.NewDistinct(attr.Unit(ctx)), attr.NewDistinct(attr.Unit(ctx))
	check(t, attr.ArrayOf(ctx, first, second, first).String(), "[distinct[0]<>, distinct[1]<>, distinct[0]<>]")
}

func TestIntegerViews(t *testing.T) {
	ctx := ir.NewContext()
	for a, want := range map[*attr.Integer]string{
		attr.Bool(ctx, true):                  "true -1 1 -1 1",
		attr.IntegerOf(types.I8(ctx), -2):     "true -2 254 -2 254",
		attr.IntegerOf(unsigned(ctx, 8), 300): "true 44 44 44 44",
		attr.IntegerOf(unsigned(ctx, 65), -1): "false -1 18446744073709551615 36893488147419103231 36893488147419103231",
	} {
		check(t, fmt.Sprint(a.IsInt64(), a.Int64(), a.Uint64(), a.Big(), a.BigUnsigned()), want)
	}
}

func TestLookupAndWalk(t *testing.T) {
	ctx := ir.NewContext()
	shared := attr.ArrayOf(ctx, attr.Bool(ctx, true))
	d := attr.DictionaryOf(ctx, entry("b", shared), entry("a", shared))
	if d.Lookup("b") != shared || d.Lookup("c") != nil {
		t.Errorf("b is %v and c is %v in %v", d.Lookup("b"), d.Lookup("c"), d)
	}
	check(t, fmt.Sprint(slices.Collect(attr.Walk(d))), "[{a = [true], b = [true]} [true] true]")
	check(t, attr.SymbolRefOf(ctx, "a", "b", "c").Leaf(), "c")
}

func TestInvariants(t *testing.T) {
	ctx := ir.NewContext()
	i8, unit := types.I8(ctx), attr.Unit(ctx)
	for a, cause := range map[ir.Attribute]string{
		attr.IntegerOf(types.F32(ctx), 1):                          "found f32",
		attr.FloatOf(i8, 1):                                        "found i8",
		attr.DictionaryOf(ctx, entry("a", unit), entry("a", unit)): `two entries named "a"`,
		attr.DictionaryOf(ctx, entry("", unit)):                    "expected a name",
		attr.DenseOf(types.TensorOf(i8, 3), []int{1, 2}):           "expected 3 elements",
		attr.DenseOf(types.TensorOf(i8, types.Dynamic), []int{1}):  "static shape",
		attr.DenseOfRaw(types.TensorOf(types.I16(ctx), 2), "abc"):  "found 3 bytes",
		attr.DenseStringsOf(types.TensorOf(i8, 1), "a"):            "found strings",
		attr.DenseArrayOf(unsigned(ctx, 3), []int{1}):              "whole bytes",
		sparse(ctx, 0, 0, 1, 2):                                    "outside tensor<2x2xi8>",
		attr.ArrayOf(ctx, attr.TypeOf(types.VectorOf(i8, 0))):      "at least 1",
	} {
		checkError(t, core.Fault(a), cause)
		if a.String() == "" {
			t.Errorf("the attribute with the fault %q has no text", cause)
		}
	}
}

func TestLargeAttributesAreFreed(t *testing.T) {
	ctx := ir.NewContext()
	const n = 1 << 16
	typ, values := types.TensorOf(types.I8(ctx), n), make([]byte, n)
	values[0] = 1
	dense, resource := attr.DenseOf(typ, values), attr.NewResource(ctx, "w").SetData(values, 1)
	attr.DictionaryOf(ctx, entry("w", attr.ArrayOf(ctx, dense, attr.DenseResourceOf(typ, resource))))
	runtime.GC()
	if attr.DenseOf(typ, values) != dense {
		t.Error("a live constant was made again")
	}
	weakDense, weakResource := weak.Make(dense), weak.Make(resource)
	runtime.GC()
	runtime.GC()
	if weakDense.Value() != nil || weakResource.Value() != nil {
		t.Error("the Context keeps alive a constant that nothing uses")
	}
	runtime.KeepAlive(ctx)
}
