package dialects_test

import (
	"strings"
	"testing"

	"github.com/gomlir/gomlir/dialects"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/parser"
	"github.com/gomlir/gomlir/printer"
)

func read(text string) (*ir.Operation, error) {
	return parser.ParseString(ir.NewContext(dialects.All()...), text, parser.AllowUnregistered(), parser.MaxExpansion(1<<20))
}

// FuzzDialects checks that no text, in custom or generic form, makes a dialect's
// parser, verifier or printer panic, and that valid IR survives the generic form.
func FuzzDialects(f *testing.F) {
	for _, file := range testFiles(f) {
		for chunk := range strings.SplitSeq(file.text, marker) {
			f.Add(chunk)
			if root, err := read(chunk); err == nil {
				f.Add(printer.Sprint(root, printer.Generic()))
			}
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		root, err := read(text)
		if err != nil {
			return
		}
		printer.Sprint(root, printer.AssumeVerified(), printer.DebugInfo())
		if _, err := read(printer.Sprint(root, printer.Generic())); err != nil {
			t.Errorf("the generic form is refused: %v", err)
		}
	})
}
