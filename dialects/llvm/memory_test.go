package llvm_test

import (
	"slices"
	"testing"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/parser"
)

func TestEffects(t *testing.T) {
	const both = define.Read | define.Write
	for text, want := range map[string][]define.Effect{
		`llvm.load %p : !llvm.ptr -> i8`:                                            {define.Read},
		`llvm.load volatile %p : !llvm.ptr -> i8`:                                   {define.Read, both},
		`llvm.store %p, %p atomic unordered {alignment = 8} : !llvm.ptr, !llvm.ptr`: {define.Write},
		`llvm.store %p, %p atomic release {alignment = 8} : !llvm.ptr, !llvm.ptr`:   {define.Write, both},
		`llvm.inline_asm "nop", "" : () -> ()`:                                      nil,
		`llvm.inline_asm has_side_effects "nop", "" : () -> ()`:                     {both},
	} {
		root, err := parser.ParseString(ir.NewContext(llvm.Dialect), "%p = llvm.mlir.zero : !llvm.ptr\n"+text)
		if err != nil {
			t.Fatal(err)
		}
		accesses, known := define.EffectsOf(root.Region(0).Entry().Last())
		var got []define.Effect
		for _, access := range accesses {
			got = append(got, access.Effect)
		}
		if !known || !slices.Equal(got, want) {
			t.Errorf("%s: got %v, known %v; want %v", text, got, known, want)
		}
	}
}
