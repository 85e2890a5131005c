package printer_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/cf"
	"github.com/gomlir/gomlir/dialects/fn"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/parser"
	"github.com/gomlir/gomlir/printer"
)

// functions returns enough of them to be checked, surveyed and named a few at a time.
func functions() string {
	var text strings.Builder
	for i := range 700 {
		fmt.Fprintf(&text, `func.func @f%d(%%x: i32, %%m: memref<4xf32, affine_map<(d0) -> (d0 + %d)>>) {
			%%one = arith.constant 1 : index
			%%again = arith.constant 1 : index
			%%pair:2 = "demo.pair"(%%x) {map = affine_map<(d0) -> (d0 * %d)>} : (i32) -> (i32, i32)
			affine.for %%i = 0 to 4 { %%v = affine.load %%m[%%i floordiv 2] : memref<4xf32, affine_map<(d0) -> (d0 + %[2]d)>> }
			cf.br ^next(%%pair#1 : i32)
		^next(%%y: i32):
			return loc("end%[2]d")
		}
		func.func private @g%[1]d(i32)
		`, i, 1+i/3, 999-i)
		if i%100 == 99 {
			// Each would take the name of a generic op for its text, and so must be generic too.
			text.WriteString(strings.Repeat("my.label\n", 40+i/100) + "my.label \"last\"\n")
			text.WriteString(strings.Repeat("\"my.label\"() : () -> ()\n", 40+i/100) + "\"demo.op\"() : () -> ()\n")
		}
	}
	return text.String()
}

// TestAListOfFunctionsIsPrintedAsAnyRegionIs compares it with the same ops in an op
// that has a second region, and so is taken as a whole.
func TestAListOfFunctionsIsPrintedAsAnyRegionIs(t *testing.T) {
	strays := func(body *ir.Block) { // a use of another function's value, and a branch to its block
		first, last := body.First().Region(0), body.First()
		for op := range body.Ops() {
			if op.NumRegions() > 0 && !op.Region(0).Empty() {
				last = op
			}
		}
		first.Entry().Last().SetOperand(0, last.Region(0).Last().Arg(0))
		first.Entry().Last().SetSuccessor(0, last.Region(0).Last())
	}
	for name, c := range map[string]struct {
		reading []parser.Option
		change  func(*ir.Block)
		options []printer.Option
	}{
		"custom":               {},
		"generic":              {options: []printer.Option{printer.Generic()}},
		"locations":            {options: []printer.Option{printer.DebugInfo()}},
		"generic locations":    {options: []printer.Option{printer.Generic(), printer.DebugInfo()}},
		"kept names":           {reading: []parser.Option{parser.KeepNames()}, options: []printer.Option{printer.Generic()}},
		"one chosen number":    {change: func(b *ir.Block) { b.First().Region(0).Entry().Arg(0).SetName("0") }},
		"names from locations": {options: []printer.Option{printer.NamesFromLocations()}},
		"invalid":              {change: strays},
	} {
		t.Run(name, func(t *testing.T) {
			printed := func(second string) []string {
				ctx := ir.NewContext(affine.Dialect, arith.Dialect, cf.Dialect, fn.Dialect, careless{})
				root, err := parser.ParseString(ctx, `"demo.file"() ({`+functions()+"}"+second+") : () -> ()",
					append(c.reading, parser.AllowUnregistered(), parser.NoImplicitModule())...)
				if err != nil {
					t.Fatal(err)
				}
				if c.change != nil {
					c.change(root.Region(0).Entry())
				}
				text := printer.Sprint(root, c.options...)
				if strings.Contains(text, "<<unknown") || c.change == nil && c.options == nil && strings.Count(text, `"my.label"`) != 7*43 {
					t.Errorf("the text lacks names, or has the wrong ops in generic form")
				}
				return strings.Split(strings.Replace(text, "}, {\n})", "})", 1), "\n")
			}
			if diff := cmp.Diff(printed(", {}"), printed("")); diff != "" {
				t.Errorf("(-whole +list)\n%.2000s", diff)
			}
		})
	}
}
