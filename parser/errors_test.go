package parser_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/gomlir/gomlir/internal/testing/llvmtest"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/parser"
)

// In each refused text, ‸ marks where the error is.
const mark = "‸"

var refused = []struct{ text, cause string }{
	// Numbers and strings.
	{holding("‸128 : si8"), "si8"},
	{holding("‸300 : i8"), "i8"},
	{holding("‸-1 : ui16"), "ui16"},
	{holding("‸18446744073709551616"), "i64"},
	{holding("‸12 : f32"), "f32"},
	{holding("‸1.5 : i32"), "i32"},
	{holding("‸-0x7F800000 : f32"), "sign"},
	{holding("‸0x10000 : f16"), "f16"},
	{holding("3‸e-07 : f32"), "e"},
	{holding("‸NaN : f64"), "NaN"},
	{holding(`"a‸\u00a0"`), "backslash"},
	{holding("\"one‸\ntwo\""), "string"},

	// Types.
	{holding("‸i16777216"), "16777215"},
	{holding("tensor<‸-1x4xf32>"), "-"},
	{holding("‸tensor<2xnone>"), "none"},
	{holding("‸vector<0x4xf32>"), "at least 1"},
	{holding("vector<[2‸x8]xf32>"), "]"},
	{holding("‸complex<index>"), "index"},
	{holding("‸memref<2xf32, strided<[1, 1]>>"), "layout"},

	// Collections and elements.
	{holding(`{k = 1, ‸"k" = 2}`), "k"},
	{holding("[1 ‸2]"), "]"},
	{holding("array<i1: ‸1>"), "true"},
	{holding("dense<[[1, 2], ‸[3]]> : tensor<2x2xi32>"), "shape"},
	{holding("‸dense<[1, 2, 3, 4]> : tensor<2x2xi32>"), "tensor<2x2xi32>"},
	{holding("dense<[‸4, 8]> : tensor<2xf64>"), "f64"},
	{holding(`‸dense<"0x010203"> : tensor<2xi16>`), "bytes"},
	{holding("‸dense<1> : tensor<?xi8>"), "static"},
	{holding("‸sparse<[[5]], [1]> : tensor<2xi8>"), "outside"},
	{holding("[distinct[0]<1>, ‸distinct[0]<2>]"), "distinct"},
	{holding("affine_map<(a, b) -> (a ‸* b)>"), "affine"},
	{holding("affine_map<(a) -> (‸b)>"), "b"},
	{holding("affine_map<(a, ‸a) -> (a)>"), "a"},
	{holding("#demo.x<‸[1, 2>"), "]"},

	// Aliases and resources.
	{holding("‸!missing"), "!missing"},
	{holding("‸#missing"), "#missing"},
	{"!t = i8\n‸!t = i16", "!t"},
	{"‸#a.b = 1", "."},
	{`"demo.op"() : () -> () loc(‸#nowhere)`, "#nowhere"},
	{"#n = 1\n" + `"demo.op"() : () -> () loc(‸#n)`, "location"},
	{`{-# dialect_resources: {builtin: {k: ‸"0x0300000007"}} #-}`, "power of two"},
	{`{-# dialect_resources: {‸demo: {k: "0x01000000"}} #-}`, "demo"},

	// Ops, values and blocks.
	{"‸demo.short 1 : i32", "generic form"},
	{`‸"builtin.unknown"() : () -> ()`, "builtin.unknown"},
	{`"demo.op"() : ‸i32`, "function type"},
	{`"demo.op"(‸%ghost) : (i8) -> ()`, "%ghost"},
	{`‸%p, %q = "demo.op"() : () -> (i1, i1, i1)`, "3"},
	{`%p:2 = "demo.op"() : () -> (i1, i1)` + "\n" + `"demo.op"(‸%p#2) : (i1) -> ()`, "%p"},
	{`%v = "demo.op"() : () -> i1` + "\n" + `‸%v = "demo.op"() : () -> i1`, "%v"},
	{`%v = "demo.op"() : () -> i1` + "\n" + `"demo.op"(‸%v) : (i8) -> ()`, "i8"},
	{`"demo.op"(%v) : (i8) -> ()` + "\n" + `‸%v = "demo.op"() : () -> i16`, "i16"},
	{`"demo.op"() ({ "demo.br"()[‸^absent] : () -> () }) : () -> ()`, "^absent"},
	{"\"demo.op\"() ({\n^a:\n‸^a:\n}) : () -> ()", "^a"},
	{"module {‸", "end"},

	// The verifier's errors quote the source too.
	{`%x = "demo.op"() : () -> i1` + "\nmodule {\n  ‸" + `"demo.op"(%x) : (i1) -> ()` + "\n}", "isolated"},
	{"module @a {}\n‸module @a {}", "a"},
}

func TestRefusals(t *testing.T) {
	for _, test := range refused {
		before, after, _ := strings.Cut(test.text, mark)
		text := before + after
		line, column := 1+strings.Count(before, "\n"), len(before)-strings.LastIndex(before, "\n")
		root, err := parse(text)
		var d *ir.Diagnostic
		if !errors.As(err, &d) || root != nil {
			t.Errorf("%s: got %v, want a diagnostic and no op", test.text, err)
			continue
		}
		place := fmt.Sprintf("<stdin>:%d:%d: error: ", line, column)
		excerpt := strings.Split(text, "\n")[line-1] + "\n" + strings.Repeat(" ", column-1) + "^"
		if !strings.HasPrefix(d.Error(), place) || !strings.Contains(d.Message, test.cause) || d.Excerpt != excerpt {
			t.Errorf("%s: want %q in the message and the line quoted, got\n%v", test.text, test.cause, err)
		}
	}
}

func TestReferenceRefusesTheSame(t *testing.T) {
	for _, test := range refused {
		if _, err := llvmtest.Opt(t, strings.Replace(test.text, mark, "", 1), "--allow-unregistered-dialect"); err == nil {
			t.Errorf("mlir-opt reads %s", test.text)
		}
	}
}

func TestEveryPrefixIsReadOrRefused(t *testing.T) {
	for _, text := range samples(t, ".mlir") {
		for end := range len(text) {
			checkReadOrRefused(t, text[:end])
		}
	}
}

func TestDepthLimit(t *testing.T) {
	nest := func(open, core, end string, n int) string {
		return strings.Repeat(open, n) + core + strings.Repeat(end, n)
	}
	for name, nested := range map[string]func(n int) string{
		"regions":      func(n int) string { return nest(`"demo.op"() ({`, "", "}) : () -> ()", n) },
		"modules":      func(n int) string { return nest("module {", "", "}", n) },
		"types":        func(n int) string { return holding(nest("tuple<", "", ">", n)) },
		"functions":    func(n int) string { return holding(nest("(", "i1", ") -> ()", n)) },
		"arrays":       func(n int) string { return holding(nest("[", "", "]", n)) },
		"dictionaries": func(n int) string { return holding(nest("{a = ", "1", "}", n)) },
		"locations":    func(n int) string { return holding("loc(" + nest(`"n"(`, "unknown", ")", n) + ")") },
		"brackets":     func(n int) string { return holding("affine_map<(i) -> (" + nest("(", "i", ")", n) + ")>") },
		"negations":    func(n int) string { return holding("affine_map<(i) -> (" + nest("-", "i", "", n) + ")>") },
		"elements": func(n int) string {
			return holding("dense<" + nest("[", "1", "]", n) + "> : tensor<" + strings.Repeat("1x", n) + "i8>")
		},
		"aliases": func(n int) string { return aliases(n, "tuple<!t%[1]d>") },
	} {
		t.Run(name, func(t *testing.T) {
			mustParse(t, nested(500))
			_, err := parse(nested(500), parser.MaxDepth(77))
			checkError(t, err, "77")
			_, err = parse(nested(50_000))
			checkError(t, err, "parser.MaxDepth (--max-depth)")
		})
	}
}

// aliases returns an op that uses the last of n aliases, each of which is the
// format applied to the number of the one before.
func aliases(n int, format string) string {
	var b strings.Builder
	b.WriteString("!t0 = i32\n")
	for i := range n {
		fmt.Fprintf(&b, "!t%[2]d = "+format+"\n", i, i+1)
	}
	return b.String() + holding(fmt.Sprint("!t", n))
}

func TestExpansionLimit(t *testing.T) {
	const doubled = "tuple<!t%[1]d, !t%[1]d>"
	mustParse(t, aliases(12, doubled))
	_, err := parse(aliases(12, doubled), parser.MaxExpansion(1234))
	checkError(t, err, "1234")
	_, err = parse(aliases(70, doubled))
	checkError(t, err, "parser.MaxExpansion (--max-expansion)")
}

func TestMessagesStayShort(t *testing.T) {
	long := strings.Repeat("9", 1<<18)
	for _, text := range []string{holding(long), holding(`"` + long + `" ?`), holding("!t" + long)} {
		if _, err := parse(text); err == nil || len(err.Error()) > 5000 {
			t.Errorf("got an error of %d bytes", len(fmt.Sprint(err)))
		}
	}
}
