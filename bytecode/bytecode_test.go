package bytecode_test

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/bytecode"
	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/cf"
	"github.com/gomlir/gomlir/dialects/fn"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/quant"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/internal/testing/irgen"
	"github.com/gomlir/gomlir/internal/testing/llvmtest"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/irtest"
	"github.com/gomlir/gomlir/parser"
	"github.com/gomlir/gomlir/printer"
)

const latest = 6

var unregistered = parser.AllowUnregistered()

func newContext() *ir.Context {
	return ir.NewContext(affine.Dialect, arith.Dialect, cf.Dialect, fn.Dialect, llvm.Dialect, memref.Dialect, quant.Dialect, scf.Dialect)
}

func file(tb testing.TB, name string) []byte {
	tb.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

func parse(tb testing.TB, text string, options ...parser.Option) *ir.Operation {
	tb.Helper()
	return irtest.Parse(tb, newContext(), text, append(options, unregistered)...)
}

func read(tb testing.TB, data []byte, options ...parser.Option) *ir.Operation {
	tb.Helper()
	root, err := bytecode.Read(newContext(), data, append(options, unregistered)...)
	if err == nil {
		err = irtest.Check(root)
	}
	if err != nil {
		tb.Fatal(err)
	}
	return root
}

func write(tb testing.TB, op *ir.Operation, options ...bytecode.Option) []byte {
	tb.Helper()
	var out bytes.Buffer
	if err := bytecode.Write(&out, op, options...); err != nil {
		tb.Fatal(err)
	}
	return out.Bytes()
}

func textOf(op *ir.Operation) string {
	return printer.Sprint(op, printer.Generic(), printer.DebugInfo())
}

func same(tb testing.TB, want, got string) {
	tb.Helper()
	if diff := cmp.Diff(strings.Split(want, "\n"), strings.Split(got, "\n")); diff != "" {
		tb.Errorf("(-want +got):\n%s", diff)
	}
}

func reference(tb testing.TB, input string, flags ...string) string {
	tb.Helper()
	out, err := llvmtest.Opt(tb, input, append(flags, "--allow-unregistered-dialect")...)
	if err != nil {
		tb.Fatal(err)
	}
	return out
}

func referenceText(tb testing.TB, input string) string {
	tb.Helper()
	return strings.TrimSuffix(reference(tb, input, "--mlir-print-op-generic", "--mlir-print-debuginfo"), "\n")
}

// mustSay checks that err is a Diagnostic that has each of the parts.
func mustSay(tb testing.TB, err error, parts ...string) {
	tb.Helper()
	if _, ok := errors.AsType[*ir.Diagnostic](err); !ok {
		tb.Fatalf("got %v, want a Diagnostic with %q", err, parts)
	}
	for _, part := range parts {
		if !strings.Contains(err.Error(), part) {
			tb.Errorf("got %q, want it to have %q", err, part)
		}
	}
}

// TestKeptFiles opens what the first version wrote, which every later one must.
func TestKeptFiles(t *testing.T) {
	want := strings.ReplaceAll(string(file(t, "kept.mlir")), "\r\n", "\n")
	for _, name := range []string{"kept.mlir", "kept.mlirbc", "kept-mlir22.mlirbc"} {
		t.Run(name, func(t *testing.T) {
			root, err := parser.ParseFile(newContext(), filepath.Join("testdata", name), unregistered)
			if err != nil {
				t.Fatal(err)
			}
			same(t, want, printer.Sprint(root, printer.DebugInfo()))
			same(t, textOf(root), textOf(read(t, write(t, root))))
			t.Run("mlir-opt", func(t *testing.T) { same(t, textOf(root), referenceText(t, string(write(t, root)))) })
		})
	}
}

func TestOlderProducersAndVersions(t *testing.T) {
	root := parse(t, string(file(t, "stable.mlir")), parser.Filename("stable.mlir"))
	want := textOf(root)
	for _, release := range []int{19, 20, 21} {
		t.Run(fmt.Sprint("MLIR ", release), func(t *testing.T) {
			same(t, want, textOf(read(t, file(t, fmt.Sprintf("stable-mlir%d.mlirbc", release)))))
		})
	}
	for version := range latest + 1 {
		t.Run(fmt.Sprint("version ", version), func(t *testing.T) {
			same(t, want, textOf(read(t, file(t, fmt.Sprintf("stable-version%d.mlirbc", version)))))
			ours := write(t, root, bytecode.Version(version))
			if header := append([]byte("ML\xefR"), byte(version<<1|1)); !bytes.HasPrefix(ours, append(header, "gomlir\x00"...)) {
				t.Errorf("the file begins with %q", ours[:12])
			}
			same(t, want, textOf(read(t, ours)))
			t.Run("mlir-opt", func(t *testing.T) { same(t, want, referenceText(t, string(ours))) })
		})
	}
}

func TestTheParserRecognisesBytecode(t *testing.T) {
	data := file(t, "kept.mlirbc")
	want := textOf(read(t, data))
	same(t, want, textOf(parse(t, string(data))))
	root, err := parser.Parse(newContext(), bytes.NewReader(data), unregistered)
	if err != nil {
		t.Fatal(err)
	}
	same(t, want, textOf(root))
}

// useOrders lists the uses of each value, by the places of their ops in a walk.
func useOrders(root *ir.Operation) (orders [][][2]int) {
	places := make(map[*ir.Operation]int)
	for op := range root.Walk() {
		places[op] = len(places)
	}
	for _, v := range valuesOf(root) {
		var order [][2]int
		for use := range v.Uses() {
			order = append(order, [2]int{places[use.Owner()], use.Index()})
		}
		orders = append(orders, order)
	}
	return orders
}

func valuesOf(root *ir.Operation) (values []*ir.Value) {
	for op := range root.Walk() {
		values = append(values, op.Results()...)
		for _, r := range op.Regions() {
			for b := range r.Blocks() {
				values = append(values, b.Args()...)
			}
		}
	}
	return values
}

func shuffleUses(root *ir.Operation, rng *rand.Rand) {
	for _, v := range valuesOf(root) {
		uses, other := slices.Collect(v.Uses()), ir.NewBlock(v.Type()).Arg(0)
		for _, i := range rng.Perm(len(uses))[:rng.IntN(len(uses)+1)] {
			uses[i].Set(other)
			uses[i].Set(v)
		}
	}
}

func TestRandomIR(t *testing.T) {
	for seed := range uint64(300) {
		root := irgen.New(newContext(), seed).Module()
		shuffleUses(root, rand.New(rand.NewPCG(seed, 0)))
		data := write(t, root, bytecode.Version(latest-int(seed%2)))
		back := read(t, data)
		same(t, textOf(root), textOf(back))
		if diff := cmp.Diff(useOrders(root), useOrders(back)); diff != "" {
			t.Errorf("the order of uses (-want +got):\n%s", diff)
		}
		if !bytes.Equal(data, write(t, back, bytecode.Version(latest-int(seed%2)))) {
			t.Error("the same IR gave other bytes")
		}
		if t.Failed() {
			t.Fatalf("seed %d", seed)
		}
	}
}

// TestRandomIRAgainstReference compares by way of mlir-opt's own bytecode, since
// that loses a little: the identity of what entries that are text refer to.
func TestRandomIRAgainstReference(t *testing.T) {
	llvmtest.Tool(t, "mlir-opt")
	wide := regexp.MustCompile(`: "0x[248]0000000`) // mlir-opt refuses resources that are aligned to more than 16
	for seed := range uint64(25) {
		text := wide.ReplaceAllString(textOf(irgen.New(newContext(), seed).Module()), `: "0x10000000`)
		theirs := reference(t, text, "--emit-bytecode")
		want := referenceText(t, theirs)
		same(t, want, textOf(read(t, []byte(theirs))))
		same(t, want, referenceText(t, string(write(t, parse(t, text)))))
		if t.Failed() {
			t.Fatalf("seed %d", seed)
		}
	}
}

// usesIn returns an op whose result is used by one op with two more users within,
// and then by n others. A parser meets the first after those that it holds.
func usesIn(n int) string {
	const use = "\"demo.use\"(%a) : (i32) -> ()\n"
	return "%a = \"demo.value\"() : () -> i32\n\"demo.use\"(%a) ({\n" + use + use + "}) : (i32) -> ()\n" + strings.Repeat(use, n)
}

func TestUseOrderAgainstReference(t *testing.T) {
	for _, others := range []int{0, 9} { // mlir-opt lists all the uses, or only those that move
		text := usesIn(others)
		root := parse(t, text)
		if diff := cmp.Diff(useOrders(root), useOrders(read(t, []byte(reference(t, text, "--emit-bytecode"))))); diff != "" {
			t.Errorf("with %d others (-want +got):\n%s", others, diff)
		}
		same(t, reference(t, text, "--mlir-print-value-users"), reference(t, string(write(t, root)), "--mlir-print-value-users"))
	}
}

func TestUsesOutsideTheFileAreLeftOut(t *testing.T) {
	root := parse(t, usesIn(2))
	want := useOrders(root)
	ir.NewBuilder(root.Context()).Create(root.Context().OpName("demo.stray"), ir.Parts{Operands: valuesOf(root)})
	if diff := cmp.Diff(want, useOrders(read(t, write(t, root)))); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

// TestIdentityWithinText checks attributes that are stored as text and share a
// distinct attribute or a resource with others.
func TestIdentityWithinText(t *testing.T) {
	root := parse(t, `
#domain = #llvm.alias_scope_domain<id = distinct[0]<>>
"demo.op"() {a = #llvm.alias_scope<id = distinct[1]<>, domain = #domain>, b = #llvm.alias_scope<id = distinct[2]<>, domain = #domain>,
  c = distinct[0]<>, d = #llvm.alias_scope_domain<id = dense_resource<k> : tensor<i8>>, e = dense_resource<k> : tensor<1xi8>,
  f = #llvm.di_compile_unit<id = distinct[1]<>, sourceLanguage = DW_LANG_C, file = <"a" in "b">, isOptimized = true, emissionKind = Full, splitDebugFilename = "c">} : () -> ()
{-# dialect_resources: {builtin: {k: "0x0100000007"}} #-}`)
	same(t, textOf(root), textOf(read(t, write(t, root))))
}

func TestLocationsThatOnlyGoMakes(t *testing.T) {
	ctx := newContext()
	moved := ir.RangeLoc(ctx, "f.go", 5, 1, 5, 9).At(4, 2)
	root := holding(attr.LocationOf(ctx, ir.OpaqueLoc(ctx, new(int), moved)))
	root.SetLoc(ir.OpaqueLoc(ctx, new(int), ir.NameLoc(ctx, "fallback", moved)))
	options := []printer.Option{printer.DebugInfo(), printer.LocalScope()}
	same(t, printer.Sprint(root, options...), printer.Sprint(read(t, write(t, root)), options...))
}

func TestAnyOpMayBeTheTop(t *testing.T) {
	const text = `%0:2 = "demo."() ({ %1 = "nodot"() : () -> i1 }) : () -> (i8, i8)`
	root := parse(t, text, parser.NoImplicitModule())
	data := write(t, root)
	same(t, textOf(root), textOf(read(t, data, parser.NoImplicitModule())))
	same(t, textOf(parse(t, text)), textOf(read(t, data)))
}

// TestDialectsKnownOnOneSide reads ops that were unregistered when they were
// written, and those whose properties are attributes, without their dialect.
func TestDialectsKnownOnOneSide(t *testing.T) {
	reread := func(text string) *ir.Operation {
		root := read(t, write(t, irtest.Parse(t, ir.NewContext(), text, unregistered)))
		same(t, textOf(parse(t, text)), textOf(root))
		return root
	}
	if later := reread(`%0 = "arith.constant"() <{later, value = 1 : i8}> : () -> i8`); !strings.Contains(textOf(later), "later") {
		t.Errorf("the unknown property is lost:\n%s", later)
	}
	root := reread(`%0 = "arith.constant"() <{value = 1 : i8}> : () -> i8`)

	plain, err := bytecode.Read(ir.NewContext(), write(t, root, bytecode.Version(4)), unregistered)
	if err != nil {
		t.Fatal(err)
	}
	if got, want := plain.Region(0).Entry().First().String(), `%0 = "arith.constant"() {value = 1 : i8} : () -> i8`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
