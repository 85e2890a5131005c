// Picoc compiles a program in Pico, a small language of functions, loops and arrays,
// and runs it as native code:
//
//	go run ./examples/picoc [-emit pico|lowered|llvm] file
//
// Running it needs LLVM's tools, and -emit only Go. docs/compiler.md walks through it.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"

	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/mlirtool"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/printer"
)

func main() {
	emit := flag.String("emit", "", "print this `stage` instead of running: pico, lowered or llvm")
	flag.Parse()
	if flag.NArg() != 1 || !slices.Contains([]string{"", "pico", "lowered", "llvm"}, *emit) {
		flag.Usage()
		os.Exit(2)
	}
	source, err := os.ReadFile(flag.Arg(0))
	if err == nil {
		err = compile(context.Background(), flag.Arg(0), string(source), *emit, os.Stdout)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// compile takes a program as far as the stage, and writes that or its output to w.
func compile(ctx context.Context, file, source, stage string, w io.Writer) error {
	module, err := parse(ir.NewContext(), file, source)
	if err == nil && stage != "pico" {
		err = pass.Run(ctx, module, []pass.Pass{
			{Name: "lower-pico", Run: lower},
			pass.Nest("func.func", pass.Canonicalize(), pass.CSE()),
			pass.SymbolDCE(),
		})
	}
	if d, ok := errors.AsType[*ir.Diagnostic](err); ok {
		d.Quote(file, source, 1)
	}
	switch {
	case err != nil:
		return err
	case stage == "":
		return explain(mlirtool.Tools{}.Run(ctx, module, prefix+"main", w))
	case stage == "llvm":
		return writeLLVM(ctx, module, w)
	}
	return printer.Fprint(w, module)
}

// explain puts the status of a program that has failed into words.
func explain(err error) error {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		switch exit.ExitCode() {
		case badIndex:
			return errors.New("an index is out of bounds")
		case badLength:
			return errors.New("an array's length is negative or too great")
		case badDivisor:
			return errors.New("a divisor is not positive")
		}
	}
	return err
}
