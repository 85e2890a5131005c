package dialects_test

import (
	"math"
	"strings"
	"testing"

	"github.com/gomlir/gomlir/affinemap"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/dialects"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/builtin"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/parser"
	"github.com/gomlir/gomlir/printer"
	"github.com/gomlir/gomlir/types"
	"github.com/gomlir/gomlir/verify"
)

// checkReadable checks that the verifier refuses a module for the cause, or if that is
// empty, that it passes and prints as text that reads back.
func checkReadable(t *testing.T, cause string, build func(b *ir.Builder, module *ir.Operation)) {
	t.Helper()
	ctx := ir.NewContext(dialects.All()...)
	module, b := builtin.NewModule(ctx), ir.NewBuilder(ctx)
	b.AtEnd(module.Body())
	build(b, module.Op())
	err := verify.Op(module.Op())
	text := printer.Sprint(module.Op(), printer.DebugInfo())
	if (err != nil) != (cause != "") || err != nil && !strings.Contains(err.Error(), cause) {
		t.Errorf("got the error %v, want one with %q, for:\n%s", err, cause, text)
	}
	if err != nil {
		return
	}
	if back, err := parser.ParseString(ctx, text, parser.AllowUnregistered()); err != nil {
		t.Errorf("%v, in:\n%s", err, text)
	} else if again := printer.Sprint(back, printer.DebugInfo()); again != text {
		t.Errorf("printed:\n%s\nwhich reads as:\n%s", text, again)
	}
}

func TestOpsThatVerifyAreReadable(t *testing.T) {
	for name, cause := range map[string]string{"": "name", "demo.\x00": "NUL", ".": "", "a b\n\"": "", "builtin.": "", "builtin.none": "no such op"} {
		checkReadable(t, cause, func(b *ir.Builder, _ *ir.Operation) { b.Create(b.Context().OpName(name), ir.Parts{}) })
	}
	checkReadable(t, "one with no name", func(b *ir.Builder, _ *ir.Operation) {
		op := b.Create(b.Context().OpName("demo.op"), ir.Parts{})
		op.SetProperty("", attr.Unit(b.Context()))
		op.SetProperty("a", attr.Unit(b.Context()))
	})
}

func TestExternalResourcesThatVerifyAreReadable(t *testing.T) {
	for _, test := range []struct{ group, key, value, cause string }{
		{"a.b", "", `"0x"`, ""}, {"g", "a key\n", "true", ""}, {"g", "k", `"0x01000000FF"`, ""},
		{"", "k", "true", "group"}, {"a b", "k", "true", "group"},
		{"g", "k", "1", "a boolean or"}, {"g", "k", `"s" : i8`, "no type"}, {"g", "k", `"0xyz"`, "hexadecimal"}, {"g", "k", `"0x1"`, "hexadecimal"},
	} {
		checkReadable(t, test.cause, func(b *ir.Builder, module *ir.Operation) {
			value, err := parser.ParseAttribute(b.Context(), test.value)
			if err != nil {
				t.Fatal(err)
			}
			module.SetExternalResources([]ir.ExternalResource{{Group: test.group, Key: test.key, Value: value}})
		})
	}
}

func TestAttributesThatVerifyAreReadable(t *testing.T) {
	type sample struct {
		a     ir.Attribute
		cause string
	}
	samples := func(ctx *ir.Context) []sample {
		i8, d0, s0 := types.I8(ctx), affinemap.Dim(ctx, 0), affinemap.Symbol(ctx, 0)
		foreign, tiled := types.OpaqueOf(ctx, "demo", "t"), attr.OpaqueOf(ctx, "demo", "tiled<2>", nil)
		return []sample{
			{attr.OpaqueOf(ctx, "arith", "nothing", nil), "is known"},
			{attr.TypeOf(types.OpaqueOf(ctx, "llvm", "ptr")), "is known"},
			{attr.TypeOf(types.OpaqueOf(ctx, "builtin", "x")), "is known"},
			{attr.OpaqueOf(ctx, "demo", "", i8), ""},
			{attr.OpaqueOf(ctx, "demo", "a // b", nil), ""},
			{attr.OpaqueDenseOf(foreign, "[1, (2.0, -3.0)]"), ""},
			{attr.OpaqueDenseOf(foreign, "a<b>"), "elements"},
			{attr.OpaqueDenseOf(foreign, "1 // c"), "elements"},
			{attr.TypeOf(types.MemRefOf(i8, 2).WithLayout(tiled)), ""},
			{attr.TypeOf(types.MemRefOf(i8, 2).WithLayout(tiled).WithMemorySpace(attr.StringOf(ctx, "L1"))), ""},
			{affinemap.MapOf(ctx, 1, 0, d0.Mul(d0)), "not affine"},
			{affinemap.MapOf(ctx, 1, 1, s0.Mod(d0).Add(s0)), "not affine"},
			{affinemap.SetOf(ctx, 1, 1, affinemap.Constraint{Expr: s0.FloorDiv(d0)}), "not affine"},
			{affinemap.MapOf(ctx, 1, 1, s0.Mul(d0).CeilDiv(s0), affinemap.Constant(ctx, math.MinInt64)), ""},
			{arith.FastMathAttrOf(ctx, 1<<20), "a value of"},
			{attr.DenseStringsOf(types.TensorOf(foreign, 0)), ""},
			{attr.DenseStringsOf(types.TensorOf(foreign, 2), "0x00", "0x00"), ""},
			{attr.DenseResourceOf(types.UnrankedTensorOf(i8), attr.NewResource(ctx, "").SetData(nil, 0)), ""},
			{attr.SymbolRefOf(ctx, "", "a b"), ""},
			{attr.StridedOf(ctx, math.MaxInt64, -math.MaxInt64), ""},
			{attr.TypeOf(types.TensorOf(i8, 1).WithEncoding(attr.TypeOf(types.FunctionOf(ctx, nil, nil)))), ""},
			{attr.LocationOf(ctx, ir.FusedLoc(ctx, attr.Unit(ctx))), ""},
			{attr.NewDistinct(attr.NewDistinct(attr.Unit(ctx))), ""},
		}
	}
	for i, s := range samples(ir.NewContext(dialects.All()...)) {
		checkReadable(t, s.cause, func(b *ir.Builder, _ *ir.Operation) {
			b.Create(b.Context().OpName("demo.op"), ir.Parts{}).SetAttribute("a", samples(b.Context())[i].a)
		})
	}
}
