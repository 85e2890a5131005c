package main

import (
	"os"
	"strings"
	"testing"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/fn"
	"github.com/gomlir/gomlir/examples/toy"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/irtest"
)

func TestDeclarations(t *testing.T) {
	if err := define.Check(toy.Dialect); err != nil {
		t.Error(err)
	}
}

func TestHelp(t *testing.T) {
	var help strings.Builder
	tool.Run([]string{"--help"}, nil, &help, &help)
	if !strings.Contains(help.String(), "square-to-muli") {
		t.Errorf("the help does not say what --lower-toy does:\n%s", &help)
	}
}

const input = `func.func @f(%x: i8) -> (i8, i8) {
  %c = arith.constant 20 : i8
  %0 = toy.square %c : i8
  %1 = toy.square %x : i8
  return %0, %1 : i8, i8
}`

func Example_fold() {
	tool.Run([]string{"--canonicalize"}, strings.NewReader(input), os.Stdout, os.Stdout)
	// Output:
	// module {
	//   func.func @f(%arg0: i8) -> (i8, i8) {
	//     %c-112_i8 = arith.constant -112 : i8
	//     %0 = toy.square %arg0 : i8
	//     return %c-112_i8, %0 : i8, i8
	//   }
	// }
}

func Example_lower() {
	tool.Run([]string{"--lower-toy"}, strings.NewReader(input), os.Stdout, os.Stdout)
	// Output:
	// module {
	//   func.func @f(%arg0: i8) -> (i8, i8) {
	//     %c-112_i8 = arith.constant -112 : i8
	//     %0 = arith.muli %arg0, %arg0 : i8
	//     return %c-112_i8, %0 : i8, i8
	//   }
	// }
}

const calls = `func.func private @fourth(%x: i32) -> i32 {
  %0 = toy.square %x : i32
  %1 = toy.square %0 : i32
  return %1 : i32
}
func.func @f() -> i32 {
  %c = arith.constant 3 : i32
  %0 = call @fourth(%c) : (i32) -> i32
  return %0 : i32
}`

func Example_inline() {
	tool.Run([]string{"--inline=default-pipeline="}, strings.NewReader(calls), os.Stdout, os.Stdout)
	// Output:
	// module {
	//   func.func @f() -> i32 {
	//     %c3_i32 = arith.constant 3 : i32
	//     %0 = toy.square %c3_i32 : i32
	//     %1 = toy.square %0 : i32
	//     return %1 : i32
	//   }
	// }
}

func TestConstantsPassThroughCalls(t *testing.T) {
	var out strings.Builder
	tool.Run([]string{"--sccp"}, strings.NewReader(calls), &out, &out)
	if strings.Contains(out.String(), "toy.square") || !strings.Contains(out.String(), "return %c81_i32") {
		t.Errorf("the squares were not folded:\n%s", &out)
	}
}

type cost int

func (c cost) Cost() int { return int(c) }

func TestInterfaces(t *testing.T) {
	ctx := ir.NewContext(toy.Dialect, fn.Dialect)
	define.Attach(ctx.OpName("func.call"), func(*ir.Operation) toy.Costed { return cost(10) })
	if got := toy.CostOf(irtest.Parse(t, ctx, calls)); got != 16 {
		t.Errorf("got the cost %d, want 16", got)
	}
}
