package irtest

import (
	"testing"

	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/parser"
)

// Parse reads and verifies text, which may have unregistered ops, and returns its
// module. It ends the test if that fails.
func Parse(t testing.TB, ctx *ir.Context, text string, options ...parser.Option) *ir.Operation {
	t.Helper()
	op, err := parser.ParseString(ctx, text, append([]parser.Option{parser.AllowUnregistered()}, options...)...)
	if err != nil {
		t.Fatal(err)
	}
	return op
}
