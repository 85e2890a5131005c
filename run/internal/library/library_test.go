package library_test

import (
	"strings"
	"testing"

	"github.com/gomlir/gomlir/run"
	"github.com/gomlir/gomlir/run/internal/library"
)

func TestPrinting(t *testing.T) {
	for _, test := range []struct {
		name string
		arg  run.Value
		want string
	}{
		{"printF64", run.Scalar(1234567.0), "1.23457e+06"},
		{"printF32", run.Scalar[float32](0.0001), "0.0001"},
		{"printU64", run.Scalar(-1), "18446744073709551615"},
		{"printF16", run.Scalar[uint16](0xFC00), "-inf"},
		{"puts", run.Array([]byte("ab\x00c"), 4), "ab\n"},
		{"printMemrefI32", run.Array([]int32{1, 2, 3, 4}, 2, 2),
			"Unranked Memref base@ = 0x0 rank = 2 offset = 0 sizes = [2, 2] strides = [2, 1] data = \n[[1,   2], \n [3,   4]]\n"},
	} {
		var out strings.Builder
		if _, err := library.Lookup(test.name, &out)(t.Context(), []run.Value{test.arg}); err != nil || out.String() != test.want {
			t.Errorf("%s printed %q with error %v, want %q", test.name, &out, err, test.want)
		}
	}
}

func TestFloatFunctionsCheckTheirPrecision(t *testing.T) {
	erf := library.Lookup("erff", nil)
	if got, err := erf(t.Context(), []run.Value{run.Scalar[float32](10)}); err != nil || got[0].String() != "1.000000e+00 : f32" {
		t.Errorf("got %v, %v", got, err)
	}
	if _, err := erf(t.Context(), []run.Value{run.Scalar(10.0)}); err == nil {
		t.Error("erff took an f64")
	}
}
