package pass_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/irtest"
	"github.com/gomlir/gomlir/parser"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/printer"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/symbol"
)

func functions(tb testing.TB, n int) *ir.Operation {
	tb.Helper()
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, "func.func @f%d() {\n  return\n}\n", i)
	}
	return irtest.Parse(tb, newContext(), text.String(), parser.Filename("in.mlir"))
}

func named(name string, run func(op *ir.Operation) error) pass.Pass {
	return pass.Pass{Name: name, Run: func(_ context.Context, op *ir.Operation) error { return run(op) }}
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got the error %v, want one with %q", err, part)
		}
	}
}

func TestOrderAndNesting(t *testing.T) {
	root := irtest.Parse(t, newContext(), `func.func private @a()  module @m { func.func private @b() }  func.func private @c()`)
	idle := func(name string) pass.Pass { return named(name, func(*ir.Operation) error { return nil }) }
	onFunctions := idle("implicit")
	onFunctions.On = "func.func"
	p, err := pass.Parse(" builtin.module( first, func.func(x,y), builtin.module(any(x)), implicit, any() ) ",
		[]pass.Pass{idle("first"), idle("x"), idle("y"), onFunctions})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	report := pass.AfterEach(func(name string, op *ir.Operation, _ time.Duration) {
		own, _ := symbol.Name(op)
		got = append(got, name+"@"+own)
	})
	if err := pass.Run(t.Context(), root, []pass.Pass{p}, report, pass.Serial()); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(strings.Fields("first@ x@a y@a x@c y@c x@b implicit@a implicit@c"), got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestIsolatedOpsRunAtOnce(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	var arrived sync.WaitGroup
	arrived.Add(2)
	meet := named("meet", func(op *ir.Operation) error {
		arrived.Done()
		arrived.Wait()
		name, _ := symbol.Name(op)
		return errors.New("failed in " + name)
	})
	wantError(t, pass.Run(t.Context(), functions(t, 2), []pass.Pass{pass.Nest("func.func", meet)}), "pass meet: failed in f0")
}

func TestInvalidIRNamesThePass(t *testing.T) {
	behead := []pass.Pass{pass.Nest("func.func", named("behead", func(op *ir.Operation) error {
		op.Region(0).Entry().Last().Erase()
		return nil
	}))}
	wantError(t, pass.Run(t.Context(), functions(t, 50), behead), "in.mlir:1:1: error", "after the pass behead")
	if err := pass.Run(t.Context(), functions(t, 50), behead, pass.SkipVerify()); err != nil {
		t.Error(err)
	}
	rename := pass.Nest("func.func", named("rename", func(op *ir.Operation) error { symbol.SetName(op, "same"); return nil }))
	wantError(t, pass.Run(t.Context(), functions(t, 2), []pass.Pass{rename}), "after the passes on func.func")
}

func TestCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	runs := 0
	stop := named("stop", func(*ir.Operation) error { runs++; cancel(); return nil })
	if err := pass.Run(ctx, functions(t, 9), []pass.Pass{pass.Nest("func.func", stop)}, pass.Serial()); !errors.Is(err, context.Canceled) || runs != 1 {
		t.Errorf("got %v after %d runs, want it cancelled after one", err, runs)
	}
}

func TestNestNeedsAnIsolatedOp(t *testing.T) {
	for _, name := range []string{"scf.for", "func.fnuc"} {
		wantError(t, pass.Run(t.Context(), functions(t, 1), []pass.Pass{pass.Nest(name, pass.CSE())}), name, "isolated")
	}
}

func TestPipelineErrors(t *testing.T) {
	for text, want := range map[string]string{
		"":                                   "column 1: expected the name",
		"cse":                                "as in builtin.module(cse)",
		"any(cse":                            "column 8: expected a comma or )",
		"any(cse,)":                          "column 9: expected the name",
		"any(cse) x":                         `expected the end, found "x"`,
		"any(cse, unheard)":                  `column 10: there is no pass named "unheard"`,
		"any(cse{a=1})":                      `cse has no option "a"`,
		"any(canonicalize{":                  "no closing }",
		"a(canonicalize{region-simplify=x})": "expected disabled, normal or aggressive",
		strings.Repeat("a(", 1000):           "nests more than",
	} {
		_, err := pass.Parse(text, pass.Builtin(io.Discard))
		wantError(t, err, want)
	}
}

func TestOptions(t *testing.T) {
	var got string
	echo := pass.Pass{Name: "echo", Options: func(f *flag.FlagSet) pass.Func {
		a, b, loud := f.String("a", "", ""), f.String("b", "", ""), f.Bool("loud", false, "")
		return func(context.Context, *ir.Operation) error { got = fmt.Sprint(*a, "|", *b, "|", *loud); return nil }
	}}
	p, err := pass.Parse(`any(echo{ a="x }, y" loud b={p {q}} })`, []pass.Pass{echo})
	if err == nil {
		err = pass.Run(t.Context(), functions(t, 0), []pass.Pass{p})
	}
	if want := "x }, y|p {q}|true"; err != nil || got != want {
		t.Errorf("got %q and %v, want %q", got, err, want)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("builtin.module(func.func(canonicalize{region-simplify='normal'},cse),symbol-dce)")
	f.Fuzz(func(t *testing.T, text string) {
		if p, err := pass.Parse(text, pass.Builtin(io.Discard)); err == nil && !strings.HasPrefix(strings.TrimSpace(text), p.On) {
			t.Errorf("%q is for %q", text, p.On)
		}
	})
}

func TestPatterns(t *testing.T) {
	mark := rewrite.Pattern{Name: "mark", Op: "func.return", Rewrite: func(r *rewrite.Rewriter, op *ir.Operation) bool {
		if op.Attribute("demo.seen") != nil {
			return false
		}
		r.Modify(op, func() { op.SetAttribute("demo.seen", attr.Bool(op.Context(), true)) })
		return true
	}}
	root, p := functions(t, 2), pass.Patterns("mark-returns", []rewrite.Pattern{mark})
	if err := p.Run(t.Context(), root); err != nil {
		t.Fatal(err)
	}
	if text := printer.Sprint(root); strings.Count(text, "return {demo.seen = true}") != 2 || !strings.Contains(p.Summary, "mark") {
		t.Errorf("the pass %q gave:\n%s", p.Summary, text)
	}
}

func TestStripDebugInfo(t *testing.T) {
	root := irtest.Parse(t, newContext(), `func.func @f(%x: i8 loc("a")) { return loc("b":1:2) }`)
	if err := pass.Run(t.Context(), root, []pass.Pass{pass.StripDebugInfo()}); err != nil {
		t.Fatal(err)
	}
	if text := printer.Sprint(root, printer.DebugInfo(), printer.LocalScope()); strings.Count(text, "loc(unknown)") != 4 {
		t.Errorf("want four unknown locations in:\n%s", text)
	}
}

func TestSymbolDCERefusesWhatMightBeATable(t *testing.T) {
	root := irtest.Parse(t, newContext(), `func.func private @f()  "demo.scope"() ({ "demo.use"() {of = @f} : () -> () }) : () -> ()`)
	wantError(t, pass.Run(t.Context(), root, []pass.Pass{pass.SymbolDCE()}), "demo.scope", "cannot tell")
}

func TestGraph(t *testing.T) {
	root := irtest.Parse(t, newContext(), `func.func @f(%x: i8) {
		  %0 = "demo.\22];&lt;\\N\0A"(%x) {data = dense<1> : tensor<100xi8>} : (i8) -> i8
		  cf.br ^next(%0 : i8)
		^next(%y: i8):
		  return
		}`)
	var dot strings.Builder
	if err := pass.Run(t.Context(), root, []pass.Pass{pass.ViewOpGraph(&dot)}); err != nil {
		t.Fatal(err)
	}
	irtest.Golden(t, "testdata/graph.dot", dot.String())
}
