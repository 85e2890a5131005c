package gen

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gomlir/gomlir/cmd/gomlir-gen/internal/ods"
	"github.com/gomlir/gomlir/cmd/gomlir-gen/internal/ods/cpp"
)

func testGenerator(t *testing.T) *generator {
	t.Helper()
	model := &ods.Model{Dialects: []*ods.Dialect{{Name: "demo", Namespace: "demo::"}}}
	g, err := newGenerator(model, Options{Dialect: "demo", Dir: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	g.subject = subject{name: "demo.op", ident: "Op", scope: "demo::"}
	return g
}

func TestConstraint(t *testing.T) {
	const element = "cast<ShapedType>($_self).getElementType()"
	for _, test := range []struct {
		predicate, want string
		missing         []string
	}{
		{predicate: "true && isa<Type>($_self)", want: "is.AnyType"},
		{predicate: "$_self.isInteger(8) || $_self.isF32() || $_self.isInteger(16)", want: "is.AnyOf(is.Integer(8, 16), is.F32)"},
		{predicate: "$_self.isSignlessInteger(8) || isa<IntegerType>($_self)", want: "is.Integer()"},
		{predicate: "isa<Float8E5M2Type, BFloat16Type>($_self)", want: "is.AnyOf(is.FloatOf(types.FormatF8E5M2), is.BF16)"},
		{
			predicate: "isa<VectorType>($_self) && $_self.getRank() > 0 && (" + element + ".isF16() || " + element + ".isIndex())",
			want:      "is.AllOf(is.VectorOf(is.AnyOf(is.F16, is.Index)), is.Rank(is.AtLeast(1)))",
		},
		{predicate: "$_self.hasRank() && ($_self.getRank() == 1 || $_self.getRank() == 3)", want: "is.Rank(is.Equal(1, 3))"},
		{predicate: "isa<FloatType>($_self) || $_self.hasTrait<ValueSemantics>() && isa<FloatType>(" + element + ")", want: "is.Like(is.Float)"},
		{predicate: "is_contained({2, 4}, $_self.getDimSize($_self.getRank() + -1))", want: "is.Dim(-1, is.Equal(2, 4))"},
		{
			predicate: "isa<IntegerAttr>($_self) && cast<IntegerAttr>($_self).getType().isIndex() && !cast<IntegerAttr>($_self).getValue().isNegative()",
			want:      "is.AllOf(is.IntegerAttr(is.Index), is.Value(is.AtLeast(0)))",
		},
		{
			predicate: "isa<ArrayAttr>($_self) && all_of(cast<ArrayAttr>($_self), [&](Attribute a) { return a && isa<StringAttr>(a); })",
			want:      "is.ArrayAttr(is.StringAttr)",
		},
		{
			predicate: "!demo::isOdd($_self)",
			want:      `is.Func("an odd (not checked until isOdd is written)", func(ir.Type) bool { return true })`,
			missing:   []string{"isOdd"},
		},
		{
			predicate: "demo::isOdd($_self) && $_self.getWidth() % 2",
			want:      `is.Func("a whole (not checked until isWhole is written)", func(ir.Type) bool { return true })`,
			missing:   []string{"isWhole"},
		},
	} {
		g, onAttr := testGenerator(t), strings.Contains(test.predicate, "Attr")
		if got := g.constraint(cpp.Parse(test.predicate), onAttr, "Whole").source(onAttr); got != test.want {
			t.Errorf("%s\n got %s\nwant %s", test.predicate, got, test.want)
		}
		var missing []string
		for _, m := range g.missing {
			missing = append(missing, m.Name)
		}
		if diff := cmp.Diff(test.missing, missing); diff != "" {
			t.Errorf("%s: the report (-want +got):\n%s", test.predicate, diff)
		}
	}
}

func TestTransformer(t *testing.T) {
	for source, want := range map[string]string{
		"cast<VectorType>($_self).getElementType()":               "types.ElementOf",
		"$_self.cloneWith({}, IntegerType::get($_ctxt, 1))":       "func(t ir.Type) ir.Type { return types.WithElement(t, types.I1(t.Context())) }",
		"VectorType::get({2}, $_builder.getIntegerType(4, true))": "func(t ir.Type) ir.Type { return types.VectorOf(types.IntegerOf(t.Context(), 4, types.Signed), 2) }",
		"demo::widen($_self)":                                     "",
	} {
		if got := testGenerator(t).transformer(cpp.Parse(source), "ir.Type"); got != want {
			t.Errorf("%s\n got %s\nwant %s", source, got, want)
		}
	}
}
