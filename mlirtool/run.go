package mlirtool

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/printer"
	"github.com/gomlir/gomlir/symbol"
	"github.com/gomlir/gomlir/target/llvmir"
	"github.com/gomlir/gomlir/types"
)

// Run compiles module and calls its function entry, which takes and returns nothing,
// in a process whose standard output goes to stdout, and standard error to
// [Tools.Stderr]. The module may call the C library, MLIR's runner utilities if they
// are installed, as vector.print does, and the shared libraries at the given paths.
//
// If a cf.assert fails, the error holds an [ir.Diagnostic] with its place and message.
func (t Tools) Run(ctx context.Context, module *ir.Operation, entry string, stdout io.Writer, libraries ...string) error {
	runner, err := t.find(ctx, "mlir-runner")
	if err != nil {
		return err
	}
	args := []string{"-O2", "-e=" + entry, "--entry-point-result=void"}
	for _, path := range slices.Concat(utilities(runner), libraries) {
		if strings.Contains(path, ",") {
			return fmt.Errorf("mlir-runner cannot load %q, since it takes a comma to end a path", path)
		}
		if _, err := os.Stat(path); err != nil {
			return fmt.Errorf("cannot load a library: %w", err)
		}
		args = append(args, "--shared-libs="+path)
	}
	lowered, err := t.Lower(ctx, module)
	if err != nil {
		return err
	}
	// The runner would give places in the text that it is sent, and this gives the module's.
	if err := llvmir.Write(io.Discard, lowered); err != nil {
		return err
	}
	quietenAbort(lowered)
	assertions, longest := assertionsOf(module)
	printed, said := &tail{limit: longest + len("\r\n")}, new(head)
	err = execute(ctx, runner, call{"mlir-runner", args, printer.Sprint(lowered, printer.Generic()), module},
		io.MultiWriter(printed, cmp.Or(stdout, io.Discard)), io.MultiWriter(said, cmp.Or[io.Writer](t.Stderr, os.Stderr)))
	switch {
	case err != nil && ctx.Err() != nil:
		return err
	case err != nil:
		return errors.Join(failedAssertion(assertions, string(printed.text)), fmt.Errorf("%w%s", err, opening(said.String())))
	case strings.HasPrefix(said.String(), "Could not load "): // after which the runner carries on
		return fmt.Errorf("mlir-runner could not load a library:%s", opening(said.String()))
	}
	return nil
}

// utilities returns the libraries of runner utilities that are installed with runner.
// Their names may end in a version, as conda's do.
func utilities(runner string) (paths []string) {
	runner, err := filepath.EvalSymlinks(runner)
	if err != nil {
		return nil
	}
	dir := filepath.Join(filepath.Dir(runner), "..", "lib")
	entries, _ := os.ReadDir(dir) // with none, a module that needs them is told what it lacks
	for _, name := range []string{"libmlir_c_runner_utils", "libmlir_runner_utils"} {
		spelling := regexp.MustCompile(`^` + name + `(\.so(\.22[.\d]*)?|(\.22[.\d]*)?\.dylib)$`)
		if i := slices.IndexFunc(entries, func(e os.DirEntry) bool { return spelling.MatchString(e.Name()) }); i >= 0 {
			paths = append(paths, filepath.Join(dir, entries[i].Name()))
		}
	}
	return paths
}

// quietenAbort changes a lowered module so that what it has printed is not lost in C's buffer when
// it calls abort. It also takes away the runner's handler, which would report a bug in LLVM.
func quietenAbort(module *ir.Operation) {
	ctx, table := module.Context(), symbol.NewTable(module)
	b, pointer := ir.NewBuilder(ctx), llvm.PtrTypeOf(ctx, 0)
	// A function is called by its address, so any declaration will do.
	callC := func(name string, args ...*ir.Value) {
		if table.Lookup(name) == nil {
			b.Within(module.Region(0).Entry(), func() { llvm.Declare(b, name, llvm.FuncTypeOf(ctx, llvm.VoidTypeOf(ctx), nil, false)) })
			table = symbol.NewTable(module)
		}
		llvm.Call(b, append([]*ir.Value{llvm.MlirAddressOf(b, pointer, name)}, args...)...)
	}
	if abort := table.Lookup("abort"); abort == nil || abort.NumRegions() == 0 || !abort.Region(0).Empty() {
		return
	}
	for op := range module.Walk() {
		if call, ok := ir.As[llvm.CallOp](op); ok {
			if callee, _ := call.Callee(); callee == "abort" {
				const sigabrt = 6
				b.Before(op)
				callC("fflush", llvm.MlirZero(b, pointer))
				callC("signal", llvm.MlirConstant(b, types.I32(ctx), attr.I32(ctx, sigabrt)), llvm.MlirZero(b, pointer))
			}
		}
	}
}

// assertionsOf returns an error for each cf.assert, and the length of the longest message.
func assertionsOf(module *ir.Operation) (all []*ir.Diagnostic, longest int) {
	for op := range module.Walk() {
		if message, ok := op.Property("msg").(*attr.String); ok && op.Name() == "cf.assert" {
			all, longest = append(all, ir.Errorf(op.Loc(), "%s", message.Value())), max(longest, len(message.Value()))
		}
	}
	return all, longest
}

// failedAssertion returns the assertion whose message a program printed last, or nil.
// If several have that message, the others are notes.
func failedAssertion(all []*ir.Diagnostic, printed string) error {
	var failed *ir.Diagnostic
	printed, ended := strings.CutSuffix(printed, "\n")
	for _, d := range all {
		switch {
		case !ended || d.Message == "" || !strings.HasSuffix(strings.TrimSuffix(printed, "\r"), d.Message):
		case failed == nil || len(d.Message) > len(failed.Message):
			failed = d
		case d.Message == failed.Message:
			failed = failed.Notef(d.Loc, "or it was this one, which has the same message")
		}
	}
	if failed == nil {
		return nil
	}
	failed.Message = "an assertion failed: " + failed.Message
	return failed
}

// A head keeps the start of what is written to it.
type head struct{ strings.Builder }

func (h *head) Write(p []byte) (int, error) {
	h.Builder.Write(p[:min(len(p), max(2*maxMessage-h.Len(), 0))])
	return len(p), nil
}

// A tail keeps the end of what is written to it.
type tail struct {
	text  []byte
	limit int
}

func (t *tail) Write(p []byte) (int, error) {
	t.text = append(t.text, p[max(len(p)-t.limit, 0):]...)
	t.text = t.text[max(len(t.text)-t.limit, 0):]
	return len(p), nil
}
