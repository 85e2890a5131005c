package dialects_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects"
	"github.com/gomlir/gomlir/internal/testing/llvmtest"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/parser"
	"github.com/gomlir/gomlir/printer"
)

func TestDeclarations(t *testing.T) {
	for _, d := range dialects.All() {
		if err := define.Check(d); err != nil {
			t.Error(err)
		}
	}
}

// TestEveryOpIsRegistered shows that there are as many ops as MLIR 22 has, that
// mlir-opt knows each, and that it gives each the same default properties.
func TestEveryOpIsRegistered(t *testing.T) {
	const allDialects, allOps = 48, 2633
	ctx := ir.NewContext(dialects.All()...)
	var lines []string
	for _, d := range dialects.All() {
		for _, name := range ctx.DefinitionOf(d).OpNames() {
			lines = append(lines, fmt.Sprintf("%q() : () -> ()", name))
		}
	}
	if len(ctx.Dialects()) != allDialects || len(lines) != allOps {
		t.Errorf("found %d dialects with %d ops, want %d with %d", len(ctx.Dialects()), len(lines), allDialects, allOps)
	}

	input := strings.Join(lines, "\n")
	want, err := llvmtest.Opt(t, input, generic, "--mlir-very-unsafe-disable-verifier-on-parsing", "--verify-each=false", "--mlir-print-local-scope")
	if err != nil {
		t.Fatal(err)
	}
	module, err := parser.ParseString(ctx, input, parser.SkipVerify())
	if err != nil {
		t.Fatal(err)
	}
	for op := range module.Walk() {
		op.SetAttribute("linalg.memoized_indexing_maps", nil) // which mlir-opt adds as it verifies
	}
	// MLIR stores segment sizes natively, so it has them even where none were given.
	clean := func(text string) string { return strings.TrimSpace(noSegments.ReplaceAllString(text, "")) }
	same(t, "default properties", clean(want), clean(printer.Sprint(module, printer.Generic(), printer.LocalScope())))
}

var noSegments = regexp.MustCompile(` <\{((operand|result)SegmentSizes = array<[^>]*>(, )?)+\}>|, (operand|result)SegmentSizes = array<[^>]*>|(operand|result)SegmentSizes = array<[^>]*>, `)
