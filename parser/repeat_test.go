package parser_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/gomlir/gomlir/dialects/fn"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/parser"
)

// long makes a text long enough for the parser to remember the types in it.
func long(text string) string { return strings.Repeat("// filler\n", 2000) + text }

func TestATypeThatIsMetAgainReadsAsItDidAlone(t *testing.T) {
	spellings := []string{
		"tensor<4x?xf32>", "tensor<4x?xf32, 1>", "tensor< 4 x ? x f32 >", "tensor<4xvector<2xi8>>", "tensor<4xvector<2xi8>, 1>", "tuple<>",
		"tuple<() -> i1>", "tuple<() -> i8>", `tensor<1xi1, ">a">`, `tensor<1xi1, ">b">`, "vector<[4]xf32>", "memref<*xf32>",
		"tensor<4x // >\nf32>", "tensor<4x // >\nf64>", "tensor<" + strings.Repeat("1x", 30) + "f32>", "tensor<" + strings.Repeat("1x", 30) + "f64>",
	}
	for i := range 5000 { // more than are remembered
		spellings = append(spellings, fmt.Sprintf("tensor<%dxi8>", i))
	}
	spellings = append(spellings, spellings...)
	ctx := ir.NewContext()
	root, err := parser.ParseString(ctx, long(`"demo.op"() : () -> (`+strings.Join(spellings, ", ")+")"), parser.AllowUnregistered(), parser.NoImplicitModule())
	if err != nil {
		t.Fatal(err)
	}
	for i, text := range spellings {
		if want, err := parser.ParseType(ctx, text); err != nil || root.Result(i).Type() != want {
			t.Errorf("%s was read as %v (%v)", text, root.Result(i).Type(), err)
		}
	}
}

func TestATypeThatIsMetAgainCountsTowardsTheDepth(t *testing.T) {
	text := long(`"demo.op"() : () -> (tuple<i1>, tuple<tuple<tuple<i1>>>)`)
	for depth, fits := range map[int]bool{2: false, 3: true} {
		if _, err := parser.ParseString(ir.NewContext(), text, parser.AllowUnregistered(), parser.MaxDepth(depth)); fits != (err == nil) {
			t.Errorf("with a limit of %d: %v", depth, err)
		}
	}
}

func TestNamesThatLookAlikeAreApart(t *testing.T) {
	names := []string{"%1", "%arg1", "%arg01", "%arg", "%arg1a", "%arg99999999", "%argarg1"}
	text := `"demo.op"() ({ ^bb0(` + strings.Join(names, ": i1, ") + `: i1): "demo.use"(` + strings.Join(names, ", ") + ") : (" +
		strings.Repeat("i1, ", len(names)-1) + "i1) -> () }) : () -> ()"
	root, err := parser.ParseString(ir.NewContext(), text, parser.AllowUnregistered(), parser.NoImplicitModule())
	if err != nil {
		t.Fatal(err)
	}
	for i, v := range root.Region(0).Entry().First().Operands() {
		if v.Index() != i {
			t.Errorf("%s names argument %d, want %d", names[i], v.Index(), i)
		}
	}
}

// The size of a function is guessed from its layout.
func TestNoLayoutMakesFunctionsLarge(t *testing.T) {
	const n = 2000
	for name, before := range map[string]func(i int) string{
		"one line":  func(int) string { return " " },
		"staircase": func(i int) string { return "\n" + strings.Repeat(" ", i%50) },
	} {
		var text strings.Builder
		for i := range n {
			fmt.Fprintf(&text, "%sfunc.func @f%d(%%a: i1) -> i1 { return %%a : i1 }", before(i), i)
		}
		var start, end runtime.MemStats
		runtime.ReadMemStats(&start)
		_, err := parser.ParseString(ir.NewContext(fn.Dialect), text.String())
		runtime.ReadMemStats(&end)
		if each := (end.TotalAlloc - start.TotalAlloc) / n; err != nil || each > 1600 {
			t.Errorf("%s: %d bytes for each function (%v)", name, each, err)
		}
	}
}
