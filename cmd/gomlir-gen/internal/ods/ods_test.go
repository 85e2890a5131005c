package ods

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gomlir/gomlir/cmd/gomlir-gen/internal/ods/cpp"
	"github.com/gomlir/gomlir/internal/testing/llvmtest"
)

func shop(t *testing.T) *Model {
	t.Helper()
	tblgen, err := filepath.EvalSymlinks(llvmtest.Tool(t, "llvm-tblgen"))
	if err != nil {
		t.Fatal(err)
	}
	data, err := exec.CommandContext(t.Context(), tblgen, "--dump-json", "-I", filepath.Join(tblgen, "../../include"), "testdata/shop.td").Output()
	if err != nil {
		t.Fatal(err)
	}
	var m Model
	for range 2 { // the second time adds nothing
		if err := m.Add(data); err != nil {
			t.Fatal(err)
		}
	}
	return &m
}

func check[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	normalForm := cmp.Transformer("String", func(e *cpp.Expr) string {
		if e == nil {
			return ""
		}
		return e.String()
	})
	if diff := cmp.Diff(want, got, normalForm); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func TestEnumsAndDefs(t *testing.T) {
	m := shop(t)
	check(t, "enums", m.Enums, []*Enum{
		{"shop::Care", 32, []Case{{"None", "none", 0, "", false}, {"Dry", "dry", 1, "", false}, {"Cold", "cold", 1 << 31, "", false}}, &Bits{Separator: ", "}},
		{"shop::Size", 64, []Case{{"Small", "small", 1, "", false}, {"Large", "large", 2, "", false}}, nil},
	})
	box := m.Def("shop::inner::", "BoxType")
	check(t, "format", box.Format, "`<` $contents (`,` $count^)? `>`")
	check(t, "parameters", box.Parameters, []*Parameter{
		{Name: "contents", Class: "Type"},
		{Name: "count", Class: "unsigned", Default: cpp.Parse("1")},
	})
	check(t, "wrapped enum", m.Def("", "shop::CareAttr").Enum, m.Enums[0])
}

func TestOps(t *testing.T) {
	m := shop(t)
	ops := m.Dialect("shop").Ops
	check(t, "number of ops", len(ops), 2)
	stock, unpack := ops[0], ops[1]

	check(t, "operands", stock.Operands, []*Value{
		{Name: "shelf", Effects: []Effect{{"Write", "SideEffects::DefaultResource"}}, Type: &TypeConstraint{
			Class: "MemRefType", Predicate: cpp.Parse("isa<MemRefType>($_self) && $_self.getElementType().isF32()"),
		}},
		{Name: "slots", Arity: VariadicOfVariadic, Segments: "rows", Type: &TypeConstraint{
			"Index", "IndexType", cpp.Parse("isa<IndexType>($_self)"), cpp.Parse("$_builder.getIndexType()"),
		}},
	})
	check(t, "result arity", stock.Results[0].Arity, Optional)
	check(t, "regions", stock.Regions, []*Region{{Name: "body", Predicate: cpp.Parse("hasNItems($_self, 1)")}})
	check(t, "successors", stock.Successors, []*Successor{{"next", true}})
	check(t, "traits", stock.Traits, []Trait{
		{Class: "SingleBlock"},
		{Class: "SingleBlockImplicitTerminator", Arguments: []string{"shop::UnpackOp"}},
		{Class: "OpAsmOpInterface", Interface: true, AllMethods: []string{"getAsmResultNames", "getAsmBlockArgumentNames", "getAsmBlockNames"}},
	})
	check(t, "terminator", m.Op("shop::", "shop::UnpackOp").Name(), "shop.unpack")
	check(t, "default dialect", stock.DefaultDialect, "shop")
	check(t, "inference", []Inference{stock.Inference, unpack.Inference}, []Inference{NotInferred, InferredByODS})
	check(t, "effects listed", stock.EffectsListed && unpack.EffectsListed, true)

	check(t, "the declarative format wins", unpack.CustomSyntax, false)
	check(t, "relations", unpack.Relations, []Relation{
		{Kind: Derived, Name: "TypesMatchWith", Fields: []string{"box", "item"}, Expr: cpp.Parse("$_self.getContents()")},
	})
	check(t, "properties", unpack.Properties, []*Property{{Name: "gently", Class: "bool", Unit: true, Default: cpp.Parse("false")}})
	care, size := unpack.Attributes[0], unpack.Attributes[1]
	check(t, "default", care.Default, cpp.Parse("Care::None"))
	check(t, "enums", []*Enum{care.Constraint.Enum, size.Constraint.Enum}, m.Enums)
	check(t, "only care is wrapped", care.Constraint.Def != nil && size.Constraint.Def == nil, true)
	check(t, "only size is optional", !care.Optional && size.Optional, true)
}

var badDumps = []struct{ dump, want string }{
	{`def X;`, "expected the output of llvm-tblgen"},
	{`{}`, "!instanceof"},
	{`{"!instanceof": {"Op": ["X"]}}`, "record X: the dump has no such record"},
	{`{"!instanceof": {"Op": ["X"]}, "X": {}}`, "record X: field opDialect is not set"},
	{`{"!instanceof": {"Dialect": ["D"]}, "D": {"name": 1}}`, "record D: field name"},
}

func TestBadDump(t *testing.T) {
	for _, test := range badDumps {
		if err := new(Model).Add([]byte(test.dump)); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("Add(%s) = %v, want an error with %q", test.dump, err, test.want)
		}
	}
}

func FuzzAdd(f *testing.F) {
	for _, test := range badDumps {
		f.Add(test.dump)
	}
	f.Fuzz(func(t *testing.T, dump string) {
		var m Model
		if m.Add([]byte(dump)) != nil {
			return
		}
		for _, d := range m.Dialects {
			if m.Dialect(d.Name) != d {
				t.Errorf("dialect %q is there twice", d.Name)
			}
		}
	})
}
