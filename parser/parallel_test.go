package parser_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gomlir/gomlir/dialects/fn"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/parser"
	"github.com/gomlir/gomlir/printer"
)

// outcome returns all that reading text on a number of processors gives: the
// warnings, and then the IR or the error.
func outcome(text string, processors int, options ...parser.Option) string {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(processors))
	var out strings.Builder
	options = append(options, parser.AllowUnregistered(), parser.OnWarning(func(d *ir.Diagnostic) { fmt.Fprintln(&out, d) }))
	root, err := parser.ParseString(ir.NewContext(fn.Dialect, llvm.Dialect), text, options...)
	if err != nil {
		return out.String() + "failed: " + err.Error()
	}
	return out.String() + printer.Sprint(root, printer.DebugInfo())
}

// manyFunctions returns enough text to be read ahead. Before every hundredth
// function but the first comes odd, with the number of that function for each N.
func manyFunctions(odd string) string {
	var text strings.Builder
	for i := range 400 {
		if i > 0 && i%100 == 0 {
			text.WriteString(strings.ReplaceAll(odd, "N", fmt.Sprint(i)) + "\n")
		}
		fmt.Fprintf(&text, "  func.func @f%d(%%x: !t) -> !t {\n    // %s\n", i, strings.Repeat("-", 2000))
		text.WriteString("    %y = \"demo.use\"(%x) : (!t) -> !t loc(#late)\n    return %y : !t\n  }\n")
	}
	return text.String()
}

func TestParallelReadingChangesNothing(t *testing.T) {
	const prelude, postlude = "!t = tensor<2xf32>\n", "#late = loc(\"late\":1:2)\n"
	cases := map[string]struct{ odd, want string }{
		"functions alone": {``, `loc("late":1:2)`},
		"an error":        {`func.func @g(%x: !missing)`, "failed: "},
		"a late error":    {`"demo.a"() : () -> () loc(#missingN)`, "failed: "},
		"a warning":       {`"builtin.module"() <{extraN}> ({ ^b: }) : () -> ()`, "extra300"},
		"distinct":        {`"demo.a"() {a = distinct[7]<>, b = distinct[N]<>} : () -> ()`, "distinct[3]"},
		"a resource":      {`"demo.a"() {a = dense_resource<r> : tensor<1xi8>} : () -> ()`, "dense_resource<r>"},
		"outer values":    {`%vN = "demo.a"(%v200) : (i1) -> i1`, `"demo.a"(%1)`},
		"a captured name": {`%x = "demo.a"() : () -> i1`, "failed: "},
		"a named struct":  {`"demo.a"() {a = !llvm.struct<"s", (iN)>} : () -> ()`, "failed: "},
		"a false ending":  {"\"demo.a\"() ({\n// " + strings.Repeat("-", 150_000) + "\n  }, {\n\"demo.b\"() : () -> ()\n  }\n) : () -> ()", "demo.b"},
		"a late location": {"func.func private @gN() {\nreturn // " + strings.Repeat("-", 150_000) + "\n  }\nloc(\"after\")", `loc("after")`},
	}
	layouts := map[string]func(string) string{
		"top level":  func(s string) string { return s },
		"module":     func(s string) string { return "module {\n" + s + "}\n" },
		"two":        func(s string) string { return "module {\n" + s + "}\nmodule {\n" + s + "}\n" },
		"unindented": strings.NewReplacer("\n    ", "\n", "\n  ", "\n").Replace,
		"CRLF":       strings.NewReplacer("\n", "\r\n").Replace,
	}
	for name, c := range cases {
		for layoutName, layout := range layouts {
			text := prelude + layout(manyFunctions(c.odd)) + postlude
			want := outcome(text, 1)
			if !strings.Contains(want, c.want) || strings.Contains(want, "failed: ") != (c.want == "failed: ") {
				t.Errorf("%s, %s: want %q in %.300s", name, layoutName, c.want, want)
			}
			if diff := cmp.Diff(want, outcome(text, 3)); diff != "" {
				t.Errorf("%s, %s (-one processor +three):\n%s", name, layoutName, diff)
			}
		}
	}
	text, limit := prelude+manyFunctions("")+postlude, parser.MaxExpansion(20_000)
	if want, got := outcome(text, 1, limit), outcome(text, 3, limit); got != want || !strings.HasPrefix(got, "failed: ") {
		t.Errorf("past the limit on aliases, got %.300s\nwant %.300s", got, want)
	}
}

func TestLongHexadecimal(t *testing.T) {
	const size = 300_001
	digits := strings.Repeat("0123456789ABCD", size)[:2*size]
	read := func(digits string) string {
		return outcome(fmt.Sprintf(`"demo.a"() {a = dense<"0x%s"> : tensor<%dxi8>} : () -> ()`, digits, size), 3)
	}
	if !strings.Contains(read(digits), digits) {
		t.Error("the digits changed")
	}
	for name, bad := range map[string]string{
		"first": "g" + digits[1:], "middle": digits[:size] + "g" + digits[size+1:], "last": digits[1:] + "g", "odd": digits + "0",
	} {
		if got := read(bad); !strings.Contains(got, "two hexadecimal digits for each byte") {
			t.Errorf("%s: got %.200s", name, got)
		}
	}
}
