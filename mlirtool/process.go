package mlirtool

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/gomlir/gomlir/ir"
)

// ErrNotInstalled is wrapped by the error for a tool that cannot be found.
var ErrNotInstalled = errors.New("is not installed")

const howToInstall = `install MLIR 22, as with "apt-get install mlir-22-tools libmlir-22-dev llvm-22" ` +
	`or "micromamba install -c conda-forge mlir=22 llvm-tools=22", or set mlirtool.Tools.Dir`

func (t Tools) find(name string) (string, error) {
	places := []string{name + "-22", "/usr/lib/llvm-22/bin/" + name, "/opt/homebrew/opt/llvm@22/bin/" + name, name}
	if t.Dir != "" {
		places = []string{t.Dir + string(filepath.Separator) + name} // Join would make "." mean PATH
	}
	for _, place := range places {
		if path, err := exec.LookPath(place); err == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf("%s %w (tried %s): %s", name, ErrNotInstalled, strings.Join(places, ", "), howToInstall)
}

// utilities returns the libraries of runner utilities that are installed with runner.
func utilities(runner string) (paths []string) {
	runner, err := filepath.EvalSymlinks(runner)
	if err != nil {
		return nil
	}
	for _, name := range []string{"libmlir_c_runner_utils", "libmlir_runner_utils"} {
		for _, suffix := range []string{".so", ".dylib"} {
			path := filepath.Join(filepath.Dir(runner), "..", "lib", name+suffix)
			if _, err := os.Stat(path); err == nil {
				paths = append(paths, path)
			}
		}
	}
	return paths
}

// A call is one run of a tool.
type call struct {
	tool  string
	args  []string
	input string
	about *ir.Operation // the module that the input stands for
}

func (t Tools) output(ctx context.Context, c call) (string, error) {
	var out strings.Builder
	if err := t.run(ctx, c, &out); err != nil {
		return "", err
	}
	return out.String(), nil
}

func (t Tools) run(ctx context.Context, c call, stdout io.Writer) error {
	path, err := t.find(c.tool)
	if err != nil {
		return err
	}
	var stderr strings.Builder
	cmd := exec.CommandContext(ctx, path, c.args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(c.input), stdout, &stderr
	cmd.WaitDelay = time.Second // in case it leaves a process that holds its output open
	err = cmd.Run()

	var faults []error
	for _, d := range diagnostics(c.about.Context(), stderr.String()) {
		if d.Severity == ir.Error {
			faults = append(faults, d)
		} else if t.OnWarning != nil {
			t.OnWarning(d)
		}
	}
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return fmt.Errorf("%s was stopped: %w", c.tool, context.Cause(ctx))
	case len(faults) > 0 && cmd.ProcessState.ExitCode() == 1:
		return errors.Join(faults...)
	}
	return fmt.Errorf("%s failed: %w%s", c.tool, err, opening(stderr.String()))
}

// opening returns the start of what a tool wrote, on a line of its own.
func opening(text string) string {
	if text = strings.TrimSpace(text); len(text) > maxMessage {
		text = strings.ToValidUTF8(text[:maxMessage], "") + "…"
	}
	return strings.TrimSuffix("\n"+text, "\n")
}
