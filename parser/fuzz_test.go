package parser_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/gomlir/gomlir/internal/testing/irgen"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/parser"
	"github.com/gomlir/gomlir/printer"
)

// Fuzz with -fuzzminimizetime 20x: by default a minute goes on shrinking each new input.

// smallExpansion keeps each fuzzed input quick to print.
var smallExpansion = parser.MaxExpansion(1 << 20)

func addSeeds(f *testing.F) {
	f.Helper()
	for _, text := range samples(f, ".mlir") {
		f.Add(text)
	}
	for _, test := range refused {
		f.Add(strings.Replace(test.text, mark, "", 1))
	}
	g := irgen.New(newContext(), 1)
	for range 60 {
		f.Add(holding(g.Attribute().String()))
		f.Add(holding(g.Type().String()))
	}
}

// checkReadOrRefused checks that text gives either IR or a diagnostic.
func checkReadOrRefused(t *testing.T, text string) {
	t.Helper()
	root, err := parse(text, smallExpansion)
	if d := (*ir.Diagnostic)(nil); (root == nil) != errors.As(err, &d) {
		t.Errorf("%q gave %v and the error %v", text, root, err)
	}
}

func FuzzParse(f *testing.F) {
	addSeeds(f)
	f.Fuzz(checkReadOrRefused)
}

// FuzzRoundTrip checks that whatever is read can be printed and read again, and
// that its text then stays the same.
func FuzzRoundTrip(f *testing.F) {
	addSeeds(f)
	f.Fuzz(func(t *testing.T, text string) {
		root, err := parse(text, smallExpansion)
		if err != nil {
			return
		}
		for _, options := range [][]printer.Option{{printer.DebugInfo()}, {printer.Generic(), printer.LocalScope()}} {
			first := printer.Sprint(root, options...)
			second := printer.Sprint(mustParse(t, first), options...)
			// As in mlir-opt, each reading may simplify an affine expression further.
			if !strings.Contains(first, "affine_") {
				check(t, second, first)
			}
		}
	})
}
