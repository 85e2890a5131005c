package strided_test

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/gomlir/gomlir/dialects/internal/strided"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/irtest"
	"github.com/gomlir/gomlir/types"
)

func TestOf(t *testing.T) {
	const unknown = types.Dynamic
	for text, want := range map[string][]int64{ // the strides and then the offset
		"memref<f32>":       {0},
		"memref<2x?x3xf32>": {unknown, 3, 1, 0},
		"memref<2x3xf32, strided<[?, -1], offset: 2>>":                 {unknown, -1, 2},
		"memref<2x3xf32, affine_map<(i, j) -> ((i + j * 2) * 4 + 7)>>": {4, 8, 7},
		"memref<2x3xf32, affine_map<(i, j)[s] -> (i * s + j + s)>>":    {unknown, 1, unknown},
		"memref<2x3xf32, affine_map<(i, j) -> (j, i)>>":                nil,
		"memref<4xf32, affine_map<(i) -> (i mod 2)>>":                  nil,
	} {
		module := irtest.Parse(t, ir.NewContext(), `"demo.value"() : () -> `+text)
		var got []int64
		if strides, offset, ok := strided.Of(module.Region(0).Entry().First().Result(0).Type().(*types.MemRef)); ok {
			got = slices.Concat(strides, []int64{offset})
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", text, diff)
		}
	}
}
