package dialects_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gomlir/gomlir/dialects"
	"github.com/gomlir/gomlir/internal/testing/llvmtest"
	"github.com/gomlir/gomlir/opt"
)

// The tests of the dialects are the files */testdata/*.mlir. One whose name has
// "invalid" in it is a list of faults, each with its expected-error comment. Any
// other is valid IR in custom syntax.

const (
	marker       = "// -----"
	generic      = "--mlir-print-op-generic"
	unregistered = "--allow-unregistered-dialect"
	split        = "--split-input-file"
)

type testFile struct {
	name, text string
	valid      bool
}

func testFiles(tb testing.TB) []testFile {
	tb.Helper()
	paths, err := filepath.Glob("*/testdata/*.mlir")
	if err != nil || len(paths) == 0 {
		tb.Fatalf("found no test files: %v", err)
	}
	var files []testFile
	for _, path := range paths {
		if strings.HasPrefix(path, "stablehlo") || strings.HasPrefix(path, "vhlo") {
			continue // not upstream: their own packages hold them to jaxlib
		}
		text, err := os.ReadFile(path)
		if err != nil {
			tb.Fatal(err)
		}
		name := strings.Replace(filepath.ToSlash(path), "testdata/", "", 1)
		files = append(files, testFile{name, string(text), !strings.Contains(name, "invalid")})
	}
	return files
}

func run(t *testing.T, input string, flags ...string) string {
	t.Helper()
	var out, messages strings.Builder
	tool := opt.Tool{Name: "opt", Dialects: dialects.All()}
	if tool.Run(append(flags, unregistered, split), strings.NewReader(input), &out, &messages) != 0 || messages.Len() > 0 {
		t.Fatalf("%s:\n%s", strings.Join(flags, " "), &messages)
	}
	return out.String()
}

func same(t *testing.T, what, want, got string) {
	t.Helper()
	if diff := cmp.Diff(strings.Split(want, "\n"), strings.Split(got, "\n")); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func TestTestdata(t *testing.T) {
	for _, f := range testFiles(t) {
		t.Run(f.name, func(t *testing.T) {
			t.Parallel()
			if f.valid {
				checkValid(t, f.text)
			} else {
				checkInvalid(t, f.text)
			}
		})
	}
}

func checkValid(t *testing.T, text string) {
	t.Helper()
	custom, plain := run(t, text), run(t, text, generic)
	same(t, "custom syntax by way of the generic form", custom, run(t, plain))
	same(t, "custom syntax, read again", custom, run(t, custom))
	t.Run("mlir-opt", func(t *testing.T) {
		for _, flags := range [][]string{nil, {generic, "--mlir-print-debuginfo", "--mlir-print-local-scope"}} {
			want, err := llvmtest.Opt(t, text, append(flags, unregistered, split)...)
			if err != nil {
				t.Fatal(err)
			}
			same(t, "mlir-opt "+strings.Join(flags, " "), want, run(t, text, flags...))
		}
	})
}

func checkInvalid(t *testing.T, text string) {
	t.Helper()
	run(t, text, "--verify-diagnostics=only-expected")
	t.Run("mlir-opt", func(t *testing.T) {
		for chunk := range strings.SplitSeq(text, marker) {
			if _, err := llvmtest.Opt(t, chunk, unregistered); (err != nil) != strings.Contains(chunk, "expected-error") {
				t.Errorf("mlir-opt's verdict is %v on:%s", err, chunk)
			}
		}
	})
}
