// Benchmarks times the hot paths of gomlir beside the same work in C++ MLIR 22,
// and prints the ratios. Run it from within the module:
//
//	go run ./benchmarks [-run name] [-turns n] [-time duration] [-llvm directory] [-chart file]
//
// It needs g++, glibc, and MLIR's headers and static libraries. The Go side alone
// is ordinary benchmarks:
//
//	go test -bench . ./benchmarks
//
// # What is measured
//
// A round does one kind of work on 100,000 items, which are ops unless the name
// says otherwise. In a turn each program, as a fresh process, repeats
// rounds for a set time, and the turn with the median speed counts. The figures are for one item: the time that passed,
// the processor time of all threads, and the bytes allocated. A speed is C++'s time
// over Go's, so above 1 Go is faster.
//
// Go's garbage collector runs at its defaults. Its work on other cores shows in
// the processor time. C++ is optimised and linked statically to MLIR, takes no
// locks, and is charged for freeing IR only in Erase.
package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"slices"
	"strings"
	"text/tabwriter"
	"time"
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("benchmarks: ")
	var c comparison
	flag.StringVar(&c.only, "run", "", "run the benchmarks whose names hold this `text`")
	flag.IntVar(&c.turns, "turns", 5, "how many times each program runs each benchmark")
	flag.DurationVar(&c.time, "time", 500*time.Millisecond, "how long the timed part of a turn lasts, at least")
	flag.StringVar(&c.llvm, "llvm", "/usr/lib/llvm-22", "the `directory` in which LLVM and MLIR 22 are installed")
	flag.StringVar(&c.chart, "chart", "", "draw the speeds in this SVG `file`")
	flag.Parse()
	if err := c.run(os.Stdout); err != nil {
		log.Fatal(err)
	}
}

// A comparison says what to measure, and for how long.
type comparison struct {
	only        string
	turns       int
	time        time.Duration
	llvm, chart string
}

// A row is what each side did on one benchmark.
type row struct {
	name        string
	inGo, inCPP cost
}

func (r row) speed() float64 { return r.inCPP.wall / r.inGo.wall }

func (c *comparison) run(w io.Writer) (err error) {
	if c.turns < 1 || c.time <= 0 {
		return errors.New("-turns and -time must be positive")
	}
	dir, err := os.MkdirTemp("", "gomlir-benchmarks")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	p, err := build(dir, c.llvm)
	if err != nil {
		return err
	}
	names, err := p.names()
	if err != nil {
		return err
	}
	var rows []row
	for _, name := range names {
		if strings.Contains(name, c.only) {
			r, err := c.measure(p, name)
			if err != nil {
				return err
			}
			rows = append(rows, r)
		}
	}
	if len(rows) == 0 {
		return fmt.Errorf("-run matches none of %s", strings.Join(names, ", "))
	}
	if c.chart != "" {
		err = os.WriteFile(c.chart, []byte(chart(rows)), 0o666)
	}
	return errors.Join(err, writeTable(w, rows))
}

// measure returns the turn whose speed is the median. A shared machine changes its pace
// from second to second, so a time is compared only with the one that was taken beside it.
func (c *comparison) measure(p programs, name string) (_ row, err error) {
	turns := make([]row, c.turns)
	for i := range turns {
		t := &turns[i]
		t.name = name
		if t.inGo, err = p.runGo(name, c.time); err != nil {
			return row{}, err
		}
		if t.inCPP, err = p.runCPP(name, c.time); err != nil {
			return row{}, err
		}
	}
	slices.SortFunc(turns, func(a, b row) int { return cmp.Compare(a.speed(), b.speed()) })
	return turns[len(turns)/2], nil
}

func writeTable(w io.Writer, rows []row) error {
	var b strings.Builder
	b.WriteString("\tGo ns\tC++ ns\tspeed\tGo CPU ns\tC++ CPU ns\tCPU speed\tGo bytes\tC++ bytes\t\n")
	for _, r := range rows {
		g, c := r.inGo, r.inCPP
		fmt.Fprintf(&b, "%s\t%.1f\t%.1f\t%.2f\t%.1f\t%.1f\t%.2f\t%.0f\t%.0f\t\n",
			r.name, g.wall, c.wall, r.speed(), g.cpu, c.cpu, c.cpu/g.cpu, g.bytes, c.bytes)
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', tabwriter.AlignRight)
	_, err := io.WriteString(table, b.String())
	return errors.Join(err, table.Flush())
}
