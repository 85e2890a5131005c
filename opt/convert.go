package opt

import (
	"io"
	"os"
	"slices"
	"time"

	"github.com/gomlir/gomlir/bytecode"
	"github.com/gomlir/gomlir/internal/format/mlirbc"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/parser"
	"github.com/gomlir/gomlir/printer"
	"github.com/gomlir/gomlir/verify"
)

const stdinName = "<stdin>"

// convert reads the input and writes the result to out.
func (j *job) convert(out io.Writer) error {
	if j.inputMarker != "" || j.verifyDiagnostics {
		return j.convertChunks(out)
	}
	var root *ir.Operation
	var err error
	start := time.Now()
	if j.input == standardStream {
		root, err = parser.Parse(j.newContext(), j.stdin, j.parserOptions(parser.Filename(stdinName))...)
	} else {
		root, err = parser.ParseFile(j.newContext(), j.input, j.parserOptions()...)
	}
	if j.times.since("read", start); err == nil {
		err = j.transform(root)
	}
	if err != nil {
		return err
	}
	return j.emit(out, root)
}

// convertChunks converts each chunk of the input in a Context of its own. It
// reports a bad chunk and carries on.
func (j *job) convertChunks(out io.Writer) error {
	name, text, err := j.readInput()
	if err != nil {
		return err
	}
	chunks := []chunk{{string(text), 1, 1}}
	if j.inputMarker != "" && !mlirbc.Recognize(text) {
		chunks = split(chunks[0].text, j.inputMarker)
	}
	for i, c := range chunks {
		if i > 0 {
			if _, err := io.WriteString(out, j.outputMarker+"\n"); err != nil {
				return err
			}
		}
		if root, err := j.readChunk(name, c); err != nil {
			j.fail(err)
		} else if root != nil {
			if err := j.emit(out, root); err != nil {
				return err
			}
		}
	}
	return nil
}

// readChunk returns the IR of a chunk, or nil if it is refused as it expects to be.
func (j *job) readChunk(name string, c chunk) (*ir.Operation, error) {
	ctx, options := j.newContext(), j.parserOptions(parser.Filename(name))
	if !j.verifyDiagnostics {
		return j.process(ctx, c, options, nil)
	}
	expected, err := expectations(ctx, name, c)
	if err != nil {
		return nil, err
	}
	var found []*ir.Diagnostic
	options = append(options, parser.SkipVerify(), parser.OnWarning(func(d *ir.Diagnostic) { found = append(found, d) }))
	root, err := j.process(ctx, c, options, func(root *ir.Operation) error { return verify.Op(root, verify.EachIsolated()) })
	if faults := diagnosticsIn(err); faults != nil {
		found, err = append(found, faults...), nil
	}
	j.checkExpectations(name, c, expected, found)
	return root, err
}

// process reads a chunk, checks it if check is not nil, and runs the passes on it.
func (j *job) process(ctx *ir.Context, c chunk, options []parser.Option, check func(*ir.Operation) error) (*ir.Operation, error) {
	start := time.Now()
	root, err := c.parse(ctx, options)
	if err == nil && check != nil {
		err = check(root)
	}
	if j.times.since("read", start); err == nil {
		err = j.transform(root)
	}
	if err != nil {
		return nil, err
	}
	return root, nil
}

func (j *job) readInput() (name string, text []byte, err error) {
	if j.input == standardStream {
		text, err = io.ReadAll(j.stdin)
		return stdinName, text, err
	}
	text, err = os.ReadFile(j.input)
	return j.input, text, err
}

func (j *job) parserOptions(more ...parser.Option) []parser.Option {
	options := slices.Concat(j.limits, more)
	if j.allowUnregistered {
		options = append(options, parser.AllowUnregistered())
	}
	if j.noImplicitModule {
		options = append(options, parser.NoImplicitModule())
	}
	return append(options, parser.OnWarning(func(d *ir.Diagnostic) { j.report(d) }))
}

// emit writes root in the form that the flags ask for.
func (j *job) emit(out io.Writer, root *ir.Operation) error {
	defer j.times.since("write", time.Now())
	if len(j.targets) > 0 {
		return j.targets[0].Write(out, root)
	}
	if j.emitBytecode {
		return bytecode.Write(out, root, j.bytecodeOptions...)
	}
	options := j.printerOptions()
	if j.verifyEach {
		options = append(options, printer.AssumeVerified())
	}
	if err := printer.Fprint(out, root, options...); err != nil || j.localScope {
		return err
	}
	_, err := io.WriteString(out, "\n") // mlir-opt ends a whole file with an empty line
	return err
}

func (j *job) printerOptions() []printer.Option {
	options := slices.Clone(j.thresholds)
	if j.generic {
		options = append(options, printer.Generic())
	}
	if j.debugInfo {
		options = append(options, printer.DebugInfo())
	}
	if j.localScope {
		options = append(options, printer.LocalScope())
	}
	if j.namesFromLocations {
		options = append(options, printer.NamesFromLocations())
	}
	return options
}
