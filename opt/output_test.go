//go:build unix

package opt_test

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/opt"
	"github.com/gomlir/gomlir/pass"
)

// contents returns the text of each file in dir, by name.
func contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	entries, err := os.ReadDir(dir)
	must(t, err)
	files := make(map[string]string)
	for _, e := range entries {
		text, err := os.ReadFile(filepath.Join(dir, e.Name()))
		must(t, err)
		files[e.Name()] = string(text)
	}
	return files
}

func modeOf(t *testing.T, path string) fs.FileMode {
	t.Helper()
	info, err := os.Lstat(path)
	must(t, err)
	return info.Mode()
}

func TestNewFile(t *testing.T) {
	defer syscall.Umask(syscall.Umask(0o027))
	t.Chdir(t.TempDir())
	check(t, run(good, unregistered, "-o", "new"), result{})
	check(t, run("", "--split-input-file", "-o", "empty"), result{})
	check(t, contents(t, "."), map[string]string{"new": goodOutput, "empty": ""})
	check(t, modeOf(t, "new"), 0o640)
}

func TestInPlaceKeepsMode(t *testing.T) {
	path := writeFile(t, good)
	must(t, os.Chmod(path, 0o767))
	check(t, run("", unregistered, path, "-o", path), result{})
	check(t, contents(t, filepath.Dir(path)), map[string]string{"file.mlir": goodOutput})
	check(t, modeOf(t, path), 0o767)
}

func TestFailedRunChangesNothing(t *testing.T) {
	path := writeFile(t, "old")
	for _, output := range []string{path, path + ".new"} {
		checkFailure(t, run(bad, unregistered, "-o", output), "<stdin>:1:", "%x")
		checkFailure(t, run(good+"// -----\n"+bad, unregistered, "--split-input-file", "-o", output), "<stdin>:3:", "%x")
	}
	check(t, contents(t, filepath.Dir(path)), map[string]string{"file.mlir": "old"})
}

func TestSymlink(t *testing.T) {
	for _, target := range []string{"file.mlir", "absent.mlir"} {
		dir := filepath.Dir(writeFile(t, "old"))
		link := filepath.Join(t.TempDir(), "link")
		must(t, os.Symlink(target, filepath.Join(dir, "near")))
		must(t, os.Symlink(filepath.Join(dir, "near"), link))
		check(t, run(good, unregistered, "-o", link), result{})
		check(t, contents(t, dir)[target], goodOutput)
		check(t, modeOf(t, link).Type(), fs.ModeSymlink)
	}
}

func TestPipe(t *testing.T) {
	path := filepath.Join(t.TempDir(), "pipe")
	must(t, syscall.Mkfifo(path, 0o600))
	reader, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	must(t, err)
	check(t, run(good, unregistered, "-o", path), result{})
	text, err := io.ReadAll(reader)
	must(t, err)
	must(t, reader.Close())
	check(t, string(text), goodOutput)
	check(t, modeOf(t, path).Type(), fs.ModeNamedPipe)
}

func TestNameOfStandardOutput(t *testing.T) {
	path := writeFile(t, "log\n")
	stdout, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	must(t, err)
	check(t, tool.Run([]string{unregistered, "-o", path}, strings.NewReader(good), stdout, os.Stderr), 0)
	must(t, stdout.Close())
	check(t, contents(t, filepath.Dir(path))["file.mlir"], "log\n"+goodOutput)
}

func TestUnwritableOutput(t *testing.T) {
	dir := t.TempDir()
	must(t, os.Symlink("loop", filepath.Join(dir, "loop")))
	for _, path := range []string{dir, filepath.Join(dir, "absent", "out"), filepath.Join(dir, "loop")} {
		checkFailure(t, run(good, unregistered, "-o", path), "my-opt: error: ", path+": ")
	}
}

func TestFileKeepsItsIdentity(t *testing.T) {
	for _, old := range []string{"short", strings.Repeat("long", 100)} {
		path := writeFile(t, old)
		must(t, os.Link(path, path+".link"))
		before, err := os.Stat(path)
		must(t, err)
		check(t, run(good, unregistered, "-o", path), result{})
		check(t, contents(t, filepath.Dir(path)), map[string]string{"file.mlir": goodOutput, "file.mlir.link": goodOutput})
		after, err := os.Stat(path)
		must(t, err)
		check(t, os.SameFile(before, after), true) // and so it has the same owner
	}
}

// TestInterrupt runs the test's own program as a tool that stops at its second chunk,
// once it has written the first.
func TestInterrupt(t *testing.T) {
	if path := os.Getenv("GOMLIR_TEST_OUTPUT"); path != "" {
		chunks := 0
		wait := pass.Pass{Name: "wait", Run: func(context.Context, *ir.Operation) error {
			if chunks++; chunks == 2 {
				must(t, syscall.Kill(os.Getpid(), syscall.SIGTERM))
				time.Sleep(time.Minute)
			}
			return nil
		}}
		os.Args = []string{"my-opt", "--wait", "--split-input-file", "-o", path}
		opt.Tool{Passes: []pass.Pass{wait}}.Main()
	}
	path := writeFile(t, "old")
	cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestInterrupt$")
	cmd.Env, cmd.Stdin = append(cmd.Environ(), "GOMLIR_TEST_OUTPUT="+path), strings.NewReader("module {}\n// -----\nmodule {}")
	check(t, fmt.Sprint(cmd.Run()), "signal: terminated")
	check(t, contents(t, filepath.Dir(path)), map[string]string{"file.mlir": "old"})
}
