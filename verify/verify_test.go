package verify_test

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/parser"
	"github.com/gomlir/gomlir/types"
	"github.com/gomlir/gomlir/verify"
)

func ruleCases(tb testing.TB) []string {
	tb.Helper()
	text, err := os.ReadFile("testdata/rules.txt")
	if err != nil {
		tb.Fatal(err)
	}
	return strings.Split(strings.ReplaceAll(string(text), "\r\n", "\n"), "// ----- ")[1:]
}

func TestRules(t *testing.T) {
	marker := regexp.MustCompile(`// (note)?,? ?(?:error (\d+): (.*))?`)
	for _, text := range ruleCases(t) {
		name, text, _ := strings.Cut(text, "\n")
		t.Run(name, func(t *testing.T) {
			root := read(t, text)
			before := root.Clone(nil)
			got := diagnostics(verify.Op(root, verify.MaxErrors(100)))
			marked, wantNotes, gotNotes := 0, make(map[int]bool), make(map[int]bool)
			for i, line := range strings.Split(text, "\n") {
				m := marker.FindStringSubmatch(line)
				if m != nil && m[1] != "" {
					wantNotes[i+1] = true
				}
				if m != nil && m[2] != "" {
					marked++
					if n, _ := strconv.Atoi(m[2]); n > len(got) || lineOf(got[n-1]) != i+1 || !strings.Contains(got[n-1].Message, m[3]) {
						t.Errorf("error %d is not %q on line %d", n, m[3], i+1)
					}
				}
			}
			for _, d := range got {
				for _, note := range d.Notes {
					gotNotes[lineOf(note)] = true
				}
			}
			if t.Failed() || marked != len(got) || !maps.Equal(gotNotes, wantNotes) {
				t.Fatalf("want %d errors, and notes on the lines %v; got:\n%v", marked, wantNotes, got)
			}
			for limit := 1; limit < len(got); limit++ {
				if diff := cmp.Diff(fmt.Sprint(got[:limit]), fmt.Sprint(diagnostics(verify.Op(root, verify.MaxErrors(limit))))); diff != "" {
					t.Errorf("with a limit of %d (-want +got):\n%s", limit, diff)
				}
			}
			if !ir.Equal(root, before) {
				t.Error("the IR has changed")
			}
		})
	}
}

// TestBuiltIR has the faults that text cannot express.
func TestBuiltIR(t *testing.T) {
	const text = `"t.island"() ({
	  %a = "t.op"() : () -> i32
	  "t.free"() ({ "demo.use"(%a) : (i32) -> () });
	  "cf.br"()[^next];
	^next:
	  "t.end"();
	^dead:
	  "demo.dead"(%a)[^next] : (i32) -> ()
	});`
	var root, other *ir.Operation
	var b *ir.Builder
	op := func(name string) *ir.Operation { return find(root, name) }
	invalid := func() ir.Type { return types.TupleOf(b.Context(), types.VectorOf(types.I32(b.Context()), 0)) }
	for _, test := range []struct {
		want   string
		change func()
	}{
		{"demo.use: operand 0 belongs to other IR", func() { op("demo.use").SetOperand(0, find(other, "t.op").Result(0)) }},
		{"demo.dead: operand 0 belongs to other IR", func() { op("demo.dead").SetOperand(0, ir.NewBlock(types.I1(b.Context())).Arg(0)) }},
		{"operand 0 is the result of an op that is in no block", func() { op("t.op").Detach() }},
		{"cf.br: expected successor 0 to be a block of this op's region", func() { op("cf.br").SetSuccessor(0, ir.NewBlock()) }},
		{"demo.dead: expected successor 0", func() { op("demo.dead").SetSuccessor(0, find(other, "t.end").Block()) }},
		{`dialect "t" has no such op`, func() { b.Create(b.Context().OpName("t.unknown"), ir.Parts{}) }},
		{"t.end: a terminator must be the last op of a block", func() { root = op("t.end").Clone(nil) }},
		{"demo.use: operand 0 belongs to other IR", func() { root = op("t.free").Clone(nil) }},
		{"t.op: the type of result 0 is invalid", func() { op("t.op").Result(0).SetType(invalid()) }},
		{`attribute "a" is invalid`, func() { op("t.op").SetAttribute("a", attr.TypeOf(invalid())) }},
		{`property "p" is invalid`, func() { op("demo.use").SetProperty("p", attr.TypeOf(invalid())) }},
		{"argument 0 of a block of region 0 is invalid", func() { op("t.end").Block().AddArg(invalid(), ir.Location{}) }},
		{"the location is invalid", func() { op("t.op").SetLoc(ir.FusedLoc(b.Context(), attr.TypeOf(invalid()))) }},

		// An inner op may be verified alone, and sees the values around it.
		{"<nil>", func() { root = op("t.free") }},
		{"defined later in the block", func() { op("t.op").MoveAfter(op("t.free")); root = op("t.free") }},
		{"<nil>", func() { root = op("t.free"); root.Block().Detach() }},
	} {
		root = read(t, text)
		other, b = root.Clone(nil), ir.NewBuilder(root.Context())
		b.Before(op("t.op"))
		test.change()
		if got := fmt.Sprint(verify.Op(root)); !strings.Contains(got, test.want) {
			t.Errorf("got %s, want %s", got, test.want)
		}
	}
}

func TestPlainErrorIsKeptAndPlaced(t *testing.T) {
	err := verify.Op(read(t, "\n"+`"t.op"() {late};`))
	if d, ok := errors.AsType[*ir.Diagnostic](err); !ok || lineOf(d) != 2 || !errors.Is(err, errLate) {
		t.Errorf("got %v, want errLate on line 2", err)
	}
}

// functions returns n functions on a line each, of four ops, which call the first.
func functions(n int, extra func(i int) string) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, `"func.func"() <{sym_name = "f%d"}> ({ ^e(%%x: i32): %%y = "t.op"(%%x, %%x) : (i32, i32) -> i32 `+
			`"func.call"() <{callee = @f0}>; %s "t.end"(%%y) : (i32) -> () });`+"\n", i, extra(i))
	}
	return text.String()
}

func TestParallelErrorsKeepTheirOrder(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	for fault, backward := range map[string]bool{`"t.op"() {early};`: false, `"func.call"() <{callee = @none}>;`: true} {
		var want []int
		root := read(t, functions(2500, func(i int) string {
			if i%97 != 50 {
				return ""
			}
			want = append(want, i+1)
			return fault
		}))
		if backward {
			slices.Reverse(want)
		}
		for _, limit := range []int{1, 1, 1, 2, 7, 1000} {
			var got []int
			for _, d := range diagnostics(verify.Op(root, verify.MaxErrors(limit))) {
				got = append(got, lineOf(d))
			}
			if diff := cmp.Diff(want[:min(limit, len(want))], got); diff != "" {
				t.Errorf("lines of %s with a limit of %d (-want +got):\n%s", fault, limit, diff)
			}
		}
	}
}

// deep returns a module of n nested ops, each level of which calls a function and
// uses the values of the first level and of the one half way up.
func deep(tb testing.TB, n int) (root, innermost *ir.Operation) {
	tb.Helper()
	root = read(tb, `"t.symbol"() <{sym_name = "f"}>;`)
	ctx := root.Context()
	b := ir.NewBuilder(ctx)
	var values []*ir.Value
	for block := root.Region(0).Entry(); len(values) < n; {
		innermost = b.Create(ctx.OpName("t.free"), ir.Parts{Regions: []*ir.Region{nil}})
		inner := innermost.Region(0).AddBlock(types.I32(ctx))
		values = append(values, inner.Arg(0))
		inner.Append(b.Create(ctx.OpName("func.call"), ir.Parts{
			Operands:   []*ir.Value{values[0], values[len(values)/2]},
			Properties: []ir.NamedAttribute{{Name: "callee", Value: attr.SymbolRefOf(ctx, "f")}},
		}))
		block.Append(innermost)
		block = inner
	}
	return root, innermost
}

func TestDeepNesting(t *testing.T) {
	root, innermost := deep(t, 3000)
	if err := errors.Join(verify.Op(root), verify.Op(innermost)); err != nil {
		t.Fatal(err)
	}
	innermost.Prev().SetOperand(0, innermost.Region(0).Entry().Arg(0))
	if err := verify.Op(root); err == nil || !strings.Contains(err.Error(), "does not enclose") {
		t.Errorf("got %v for a use of an inner value", err)
	}
}

func chain(n int) string {
	var text strings.Builder
	text.WriteString(`"t.island"() ({ ^e(%0: i32):`)
	for i := range n {
		fmt.Fprintf(&text, "%%%d = \"t.op\"(%%%d, %%0) : (i32, i32) -> i32\n", i+1, i)
	}
	return text.String() + "});"
}

func blocks(n int) string {
	var text strings.Builder
	text.WriteString(`"t.op"() ({ %0 = "t.op"() : () -> i32 "cf.br"()[^b0];`)
	for i := range n {
		fmt.Fprintf(&text, "^b%d: %%%d = \"t.op\"(%%%d) : (i32) -> i32 \"cf.br\"()[^b%d, ^b%d];\n", i, i+1, i, i+1, n)
	}
	return text.String() + fmt.Sprintf(`^b%d: "t.end"(); });`, n)
}

func none(int) string { return "" }

func TestAllocationsDoNotGrowWithOps(t *testing.T) {
	for name, text := range map[string]string{"chain": chain(5000), "blocks": blocks(5000), "functions": functions(5000, none)} {
		root := read(t, text)
		count := testing.AllocsPerRun(2, func() {
			if err := verify.Op(root); err != nil {
				t.Fatal(err)
			}
		})
		if count > 100 {
			t.Errorf("%s: %v allocations", name, count)
		}
	}
}

// FuzzOp checks that the first error is the same whatever the limit.
func FuzzOp(f *testing.F) {
	for _, text := range ruleCases(f) {
		f.Add(strings.ReplaceAll("//"+text, ";", " : () -> ()"))
	}
	f.Fuzz(func(t *testing.T, text string) {
		root, err := parser.ParseString(newContext(), text, parser.AllowUnregistered(), parser.SkipVerify())
		if err != nil {
			return
		}
		all := diagnostics(verify.Op(root, verify.MaxErrors(1000)))
		if first, want := diagnostics(verify.Op(root)), all[:min(1, len(all))]; fmt.Sprint(first) != fmt.Sprint(want) {
			t.Errorf("got %v, want %v", first, want)
		}
	})
}

func BenchmarkOp(b *testing.B) {
	for _, test := range []struct {
		name string
		root func() *ir.Operation
	}{
		{"chain", func() *ir.Operation { return read(b, chain(100_000)) }},
		{"blocks", func() *ir.Operation { return read(b, blocks(100_000)) }},
		{"functions", func() *ir.Operation { return read(b, functions(30_000, none)) }},
		{"deep", func() *ir.Operation { root, _ := deep(b, 10_000); return root }},
	} {
		b.Run(test.name, func(b *testing.B) {
			root := test.root()
			ops := len(slices.Collect(root.Walk()))
			for b.Loop() {
				if err := verify.Op(root); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*ops), "ns/irop")
		})
	}
}
