// Gomlir-gen writes the Go package of an MLIR dialect from its definitions in ODS.
//
// Usage:
//
//	gomlir-gen -dialect name [flags] file...
//	gomlir-gen -go [flags]
//
// Each file is a .td file, which is given to llvm-tblgen and may be named relative
// to a directory of includes, or the .json output of llvm-tblgen --dump-json. The
// package's files named *.gen.go are replaced. Its other files are read, and the
// functions in them that have the expected names are wired into the declarations.
// Those that are surely missing are counted on standard error. -report lists them,
// and with a question mark those whose work other hand-written code may do.
//
// With -go there is no ODS: the package declares its Dialect in Go, and gets the
// views and builders of its ops, its enums, and the constructors and accessors of its
// types and attributes.
//
// The manual is docs/generator.md.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/gomlir/gomlir/cmd/gomlir-gen/internal/gen"
	"github.com/gomlir/gomlir/cmd/gomlir-gen/internal/ods"
)

func main() {
	if err := run(os.Args[1:], os.Stdout, os.Stderr); err != nil && !errors.Is(err, flag.ErrHelp) {
		fmt.Fprintln(os.Stderr, "gomlir-gen:", err)
		os.Exit(1)
	}
}

// pairInto returns the function of a flag that adds key=value to a map.
func pairInto(pairs map[string]string, form string) func(string) error {
	return func(pair string) error {
		key, value, ok := strings.Cut(pair, "=")
		if !ok {
			return errors.New("expected " + form)
		}
		pairs[key] = value
		return nil
	}
}

func run(args []string, stdout, stderr io.Writer) error {
	options := gen.Options{Imports: map[string]string{}, Names: map[string]string{}}
	sources := &options.Sources
	flags := flag.NewFlagSet("gomlir-gen", flag.ContinueOnError)
	flags.SetOutput(stderr)
	flags.StringVar(&options.Dialect, "dialect", "", "the `name` of the dialect to generate")
	flags.StringVar(&options.Dir, "o", ".", "the package's `directory`")
	flags.StringVar(&options.Package, "package", "", "the package's `name`, if it has no Go file yet")
	flags.StringVar(&options.Docs, "docs", "", "the `address` of the dialect's page, for links in doc comments")
	flags.StringVar(&sources.Tblgen, "tblgen", "llvm-tblgen-22", "the `program` that reads .td files")
	flags.Func("I", "look for .td files in this `directory`, before LLVM's own", func(dir string) error {
		sources.Includes = append(sources.Includes, dir)
		return nil
	})
	flags.Func("import", "give the Go package of another dialect, as `dialect=path`", pairInto(options.Imports, "dialect=path"))
	flags.Func("name", "override a Go name, as `Old=New`, or a method's as Type.Old=New", pairInto(options.Names, "Old=New"))
	declared := flags.Bool("go", false, "read no ODS, and write the typed API of the Dialect that the package declares in Go")
	report := flags.Bool("report", false, "list the hand-written functions that are missing")
	check := flags.Bool("check", false, "write nothing, and fail if the generated files are stale")
	if err := flags.Parse(args); err != nil {
		return err
	}

	var pkg *gen.Package
	var err error
	switch {
	case *declared && options.Dialect == "" && flags.NArg() == 0:
		pkg, err = gen.GenerateViews(options)
	case !*declared && options.Dialect != "" && flags.NArg() > 0:
		model := new(ods.Model)
		if err = sources.ReadInto(model, flags.Args()); err == nil {
			pkg, err = gen.Generate(model, options)
		}
	default:
		err = errors.New("expected either -dialect with .td or .json files, or -go; -help lists the flags")
	}
	if err != nil {
		return err
	}
	if *report {
		pkg.Report(stdout)
	} else if summary := pkg.Summary(); summary != "" {
		_, _ = fmt.Fprintf(stderr, "gomlir-gen: %s lacks %s; -report lists them\n", options.Dialect, summary)
	}
	if *check {
		return pkg.Check(options.Dir)
	}
	return pkg.Write(options.Dir)
}
