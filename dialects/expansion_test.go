package dialects_test

import (
	"bytes"
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gomlir/gomlir/bytecode"
	"github.com/gomlir/gomlir/dialects"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/irtest"
	"github.com/gomlir/gomlir/parser"
	"github.com/gomlir/gomlir/printer"
)

// doubled returns the definitions of aliases from 1 to n, each made by the format
// from the number of the one before and its own.
func doubled(n int, format string) string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintf(&b, format+"\n", i, i+1)
	}
	return b.String()
}

// debugTypes defines #t60, which stands for 2^60 members.
func debugTypes() string {
	return `#t0 = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int">` + "\n" + doubled(60, `
		#a%[1]d = #llvm.di_derived_type<tag = DW_TAG_member, name = "a", baseType = #t%[1]d>
		#b%[1]d = #llvm.di_derived_type<tag = DW_TAG_member, name = "b", baseType = #t%[1]d>
		#t%[2]d = #llvm.di_composite_type<tag = DW_TAG_structure_type, flags = Private, elements = #a%[1]d, #b%[1]d>`)
}

func TestSharedDebugInformation(t *testing.T) {
	ctx := ir.NewContext(dialects.All()...)
	root := irtest.Parse(t, ctx, debugTypes()+"module attributes {llvm.type = #t60} {}")
	want := printer.Sprint(root)
	if len(want) > 100_000 || strings.Count(want, "flags = Private") != 60 {
		t.Errorf("got %d bytes:\n%.2000s", len(want), want)
	}
	var file bytes.Buffer
	if err := bytecode.Write(&file, root); err != nil {
		t.Fatal(err)
	}
	back, err := bytecode.Read(ctx, file.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, printer.Sprint(back)); diff != "" {
		t.Error(diff)
	}
	if text := root.Attribute("llvm.type").String(); len(text) > 8<<20 || !strings.Contains(text, "…") {
		t.Errorf("String gives %d bytes", len(text))
	}
}

func TestSpellingOutIsLimited(t *testing.T) {
	const limit = 1 << 20
	ctx := ir.NewContext(dialects.All()...)
	root := irtest.Parse(t, ctx, debugTypes()+`module attributes {llvm.a = #llvm.di_module<name = "m", scope = #t60>} {}`)
	_, foreign := read(debugTypes() + `"demo.op"() {a = #demo.holder<#t60>} : () -> ()`)
	for option, err := range map[string]error{
		"bytecode.MaxExpansion": bytecode.Write(io.Discard, root, bytecode.MaxExpansion(limit)),
		"parser.MaxExpansion":   foreign,
	} {
		if err == nil || !strings.Contains(err.Error(), option) {
			t.Errorf("got the error %v, want one that names %s", err, option)
		}
	}
}

func TestSmallInputsAreCheap(t *testing.T) {
	const sizes = "dense<1> : tensor<2000000000xindex>"
	tuples := "!t0 = i32\n" + doubled(21, "!t%[2]d = tuple<!t%[1]d, !t%[1]d>")
	for text, want := range map[string]string{
		tuples + "func.func @f(%a: !t21) -> i32 { return %a : !t21 }":                            "func.return",
		debugTypes() + `"arith.constant"() <{value = [#t60]}> : () -> i32`:                       "di_composite_type",
		`"shape.const_shape"() <{shape = ` + sizes + `}> : () -> !shape.shape`:                   "equal sizes",
		`"tosa.variable"() <{sym_name = "v", type = f32, var_shape = ` + sizes + `}> : () -> ()`: "equal sizes",
		`%r = tosa.reshape %a, %s : (tensor<1xf32>, !tosa.shape<2000000000>) -> tensor<*xf32>
		 %a = "demo.op"() : () -> tensor<1xf32>
		 %s = tosa.const_shape {values = ` + sizes + `} : () -> !tosa.shape<2000000000>`: "equal sizes",
		"func.func @f(%a: vector<16777216xf32>) { vector.to_elements %a : vector<16777216xf32>\nreturn }": "too many elements",
		"func.func @f(%a: vector<300000xf32>) { vector.to_elements %a : vector<300000xf32>\nreturn }":     "--max-expansion",
		"func.func @f(%a: f32) { tensor.from_elements %a : tensor<16777216xf32>\nreturn }":                "from_elements",
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := parser.ParseString(ir.NewContext(dialects.All()...), text, parser.AllowUnregistered())
		runtime.ReadMemStats(&after)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got the error %.300v, want one with %q", err, want)
		}
		if spent := after.TotalAlloc - before.TotalAlloc; spent > 32<<20 {
			t.Errorf("%d bytes were allocated for the error %.300v", spent, err)
		}
	}
}

// BenchmarkSharedFacts reads ops whose verifiers all need the same facts. Its speed
// in bytes should not fall with the size.
func BenchmarkSharedFacts(b *testing.B) {
	for _, n := range []int{500, 5000} {
		for name, text := range map[string]string{
			"symbols": "func.func @f(%m: memref<?xf32>, %v0: index) { affine.for %i = 0 to 10 {\n" +
				doubled(n, "%%v%[2]d = arith.addi %%v%[1]d, %%v%[1]d : index\naffine.load %%m[symbol(%%v%[2]d)] : memref<?xf32>") + "}\nreturn }",
			"casts": "func.func @f(%k: index) { affine.for %i = 0 to 10 {\n%z = arith.constant 0 : index\n%m0 = memref.alloc(%k) : memref<?xf32>\n" +
				doubled(n, `%%m%[2]d = memref.cast %%m%[1]d : memref<?xf32> to memref<?xf32>
					%%d%[2]d = memref.dim %%m%[2]d, %%z : memref<?xf32>
					affine.load %%m0[symbol(%%d%[2]d)] : memref<?xf32>`) + "}\nreturn }",
			"addresses": "llvm.func @f() {\n" +
				doubled(n, "llvm.blockaddress <function = @f, tag = <id = %[1]d>> : !llvm.ptr\nllvm.br ^b%[2]d\n^b%[2]d:\nllvm.blocktag <id = %[1]d>") + "llvm.return }",
			"includes": "module attributes {transform.with_named_sequence} {\n" +
				doubled(n, `transform.named_sequence @s%[1]d(%%h: !transform.any_op {transform.readonly}) {
					transform.include @s%[2]d failures(propagate) (%%h) : (!transform.any_op) -> ()
					transform.yield }`) + fmt.Sprintf("transform.named_sequence private @s%d(!transform.any_op {transform.readonly}) }", n),
		} {
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					if _, err := read(text); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
