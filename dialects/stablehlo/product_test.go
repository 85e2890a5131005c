package stablehlo_test

import (
	"strings"
	"testing"

	"github.com/gomlir/gomlir/dialects/chlo"
	"github.com/gomlir/gomlir/dialects/stablehlo"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/parser"
	"github.com/gomlir/gomlir/types"
	"github.com/gomlir/gomlir/verify"
)

func TestProductsHoldBothFactors(t *testing.T) {
	ctx := ir.NewContext(stablehlo.Dialect, chlo.Dialect)
	b := ir.NewBuilder(ctx)
	contracting := stablehlo.DotDimensions{LhsContracting: []int64{1}, RhsContracting: []int64{0}}
	for _, test := range []string{
		"i8 i8 i8", "i8 f32 f32", "i8 bf16 bf16", "i32 f16 f32", "i64 f32 f32", "i8 f8E5M2 f32", "bf16 f32 f32", "bf16 f16 f32",
		"f8E4M3FN bf16 bf16", "f64 i64 f64", "i1 i8 i8", "i8 i32 i32", "i8 ui8 i32", "ui32 i32 i64", "ui64 i8 f64",
		"f64 complex<f32> complex<f64>", "i8 complex<f32> complex<f32>",
	} {
		var elements []ir.Type
		for text := range strings.FieldsSeq(test) {
			element, err := parser.ParseType(ctx, text)
			if err != nil {
				t.Fatal(err)
			}
			elements = append(elements, element)
		}
		for i := range 2 {
			args := ir.NewBlock(types.TensorOf(elements[i], 2, 2), types.TensorOf(elements[1-i], 2, 2), types.TensorOf(types.I32(ctx), 2)).Args()
			for _, v := range []*ir.Value{
				stablehlo.DotGeneral(b, args[0], args[1], contracting),
				stablehlo.Dot(b, args[0], args[1]),
				stablehlo.Einsum(b, args[0], args[1], "ab,bc->ac"),
				chlo.RaggedDot(b, args[0], args[1], args[2], chlo.RaggedDotDimensions{DotDimensions: contracting, LhsRagged: []int64{1}}),
			} {
				if err := verify.Op(v.DefiningOp()); err != nil || types.ElementOf(v.Type()) != elements[2] {
					t.Errorf("%s: got %v and %v", test, v, err)
				}
			}
		}
	}
}

func TestConstantOfBits(t *testing.T) {
	ctx := ir.NewContext(stablehlo.Dialect)
	b := ir.NewBuilder(ctx)
	bits := stablehlo.ConstantOfBits(b, types.BF16(ctx), []uint16{0x3F80, 0xC000}, 2).DefiningOp()
	if values := stablehlo.ConstantOf(b, types.BF16(ctx), []float32{1, -2}, 2).DefiningOp(); !ir.Equal(bits, values) {
		t.Errorf("got %v, want %v", bits, values)
	}
}
