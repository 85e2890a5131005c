//go:build linux

package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/gomlir/gomlir/internal/testing/llvmtest"
)

// TestAllSidesAgree checks the results of the kernels, not how fast they come.
func TestAllSidesAgree(t *testing.T) {
	tool, err := filepath.EvalSymlinks(llvmtest.Tool(t, "mlir-runner"))
	if err != nil {
		t.Fatal(err)
	}
	c := comparison{turns: 1, calls: 1, llvm: filepath.Dir(filepath.Dir(tool))}
	var table strings.Builder
	if err := c.run(t.Context(), &table); err != nil {
		t.Fatal(err)
	}
	for name := range inGo {
		if !strings.Contains(table.String(), name) {
			t.Errorf("no row for %s in:\n%s", name, &table)
		}
	}
}
