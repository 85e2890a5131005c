package opt

import (
	"context"
	"flag"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/pass"
)

// passSettings are the passes that the command line asks for, and how to run them.
type passSettings struct {
	passes     []pass.Pass
	pipeline   bool // they are from --pass-pipeline
	loose      bool // they are from flags of their own
	verifyEach bool

	serial, timing bool
	dumps          dumps
}

// declare adds a flag for each known pass, and those that concern them all.
func (s *passSettings) declare(f *flag.FlagSet, known []pass.Pass) {
	setPipeline := func(text string) error {
		p, err := pass.Parse(text, known)
		s.passes, s.pipeline = []pass.Pass{p}, true
		return err
	}
	f.Func("pass-pipeline", "run the passes in this `text`, such as builtin.module(func.func(cse)); of several, the last counts", setPipeline)
	f.Func("p", "the same as --pass-pipeline `text`", setPipeline)
	f.BoolVar(&s.verifyEach, "verify-each", true, "verify after each pass, unless =false")
	f.BoolVar(&s.serial, "mlir-disable-threading", false, "run passes on one op at a time")
	s.dumps.declare(f, known)
	f.BoolVar(&s.timing, "mlir-timing", false, "write the time of each step to standard error")
	for _, p := range known {
		f.BoolFunc(p.Name, usageOf(p), func(options string) error {
			if options == "true" { // package flag gives that for no value
				options = ""
			}
			configured, err := p.With(options)
			s.passes, s.loose = append(s.passes, configured), true
			return err
		})
	}
}

func usageOf(p pass.Pass) string {
	usage := "pass: " + p.Summary
	if p.Options != nil {
		options := flag.NewFlagSet(p.Name, flag.ContinueOnError)
		p.Options(options)
		options.VisitAll(func(f *flag.Flag) { usage += fmt.Sprintf("\n      --%s=%s=…: %s", p.Name, f.Name, f.Usage) })
	}
	return usage
}

// listOf returns a line for each pass.
func listOf(known []pass.Pass) string {
	var lines []string
	for _, p := range known {
		lines = append(lines, fmt.Sprintf("--%-32s %s", p.Name, p.Summary))
	}
	slices.Sort(lines)
	return strings.Join(lines, "\n")
}

// transform runs the passes on root.
func (j *job) transform(root *ir.Operation) error {
	options := []pass.Option{pass.AfterEach(func(name string, _ *ir.Operation, took time.Duration) { j.times.add(name, took) })}
	if j.dumps.wanted() {
		options = append(options, pass.Around(j.dump))
	}
	if j.serial || j.dumps.wanted() {
		options = append(options, pass.Serial())
	}
	if !j.verifyEach {
		options = append(options, pass.SkipVerify())
	}
	if j.verifyRoundTrip {
		if err := j.roundTrip(root); err != nil {
			return err
		}
	}
	return pass.Run(context.Background(), root, j.passes, options...)
}

// timings are the time of each step, in the order in which they first ran.
type timings []timing

type timing struct {
	name string
	took time.Duration
}

func (t *timings) add(name string, took time.Duration) {
	i := slices.IndexFunc(*t, func(step timing) bool { return step.name == name })
	if i < 0 {
		i, *t = len(*t), append(*t, timing{name: name})
	}
	(*t)[i].took += took
}

// since adds the time from start until now.
func (t *timings) since(name string, start time.Time) { t.add(name, time.Since(start)) }

// String returns the table of times. That of a pass is summed over the ops that it
// ran on, so where those ran at once the parts exceed the total.
func (t timings) String() string {
	var b strings.Builder
	b.WriteString("   seconds  step\n")
	for _, step := range t {
		fmt.Fprintf(&b, "%10.4f  %s\n", step.took.Seconds(), step.name)
	}
	return b.String()
}
