package opt_test

import (
	"io"
	"strings"
	"testing"

	"github.com/gomlir/gomlir/opt"
)

func TestVerifyDiagnostics(t *testing.T) {
	const (
		use   = `"demo.use"(%x) : (i1) -> ()`
		twice = `%x = "demo.a"() : () -> i1` + "\n" + `%x = "demo.b"() : () -> i1 // expected-error {{twice}}`
	)
	for _, tt := range []struct{ name, flag, input, complaint string }{
		{"same line", "", use + " // expected-error {{not defined}}", ""},
		{"offset", "", "// expected-error@+2 {{not defined}}\r\n\r\n" + use, ""},
		{"above", "", use + "\n// expected-error @above {{not defined}}", ""},
		{"below", "", "// expected-note @below {{first}}\n" + twice, ""},
		{"pattern", "", use + " // expected-error-re {{%{{[a-z]+}} is not}}", ""},
		{"chunks", "", "module {}\n// -----\n// expected-error @below {{not defined}}\n" + use, ""},
		{"error left out", "=only-expected", use, ""},
		{"note left out", "", twice, ""},
		{"other note", "", "// expected-note @below {{elsewhere}}\n" + twice, `"elsewhere" did not occur`},
		{"other words", "", use + " // expected-error {{elsewhere}}", `"elsewhere" did not occur`},
		{"other line", "", "// expected-error {{not defined}}\n" + use, "2:12: error: unexpected error"},
		{"nothing wrong", "", "module {} // expected-warning {{x}}", `1:14: error: the expected warning "x" did not occur`},
		{"bad pattern", "", "// expected-error-re {{{{(}}}}", "error parsing regexp"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			var messages strings.Builder
			args := []string{"--allow-unregistered-dialect", "--split-input-file", "--verify-diagnostics" + tt.flag}
			status := opt.Tool{Name: "opt"}.Run(args, strings.NewReader(tt.input), io.Discard, &messages)
			if (status == 0) != (tt.complaint == "") || !strings.Contains(messages.String(), tt.complaint) {
				t.Errorf("status %d with messages %q, want the complaint %q", status, &messages, tt.complaint)
			}
		})
	}
}

func TestErrorsOfEachIsolatedOp(t *testing.T) {
	const faulty = "module {\n// expected-error@+1 {{attribute's name}}\nmodule attributes {plain} {}\n}\n"
	check(t, run(faulty+faulty+faulty, "--verify-diagnostics"), result{})
	checkFailure(t, run(faulty+"module attributes {other} {}", "--verify-diagnostics"), "<stdin>:5:1: error: unexpected error", "module attributes {other} {}")
}

func TestLastPipelineCounts(t *testing.T) {
	const text, dce = `module @m attributes {sym_visibility = "private"} {}  module {}`, "builtin.module(symbol-dce)"
	check(t, run(text, "--pass-pipeline="+dce, "-p", "builtin.module(cse)"), run(text))
	check(t, run(text, "-p", "builtin.module(cse)", "--pass-pipeline="+dce), run("module { module {} }"))
}
