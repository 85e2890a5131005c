// Kernels times eight kernels in package jit, as the same loops in Go, and under mlir-runner -O3:
//
//	go run ./benchmarks/kernels [-run name] [-turns n] [-calls n] [-llvm directory]
//
// The three take turns, and must agree on the result. In a turn each calls the kernel several
// times, and its quickest call counts; the table has the median turn. The JIT's arrays are
// buffers, so nothing is copied.
//
// The last columns are the time from a kernel in memory to its first result: for the JIT to load it
// and call it with Go's slices, and for mlir-opt and mlir-runner to do so with text.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"math"
	"os"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/gomlir/gomlir/run"
	"github.com/gomlir/gomlir/run/jit"
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("kernels: ")
	var c comparison
	flag.StringVar(&c.only, "run", "", "run the kernels whose names hold this `text`")
	flag.IntVar(&c.turns, "turns", 5, "how many turns each side takes at each kernel")
	flag.IntVar(&c.calls, "calls", 10, "how many calls a turn has")
	flag.StringVar(&c.llvm, "llvm", "/usr/lib/llvm-22", "the `directory` in which LLVM and MLIR 22 are installed")
	flag.Parse()
	if err := c.run(context.Background(), os.Stdout); err != nil {
		log.Fatal(err)
	}
}

// A comparison says what to measure, and how often.
type comparison struct {
	only, llvm   string
	turns, calls int
}

// A measure is what one side did in a turn.
type measure struct {
	call, first time.Duration
	checksum    float64
}

func (c *comparison) run(ctx context.Context, w io.Writer) error {
	if c.turns < 1 || c.calls < 1 {
		return errors.New("-turns and -calls must be positive")
	}
	all, err := kernels()
	if err != nil {
		return err
	}
	all = slices.DeleteFunc(all, func(k kernel) bool { return !strings.Contains(k.name, c.only) })
	var b strings.Builder
	b.WriteString("\tJIT ms\tGo ms\tLLVM ms\tGo/JIT\tJIT/LLVM\tfirst: JIT ms\tLLVM ms\tLLVM/JIT\t\n")
	mean := [3]float64{1, 1, 1}
	for _, k := range all {
		m, err := c.measure(ctx, k)
		if err != nil {
			return fmt.Errorf("%s: %w", k.name, err)
		}
		ours, plain, theirs := m[0], m[1], m[2]
		ratios := [3]float64{ms(plain.call) / ms(ours.call), ms(ours.call) / ms(theirs.call), ms(theirs.first) / ms(ours.first)}
		for i, r := range ratios {
			mean[i] *= math.Pow(r, 1/float64(len(all)))
		}
		fmt.Fprintf(&b, "%s\t%.2f\t%.2f\t%.2f\t%.2f\t%.2f\t%.1f\t%.1f\t%.1f\t\n",
			k.name, ms(ours.call), ms(plain.call), ms(theirs.call), ratios[0], ratios[1], ms(ours.first), ms(theirs.first), ratios[2])
	}
	fmt.Fprintf(&b, "geometric mean\t\t\t\t%.2f\t%.2f\t\t\t%.1f\t\n", mean[0], mean[1], mean[2])
	ours, bare, err := c.scalarCalls(ctx)
	if err != nil {
		return err
	}
	fmt.Fprintf(&b, "\nA call of a scalar function takes %v, and wazero's own %v: %.2f times.\n", ours/callsInRound, bare/callsInRound, ms(ours)/ms(bare))
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', tabwriter.AlignRight)
	_, err = io.WriteString(table, b.String())
	return errors.Join(err, table.Flush())
}

func ms(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

// measure returns the medians of the JIT, Go and LLVM.
func (c *comparison) measure(ctx context.Context, k kernel) (medians [3]measure, _ error) {
	var turns [3][]measure
	for range c.turns {
		for i, side := range [...]func(context.Context, kernel) (measure, error){c.inJIT, c.inGo, c.inLLVM} {
			m, err := side(ctx, k)
			if err != nil {
				return medians, err
			}
			// LLVM prints six digits.
			if turns[i] = append(turns[i], m); !(math.Abs(m.checksum/turns[0][0].checksum-1) < 1e-5) {
				return medians, fmt.Errorf("the JIT's checksum is %v, and that of side %d is %v", turns[0][0].checksum, i, m.checksum)
			}
		}
	}
	for i, all := range turns {
		slices.SortFunc(all, func(a, b measure) int { return cmp.Compare(a.call, b.call) })
		medians[i].call = all[c.turns/2].call
		slices.SortFunc(all, func(a, b measure) int { return cmp.Compare(a.first, b.first) })
		medians[i].first = all[c.turns/2].first
	}
	return medians, nil
}

func (c *comparison) quickest(call func() error) (time.Duration, error) {
	least := time.Duration(math.MaxInt64)
	for range c.calls {
		start := time.Now()
		if err := call(); err != nil {
			return 0, err
		}
		least = min(least, time.Since(start))
	}
	return least, nil
}

func (c *comparison) inGo(_ context.Context, k kernel) (m measure, err error) {
	args := k.arguments()
	m.call, err = c.quickest(func() error {
		inGo[k.name](args)
		return nil
	})
	m.checksum = checksum(args[len(args)-1])
	return m, err
}

func (c *comparison) inJIT(ctx context.Context, k kernel) (m measure, err error) {
	args, start := k.arguments(), time.Now()
	program, err := jit.Load(ctx, k.module)
	if err != nil {
		return m, err
	}
	defer func() { err = errors.Join(err, program.Close()) }()
	if _, err := program.Call(ctx, k.name, args...); err != nil {
		return m, err
	}
	m.first = time.Since(start)
	var result *run.Buffer
	for i, v := range k.arguments() {
		if result, err = program.NewBuffer(ctx, v); err != nil {
			return m, err
		}
		args[i] = result.Value()
	}
	if m.call, err = c.quickest(func() error {
		_, err := program.Call(ctx, k.name, args...)
		return err
	}); err != nil {
		return m, err
	}
	err = result.Access(ctx, func(v run.Value) { m.checksum = checksum(v) })
	return m, err
}
