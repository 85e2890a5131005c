package define_test

import (
	"strings"
	"testing"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/parser"
	"github.com/gomlir/gomlir/printer"
)

// A sample is a dialect named s that one test declares.
type sample struct{ *define.Dialect }

func (sample) Name() string                                  { return "s" }
func (sample) Requires() []ir.Dialect                        { return nil }
func (s sample) Define(ctx *ir.Context) ir.DialectDefinition { return s.Dialect.Define(ctx, "s") }

// withOp returns the dialect whose one op, s.op, has the declaration.
func withOp(op define.Op) sample {
	op.Name = "op"
	return sample{&define.Dialect{Ops: []define.Op{op}}}
}

// prelude defines the values that the tests' ops use: %0#0 to %0#3.
const prelude = `%0:4 = "demo.values"() : () -> (i32, i32, f32, tensor<2xf32>)` + "\n"

func (s sample) parse(text string) (*ir.Operation, error) {
	return parser.ParseString(ir.NewContext(s), prelude+text, parser.AllowUnregistered())
}

// reprint reads text after the prelude, and returns how it is printed.
func (s sample) reprint(t *testing.T, text string, options ...printer.Option) string {
	t.Helper()
	root, err := s.parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(printer.Sprint(root.Region(0).Entry().Last(), options...))
}

func wantError(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("got the error %v, want one with %q", err, words)
	}
}
