package printer_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/dialects/builtin"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/parser"
	"github.com/gomlir/gomlir/printer"
	"github.com/gomlir/gomlir/types"
)

func parse(t *testing.T, text string, options ...parser.Option) *ir.Operation {
	t.Helper()
	root, err := parser.ParseString(ir.NewContext(), text, append(options, parser.AllowUnregistered())...)
	if err != nil {
		t.Fatal(err)
	}
	return root
}

func checkText(t *testing.T, got, want string) {
	t.Helper()
	if diff := cmp.Diff(strings.TrimPrefix(want, "\n"), got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestOutput(t *testing.T) {
	const constants = `"demo.a"() {s = dense<1> : tensor<9xi8>, t = dense<[1, 2]> : tensor<2xi8>, u = dense<[1, 2, 3]> : tensor<3xi8>} : () -> ()`
	const located = `module { %0 = "demo.a"() {m = affine_map<(i) -> (i)>} : () -> i1 loc("flag"("f":1:2)) } loc(unknown)`
	tests := []struct {
		name, text string
		option     printer.Option
		want       string
	}{
		{"builtin syntax", `
			"builtin.module"() <{sym_name = "m"}> ({
			  %a:2 = "builtin.unrealized_conversion_cast"() : () -> (i1, i8)
			  %b = "builtin.unrealized_conversion_cast"(%a#1) {k} : (i8) -> f32
			}) {demo.k} : () -> ()`, printer.AssumeVerified(), `
module @m attributes {demo.k} {
  %0:2 = unrealized_conversion_cast to i1, i8
  %1 = unrealized_conversion_cast %0#1 : i8 to f32 {k}
}
`},
		{"blocks", `
			"demo.f"() ({
			^entry(%c: i1):
			  "demo.br"(%c)[^join, ^join] : (i1) -> ()
			^dead:
			  "demo.end"() : () -> ()
			^join(%v: i1):
			  "demo.end"(%v) : (i1) -> ()
			}, {}) : () -> ()`, printer.Generic(), `
"builtin.module"() ({
  "demo.f"() ({
  ^bb0(%arg0: i1):
    "demo.br"(%arg0)[^bb2, ^bb2] : (i1) -> ()
  ^bb1:  // no predecessors
    "demo.end"() : () -> ()
  ^bb2(%0: i1):  // 2 preds: ^bb0, ^bb0
    "demo.end"(%0) : (i1) -> ()
  }, {
  }) : () -> ()
}) : () -> ()
`},
		{"locations", located, printer.DebugInfo(), `
#map = affine_map<(d0) -> (d0)>
module {
  %0 = "demo.a"() {m = #map} : () -> i1 loc(#loc2)
} loc(#loc)
#loc = loc(unknown)
#loc1 = loc("f":1:2)
#loc2 = loc("flag"(#loc1))
`},
		{"local scope", located, printer.LocalScope(), `
module {
  %0 = "demo.a"() {m = affine_map<(d0) -> (d0)>} : () -> i1
}
`},
		{"names", located, printer.NamesFromLocations(), `
#map = affine_map<(d0) -> (d0)>
module {
  %flag = "demo.a"() {m = #map} : () -> i1
}
`},
		{"names that need care", `%0 = "demo.a"() : () -> i1 loc("/a b")  %1 = "demo.a"() : () -> i1 loc(fused["f":1:1, "/a b"])`, printer.NamesFromLocations(), `
module {
  %_2Fa_b = "demo.a"() : () -> i1
  %_2Fa_b_0 = "demo.a"() : () -> i1
}
`},
		{"elided", constants, printer.ElideAbove(2), `
module {
  "demo.a"() {s = dense<1> : tensor<9xi8>, t = dense<[1, 2]> : tensor<2xi8>, u = dense_resource<__elided__> : tensor<3xi8>} : () -> ()
}
`},
		{"hex", constants, printer.HexAbove(2), `
module {
  "demo.a"() {s = dense<1> : tensor<9xi8>, t = dense<[1, 2]> : tensor<2xi8>, u = dense<"0x010203"> : tensor<3xi8>} : () -> ()
}
`},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) { checkText(t, printer.Sprint(parse(t, test.text), test.option), test.want) })
	}
}

func TestInvalidIRIsGeneric(t *testing.T) {
	root := parse(t, "module attributes {no_dialect} {}", parser.SkipVerify())
	checkText(t, printer.Sprint(root), `
"builtin.module"() ({
^bb0:
}) {no_dialect} : () -> ()
`)
}

func TestNestedOpKeepsItsNumbers(t *testing.T) {
	root := parse(t, `%a = "demo.a"() : () -> i1  %b = "demo.b"(%a) : (i1) -> i1`)
	checkText(t, fmt.Sprint(root.Region(0).Entry().Last()), `%1 = "demo.b"(%0) : (i1) -> i1`)
}

func TestResourcesOfOneNameAreKeptApart(t *testing.T) {
	ctx := ir.NewContext()
	module := builtin.NewModule(ctx).Op()
	names := []string{"demo.a", "demo.b"}
	for i, name := range names {
		module.SetAttribute(name, attr.DenseResourceOf(types.TensorOf(types.I8(ctx)), attr.NewResource(ctx, "w").SetData([]byte{byte(i)}, 1)))
	}
	again := parse(t, printer.Sprint(module))
	for i, name := range names {
		if got, err := attr.Values[int](again.Attribute(name)); err != nil || got[0] != i {
			t.Errorf("%s holds %v, %v, want [%d]", name, got, err, i)
		}
	}
}

// A disk takes a limited number of writes, and records the size of the largest.
type disk struct{ writesLeft, largest int }

var errFull = errors.New("disk full")

func (d *disk) Write(p []byte) (int, error) {
	if d.writesLeft--; d.writesLeft < 0 {
		return 0, errFull
	}
	d.largest = max(d.largest, len(p))
	return len(p), nil
}

func TestStreaming(t *testing.T) {
	const size = 4 << 20
	root := parse(t, fmt.Sprintf(`"demo.a"() {w = dense<"0x01%s"> : tensor<%dxi8>} : () -> ()`, strings.Repeat("00", size-1), size))
	roomy := disk{writesLeft: size}
	if err := printer.Fprint(&roomy, root); err != nil || roomy.largest > size/2 {
		t.Errorf("got %v, and a write of %d bytes", err, roomy.largest)
	}
	full := disk{writesLeft: 1}
	if err := printer.Fprint(&full, root); !errors.Is(err, errFull) || full.writesLeft != -1 {
		t.Errorf("got %v after %d failed writes, want %v after one", err, -full.writesLeft, errFull)
	}
}

// Here mlir-opt writes the alias, which it defines too late to read back.
func TestPropertyDoesNotUseALaterAlias(t *testing.T) {
	root := parse(t, `"demo.a"() <{at = loc("x")}> : () -> () loc("x")`, parser.NoImplicitModule())
	checkText(t, printer.Sprint(root, printer.DebugInfo()), `
"demo.a"() <{at = loc("x")}> : () -> () loc(#loc)
#loc = loc("x")
`)
}
