package parser_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/parser"
)

// TestLongTextReadsAsShortText checks what is remembered only in a long file: each
// line, repeated, must give the op that it gives alone.
func TestLongTextReadsAsShortText(t *testing.T) {
	const prelude = "!t = tensor<2xf32>\n%x = \"demo.def\"() : () -> i8\n"
	lines := []string{
		`"demo.a"(%x) <{p = 1}> {q = distinct[0]<>} : (i8) -> !t`,
		`"demo.b"(%x) <{p = 1}> {q = distinct[0]<>} : (i8) -> !t`,
		`"demo.a"() {s = " loc("} : () -> (i1, i8) loc("f":1:2)`,
		`"demo.a"() : () -> i1 // a comment`,
		`"demo.a"() : () -> i1 "demo.second"() : () -> ()`,
		`"demo.a"() ({ "demo.a"() : () -> () }) : () -> ()`,
		"\"demo.a\"() : () -> i1\n loc(\"later\")",
		"\"demo.a\"() : () ->\n i64\r",
		`"builtin.module"() <{sym_visibility = "public", extra}> ({ ^b: }) : () -> ()`,
	}
	const repeats = 200
	ctx, warnings := ir.NewContext(), 0
	opsOf := func(text string) []string {
		root, err := parser.ParseString(ctx, prelude+text, parser.AllowUnregistered(), parser.OnWarning(func(*ir.Diagnostic) { warnings++ }))
		if err != nil {
			t.Fatal(err)
		}
		var ops []string
		for op := range root.Region(0).Entry().Ops() {
			ops = append(ops, fmt.Sprint(op.Name(), op.NumOperands(), op.NumRegions(), op.ResultTypes(),
				maps.Collect(op.Properties()), maps.Collect(op.Attributes()), op.Loc().Kind()))
		}
		return ops[1:]
	}
	text := strings.Join(lines, "\n") + "\n"
	if diff := cmp.Diff(slices.Repeat(opsOf(text), repeats), opsOf(strings.Repeat(text, repeats))); diff != "" || warnings != 1+repeats {
		t.Errorf("%d warnings, and (-want +got):\n%s", warnings, diff)
	}
	_, err := parser.ParseString(ctx, prelude+strings.Repeat(lines[0]+"\n", 999)+strings.Replace(lines[0], "%x", "%x, %x", 1)+"\n", parser.AllowUnregistered())
	if err == nil || !strings.Contains(err.Error(), ":1002:") {
		t.Errorf("got %v for an operand too many", err)
	}
}
