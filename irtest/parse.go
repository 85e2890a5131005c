package irtest

import (
	"testing"

	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/parser"
)

// Parse reads and verifies text, which may have unregistered ops, and returns its
// module. It ends the test if that fails.
func Parse(tb testing.TB, ctx *ir.Context, text string, options ...parser.Option) *ir.Operation {
	tb.Helper()
	op, err := parser.ParseString(ctx, text, append([]parser.Option{parser.AllowUnregistered()}, options...)...)
	if err != nil {
		tb.Fatal(err)
	}
	return op
}
