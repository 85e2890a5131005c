package attr_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

func TestValuesOrBits(t *testing.T) {
	ctx := ir.NewContext()
	bf16, f32 := types.TensorOf(types.BF16(ctx)), types.TensorOf(types.F32(ctx))
	for i, test := range []struct {
		build func() ir.Attribute
		want  string
	}{
		{func() ir.Attribute { return attr.DenseOfBits(bf16, []uint16{0x3F80}) }, "dense<1.000000e+00>"},
		{func() ir.Attribute { return attr.DenseOfBits(f32, []uint32{0x7FA00001}) }, "dense<0x7FA00001>"},
		{func() ir.Attribute { return attr.DenseOfBits(f32, []uint16{1}) }, "a uint16 cannot be the bits of a f32"},
		{func() ir.Attribute { return attr.DenseOf(bf16, []uint16{0x3F80}) }, "the value or the bits"},
		{func() ir.Attribute { return attr.DenseOf(bf16, []int16{0x3F80}) }, "the value or the bits"},
		{func() ir.Attribute { return attr.DenseOf(f32, []uint32{1}) }, "the value or the bits"},
		{func() ir.Attribute { return attr.DenseArrayOf(types.F64(ctx), []uint64{1}) }, "the value or the bits"},
		{func() ir.Attribute { return attr.DenseOf(bf16, []int{2}) }, "dense<2.000000e+00>"},
		{func() ir.Attribute { return attr.DenseOf(f32, []uint8{2}) }, "dense<2.000000e+00>"},
		{func() ir.Attribute { return attr.DenseOf(f32, []int32{2}) }, "dense<2.000000e+00>"},
		// By way of a float64 this would be a tie, and round down.
		{func() ir.Attribute { return attr.DenseOf(f32, []int64{1<<60 + 1<<36 + 1}) }, attr.DenseOf(f32, []float32{1<<60 + 1<<37}).String()},
	} {
		got := func() (text string) {
			defer func() { text += fmt.Sprint(recover()) }()
			return test.build().String()
		}()
		if !strings.Contains(got, test.want) {
			t.Errorf("case %d: got %s, want %s", i, got, test.want)
		}
	}
}
