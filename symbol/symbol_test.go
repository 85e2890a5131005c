package symbol_test

import (
	"fmt"
	"iter"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/dialects/async"
	"github.com/gomlir/gomlir/dialects/dlti"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/irtest"
	"github.com/gomlir/gomlir/parser"
	"github.com/gomlir/gomlir/symbol"
)

// read parses text in which a semicolon is short for " : () -> ()".
func read(t *testing.T, text string) *ir.Operation {
	t.Helper()
	return irtest.Parse(t, ir.NewContext(), strings.ReplaceAll(text, ";", " : () -> ()"))
}

func find(root *ir.Operation, name string) *ir.Operation {
	for op := range root.Walk() {
		if op.Name() == name {
			return op
		}
	}
	return nil
}

func expect[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func TestNameAndVisibility(t *testing.T) {
	for before, after := range map[string]string{
		`"d.a"() <{sym_name = "a"}>;`:                  `"d.a"() <{sym_name = "b", sym_visibility = "nested"}>;`,
		`"d.a"() <{p}> {sym_name = "a"};`:              `"d.a"() <{p}> {sym_name = "b", sym_visibility = "nested"};`,
		`"d.a"() <{sym_name = "a"}> {sym_name = "z"};`: `"d.a"() <{sym_name = "b", sym_visibility = "nested"}> {sym_name = "z"};`,
		`module { module @a {} }`:                      `module { module @b attributes {sym_visibility = "nested"} {} }`,
	} {
		root := read(t, before)
		op := root.Region(0).Entry().First()
		name, _ := symbol.Name(op)
		expect(t, "Name", name, "a")
		expect(t, "the default visibility", symbol.VisibilityOf(op), symbol.Public)
		symbol.SetName(op, "b")
		symbol.SetVisibility(op, symbol.Nested)
		expect(t, "VisibilityOf", symbol.VisibilityOf(op), symbol.Nested)
		expect(t, "changed", irtest.Diff(read(t, after), root), "")
		symbol.SetName(op, "a")
		symbol.SetVisibility(op, symbol.Public)
		expect(t, "changed back", irtest.Diff(read(t, before), root), "")
	}
	_, ok := symbol.Name(find(read(t, `"d.a"() <{sym_name = 1}> {sym_name = "hidden"};`), "d.a"))
	expect(t, "a name that is no string", ok, false)
}

func TestTable(t *testing.T) {
	root := read(t, `"d.a"() {sym_name = "f"}; "d.b"() {sym_name = "f_0"}; "d.c"();`)
	a, table := find(root, "d.a"), symbol.NewTable(root)
	twin := a.Clone(nil)
	expect(t, "a name that is taken", table.Insert(twin), "f_1")
	expect(t, "a symbol that is there", table.Insert(a), "f")
	expect(t, "Lookup", table.Lookup("f_1"), twin)
	table.Erase(a)
	expect(t, "Lookup after Erase", table.Lookup("f"), nil)
	expect(t, "Rename", table.Rename(twin, "f"), nil)
	expect(t, "the old name", table.Lookup("f_1"), nil)
	expect(t, "the outcome", irtest.Diff(read(t, `"d.b"() {sym_name = "f_0"}; "d.c"(); "d.a"() {sym_name = "f"};`), root), "")

	for want, misuse := range map[string]func(){
		"gomlir: d.a is not a symbol table":               func() { symbol.NewTable(twin) },
		"gomlir: d.c is not a symbol: it has no sym_name": func() { table.Insert(find(root, "d.c")) },
		"gomlir: d.a is not a symbol of this table":       func() { table.Erase(twin.Clone(nil)) },
	} {
		func() {
			defer func() { expect(t, "panic", fmt.Sprint(recover()), want) }()
			misuse()
		}()
	}
}

func TestRedefinitions(t *testing.T) {
	root := read(t, `"d.a"() {sym_name = "f"};`)
	ops := []*ir.Operation{find(root, "d.a")}
	for range 3 {
		ops = append(ops, ops[0].Clone(nil))
		root.Region(0).Entry().Append(ops[len(ops)-1])
	}
	table := symbol.NewTable(root)
	expect(t, "Lookup", table.Lookup("f"), ops[0])
	expect(t, "Redefinitions", slices.Equal(slices.Collect(table.Redefinitions()), ops[1:]), true)
	expect(t, "Insert", table.Insert(ops[1]), "f_0")
	table.Erase(ops[2])
	table.Erase(ops[0])
	expect(t, "the heir of the name", table.Lookup("f"), ops[3])
	expect(t, "redefinitions left", len(slices.Collect(table.Redefinitions())), 0)
}

const nested = `
"d.outer"() {sym_name = "f"};
"d.user"() <{to = [@m::@f, {k = @f}]}> ({
  "d.deep"() {to = @m::@f::@g};
}, {});
"d.opaque"() ({ "d.hidden"() {to = @m}; });
module @m attributes {d.own = @f} {
  "d.inner"() {sym_name = "f", self = @f};
}`

func TestResolve(t *testing.T) {
	root := read(t, nested)
	var tables symbol.Tables
	var all sync.WaitGroup
	for _, test := range [][3]string{
		{"d.deep", "f", "d.outer"},
		{"d.inner", "f", "d.inner"},
		{"d.user", "m f", "d.inner"},
		{"d.inner", "m", ""},
		{"d.user", "f f", ""},
		{"d.user", "none f", ""},
		{"d.hidden", "f", ""},
	} {
		all.Go(func() {
			names := strings.Fields(test[1])
			got := tables.Resolve(find(root, test[0]), attr.SymbolRefOf(root.Context(), names[0], names[1:]...))
			expect(t, test[1]+" from "+test[0], got, find(root, test[2]))
		})
	}
	all.Wait()
	expect(t, "the table is kept", tables.Nearest(find(root, "d.deep")), tables.Of(root))
	expect(t, "the table of a detached op", tables.Nearest(find(root, "d.deep").Clone(nil)), nil)
}

func TestUses(t *testing.T) {
	root := read(t, nested)
	inner, outer := find(root, "d.inner"), find(root, "d.outer")
	for i, test := range []struct {
		uses iter.Seq[symbol.Use]
		want []string
	}{
		{symbol.Uses(root), []string{"d.user @m::@f", "d.user @f", "d.deep @m::@f::@g", "d.hidden @m", "builtin.module @f"}},
		{symbol.Uses(inner), []string{"d.inner @f"}},
		{symbol.UsesOf(outer, root), []string{"d.user @f", "builtin.module @f"}},
		{symbol.UsesOf(outer, inner.Parent()), []string{"builtin.module @f"}},
		{symbol.UsesOf(outer, inner), nil},
		{symbol.UsesOf(inner, root), []string{"d.inner @f", "d.user @m::@f", "d.deep @m::@f::@g"}},
		{symbol.UsesOf(inner, find(root, "d.deep")), []string{"d.deep @m::@f::@g"}},
	} {
		var got []string
		for use := range test.uses {
			got = append(got, use.Op.Name()+" "+use.Ref.String())
		}
		if diff := cmp.Diff(test.want, got); diff != "" {
			t.Errorf("case %d (-want +got):\n%s", i, diff)
		}
		for use := range test.uses {
			expect(t, "the first use", use.Op.Name()+" "+use.Ref.String(), test.want[0])
			break
		}
	}
}

func TestRename(t *testing.T) {
	root := read(t, nested)
	inner := find(root, "d.inner")
	expect(t, "Rename", symbol.NewTable(inner.Parent()).Rename(inner, "h"), nil)
	want := strings.NewReplacer("@m::@f", "@m::@h", `"f", self = @f`, `"h", self = @h`).Replace(nested)
	expect(t, "the outcome", irtest.Diff(read(t, want), root), "")

	const taken = `"d.a"() {sym_name = "a", to = @a}; "d.b"() {sym_name = "b"};`
	root = read(t, taken)
	err := symbol.NewTable(root).Rename(find(root, "d.a"), "b")
	expect(t, fmt.Sprint(err), strings.Contains(fmt.Sprint(err), "which is taken"), true)
	expect(t, "the IR after an error", irtest.Diff(read(t, taken), root), "")
}

func TestReferencesWithin(t *testing.T) {
	for _, holder := range []string{
		`distinct[0]<@old>`, `[{k = [@other, @old]}]`, `tensor<2xf32, @old>`, `tensor<*x!async.value<tensor<2xf32, @old>>>`,
		`memref<2xf32, strided<[2]>, {k = @old}>`, `memref<*xf32, {k = @old}>`, `(i1) -> tuple<tensor<2xf32, @old>>`,
		`#d.x : tensor<2xf32, @old>`, `dense<[1, 2]> : tensor<2xi8, @old>`, `dense<"a"> : tensor<2x!d.s, @old>`,
		`sparse<[[0]], [1]> : tensor<2xi8, @old>`, `dense_resource<r> : tensor<2xi8, @old>`,
		`loc(callsite("n"(fused<@old>["a"]) at "b"))`, `#dlti.dl_entry<"k", @old>`,
		`#d.x<@old>`, `#d<x(@old::@f, @other::@f, "@f")>`, `distinct[0]<!d.t<[@old]>>`, `"s" : !d.t<@old>`, `dense<1> : !d.t<@old>`,
	} {
		text := strings.ReplaceAll(`"d.a"() {sym_name = "old"} : () -> ()
			"d.b"() ({ ^bb0(%x: tensor<1xi1, @old>): "d.c"() {k = HOLDER} : () -> () }) {k = HOLDER} : () -> tensor<1xi1, @old>`, "HOLDER", holder)
		parse := func(text string) *ir.Operation {
			root, err := parser.ParseString(ir.NewContext(async.Dialect, dlti.Dialect), text, parser.AllowUnregistered())
			if err != nil {
				t.Fatal(err)
			}
			return root
		}
		root := parse(text)
		expect(t, "the uses in "+holder, len(slices.Collect(symbol.UsesOf(find(root, "d.a"), root))), 3)
		expect(t, "Rename", symbol.NewTable(root).Rename(find(root, "d.a"), "new"), nil)
		expect(t, "the outcome for "+holder, root.String(), parse(strings.ReplaceAll(text, "old", "new")).String())
	}
}

func TestRenameAll(t *testing.T) {
	const text = `module attributes {d.entry = @A} {
		"d.a"() {sym_name = "A", to = #d.x<@B, "@b", @bb, @C>}; "d.b"() {sym_name = "B"}; "d.c"() {sym_name = "C"}; }`
	spell := func(a, b, c string) *ir.Operation {
		return read(t, strings.NewReplacer("A", a, "B", b, `"C"`, `"`+c+`"`, "@C", `@"`+c+`"`).Replace(text))
	}
	root := spell("a", "b", "c")
	table, a, b, c := symbol.NewTable(root), find(root, "d.a"), find(root, "d.b"), find(root, "d.c")
	err := table.RenameAll(map[*ir.Operation]string{a: "x", b: "x"})
	expect(t, fmt.Sprint(err), strings.Contains(fmt.Sprint(err), "which is taken"), true)
	expect(t, "RenameAll", table.RenameAll(map[*ir.Operation]string{a: "b", b: "a", c: "two words>"}), nil)
	expect(t, "the outcome", irtest.Diff(spell("b", "a", "two words>"), root), "")
	expect(t, "the table", [4]*ir.Operation{table.Lookup("b"), table.Lookup("a"), table.Lookup("two words>"), table.Lookup("c")}, [4]*ir.Operation{a, b, c})
}

func TestReferenceInANamedStruct(t *testing.T) {
	const text = `"d.a"() {sym_name = "f", self = @f} : () -> ()
		"d.b"() : () -> !llvm.struct<"s", (struct<"s">, !d.ref<@f>)>`
	root := irtest.Parse(t, ir.NewContext(llvm.Dialect), text)
	before := root.String()
	expect(t, "the uses", len(slices.Collect(symbol.Uses(root))), 2)
	err := symbol.NewTable(root).Rename(find(root, "d.a"), "g")
	expect(t, fmt.Sprint(err), strings.Contains(fmt.Sprint(err), "cannot change"), true)
	expect(t, "the IR after an error", root.String(), before)
}
