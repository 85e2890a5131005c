package irtest

import (
	"fmt"

	"github.com/google/go-cmp/cmp"

	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/printer"
)

// Options lets go-cmp compare values that hold IR.
//
// Ops, types, attributes and locations are compared as text, so they may be of
// different Contexts, and a diff shows the lines that differ. Ops are printed
// with the given options: their locations count only with [printer.DebugInfo].
// Values, blocks and regions are equal only to themselves.
func Options(printing ...printer.Option) cmp.Option {
	text := func(op *ir.Operation) string {
		if op == nil || op.Erased() {
			return op.String()
		}
		return printer.Sprint(op, printing...)
	}
	return cmp.Options{
		cmp.Transformer("Op", text),
		cmp.Transformer("View", func(v ir.View) string { return text(v.Op()) }),
		cmp.Transformer("Type", func(t ir.Type) string { return fmt.Sprint(t) }),
		cmp.Transformer("Attribute", func(a ir.Attribute) string { return fmt.Sprint(a) }),
		cmp.Transformer("Location", ir.Location.String),
		cmp.Comparer(same[ir.Value]),
		cmp.Comparer(same[ir.Block]),
		cmp.Comparer(same[ir.Region]),
	}
}

func same[T any](a, b *T) bool { return a == b }

// Diff returns the lines in which the text of two ops differs, marked with - for
// want and + for got, or "" if there are none. It compares as [Options] does.
func Diff(want, got *ir.Operation, printing ...printer.Option) string {
	return cmp.Diff(want, got, Options(printing...))
}
