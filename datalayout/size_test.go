package datalayout_test

import (
	"fmt"
	"testing"

	"github.com/gomlir/gomlir/datalayout"
	"github.com/gomlir/gomlir/dialects/dlti"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/irtest"
)

func TestSizes(t *testing.T) {
	const narrow = `dlti.dl_spec = #dlti.dl_spec<index = 32 : i32, i64 = dense<64> : vector<2xi64>, !llvm.ptr = dense<32> : vector<3xi64>>`
	for _, tt := range []struct {
		spec, typ        string
		bytes, alignment int64
	}{
		{"", "i1", 1, 1}, {"", "i24", 3, 4}, {"", "i64", 8, 4}, {"", "index", 8, 4}, {"", "f80", 10, 16},
		{"", "complex<f32>", 8, 4}, {"", "vector<2x3xf32>", 32, 32}, {"", "!llvm.array<3 x i24>", 12, 4},
		{"", "!llvm.struct<(i8, ptr, i8)>", 24, 8}, {"", "!llvm.struct<packed (i8, ptr)>", 9, 1},
		{narrow, "index", 4, 8}, {narrow, "i128", 16, 8}, {narrow, "!llvm.struct<(i8, ptr)>", 8, 8},
		{"", "tensor<2xf32>", 0, 0}, {"", "vector<[2]xf32>", 0, 0}, {"", `!llvm.struct<"a", opaque>`, 0, 0},
		{"", "!llvm.array<4611686018427387904 x i64>", 0, 0},
	} {
		root := irtest.Parse(t, ir.NewContext(llvm.Dialect, dlti.Dialect), fmt.Sprintf(`module attributes {%s} { %%0 = "demo.op"() : () -> %s }`, tt.spec, tt.typ))
		op := root.Region(0).Entry().First()
		size, ok := datalayout.At(op).SizeOf(op.Result(0).Type())
		if ok != (tt.bytes > 0) || ok && (size.Bytes() != tt.bytes || size.Alignment != tt.alignment) {
			t.Errorf("%s: got %+v, %v; want %d bytes aligned to %d", tt.typ, size, ok, tt.bytes, tt.alignment)
		}
	}
}
