package parser_test

import (
	"strings"
	"testing"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/parser"
	"github.com/gomlir/gomlir/printer"
	"github.com/gomlir/gomlir/types"
)

// These tests are of what gomlir does otherwise than mlir-opt, on purpose.

func TestWhatIsPrintedReadsBackTheSame(t *testing.T) {
	for _, text := range []string{
		`@""`,
		"affine_map<(a) -> (a - 9223372036854775807 - 1)>",
		"0x3FFF8000000000000001 : f80",
		"0x3FFF0000000000000000000000000001 : f128",
		"memref<2xf32, #demo.space<1>>",
		"vector<2x!demo.lane>",
	} {
		ctx := newContext()
		first, err := parser.ParseAttribute(ctx, text, parser.AllowUnregistered())
		if err != nil {
			t.Errorf("%s: %v", text, err)
		} else if second, err := parser.ParseAttribute(ctx, first.String(), parser.AllowUnregistered()); second != first {
			t.Errorf("%s was printed as %v, which reads as %v, %v", text, first, second, err)
		}
	}
}

func TestDenseOfUnregisteredType(t *testing.T) {
	const text = "dense<[1, 2]> : !demo.tile<2xi8>"
	check(t, firstOp(mustParse(t, holding(text))).Attribute("v").String(), text)
}

func TestAliasesInUnregisteredBodiesStillResolve(t *testing.T) {
	root := mustParse(t, "!elem = f32\n#width = 8 : i32\n"+holding("[!demo.ptr<!elem>, #demo.vec<#width>]"))
	got := printer.Sprint(root)
	for use, meaning := range map[string]string{"!elem": "f32", "#width": "8 : i32"} {
		if !strings.Contains(got, meaning) || strings.Contains(got, use) && !strings.Contains(got, use+" = ") {
			t.Errorf("the meaning of %s is lost:\n%s", use, got)
		}
	}
}

func TestUnknownPropertyGivesAWarning(t *testing.T) {
	var warnings []*ir.Diagnostic
	mustParse(t, `"builtin.module"() <{misspelled = 2}> ({^bb0:}) : () -> ()`,
		parser.OnWarning(func(d *ir.Diagnostic) { warnings = append(warnings, d) }))
	if len(warnings) != 1 || warnings[0].Severity != ir.Warning || !strings.Contains(warnings[0].Message, "misspelled") {
		t.Errorf("got the warnings %v", warnings)
	}
}

func TestShortResourceCannotBeRead(t *testing.T) {
	root := mustParse(t, holding("dense_resource<k> : tensor<9xi32>")+`{-# dialect_resources: {builtin: {k: "0x0100000007"}} #-}`)
	_, err := attr.Values[int32](firstOp(root).Attribute("v"))
	checkError(t, err, "expected 9 elements")
}

func TestUnregisteredLayout(t *testing.T) {
	for _, text := range []string{`memref<4x4xi8, #demo.tiled<2, 2>, "L1">`, "memref<4xi8, #demo.tiled<2>, 0>"} {
		got := firstOp(mustParse(t, holding(text))).Attribute("v").(*attr.Type).Value().(*types.MemRef)
		if _, ok := got.Layout().(*attr.Opaque); !ok || got.String() != text {
			t.Errorf("%s is read as %v, with the layout %v", text, got, got.Layout())
		}
	}
}
