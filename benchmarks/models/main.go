// Models times three networks from JAX in gomlir's interpreter, beside XLA on the CPU and
// the pure-Go backend of GoMLX. It fails if an engine's numbers are not XLA's.
//
// Usage:
//
//	JAX_PYTHON=python go run . [-seconds 2] [model...]
//
// The models are perceptron, resnet and gpt2. Each engine has a process of its own.
package main

import (
	_ "embed"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"text/tabwriter"
)

//go:embed models.py
var script []byte

var (
	seconds   = flag.Float64("seconds", 2, "how long to time each engine")
	engine    = flag.String("engine", "", "run just this engine, gomlir or gomlx, on the files that models.py wrote")
	directory = flag.String("directory", "", "where those files are")
)

// tolerance is the greatest error that counts as agreement, relative to the greatest result.
const tolerance = 1e-4

// A report is what an engine's process prints.
type report struct {
	Seconds float64 // the median of a call
	Error   float64
	// Bytes is, for XLA, the arguments and the values that it plans to hold at once. For
	// gomlir it is the peak of the heap from the first call on, with GOGC=10.
	Bytes float64
	// Untuned is that peak in the calls that are timed, with the collector as it was.
	Untuned float64
}

func main() {
	log.SetFlags(0)
	flag.Parse()
	do, models := compare, flag.Args()
	if len(models) == 0 {
		models = []string{"perceptron", "resnet", "gpt2"}
	}
	if *engine != "" {
		do = measure
	}
	if err := do(models); err != nil {
		log.Fatal(err)
	}
}

func compare(models []string) (err error) {
	python := os.Getenv("JAX_PYTHON")
	if python == "" {
		return errors.New("JAX_PYTHON must name a Python that has JAX")
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "models")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	if err := os.WriteFile(filepath.Join(dir, "models.py"), script, 0o666); err != nil {
		return err
	}
	out, limit := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', tabwriter.AlignRight), strconv.FormatFloat(*seconds, 'f', -1, 64)
	fmt.Fprintln(out, "model\tgomlir ms\tXLA ms\tGoMLX ms\t÷ XLA\tGoMLX ÷\terror\tneeded MB\theap ÷ needed\tuntuned\t")
	for _, model := range models {
		var xla, ours, theirs report
		if err := xla.read(python, filepath.Join(dir, "models.py"), dir, model, limit); err != nil {
			return err
		}
		for name, r := range map[string]*report{"gomlir": &ours, "gomlx": &theirs} {
			if err := r.read(self, "-engine", name, "-directory", dir, "-seconds", limit, model); err != nil {
				return err
			}
		}
		fmt.Fprintf(out, "%s\t%.1f\t%.1f\t%.1f\t%.2f\t%.1f\t%.0e\t%.0f\t%.2f\t%.2f\t\n", model,
			1e3*ours.Seconds, 1e3*xla.Seconds, 1e3*theirs.Seconds, ours.Seconds/xla.Seconds, theirs.Seconds/ours.Seconds,
			ours.Error, xla.Bytes/1e6, ours.Bytes/xla.Bytes, ours.Untuned/xla.Bytes)
	}
	return out.Flush()
}

func (r *report) read(command string, args ...string) error {
	cmd := exec.Command(command, args...)
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return fmt.Errorf("%v: %w", cmd, err)
	}
	return json.Unmarshal(out, r)
}
