// Benchmarks times the hot paths of gomlir beside the same work in C++ MLIR 22,
// and prints the ratios. Run it from within the module:
//
//	go run ./benchmarks [-run name] [-turns n] [-rounds n] [-llvm directory] [-chart file]
//
// It needs g++, glibc, and MLIR's headers and static libraries. The Go side alone
// is ordinary benchmarks:
//
//	go test -bench . ./benchmarks
//
// # What is measured
//
// A round does one kind of work on 100,000 items, which are ops unless the name
// says otherwise. The two programs take turns, each turn in a fresh process, and
// the best turn of each counts. The figures are for one item: the time that passed,
// the processor time of all threads, and the bytes allocated. A speed is C++'s time
// over Go's, so above 1 Go is faster.
//
// Go's garbage collector runs at its defaults. Its work on other cores shows in
// the processor time. C++ is optimised and linked statically to MLIR, takes no
// locks, and is charged for freeing IR only in Erase.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"strings"
	"text/tabwriter"
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("benchmarks: ")
	var c comparison
	flag.StringVar(&c.only, "run", "", "run the benchmarks whose names hold this `text`")
	flag.IntVar(&c.turns, "turns", 3, "how many times each program runs each benchmark")
	flag.IntVar(&c.rounds, "rounds", 10, "how many rounds a turn has")
	flag.StringVar(&c.llvm, "llvm", "/usr/lib/llvm-22", "the `directory` in which LLVM and MLIR 22 are installed")
	flag.StringVar(&c.chart, "chart", "", "draw the speeds in this SVG `file`")
	flag.Parse()
	if err := c.run(os.Stdout); err != nil {
		log.Fatal(err)
	}
}

// A comparison says what to measure, and for how long.
type comparison struct {
	only          string
	turns, rounds int
	llvm, chart   string
}

// A row is the best that each side did on one benchmark.
type row struct {
	name        string
	inGo, inCPP cost
}

func (r row) speed() float64 { return r.inCPP.wall / r.inGo.wall }

func (c *comparison) run(w io.Writer) (err error) {
	if c.turns < 1 || c.rounds < 1 {
		return errors.New("-turns and -rounds must be at least 1")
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

func (c *comparison) measure(p programs, name string) (row, error) {
	best := row{name: name}
	for range c.turns {
		inGo, err := p.runGo(name, c.rounds)
		if err != nil {
			return row{}, err
		}
		inCPP, err := p.runCPP(name, c.rounds)
		if err != nil {
			return row{}, err
		}
		best.inGo, best.inCPP = faster(best.inGo, inGo), faster(best.inCPP, inCPP)
	}
	return best, nil
}

func faster(best, next cost) cost {
	if best == (cost{}) || next.wall < best.wall {
		return next
	}
	return best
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
