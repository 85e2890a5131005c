// Package mlirtool runs LLVM's own programs on a module: any pipeline of mlir-opt,
// and the way down to LLVM IR, to an object file, or to running code.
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
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/parser"
	"github.com/gomlir/gomlir/printer"
)

// Tools are an installation of LLVM and MLIR.
type Tools struct {
	// Dir is the directory that has the programs. If it is "", each is sought on PATH
	// with the suffix -22, then where Debian and Homebrew put LLVM 22, and then on
	// PATH by its plain name.
	Dir string
	// OnWarning is given the tools' warnings and remarks. It may be nil.
	OnWarning func(*ir.Diagnostic)
}

const lowering = "builtin.module(convert-linalg-to-loops,convert-vector-to-scf,expand-strided-metadata,lower-affine," +
	"convert-scf-to-cf,convert-complex-to-standard,convert-vector-to-llvm,convert-arith-to-llvm,convert-to-llvm,reconcile-unrealized-casts)"

// Opt returns the module that a pipeline of mlir-opt, such as
// "builtin.module(inline)", makes of module. It is in the same Context, where the
// ops of any dialect that the Context lacks are unregistered.
func (t Tools) Opt(ctx context.Context, module *ir.Operation, pipeline string) (*ir.Operation, error) {
	text, err := t.opt(ctx, module, pipeline)
	if err != nil {
		return nil, err
	}
	return parser.ParseString(module.Context(), text, parser.Filename("the output of mlir-opt"), parser.AllowUnregistered(), parser.NoImplicitModule())
}

// Lower returns module in the llvm dialect, as [Tools.LLVMIR], [Tools.Object] and
// [Tools.Run] first make it. It takes func, arith, index, math, complex, ub, cf, scf,
// affine, memref and vector, and linalg on memrefs. Bring other dialects down to
// those with [Tools.Opt].
func (t Tools) Lower(ctx context.Context, module *ir.Operation) (*ir.Operation, error) {
	return t.Opt(ctx, module, lowering)
}

// terse keeps a tool from adding the whole op to each message.
const terse = "--mlir-print-op-on-diagnostic=false"

func (t Tools) opt(ctx context.Context, module *ir.Operation, pipeline string) (string, error) {
	return t.output(ctx, call{"mlir-opt", []string{
		"--pass-pipeline=" + pipeline, "--allow-unregistered-dialect", "--no-implicit-module",
		"--mlir-print-op-generic", "--mlir-print-debuginfo", terse,
	}, printer.Sprint(module, printer.Generic(), printer.DebugInfo()), module})
}

// LLVMIR returns module as the text of LLVM IR.
func (t Tools) LLVMIR(ctx context.Context, module *ir.Operation) (string, error) {
	lowered, err := t.opt(ctx, module, lowering)
	if err != nil {
		return "", err
	}
	return t.translate(ctx, lowered, module)
}

func (t Tools) translate(ctx context.Context, lowered string, module *ir.Operation) (string, error) {
	return t.output(ctx, call{"mlir-translate", []string{"--mlir-to-llvmir", "--allow-unregistered-dialect", terse}, lowered, module})
}

// Object returns module as an object file of position-independent code. The target
// is a triple such as "aarch64-linux-gnu", or "" for this machine.
func (t Tools) Object(ctx context.Context, module *ir.Operation, target string) ([]byte, error) {
	text, err := t.LLVMIR(ctx, module)
	if err != nil {
		return nil, err
	}
	object, err := t.output(ctx, call{"llc", []string{"--filetype=obj", "--relocation-model=pic", "--mtriple=" + target}, text, module})
	return []byte(object), err
}

// Run compiles module and calls its function entry, which takes and returns nothing,
// in a process whose standard output goes to stdout. The module may call the C
// library, MLIR's runner utilities if they are installed, as vector.print does, and
// the shared libraries at the given paths.
func (t Tools) Run(ctx context.Context, module *ir.Operation, entry string, stdout io.Writer, libraries ...string) error {
	runner, err := t.find("mlir-runner")
	if err != nil {
		return err
	}
	args := []string{"-O2", "-e=" + entry, "--entry-point-result=void"}
	for _, path := range slices.Concat(utilities(runner), libraries) {
		if strings.Contains(path, ",") {
			return fmt.Errorf("mlir-runner cannot load %q, since it takes a comma to end a path", path)
		}
		args = append(args, "--shared-libs="+path)
	}
	lowered, err := t.opt(ctx, module, lowering)
	if err != nil {
		return err
	}
	err = t.run(ctx, call{"mlir-runner", args, lowered, module}, stdout)
	if _, refused := errors.AsType[*ir.Diagnostic](err); refused {
		// The runner gives places in the text that it was sent, and this those of the module.
		_, placed := t.translate(ctx, lowered, module)
		return cmp.Or(placed, err)
	}
	return err
}
