package opt

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/bytecode"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/parser"
	"github.com/gomlir/gomlir/printer"
)

// standardStream is the name of the file that means standard input or output.
const standardStream = "-"

// settings are what the command line asks for.
type settings struct {
	input, output             string
	inputMarker, outputMarker string
	irdlFile                  string

	allowUnregistered, noImplicitModule bool
	verifyRoundTrip                     bool
	verifyDiagnostics, onlyExpected     bool
	limits                              []parser.Option

	generic, debugInfo, localScope, namesFromLocations bool
	thresholds                                         []printer.Option

	emitBytecode    bool
	bytecodeOptions []bytecode.Option
	targets         []Target // those chosen, of which there may be one

	passSettings

	showHelp, showVersion, showDialects, showPasses bool
}

// flags returns the flags that fill in s.
func (s *settings) flags() *flag.FlagSet {
	f := flag.NewFlagSet("", flag.ContinueOnError)
	f.SetOutput(io.Discard)

	f.StringVar(&s.output, "o", standardStream, "write to this `file` rather than to standard output")
	f.BoolFunc("split-input-file", "treat each chunk between two markers as an input of its own; the marker is "+
		strconv.Quote(defaultMarker)+", or what follows =", func(marker string) error {
		if s.inputMarker = marker; marker == "true" || marker == "" { // package flag gives "true" for no value
			s.inputMarker = defaultMarker
		}
		return nil
	})
	f.StringVar(&s.outputMarker, "output-split-marker", defaultMarker, "write this `line` between the results of two chunks")

	f.BoolVar(&s.allowUnregistered, "allow-unregistered-dialect", false, "read the ops, types and attributes of unknown dialects")
	f.StringVar(&s.irdlFile, "irdl-file", "", "load the dialects that this `file` of IRDL defines")
	f.BoolVar(&s.noImplicitModule, "no-implicit-module", false, "do not put the input in a module; it must be one op")
	f.BoolFunc("verify-diagnostics", "check that the diagnostics are those that expected-error, -warning and -note comments name; "+
		"with =only-expected, there may be others", func(level string) error {
		if level != "true" && level != "all" && level != "only-expected" {
			return errors.New("expected all or only-expected")
		}
		s.verifyDiagnostics, s.onlyExpected = true, level == "only-expected"
		return nil
	})
	f.BoolVar(&s.verifyRoundTrip, "verify-roundtrip", false, "check that the input reads back the same from custom form, generic form and bytecode")
	numberFlag(f, "max-depth", 1, "refuse input that nests more than `n` deep", func(n int64) {
		s.limits = append(s.limits, parser.MaxDepth(int(min(n, math.MaxInt))))
	})
	numberFlag(f, "max-expansion", 1, "refuse input whose aliases expand to more than this many `bytes`", func(n int64) {
		s.limits = append(s.limits, parser.MaxExpansion(n))
	})

	f.BoolVar(&s.generic, "mlir-print-op-generic", false, "print every op in generic form")
	f.BoolVar(&s.debugInfo, "mlir-print-debuginfo", false, "print locations")
	f.BoolVar(&s.localScope, "mlir-print-local-scope", false, "print no aliases and no resources")
	f.BoolVar(&s.namesFromLocations, "mlir-use-nameloc-as-prefix", false, "name values after their name locations")
	numberFlag(f, "mlir-elide-elementsattrs-if-larger", 0, "leave out constants of more than `n` elements", func(n int64) {
		s.thresholds = append(s.thresholds, printer.ElideAbove(n))
	})
	numberFlag(f, "mlir-print-elementsattrs-with-hex-if-larger", -1,
		"print constants of more than `n` elements in hexadecimal; -1 means none", func(n int64) {
			if n < 0 {
				n = math.MaxInt64
			}
			s.thresholds = append(s.thresholds, printer.HexAbove(n))
		})

	f.BoolVar(&s.emitBytecode, "emit-bytecode", false, "write bytecode rather than text")
	numberFlag(f, "emit-bytecode-version", 0, "with --emit-bytecode, write version `n` of the format", func(n int64) {
		s.bytecodeOptions = append(s.bytecodeOptions, bytecode.Version(int(min(n, math.MaxInt))))
	})

	f.BoolVar(&s.showDialects, "show-dialects", false, "list the known dialects")
	f.BoolVar(&s.showPasses, "list-passes", false, "list the known passes")
	f.BoolVar(&s.showVersion, "version", false, "print the version")
	f.BoolVar(&s.showHelp, "help", false, "print this help")
	return f
}

func (s *settings) declareTargets(f *flag.FlagSet, targets []Target) {
	for _, t := range targets {
		choose := func(chosen bool) {
			if s.targets = slices.DeleteFunc(s.targets, func(other Target) bool { return other.Name == t.Name }); chosen {
				s.targets = append(s.targets, t)
			}
		}
		if t.WriteAs != nil {
			f.Func("emit-"+t.Name, t.Summary, func(value string) error {
				t.Write = func(w io.Writer, module *ir.Operation) error { return t.WriteAs(w, module, value) }
				choose(true)
				return nil
			})
			continue
		}
		f.BoolFunc("emit-"+t.Name, t.Summary, func(value string) error {
			chosen, err := strconv.ParseBool(value)
			choose(chosen)
			return err
		})
	}
}

func numberFlag(f *flag.FlagSet, name string, least int64, usage string, set func(int64)) {
	f.Func(name, usage, func(text string) error {
		n, err := strconv.ParseInt(text, 0, 64)
		if err != nil || n < least {
			return fmt.Errorf("expected a whole number, %d or more", least)
		}
		set(n)
		return nil
	})
}

// parseArgs reads flags and the name of the input, in any order.
func (s *settings) parseArgs(f *flag.FlagSet, args []string) error {
	var files []string
	for len(args) > 0 {
		if err := f.Parse(args); errors.Is(err, flag.ErrHelp) {
			s.showHelp = true
			return nil
		} else if err != nil {
			return err
		}
		if args = f.Args(); len(args) > 0 {
			files, args = append(files, args[0]), args[1:]
		}
	}
	if len(s.bytecodeOptions) > 0 && !s.emitBytecode {
		return errors.New("--emit-bytecode-version needs --emit-bytecode")
	}
	if len(s.targets) > 1 || len(s.targets) > 0 && s.emitBytecode {
		return errors.New("give one --emit flag, not several")
	}
	if s.pipeline && s.loose {
		return errors.New("give passes either with --pass-pipeline or with their own flags, not both")
	}
	switch len(files) {
	case 0:
		s.input = standardStream
	case 1:
		s.input = files[0]
	default:
		return fmt.Errorf("expected one input file, found %q and %q", files[0], files[1])
	}
	return nil
}

func help(name string, flags *flag.FlagSet) string {
	var b strings.Builder
	fmt.Fprintf(&b, "usage: %s [flags] [file]\n\n", name)
	b.WriteString("Reads MLIR from the file or from standard input, verifies it and prints it.\nA flag takes one dash or two.\n")
	flags.VisitAll(func(f *flag.Flag) {
		value, usage := flag.UnquoteUsage(f)
		spelling := "--" + f.Name
		if len(f.Name) == 1 {
			spelling = spelling[1:]
		}
		fmt.Fprintf(&b, "\n  %s\n      %s", strings.TrimSpace(spelling+" "+value), usage)
	})
	return b.String()
}
