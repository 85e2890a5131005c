// Gomlir-run calls a function of an MLIR module, and prints its results.
//
// Usage:
//
//	gomlir-run [flags] [file]
//
// With no file it reads standard input, as text or bytecode. It calls @main, or the
// function that --entry names, with an argument for each --input: a number, an MLIR
// constant or a NumPy file. A fault in the program is a diagnostic, and exit status 1.
// --help lists the flags.
package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/gomlir/gomlir/bytecode"
	"github.com/gomlir/gomlir/dialects"
	"github.com/gomlir/gomlir/dialects/irdl"
	"github.com/gomlir/gomlir/dialects/stablehlo/hlo"
	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/internal/format/mlirbc"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/parser"
	"github.com/gomlir/gomlir/run"
	"github.com/gomlir/gomlir/run/interp"
	"github.com/gomlir/gomlir/run/jit"
)

// engines holds the ways to run a module, by the names that --engine takes.
var engines = map[string]run.Loader{
	"interpreter": interp.Load,
	"compiler":    jit.Load,
}

// loadEither compiles a module, or has it interpreted if it cannot be lowered.
func loadEither(ctx context.Context, module *ir.Operation, options ...run.Option) (*run.Program, error) {
	program, err := jit.Load(ctx, module, options...)
	if errors.Is(err, run.ErrUnsupported) {
		return interp.Load(ctx, module, options...)
	}
	return program, err
}

type settings struct {
	load                                run.Loader
	file, entry, irdlFile               string
	inputs, outputs                     []string
	allowUnregistered, json, checkLeaks bool
	memoryLimit                         int64
	depthLimit                          int
	timeout                             time.Duration
}

func main() { os.Exit(command(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }

// command returns the exit status.
func command(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	s, err := parseFlags(args, stderr)
	if errors.Is(err, flag.ErrHelp) {
		return 0
	} else if err != nil {
		return 1
	}
	out := bufio.NewWriter(stdout)
	if file, ok := stdout.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode()&os.ModeCharDevice != 0 {
			out = bufio.NewWriterSize(stdout, 1) // someone is watching
		}
	}
	err = s.execute(ctx, stdin, out)
	if err = cmp.Or(err, out.Flush()); err == nil {
		return 0
	}
	if _, placed := errors.AsType[*ir.Diagnostic](err); !placed {
		err = fmt.Errorf("gomlir-run: error: %w", err)
	}
	_, _ = fmt.Fprintln(stderr, err) // there is nowhere else to say that this failed
	return 1
}

func parseFlags(args []string, stderr io.Writer) (*settings, error) {
	s := &settings{load: loadEither}
	flags := flag.NewFlagSet("gomlir-run", flag.ContinueOnError)
	flags.SetOutput(stderr)
	list := func(name string, values *[]string, usage string) {
		flags.Func(name, usage, func(v string) error {
			*values = append(*values, v)
			return nil
		})
	}
	names := strings.Join(slices.Sorted(maps.Keys(engines)), " or ")
	flags.Func("engine", "the `name` of what runs the program: "+names+"; by default the compiler, if it can", func(name string) error {
		if s.load = engines[name]; s.load == nil {
			return fmt.Errorf("expected %s", names)
		}
		return nil
	})
	flags.StringVar(&s.entry, "entry", "main", "the `function` to call")
	list("input", &s.inputs, "the next `argument`: a number, an MLIR constant or a .npy file")
	list("output", &s.outputs, "the .npy `file` to write the next result to, in place of printing it")
	flags.BoolVar(&s.json, "json", false, "print the results as one JSON array")
	flags.BoolVar(&s.allowUnregistered, "allow-unregistered-dialect", false, "read the ops, types and attributes of unknown dialects")
	flags.StringVar(&s.irdlFile, "irdl-file", "", "load the dialects that this `file` of IRDL defines")
	flags.BoolVar(&s.checkLeaks, "check-leaks", false, "fail if the program does not free its memory")
	flags.Int64Var(&s.memoryLimit, "memory-limit", run.DefaultMemoryLimit, "the most `bytes` that the program may hold")
	flags.IntVar(&s.depthLimit, "depth-limit", run.DefaultDepthLimit, "how deeply `calls` may nest")
	flags.DurationVar(&s.timeout, "timeout", 0, "stop the program after this `time`, such as 10s")
	for { // flags may follow the file
		if err := flags.Parse(args); err != nil || flags.NArg() == 0 {
			return s, err
		}
		if s.file != "" {
			err := fmt.Errorf("gomlir-run: error: expected one file, found %s and %s", s.file, flags.Arg(0))
			_, _ = fmt.Fprintln(stderr, err)
			return nil, err
		}
		s.file, args = flags.Arg(0), flags.Args()[1:]
	}
}

func (s *settings) execute(ctx context.Context, stdin io.Reader, out io.Writer) error {
	name, read := s.file, func() ([]byte, error) { return os.ReadFile(s.file) }
	if name == "" || name == "-" {
		name, read = "<stdin>", func() ([]byte, error) { return io.ReadAll(stdin) }
	}
	data, err := read()
	if err != nil {
		return err
	}
	source, reading := core.Freeze(data), []parser.Option{parser.Filename(name)}
	if s.allowUnregistered {
		reading = append(reading, parser.AllowUnregistered())
	}
	known := append(dialects.All(), hlo.Dialects()...)
	if s.irdlFile != "" {
		loaded, err := irdl.LoadFile(s.irdlFile, known...)
		if err != nil {
			return err
		}
		known = append(known, loaded...)
	}
	var module *ir.Operation
	if owner := ir.NewContext(known...); mlirbc.Recognize(data) {
		module, err = bytecode.ReadInPlace(owner, data, reading...) // so that weights are held once
	} else {
		module, err = parser.ParseString(owner, source, reading...)
	}
	if err != nil {
		return err
	}
	results, err := s.call(ctx, module, out)
	if d, ok := errors.AsType[*ir.Diagnostic](err); ok {
		d.Quote(name, source, 1)
	}
	if err != nil {
		return err
	}
	return s.report(module.Context(), results, out)
}

func (s *settings) call(ctx context.Context, module *ir.Operation, out io.Writer) (results []run.Value, err error) {
	if s.timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, s.timeout, fmt.Errorf("the program was stopped after %v", s.timeout))
		defer cancel()
	}
	options := []run.Option{run.Output(out), run.MemoryLimit(s.memoryLimit), run.DepthLimit(s.depthLimit)}
	if s.checkLeaks {
		options = append(options, run.CheckLeaks())
	}
	program, err := s.load(ctx, module, options...)
	if err != nil {
		return nil, err
	}
	defer func() { err = cmp.Or(err, program.Close()) }()
	inputs, outputs, defined := program.Signature(s.entry)
	if defined && len(s.outputs) > len(outputs) {
		return nil, fmt.Errorf("@%s has %d results, and --output is given %d times", s.entry, len(outputs), len(s.outputs))
	}
	args := make([]run.Value, len(s.inputs))
	for i := range min(len(args), len(inputs)) { // Call says so if the counts differ
		if args[i], err = readInput(s.inputs[i], inputs[i], s.memoryLimit); err != nil {
			return nil, fmt.Errorf("input %d: %w", i, err)
		}
	}
	return program.Call(ctx, s.entry, args...)
}

// report writes the first results to the files that are named, and prints the rest.
func (s *settings) report(ctx *ir.Context, results []run.Value, out io.Writer) error {
	for i, path := range s.outputs {
		data, err := encodeNumPy(results[i])
		if err == nil {
			err = os.WriteFile(path, data, 0o666)
		}
		if err != nil {
			return fmt.Errorf("result %d: %w", i, err)
		}
	}
	results = results[len(s.outputs):]
	if s.json {
		return writeJSON(out, results)
	}
	return writeConstants(ctx, out, results)
}

// writeConstants prints a line for each value, and for each member of a tuple. A token has none.
func writeConstants(ctx *ir.Context, out io.Writer, values []run.Value) (err error) {
	for _, v := range values {
		if members, ok := v.Opaque().([]run.Value); ok {
			err = cmp.Or(err, writeConstants(ctx, out, members))
		} else if a := v.Attribute(ctx); a != nil && err == nil {
			_, err = fmt.Fprintln(out, a)
		}
	}
	return err
}
