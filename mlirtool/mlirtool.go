// Package mlirtool runs LLVM's own programs on a module: any pipeline of mlir-opt,
// and the way from what package lower makes to an object file, or to running code.
//
// It needs the tools of MLIR 22, which it starts as processes, with no shell. The
// zero [Tools] finds them:
//
//	err := mlirtool.Tools{}.Run(ctx, module, "main", os.Stdout)
//
// A module goes to a tool with its locations, so what the tool finds wrong comes
// back as an [ir.Diagnostic] that points where the module does. A crash is an error
// that wraps an [os/exec.ExitError], and cancelling the context kills the tool and
// gives the context's error. The module is never changed.
package mlirtool

import (
	"context"
	"io"

	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/parser"
	"github.com/gomlir/gomlir/printer"
)

// Tools are an installation of LLVM and MLIR.
type Tools struct {
	// Dir is the directory that has the programs. If it is "", each is sought on PATH
	// with the suffix -22, then where Debian and Homebrew put LLVM 22, and then on
	// PATH by its plain name. A program of another version than 22 is never used.
	Dir string
	// OnWarning is given the tools' warnings and remarks. It may be nil.
	OnWarning func(*ir.Diagnostic)
	// Stderr is given the standard error of a program that [Tools.Run] runs. If it is
	// nil, that goes to [os.Stderr].
	Stderr io.Writer
}

// Opt returns the module that a pipeline of mlir-opt, such as
// "builtin.module(inline)", makes of module. It is in the same Context, where the
// ops of any dialect that the Context lacks are unregistered.
func (t Tools) Opt(ctx context.Context, module *ir.Operation, pipeline string) (*ir.Operation, error) {
	text, err := t.output(ctx, call{"mlir-opt", []string{
		"--pass-pipeline=" + pipeline, "--allow-unregistered-dialect", "--no-implicit-module",
		"--mlir-print-op-generic", "--mlir-print-debuginfo", "--mlir-print-op-on-diagnostic=false",
	}, printer.Sprint(module, printer.Generic(), printer.DebugInfo()), module})
	if err != nil {
		return nil, err
	}
	return parser.ParseString(module.Context(), text, parser.Filename("the output of mlir-opt"), parser.AllowUnregistered(), parser.NoImplicitModule())
}
