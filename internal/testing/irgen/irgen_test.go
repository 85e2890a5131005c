package irgen_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gomlir/gomlir/internal/testing/irgen"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/printer"
	"github.com/gomlir/gomlir/verify"
)

func TestModulesAreValidRepeatableAndVaried(t *testing.T) {
	var all strings.Builder
	for seed := range uint64(100) {
		module := irgen.New(ir.NewContext(), seed).Module()
		if err := verify.Op(module); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		text := printer.Sprint(module, printer.DebugInfo())
		if again := printer.Sprint(irgen.New(ir.NewContext(), seed).Module(), printer.DebugInfo()); again != text {
			t.Fatalf("seed %d gave two different modules", seed)
		}
		all.WriteString(text)
	}
	for _, mark := range []string{"<{", "[^bb", "preds:", "module @", "unrealized_conversion_cast", `dense<"0x`,
		"dialect_resources", "callsite(", "fused<", " to ", "!tuple = ", "f4E2M1FN", "f128"} {
		if !strings.Contains(all.String(), mark) {
			t.Errorf("no module has %q", mark)
		}
	}
}

func TestEveryKindIsMade(t *testing.T) {
	g := irgen.New(ir.NewContext(), 1)
	made := make(map[string]bool)
	for range 1000 {
		made[fmt.Sprintf("%T", g.Type())] = true
		made[fmt.Sprintf("%T", g.Attribute())] = true
	}
	for pkg, kinds := range map[string]string{
		"types":     "Integer IndexType NoneType Float Complex Tuple Function Vector Tensor UnrankedTensor MemRef UnrankedMemRef Opaque",
		"attr":      "UnitAttr Integer Float String SymbolRef Type Location Distinct Array Dictionary Opaque Strided DenseArray Dense DenseStrings DenseResource Sparse",
		"affinemap": "Map Set",
	} {
		for kind := range strings.FieldsSeq(kinds) {
			if !made["*"+pkg+"."+kind] {
				t.Errorf("no %s.%s was made", pkg, kind)
			}
		}
	}
}
