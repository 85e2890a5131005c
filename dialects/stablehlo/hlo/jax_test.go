package hlo_test

import (
	"bytes"
	"encoding/json"
	"os"
	"regexp"
	"testing"

	"github.com/gomlir/gomlir/bytecode"
	"github.com/gomlir/gomlir/dialects/stablehlo"
	"github.com/gomlir/gomlir/dialects/stablehlo/hlo"
	"github.com/gomlir/gomlir/dialects/vhlo"
	"github.com/gomlir/gomlir/internal/testing/xlatest"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/parser"
	"github.com/gomlir/gomlir/printer"
	"github.com/gomlir/gomlir/verify"
)

// An export is one form of a program of testdata/exports.py.
type export struct {
	Program, Form string
	Data          []byte
	// Plain tells that it runs on one device and calls nothing back. Shape is that of its first argument.
	Plain bool
	Shape []int64
	// Written has each form in which it is handed back.
	Written map[string][]byte
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// changed returns e with a module that has been changed.
func (e export) changed(t *testing.T, form string, module *ir.Operation) export {
	t.Helper()
	must(t, verify.Op(module))
	e.Form, e.Written = form, map[string][]byte{"text": []byte(module.String())}
	return e
}

// TestExports opens each form of each program, and has jaxlib compare and run what is written back.
func TestExports(t *testing.T) {
	t.Parallel()
	program, err := os.ReadFile("testdata/exports.py")
	must(t, err)
	var exports, back []export
	must(t, json.Unmarshal(xlatest.Python(t, string(program), nil), &exports))
	if len(exports) < 4*30 {
		t.Fatalf("found only %d exports", len(exports))
	}
	dynamic := regexp.MustCompile(`[<x]\?x|dynamic_(broad|reshape|iota|pad|gather|conv|reduce|top|approx|rng)|real_dynamic|shape_assertion`)
	for _, e := range exports {
		module, err := parser.Parse(ir.NewContext(hlo.Dialects()...), bytes.NewReader(e.Data))
		if err != nil {
			t.Fatalf("%s as %s: %v", e.Program, e.Form, err)
		}
		must(t, stablehlo.CheckStrictly(module))
		var binary, portable bytes.Buffer
		must(t, bytecode.Write(&binary, module))
		must(t, vhlo.Write(&portable, module, vhlo.Newest))
		e.Written = map[string][]byte{"text": []byte(printer.Sprint(module, printer.DebugInfo())), "bytecode": binary.Bytes(), "artifact": portable.Bytes()}
		back = append(back, e)
		if e.Form != "export" || !e.Plain {
			continue
		}
		if dynamic.MatchString(module.String()) {
			must(t, hlo.Refine(module, e.Shape))
			if found := dynamic.FindString(module.String()); found != "" {
				t.Errorf("%s still has %s once it is refined", e.Program, found)
			}
			back = append(back, e.changed(t, "refined", module))
		}
		main, err := hlo.Main(module)
		must(t, err)
		if n := main.FunctionType().NumResults(); n > 1 {
			must(t, hlo.Prune(module, n-1))
			back = append(back, e.changed(t, "pruned", module))
		}
	}
	input, err := json.Marshal(back)
	must(t, err)
	var faults []string
	must(t, json.Unmarshal(xlatest.Python(t, string(program), input), &faults))
	for _, fault := range faults {
		t.Error(fault)
	}
}
