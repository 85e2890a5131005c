package opt_test

import (
	"context"
	"errors"
	"io"
	"regexp"
	"strings"
	"testing"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/opt"
	"github.com/gomlir/gomlir/pass"
)

func TestWatchingPasses(t *testing.T) {
	fail := pass.Pass{Name: "fail", Run: func(context.Context, *ir.Operation) error { return errors.New("no") }}
	tool := opt.Tool{Name: "t", Dialects: []ir.Dialect{arith.Dialect}, Passes: []pass.Pass{fail}}
	for flags, want := range map[string]string{
		"--mlir-print-ir-before-all":                             "before cse, before symbol-dce, before fail",
		"--mlir-print-ir-before=fail --mlir-print-ir-after=cse":  "after cse, before fail",
		"--mlir-print-ir-after-all":                              "after cse, after symbol-dce, after fail failed",
		"--mlir-print-ir-after-all --mlir-print-ir-after-change": "after cse, after fail failed",
		"--mlir-print-ir-after-failure --verify-roundtrip":       "after fail failed",
	} {
		var stderr strings.Builder
		tool.Run(strings.Fields(flags+" --cse --symbol-dce --fail"), strings.NewReader("%0 = arith.constant 1 : i8"), io.Discard, &stderr)
		var got []string
		for _, m := range regexp.MustCompile(`// IR (.*) //-`).FindAllStringSubmatch(stderr.String(), -1) {
			got = append(got, m[1])
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%s: got %q, want %s", flags, got, want)
		}
	}
	var list strings.Builder
	if tool.Run([]string{"--list-passes"}, nil, &list, &list); !strings.Contains(list.String(), "--fail") || !strings.Contains(list.String(), "--sccp") {
		t.Errorf("passes are missing from:\n%s", &list)
	}
}

// forgetful is a dialect whose op claims to lose nothing, and does not print its property.
type forgetful struct{}

func (forgetful) Name() string           { return "lossy" }
func (forgetful) Requires() []ir.Dialect { return nil }
func (forgetful) Define(ctx *ir.Context) ir.DialectDefinition {
	return (&define.Dialect{Ops: []define.Op{{
		Name: "op", Properties: []define.Property{{Name: "n", Optional: true}},
		Parse: func(*asm.Parser, *ir.Parts) {}, Print: func(*asm.Printer, *ir.Operation) {},
		Lossless: func(*ir.Operation) bool { return true },
	}}}).Define(ctx, "lossy")
}

func TestVerifyRoundTrip(t *testing.T) {
	var stderr strings.Builder
	tool := opt.Tool{Name: "t", Dialects: []ir.Dialect{forgetful{}}}
	status := tool.Run([]string{"--verify-roundtrip"}, strings.NewReader(`"lossy.op"() <{n = 1}> : () -> ()`), io.Discard, &stderr)
	if status != 1 || !strings.Contains(stderr.String(), "its custom form reads back as other IR") {
		t.Errorf("got the status %d and %q", status, &stderr)
	}
}
