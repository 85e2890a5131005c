package dialects_test

import (
	"strings"
	"testing"

	"github.com/gomlir/gomlir/internal/testing/llvmtest"
)

// TestRefusedOnPurpose checks IR that mlir-opt's verifier lets through, though
// mlir-opt then crashes on it, changes it, or cannot read what it prints.
func TestRefusedOnPurpose(t *testing.T) {
	const dynamic = "array<i64: -9223372036854775808>"
	for text, want := range map[string]string{
		`"transform.xegpu.set_gpu_launch_threads"(%handle) <{static_threads = ` + dynamic + `}> : (!transform.any_op) -> ()`: "dynamic entries",
		`"shard.update_halo"(%buffer) <{grid = @grid, split_axes = #shard<axisarray[[0]]>, static_halo_sizes = ` + dynamic +
			`}> : (memref<4xf32>) -> memref<4xf32>`: "dynamic entries",
		`"cf.cond_br"(%flag, %flag)[^next, ^next] <{operandSegmentSizes = array<i32: 2, 0, 0>}> : (i1, i1) -> ()
		^next:`: "one operand as condition",
		`"affine.for"() <{lowerBoundMap = affine_map<()[s0] -> (s0)>, upperBoundMap = affine_map<() -> (5)>, step = 1 : index,
			operandSegmentSizes = array<i32: 0, 0, 0>}> ({ ^bb0(%i: index): affine.yield }) : () -> ()`: "found 0",
		`builtin.module { llvm.func @g(!llvm.void) }`:                "a type that can be passed",
		`"demo.op"() {a = dense<(1, 2)> : tensor<2xi32>} : () -> ()`: "found '('",
		`"demo.op"() {a = array<i0: 0>} : () -> ()`:                  "no elements",
	} {
		text = "shard.grid @grid(shape = 2)\nfunc.func @f(%handle: !transform.any_op, %buffer: memref<4xf32>, %flag: i1) {\n" + text + "\nreturn\n}"
		if _, err := read(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got the error %v, want one with %q, for:\n%s", err, want, text)
		}
		t.Run("mlir-opt", func(t *testing.T) {
			if _, err := llvmtest.Opt(t, text, unregistered, generic); err != nil {
				t.Errorf("mlir-opt refuses it too: %v", err)
			}
		})
	}
}
