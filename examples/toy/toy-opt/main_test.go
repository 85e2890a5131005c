package main

import (
	"os"
	"strings"
	"testing"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/examples/toy"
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
