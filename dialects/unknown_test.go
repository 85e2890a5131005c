package dialects_test

import (
	"io"
	"strings"
	"testing"

	"github.com/gomlir/gomlir/dialects"
	"github.com/gomlir/gomlir/opt"
)

// unknownProperties is as the printer writes it. Without the property named later,
// the passes would change each op that has it.
const unknownProperties = `module {
  "func.func"() <{function_type = () -> (), later, sym_name = "unused", sym_visibility = "private"}> ({
  }) : () -> ()
  func.func @f(%arg0: i32, %arg1: i1) -> (i32, i32, i32, i32, i32) {
    %c0_i32 = arith.constant 0 : i32
    %c1_i32 = arith.constant 1 : i32
    %c0_i32_0 = "arith.constant"() <{later, value = 0 : i32}> : () -> i32
    %0 = "arith.addi"(%arg0, %c0_i32) <{later, overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %1 = "arith.addi"(%arg0, %c0_i32) <{later, overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %2 = "arith.muli"(%arg0, %arg0) <{later, overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %3 = arith.addi %arg0, %c0_i32_0 : i32
    %4 = "arith.addi"(%arg0, %c1_i32) <{later, overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    %5 = arith.addi %4, %c1_i32 : i32
    "cf.cond_br"(%arg1, %arg0, %arg0)[^bb1, ^bb1] <{later, operandSegmentSizes = array<i32: 1, 1, 1>}> : (i1, i32, i32) -> ()
  ^bb1(%6: i32):  // 2 preds: ^bb0, ^bb0
    return %0, %1, %3, %5, %arg0 : i32, i32, i32, i32, i32
  }
}
`

func TestUnknownPropertiesAreKept(t *testing.T) {
	tool := opt.Tool{Name: "opt", Dialects: dialects.All()}
	var out, messages strings.Builder
	if tool.Run([]string{"--canonicalize", "--cse", "--symbol-dce"}, strings.NewReader(unknownProperties), &out, &messages) != 0 {
		t.Fatal(&messages)
	}
	same(t, "after the passes", strings.TrimSpace(unknownProperties), strings.TrimSpace(out.String()))
	if !strings.Contains(messages.String(), `no property "later"`) {
		t.Errorf("want a warning, got %q", &messages)
	}
	messages.Reset()
	if tool.Run([]string{"--emit-bytecode"}, strings.NewReader(unknownProperties), io.Discard, &messages) == 0 || !strings.Contains(messages.String(), "bytecode cannot hold") {
		t.Errorf("want bytecode to be refused, got %q", &messages)
	}
}
