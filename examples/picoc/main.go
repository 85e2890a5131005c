// Picoc compiles a program in Pico, a small language of functions, loops and arrays,
// and runs it as native code:
//
//	go run ./examples/picoc [-emit pico|lowered|llvm] file
//
// It needs only Go. docs/compiler.md walks through it.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/printer"
	"github.com/gomlir/gomlir/run"
	"github.com/gomlir/gomlir/run/jit"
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
		return execute(ctx, module, w)
	case stage == "llvm":
		return writeLLVM(ctx, module, w)
	}
	return printer.Fprint(w, module)
}

// execute compiles a lowered program to machine code, and runs it.
func execute(ctx context.Context, module *ir.Operation, w io.Writer) error {
	program, err := jit.Load(ctx, module, run.Output(w), run.Supply("exit", exit))
	if err != nil {
		return err
	}
	defer program.Close()
	_, err = program.Call(ctx, prefix+"main")
	return err
}

// exit stands in for C's. It puts the status of a program that has failed into words.
func exit(_ context.Context, args []run.Value) ([]run.Value, error) {
	switch args[0].Int().Int64() {
	case badIndex:
		return nil, errors.New("an index is out of bounds")
	case badLength:
		return nil, errors.New("an array's length is negative or too great")
	}
	return nil, errors.New("a divisor is not positive")
}
