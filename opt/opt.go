// Package opt is the driver of gomlir-opt, for programs like it that know other
// dialects:
//
//	func main() {
//		opt.Tool{Name: "my-opt", Dialects: append(dialects.All(), my.Dialect)}.Main()
//	}
//
// A [Tool] reads MLIR text or bytecode from a file or standard input, verifies it,
// runs passes on it and writes it.
// Its flags are spelled as those of mlir-opt are, with one dash or two, before
// or after the name of the file; --help lists them. Its output is that of
// mlir-opt 22, byte for byte.
//
// The file that -o names is written only once the whole run has succeeded, so it
// may be the input too. It keeps its owner, its permissions and its hard links.
package opt

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/gomlir/gomlir/dialects/builtin"
	"github.com/gomlir/gomlir/dialects/irdl"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/pass"
)

// A Tool is a program in the manner of mlir-opt.
type Tool struct {
	// Name is what the program calls itself in its help and its messages.
	Name string
	// Dialects are those that the input may use, besides builtin.
	Dialects []ir.Dialect
	// Passes are those that the command line may name, besides [pass.Builtin].
	Passes []pass.Pass
	// Prepare is called on each new Context, as to attach interfaces. It may be nil.
	Prepare func(*ir.Context)
	// Targets are the forms that it can write, besides MLIR's text and bytecode.
	Targets []Target
}

// A Target is a form of output, which the flag --emit-Name chooses.
type Target struct {
	// Name ends the flag, and Summary is its help.
	Name, Summary string
	// Write writes a verified module.
	Write func(io.Writer, *ir.Operation) error
	// WriteAs takes the place of Write where the flag has a value, such as a version.
	WriteAs func(w io.Writer, module *ir.Operation, value string) error
}

// Main runs t on the arguments and standard streams of the process, and exits. If it
// is interrupted, it leaves no temporary file.
func (t Tool) Main() {
	j := &job{tool: t, stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr, ownsSignals: true}
	os.Exit(j.status(os.Args[1:]))
}

// Run runs t on args, which do not include the program's name. It returns the
// exit status: 0, or 1 once it has written what went wrong to stderr.
func (t Tool) Run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	j := &job{tool: t, stdin: stdin, stdout: stdout, stderr: stderr}
	return j.status(args)
}

func (j *job) status(args []string) int {
	if err := j.run(args); err != nil {
		j.fail(err)
	}
	if j.failed {
		return 1
	}
	return 0
}

// A job is one run of a Tool.
type job struct {
	settings

	tool           Tool
	stdin          io.Reader
	stdout, stderr io.Writer
	ownsSignals    bool
	failed         bool
	times          timings
}

func (j *job) run(args []string) error {
	start, flags := time.Now(), j.flags()
	j.declareTargets(flags, j.tool.Targets)
	known := append(pass.Builtin(j.stderr), j.tool.Passes...)
	j.declare(flags, known)
	if err := j.parseArgs(flags, args); err != nil {
		return fmt.Errorf("%w; see %s --help", err, j.tool.Name)
	}
	if j.irdlFile != "" {
		loaded, err := irdl.LoadFile(j.irdlFile, j.tool.Dialects...)
		if err != nil {
			return err
		}
		j.tool.Dialects = slices.Concat(j.tool.Dialects, loaded)
	}
	switch {
	case j.showHelp:
		return j.show(help(j.tool.Name, flags))
	case j.showVersion:
		return j.show(j.tool.Name + " " + version() + ", for MLIR 22")
	case j.showPasses:
		return j.show(listOf(known))
	case j.showDialects:
		var names []string
		for _, d := range j.newContext().Dialects() {
			names = append(names, d.Name())
		}
		return j.show("Available Dialects: " + strings.Join(names, ","))
	}

	out, err := openOutput(j.output, j.stdout, j.ownsSignals)
	if err != nil {
		return err
	}
	if err := j.convert(out); err != nil || j.failed {
		return errors.Join(err, out.abandon())
	}
	if j.timing {
		j.times.since("total", start)
		_, _ = fmt.Fprint(j.stderr, j.times) // as in report
	}
	return out.commit()
}

func (j *job) newContext() *ir.Context {
	ctx := ir.NewContext(builtin.Dialect)
	ctx.Load(j.tool.Dialects...)
	if j.tool.Prepare != nil {
		j.tool.Prepare(ctx)
	}
	return ctx
}

func (j *job) show(text string) error {
	_, err := fmt.Fprintln(j.stdout, text)
	return err
}

// fail reports err, and makes the run end with status 1.
func (j *job) fail(err error) {
	j.failed = true
	if d := (*ir.Diagnostic)(nil); !errors.As(err, &d) {
		err = fmt.Errorf("%s: error: %w", j.tool.Name, err)
	}
	j.report(err)
}

func (j *job) report(message error) {
	_, _ = fmt.Fprintln(j.stderr, message) // there is nowhere left to report a failure
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
