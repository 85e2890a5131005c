package bytecode_test

import (
	"bytes"
	"errors"
	"io"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/bytecode"
	"github.com/gomlir/gomlir/dialects/builtin"
	"github.com/gomlir/gomlir/dialects/fn"
	"github.com/gomlir/gomlir/internal/testing/irgen"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/irtest"
	"github.com/gomlir/gomlir/parser"
	"github.com/gomlir/gomlir/printer"
	"github.com/gomlir/gomlir/types"
)

func samples(tb testing.TB) map[string][]byte {
	tb.Helper()
	paths, _ := filepath.Glob("testdata/*.mlirbc") // the pattern is well formed
	files := make(map[string][]byte)
	for _, path := range paths {
		files[filepath.Base(path)] = file(tb, filepath.Base(path))
	}
	return files
}

func TestCutAtEveryByte(t *testing.T) {
	placed, ctx := regexp.MustCompile(`^cut: error: at offset \d+: expected `), newContext()
	for name, data := range samples(t) {
		for n := range data {
			if _, err := bytecode.Read(ctx, data[:n:n], unregistered, parser.Filename("cut")); err == nil || !placed.MatchString(err.Error()) {
				t.Fatalf("%s cut to %d bytes: got %v, want an error with its offset", name, n, err)
			}
		}
	}
}

// checkReadOrRefused checks that data gives a Diagnostic, or else IR that can be
// printed and that bytecode keeps whole.
func checkReadOrRefused(t *testing.T, ctx *ir.Context, data []byte) {
	t.Helper()
	root, err := bytecode.Read(ctx, data, unregistered, parser.MaxExpansion(1<<20))
	if err != nil {
		mustSay(t, err)
		return
	}
	if err := irtest.Check(root); err != nil {
		t.Fatal(err)
	}
	want := printer.Sprint(root, printer.DebugInfo())
	back, err := bytecode.Read(ctx, write(t, root), unregistered)
	if err != nil {
		t.Fatal(err)
	}
	// As in mlir-opt, each reading may simplify an affine expression further.
	if !strings.Contains(want, "affine_") {
		same(t, want, printer.Sprint(back, printer.DebugInfo()))
	}
}

func TestDamageAtEveryByte(t *testing.T) {
	ctx := newContext()
	for _, name := range []string{"kept.mlirbc", "stable-version0.mlirbc"} {
		data := file(t, name)
		for i, b := range data {
			for _, damaged := range []byte{0, 0xFF, b ^ 1, b + 2} {
				data[i] = damaged
				if checkReadOrRefused(t, ctx, data); t.Failed() {
					t.Fatalf("%s with %#x at %d", name, damaged, i)
				}
			}
			data[i] = b
		}
	}
}

// Fuzz with -fuzzminimizetime 1x: by default a minute goes on shrinking each new input.
func FuzzRead(f *testing.F) {
	for _, data := range samples(f) {
		f.Add(data)
	}
	for seed := range uint64(20) {
		f.Add(write(f, irgen.New(newContext(), seed).Module()))
	}
	f.Add(write(f, parse(f, usesIn(1))))
	f.Fuzz(func(t *testing.T, data []byte) { checkReadOrRefused(t, newContext(), data) })
}

func TestErrorsNameTheCause(t *testing.T) {
	newer := file(t, "kept.mlirbc")
	newer[4] = 7<<1 | 1
	quantized := write(t, parse(t, `"demo.op"() : () -> !quant.any<i8>`))
	unknownCode := bytes.Replace(write(t, parse(t, `"demo.op"() {a = #llvm.di_subrange<>} : () -> ()`)), []byte{16<<1 | 1, 1, 1, 1, 1}, []byte{99<<1 | 1, 1, 1, 1, 1}, 1)
	invalid := write(t, parse(t, `func.func @f() -> i1 { return loc("f.go":3:4) }`, parser.SkipVerify()))
	for name, test := range map[string]struct {
		ctx    *ir.Context
		data   []byte
		strict bool
		want   []string
	}{
		"text":                {newContext(), []byte("module {}"), false, []string{"offset 0", "expected MLIR bytecode"}},
		"newer version":       {newContext(), newer, false, []string{"version 7", "gomlir"}},
		"unregistered op":     {newContext(), quantized, true, []string{`"demo"`, "--allow-unregistered-dialect"}},
		"unknown encoding":    {ir.NewContext(), quantized, false, []string{`"quant"`, "a type in an encoding"}},
		"unknown properties":  {ir.NewContext(), invalid, false, []string{`"func"`, "properties of func.func"}},
		"unknown code":        {newContext(), unknownCode, false, []string{"encoding of dialect llvm"}},
		"op that has changed": {newContext(), producedBy(t, "changed-mlir19.mlirbc", "other"), false, []string{"func.func", `"other"`}},
		"portable artifact":   {newContext(), file(t, "portable.mlirbc"), true, []string{"pass vhlo.Dialect"}},
		"the same, allowed":   {newContext(), file(t, "portable.mlirbc"), false, []string{"pass vhlo.Dialect"}},
		"invalid IR":          {newContext(), invalid, false, []string{"f.go:3:4: error: func.return"}},
	} {
		t.Run(name, func(t *testing.T) {
			var options []parser.Option
			if !test.strict {
				options = append(options, unregistered)
			}
			_, err := bytecode.Read(test.ctx, test.data, options...)
			mustSay(t, err, test.want...)
		})
	}
	read(t, invalid, parser.SkipVerify())
}

// holding returns a module of one op with the attribute.
func holding(a ir.Attribute) *ir.Operation {
	ctx := a.Context()
	module, b := builtin.NewModule(ctx), ir.NewBuilder(ctx)
	b.AtEnd(module.Body())
	b.Create(ctx.OpName("demo.op"), ir.Parts{Attributes: []ir.NamedAttribute{{Name: "a", Value: a}}})
	return module.Op()
}

func TestLimits(t *testing.T) {
	ctx := newContext()
	nested := func(levels, width int) []byte {
		var a ir.Attribute = attr.Unit(ctx)
		for range levels {
			a = attr.ArrayOf(ctx, []ir.Attribute{a, a}[:width]...)
		}
		return write(t, holding(a))
	}
	regions := write(t, parse(t, strings.Repeat("module {", 60)+strings.Repeat("}", 60)))
	for name, test := range map[string]struct {
		data   []byte
		option parser.Option
		want   string
	}{
		"attributes":       {nested(20_000, 1), unregistered, "limit of 10000 levels: raise it with parser.MaxDepth"},
		"regions":          {regions, parser.MaxDepth(50), "limit of 50 levels"},
		"text":             {write(t, parse(t, `"demo.op"() : () -> `+strings.Repeat("!llvm.array<1 x ", 60)+"i8"+strings.Repeat(">", 60))), parser.MaxDepth(50), "nesting is deeper"},
		"sharing":          {nested(60, 2), unregistered, "limit of 1073741824 bytes, or to a sixteenth of that in one place: raise it with parser.MaxExpansion"},
		"a little sharing": {nested(20, 2), parser.MaxExpansion(1000), "limit of 1000 bytes"},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := bytecode.Read(newContext(), test.data, unregistered, test.option)
			mustSay(t, err, test.want)
		})
	}
	read(t, nested(20_000, 1), parser.MaxDepth(20_010))
	read(t, regions)
}

func TestWhatCannotBeWritten(t *testing.T) {
	ctx := newContext()
	inner := parse(t, usesIn(0)).Region(0).Entry().Last()
	branch := parse(t, "func.func @f() { cf.br ^a\n^a: return }").Region(0).Entry().First().Region(0).Entry().First()
	for name, test := range map[string]struct {
		op      *ir.Operation
		version int
		want    string
	}{
		"outer value":        {inner, latest, "operand 0"},
		"outer block":        {branch, latest, "successors"},
		"invalid type":       {holding(attr.TypeOf(types.VectorOf(types.I8(ctx), -4))), latest, "-4"},
		"missing property":   {ir.NewBuilder(ctx).Create(ctx.OpName(fn.FuncOp{}.OpName()), ir.Parts{}), latest, "function_type"},
		"loose in version 4": {parse(t, `"demo.op"() <{kept}> : () -> ()`), 4, `"kept"`},
		"native in version 4": {
			parse(t, "%0 = llvm.mlir.undef : i8\n%1 = llvm.add %0, %0 overflow<nsw> : i8"), 4, `"overflowFlags"`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			var out bytes.Buffer
			mustSay(t, bytecode.Write(&out, test.op, bytecode.Version(test.version)), test.want)
			if out.Len() > 0 {
				t.Errorf("%d bytes were written", out.Len())
			}
		})
	}
	if err := bytecode.Write(io.Discard, holding(attr.Unit(ctx)), bytecode.Version(latest+1)); err == nil {
		t.Error("a version that does not exist was written")
	}
	r, w := io.Pipe()
	if err := errors.Join(r.Close(), bytecode.Write(w, holding(attr.Unit(ctx)))); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v, want the writer's error", err)
	}
}
