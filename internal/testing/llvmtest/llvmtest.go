// Package llvmtest runs the tools of LLVM 22 from tests, as the reference that
// gomlir is compared with.
//
// A test that needs a tool which is not installed is skipped. If the
// environment variable GOMLIR_REQUIRE_LLVM is set, as it is in CI, the test
// fails instead.
package llvmtest

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
)

// Tool returns the path of the LLVM 22 program called name, such as "mlir-opt".
// It looks for name-22 on PATH, then in Debian's directory for LLVM 22.
func Tool(tb testing.TB, name string) string {
	tb.Helper()
	for _, candidate := range []string{name + "-22", "/usr/lib/llvm-22/bin/" + name} {
		if path, err := exec.LookPath(candidate); err == nil {
			return path
		}
	}
	if os.Getenv("GOMLIR_REQUIRE_LLVM") != "" {
		tb.Fatalf("%s of LLVM 22 is not installed, and GOMLIR_REQUIRE_LLVM is set", name)
	}
	tb.Skipf("%s of LLVM 22 is not installed", name)
	return ""
}

// Opt runs mlir-opt on input with exactly the given flags and returns what it
// printed. If mlir-opt fails, the error holds its diagnostics.
func Opt(tb testing.TB, input string, flags ...string) (stdout string, err error) {
	tb.Helper()
	return OptContext(tb.Context(), tb, input, flags...)
}

// OptContext is like [Opt], but kills mlir-opt once ctx is done.
func OptContext(ctx context.Context, tb testing.TB, input string, flags ...string) (stdout string, err error) {
	tb.Helper()
	var out, diagnostics strings.Builder
	cmd := exec.CommandContext(ctx, Tool(tb, "mlir-opt"), flags...)
	cmd.Env = append(cmd.Environ(), "LLVM_DISABLE_SYMBOLIZATION=1") // or each crash takes a second
	cmd.Stdin = strings.NewReader(input)
	cmd.Stdout, cmd.Stderr = &out, &diagnostics
	if err := cmd.Run(); err != nil {
		return out.String(), fmt.Errorf("mlir-opt: %w\n%s", err, &diagnostics)
	}
	return out.String(), nil
}
