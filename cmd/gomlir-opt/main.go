// Gomlir-opt reads MLIR, verifies it and prints it, as mlir-opt 22 does. It also
// knows StableHLO, CHLO and Shardy, and opens all that JAX writes.
//
// Usage:
//
//	gomlir-opt [flags] [file]
//
// With no file it reads standard input. The flags are spelled as those of
// mlir-opt are, and --help lists them. To make a program like this one that knows
// dialects of your own, see package opt.
package main

import (
	"os"
	"slices"

	"github.com/gomlir/gomlir/dialects"
	"github.com/gomlir/gomlir/dialects/stablehlo/hlo"
	"github.com/gomlir/gomlir/dialects/vhlo"
	"github.com/gomlir/gomlir/lower"
	"github.com/gomlir/gomlir/opt"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/target/llvmir"
	"github.com/gomlir/gomlir/target/wasm"
)

func main() {
	if os.Getenv("GOGC") == "" {
		pace()
	}
	opt.Tool{
		Name:     "gomlir-opt",
		Dialects: append(dialects.All(), hlo.Dialects()...),
		Passes:   slices.Concat(lower.Passes(), []pass.Pass{llvmir.LineTables()}, hlo.Passes()),
		Targets: []opt.Target{
			{Name: "llvm", Summary: "write the llvm dialect as the text of LLVM IR", Write: llvmir.Write},
			{Name: "wasm", Summary: "lower the module, and write it as WebAssembly", Write: wasm.Write},
			{Name: "portable-artifact", Summary: "write StableHLO as a portable artifact for this `version`, from " + vhlo.Oldest + " to " + vhlo.Newest, WriteAs: vhlo.Write},
		},
	}.Main()
}
