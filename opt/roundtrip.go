package opt

import (
	"bytes"
	"io"
	"strings"

	"github.com/gomlir/gomlir/bytecode"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/parser"
	"github.com/gomlir/gomlir/printer"
)

// roundTrip checks that root is the same after it is written in each form, and read again.
func (j *job) roundTrip(root *ir.Operation) error {
	whole := func(op *ir.Operation) string {
		return printer.Sprint(op, printer.Generic(), printer.DebugInfo(), printer.LocalScope())
	}
	want := whole(root)
	for _, form := range []struct {
		name  string
		write func(io.Writer) error
	}{
		{"custom form", func(w io.Writer) error { return printer.Fprint(w, root, printer.DebugInfo()) }},
		{"generic form", func(w io.Writer) error { return printer.Fprint(w, root, printer.DebugInfo(), printer.Generic()) }},
		{"bytecode", func(w io.Writer) error { return bytecode.Write(w, root) }},
	} {
		var written bytes.Buffer
		if err := form.write(&written); err != nil {
			return err
		}
		again, err := parser.Parse(j.newContext(), &written, j.parserOptions(parser.NoImplicitModule(), parser.Filename(form.name))...)
		if err != nil {
			return root.Errorf("its %s cannot be read back: %v", form.name, err)
		}
		if got := whole(again); got != want {
			was, is := firstDifference(want, got)
			return root.Errorf("its %s reads back as other IR: %q became %q", form.name, was, is)
		}
	}
	return nil
}

// firstDifference returns the first lines in which two texts differ.
func firstDifference(a, b string) (x, y string) {
	for x == y && (a != "" || b != "") {
		x, a, _ = strings.Cut(a, "\n")
		y, b, _ = strings.Cut(b, "\n")
	}
	return strings.TrimSpace(x), strings.TrimSpace(y)
}
