package printer_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gomlir/gomlir/internal/testing/irgen"
	"github.com/gomlir/gomlir/internal/testing/llvmtest"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/parser"
	"github.com/gomlir/gomlir/printer"
)

// forms maps flags of mlir-opt to the options that mean the same.
var forms = map[string][]printer.Option{
	"":                         {printer.AssumeVerified()},
	"--mlir-print-op-generic":  {printer.Generic()},
	"--mlir-print-debuginfo":   {printer.DebugInfo()},
	"--mlir-print-local-scope": {printer.LocalScope()},

	"--mlir-print-debuginfo --mlir-print-op-generic":      {printer.DebugInfo(), printer.Generic()},
	"--mlir-print-debuginfo --mlir-print-local-scope":     {printer.DebugInfo(), printer.LocalScope()},
	"--mlir-print-debuginfo --mlir-use-nameloc-as-prefix": {printer.DebugInfo(), printer.NamesFromLocations()},
	"--mlir-elide-elementsattrs-if-larger=2":              {printer.ElideAbove(2)},
	"--mlir-print-elementsattrs-with-hex-if-larger=1":     {printer.HexAbove(1)},
}

// randomModules returns modules, each of which has its index as its seed.
func randomModules() []*ir.Operation {
	modules := make([]*ir.Operation, 100)
	if testing.Short() {
		modules = modules[:10]
	}
	for seed := range modules {
		modules[seed] = irgen.New(ir.NewContext(), uint64(seed)).Module()
	}
	return modules
}

func TestPrintParsePrintChangesNothing(t *testing.T) {
	modules := randomModules()
	for flags, options := range forms {
		t.Run(flags, func(t *testing.T) {
			t.Parallel()
			for seed, module := range modules {
				first := printer.Sprint(module, options...)
				if diff := cmp.Diff(first, printer.Sprint(parse(t, first), options...)); diff != "" {
					t.Fatalf("seed %d (-first +second):\n%s", seed, diff)
				}
			}
		})
	}
}

func TestReferenceAgrees(t *testing.T) {
	const marker = "// -----\n"
	modules := randomModules()
	var inputs []string
	for _, module := range modules {
		inputs = append(inputs, printer.Sprint(module, printer.Generic(), printer.DebugInfo()))
	}
	for flags, options := range forms {
		t.Run(flags, func(t *testing.T) {
			output, err := llvmtest.Opt(t, strings.Join(inputs, marker), strings.Fields(flags+" --split-input-file --allow-unregistered-dialect")...)
			if err != nil {
				t.Fatal(err)
			}
			outputs := strings.Split(output, marker)
			for seed, module := range modules {
				want := strings.TrimRight(outputs[seed], "\n") + "\n"
				if diff := cmp.Diff(want, printer.Sprint(module, options...)); diff != "" {
					t.Fatalf("seed %d (-mlir-opt +gomlir):\n%s", seed, diff)
				}
			}
		})
	}
}

func TestTextNamesTheSameValue(t *testing.T) {
	ctx := ir.NewContext()
	g := irgen.New(ctx, 1)
	// Each reading makes these anew.
	hasIdentity := func(text string) bool {
		return strings.Contains(text, "distinct[") || strings.Contains(text, "dense_resource<")
	}
	for range 2000 {
		typ, a := g.Type(), g.Attribute()
		if got, err := parser.ParseType(ctx, typ.String(), parser.AllowUnregistered()); err != nil || got != typ && !hasIdentity(typ.String()) {
			t.Errorf("%v reads as %v, %v", typ, got, err)
		}
		if got, err := parser.ParseAttribute(ctx, a.String(), parser.AllowUnregistered()); err != nil || got != a && !hasIdentity(a.String()) {
			t.Errorf("%v reads as %v, %v", a, got, err)
		}
	}
}
