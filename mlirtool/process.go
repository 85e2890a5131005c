package mlirtool

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/gomlir/gomlir/ir"
)

// ErrNotInstalled is wrapped by the error for a tool that cannot be found in version 22.
var ErrNotInstalled = errors.New("is not installed")

const howToInstall = `install MLIR 22, as with "apt-get install mlir-22-tools libmlir-22-dev llvm-22" ` +
	`or "micromamba install -c conda-forge mlir=22 llvm-tools=22", or set mlirtool.Tools.Dir`

// find returns the path of the first program with the name that is of LLVM 22. One of
// another version would read some of our IR as something else.
func (t Tools) find(ctx context.Context, name string) (string, error) {
	places := []string{name + "-22", "/usr/lib/llvm-22/bin/" + name, "/opt/homebrew/opt/llvm@22/bin/" + name, name}
	if t.Dir != "" {
		places = []string{t.Dir + string(filepath.Separator) + name} // Join would make "." mean PATH
	}
	for i, place := range places {
		path, err := exec.LookPath(place)
		if err != nil {
			continue
		}
		switch version, err := versionOf(ctx, path); {
		case ctx.Err() != nil:
			return "", fmt.Errorf("%s was stopped: %w", name, context.Cause(ctx))
		case err != nil:
			places[i] = fmt.Sprintf("%s, which gives no version: %v", path, err)
		case strings.HasPrefix(version, "22."):
			return path, nil
		default:
			places[i] = path + ", which is version " + version
		}
	}
	return "", fmt.Errorf("%s 22 %w (tried %s): %s", name, ErrNotInstalled, strings.Join(places, "; "), howToInstall)
}

// versions has the version of each program that has been asked, by its path.
var versions sync.Map

func versionOf(ctx context.Context, path string) (string, error) {
	if version, ok := versions.Load(path); ok {
		return version.(string), nil
	}
	text, err := exec.CommandContext(ctx, path, "--version").Output()
	if err != nil {
		return "", err
	}
	m := regexp.MustCompile(`LLVM version (\d\S*)`).FindSubmatch(text)
	if m == nil {
		return "", errors.New("it does not say that it is of LLVM")
	}
	versions.Store(path, string(m[1]))
	return string(m[1]), nil
}

// A call is one run of a tool.
type call struct {
	tool  string
	args  []string
	input string
	about *ir.Operation // the module that the input stands for
}

// output returns what a tool writes. What it reports becomes warnings and the error.
func (t Tools) output(ctx context.Context, c call) (string, error) {
	path, err := t.find(ctx, c.tool)
	if err != nil {
		return "", err
	}
	var stdout, stderr strings.Builder
	err = execute(ctx, path, c, &stdout, &stderr)

	var faults []error
	for _, d := range diagnostics(c.about.Context(), stderr.String()) {
		if d.Severity == ir.Error {
			faults = append(faults, d)
		} else if t.OnWarning != nil {
			t.OnWarning(d)
		}
	}
	switch exit, _ := errors.AsType[*exec.ExitError](err); {
	case err == nil:
		return stdout.String(), nil
	case ctx.Err() != nil:
		return "", err
	case len(faults) > 0 && exit != nil && exit.ExitCode() == 1:
		return "", errors.Join(faults...)
	}
	return "", fmt.Errorf("%w%s", err, opening(stderr.String()))
}

func execute(ctx context.Context, path string, c call, stdout, stderr io.Writer) error {
	cmd := exec.CommandContext(ctx, path, c.args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(c.input), stdout, stderr
	cmd.WaitDelay = time.Second // in case it leaves a process that holds its output open
	switch err := cmd.Run(); {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return fmt.Errorf("%s was stopped: %w", c.tool, context.Cause(ctx))
	default:
		return fmt.Errorf("%s failed: %w", c.tool, err)
	}
}

// opening returns the start of what a tool wrote, on a line of its own.
func opening(text string) string {
	if text = strings.TrimSpace(text); len(text) > maxMessage {
		text = strings.ToValidUTF8(text[:maxMessage], "") + "…"
	}
	return strings.TrimSuffix("\n"+text, "\n")
}
