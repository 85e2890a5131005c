package dialects_test

import (
	"fmt"
	"log"
	"strings"
	"testing"

	"github.com/gomlir/gomlir/dialects"
	"github.com/gomlir/gomlir/dialects/pdl"
	"github.com/gomlir/gomlir/dialects/quant"
	"github.com/gomlir/gomlir/dialects/transform"
	"github.com/gomlir/gomlir/internal/testing/llvmtest"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/parser"
	"github.com/gomlir/gomlir/types"
)

func Example_kindsOfType() {
	ctx := ir.NewContext(dialects.All()...)
	quantized, err := parser.ParseType(ctx, "!quant.uniform<i8:f32, 0.5>")
	if err != nil {
		log.Fatal(err)
	}
	tuple := types.TupleOf(ctx, types.I32(ctx), quantized, pdl.ValueTypeOf(ctx))
	fmt.Println(tuple, tuple.Context() == ctx)
	for _, member := range tuple.Types() {
		switch t := member.(type) {
		case *types.Integer:
			fmt.Println("an integer of", t.Width(), "bits")
		case *quant.UniformType:
			fmt.Println("quantized with the scale", t.Scale())
		case pdl.PDLType:
			fmt.Println("of PDL")
		}
	}
	// Output:
	// tuple<i32, !quant.uniform<i8:f32, 5.000000e-01>, !pdl.value> true
	// an integer of 32 bits
	// quantized with the scale 0.5
	// of PDL
}

func isA[T ir.Type](t ir.Type) bool {
	_, ok := t.(T)
	return ok
}

// TestKindsOfType checks that each question in docs/migrating.md holds for its own
// type and for no other.
func TestKindsOfType(t *testing.T) {
	questions := map[string]func(ir.Type) bool{
		"si8":                                  isA[*types.Integer],
		"complex<f32>":                         isA[*types.Complex],
		"() -> i1":                             isA[*types.Function],
		"tuple<i1>":                            isA[*types.Tuple],
		"f8E4M3FN":                             func(t ir.Type) bool { return types.IsFloat(t, types.FormatF8E4M3FN) },
		"f8E5M2":                               func(t ir.Type) bool { return types.IsFloat(t, types.FormatF8E5M2) },
		"tensor<2xf32>":                        isA[*types.Tensor],
		"tensor<*xf32>":                        isA[*types.UnrankedTensor],
		"memref<2xf32>":                        isA[*types.MemRef],
		"memref<*xf32>":                        isA[*types.UnrankedMemRef],
		"!quant.any<i8>":                       isA[*quant.AnyType],
		"!quant.calibrated<f32<0.0:1.0>>":      isA[*quant.CalibratedType],
		"!quant.uniform<i8:f32, 0.5>":          isA[*quant.UniformType],
		"!quant.uniform<i8:f32:0, {0.5, 2.0}>": isA[*quant.UniformPerAxisType],
		"!pdl.attribute":                       isA[*pdl.AttributeType],
		"!pdl.operation":                       isA[*pdl.OperationType],
		"!pdl.range<value>":                    isA[*pdl.RangeType],
		"!pdl.type":                            isA[*pdl.TypeType],
		"!pdl.value":                           isA[*pdl.ValueType],
		"!transform.any_op":                    isA[*transform.AnyOpType],
		`!transform.op<"scf.for">`:             isA[*transform.OpType],
	}
	ctx := ir.NewContext(dialects.All()...)
	var all []ir.Type
	for text := range questions {
		typ, err := parser.ParseType(ctx, text)
		if err != nil {
			t.Fatal(err)
		}
		for other, holds := range questions {
			if holds(typ) != (other == text) {
				t.Errorf("the question for %s gives %v for %s", other, holds(typ), text)
			}
		}
		if isA[quant.QuantizedType](typ) != strings.HasPrefix(text, "!quant.") || isA[pdl.PDLType](typ) != strings.HasPrefix(text, "!pdl.") {
			t.Errorf("%s is in the wrong family", text)
		}
		all = append(all, typ)
	}
	if _, err := llvmtest.Opt(t, fmt.Sprintf("func.func private @f(%v)", types.TupleOf(ctx, all...))); err != nil {
		t.Error(err)
	}
}
