package opt_test

import (
	"fmt"
	"os"
	"strings"

	"github.com/gomlir/gomlir/dialects"
	"github.com/gomlir/gomlir/opt"
)

func ExampleTool_Run() {
	tool := opt.Tool{Name: "my-opt", Dialects: dialects.All()}
	input := strings.NewReader("module @empty {}")
	status := tool.Run([]string{"--mlir-print-op-generic"}, input, os.Stdout, os.Stderr)
	fmt.Println("status", status)
	// Output:
	// "builtin.module"() <{sym_name = "empty"}> ({
	// ^bb0:
	// }) : () -> ()
	//
	// status 0
}
