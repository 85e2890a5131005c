package opt_test

import (
	"context"
	"errors"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/dialects/fn"
	"github.com/gomlir/gomlir/internal/testing/llvmtest"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/opt"
	"github.com/gomlir/gomlir/pass"
)

const (
	unregistered = "--allow-unregistered-dialect"
	good         = `"demo.a"() : () -> ()` + "\n"
	goodOutput   = "module {\n  \"demo.a\"() : () -> ()\n}\n\n"
	bad          = `"demo.b"(%x) : (i32) -> ()` + "\n"
)

var tool = opt.Tool{Name: "my-opt"}

type result struct {
	Status         int
	Stdout, Stderr string
}

func run(input string, args ...string) result {
	var stdout, stderr strings.Builder
	status := tool.Run(args, strings.NewReader(input), &stdout, &stderr)
	return result{status, stdout.String(), stderr.String()}
}

func check[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func checkFailure(t *testing.T, got result, prefix, cause string) {
	t.Helper()
	if got.Status != 1 || !strings.HasPrefix(got.Stderr, prefix) || !strings.Contains(got.Stderr, cause) {
		t.Errorf("got status %d and %q, want 1 and a message that starts %q and holds %q", got.Status, got.Stderr, prefix, cause)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func writeFile(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file.mlir")
	must(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func TestAgreesWithReference(t *testing.T) {
	const (
		program = `%0 = "demo.a"() {m = affine_map<(i) -> (i + 1)>, w = dense<[1, 2, 3]> : tensor<3xi32>} : () -> i1 loc("flag")` + "\n"
		weights = `"demo.a"() {w = dense_resource<w> : tensor<1xi8>} : () -> ()
{-# dialect_resources: {builtin: {w: "0x0100000007"}} #-}
`
		marker = "// -----\n"
		split  = "--split-input-file --mlir-print-debuginfo"
	)
	long := `"demo.a"() {w = dense<[` + strings.Repeat("1, ", 200) + `2]> : tensor<201xi8>} : () -> ()`
	tests := []struct{ name, input, flags string }{
		{"plain", program, ""},
		{"empty", "", ""},
		{"generic", program, "-mlir-print-op-generic"},
		{"flag turned off", program, "--mlir-print-op-generic=false"},
		{"locations", program, "--mlir-print-debuginfo"},
		{"local scope", program, "--mlir-print-local-scope --mlir-print-debuginfo"},
		{"names", program, "--mlir-use-nameloc-as-prefix"},
		{"elided", program, "--mlir-elide-elementsattrs-if-larger=2"},
		{"hex", program, "--mlir-print-elementsattrs-with-hex-if-larger 0"},
		{"hex by default", long, ""},
		{"never hex", long, "--mlir-print-elementsattrs-with-hex-if-larger=-1"},
		{"no module", program, "--no-implicit-module"},
		{"no module for two ops", good + good, "--no-implicit-module"},
		{"resources", weights, ""},
		{"resources in local scope", weights, "--mlir-print-local-scope"},
		{"dash", program, "- -o -"},
		{"refused", bad, ""},
		{"chunks", program + marker + good + marker, split},
		{"chunks in local scope", good + marker + good, split + " --mlir-print-local-scope"},
		{"bad chunk", good + marker + bad + marker + good, split},
		{"no chunks", "", split},
		{"marker within a line", strings.TrimSpace(good) + " // ----- " + good, split},
		{"marker before a zero", good + "// -----0\n" + good, split},
		{"marker last", good + "// -----", "--split-input-file"},
		{"resources of two chunks", weights + marker + weights, split},
		{"own markers", good + "//cut\n" + good, "--split-input-file=//cut --output-split-marker=//next"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			args := append(strings.Fields(test.flags), unregistered)
			want, err := llvmtest.Opt(t, test.input, args...)
			got := run(test.input, args...)
			check(t, got.Stdout, want)
			if (got.Status != 0) != (err != nil) {
				t.Errorf("got status %d and %q, but the reference gave %v", got.Status, got.Stderr, err)
			}
		})
	}
}

func TestFlagsOnEitherSideOfFile(t *testing.T) {
	path := writeFile(t, good)
	for _, args := range [][]string{{unregistered, path}, {path, unregistered}, {path, unregistered[1:]}, {unregistered, "--", path}} {
		check(t, run("", args...), result{Stdout: goodOutput})
	}
}

func TestFailures(t *testing.T) {
	const own = "my-opt: error: "
	path := writeFile(t, "\n"+bad)
	deep := `"demo.a"() {a = [[[[[[[[1]]]]]]]]} : () -> ()`
	doubling := "#a = [1, 1, 1, 1]\n#b = [#a, #a, #a, #a]\n#c = [#b, #b, #b, #b]\n\"demo.a\"() {a = [#c, #c]} : () -> ()"
	tests := []struct {
		name, input   string
		args          []string
		prefix, cause string
	}{
		{"standard input", bad, []string{unregistered}, "<stdin>:1:10: error: ", "%x"},
		{"file", "", []string{unregistered, path}, path + ":2:10: error: ", "%x"},
		{"chunk of a file", "", []string{unregistered, path, "--split-input-file"}, path + ":2:10: error: ", "%x"},
		{"unregistered", good, nil, "<stdin>:1:", "demo"},
		{"depth", deep, []string{unregistered, "--max-depth=5"}, "<stdin>:1:", "5"},
		{"expansion", doubling, []string{unregistered, "--max-expansion=50"}, "<stdin>:", "50"},
		{"missing file", "", []string{path + ".missing"}, own, path + ".missing"},
		{"two files", "", []string{"a", "b"}, own, `"a" and "b"`},
		{"unknown flag", "", []string{"--fast"}, own, "-fast; see my-opt --help"},
		{"no value", "", []string{"-o"}, own, "-o"},
		{"bad number", "", []string{"--mlir-elide-elementsattrs-if-larger=-1"}, own, "0 or more"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			got := run(test.input, test.args...)
			checkFailure(t, got, test.prefix, test.cause)
			check(t, got.Stdout, "")
		})
	}
}

func TestSplitCarriesOnAfterBadChunk(t *testing.T) {
	text := "// -----\n" + good + "// -----\n" + bad + "// -----\n" + good
	for _, input := range []string{text, "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n")} {
		got := run(input, unregistered, "--split-input-file")
		checkFailure(t, got, "<stdin>:4:10: error: ", bad+"         ^")
		check(t, got.Stdout, goodOutput+"// -----\n// -----\n"+goodOutput)
	}
}

func TestWarningDoesNotFail(t *testing.T) {
	got := run(`"builtin.module"() <{colour = 1}> ({^bb0:}) : () -> ()`)
	if got.Status != 0 || !strings.Contains(got.Stderr, "warning: ") || !strings.Contains(got.Stderr, "colour") {
		t.Errorf("got %+v, want status 0 and a warning about the property", got)
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("disk full") }

func TestFailedStreams(t *testing.T) {
	for _, flag := range []string{"--mlir-print-local-scope", "--split-input-file", "--help"} {
		var stderr strings.Builder
		status := tool.Run([]string{flag}, strings.NewReader("module {}"), fullDisk{}, &stderr)
		checkFailure(t, result{Status: status, Stderr: stderr.String()}, "my-opt: error: ", "disk full")
	}
	for _, args := range [][]string{nil, {"--split-input-file"}} {
		var stdout, stderr strings.Builder
		status := tool.Run(args, iotest.ErrReader(errors.New("bad sector")), &stdout, &stderr)
		checkFailure(t, result{Status: status, Stderr: stderr.String()}, "my-opt: error: ", "bad sector")
	}
}

// shop is a dialect with no ops.
type shop struct{ ir.DialectDefinition }

func (shop) Name() string                              { return "shop" }
func (shop) Requires() []ir.Dialect                    { return nil }
func (s shop) Define(*ir.Context) ir.DialectDefinition { return s }
func (shop) OpNames() []string                         { return nil }

func TestInformation(t *testing.T) {
	var stdout strings.Builder
	status := opt.Tool{Dialects: []ir.Dialect{shop{}}}.Run([]string{"--show-dialects"}, nil, &stdout, os.Stderr)
	check(t, result{Status: status, Stdout: stdout.String()}, result{Stdout: "Available Dialects: builtin,shop\n"})

	for flag, want := range map[string]string{"--help": "\n  --max-depth n\n", "-h": "usage: my-opt ", "--version": "for MLIR 22\n"} {
		if got := run("", flag); got.Status != 0 || !strings.Contains(got.Stdout, want) {
			t.Errorf("%s gave %+v, want status 0 and %q", flag, got, want)
		}
	}
}

func TestPasses(t *testing.T) {
	mark := pass.Pass{Name: "mark", On: "func.func", Options: func(f *flag.FlagSet) pass.Func {
		name := f.String("as", "demo.seen", "the attribute")
		return func(_ context.Context, op *ir.Operation) error {
			op.SetAttribute(*name, attr.Unit(op.Context()))
			return nil
		}
	}}
	tool := opt.Tool{Name: "my-opt", Dialects: []ir.Dialect{fn.Dialect}, Passes: []pass.Pass{mark}}
	for args, want := range map[string][2]string{ // in the output, and in the messages
		"--mark":                            {"@f() attributes {demo.seen}"},
		"--mark=as=demo.x --mlir-timing":    {"{demo.x}", "  mark\n"},
		"--symbol-dce":                      {"module {\n}"},
		"--mark --mlir-print-ir-after-all":  {"demo.seen", "IR after mark //----- //\nfunc.func private @f() attributes"},
		"--view-op-graph":                   {"@f()", "digraph {"},
		"--pass-pipeline=any(mark{as=a.b})": {"{a.b}"},
		"--pass-pipeline=any(nonesuch)":     {"", `no pass named "nonesuch"`},
		"--pass-pipeline=any() --cse":       {"", "not both"},
		"--help":                            {"--mark=as=…: the attribute"},
	} {
		var out, messages strings.Builder
		status := tool.Run(strings.Fields(args), strings.NewReader("func.func private @f()"), &out, &messages)
		if (status == 0) != (want[0] != "") || !strings.Contains(out.String(), want[0]) || !strings.Contains(messages.String(), want[1]) {
			t.Errorf("%s: got status %d, and\n%s\n%s\nwant %q", args, status, &out, &messages, want)
		}
	}
}
