package dialects_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gomlir/gomlir/internal/testing/llvmtest"
)

const modulePath = "github.com/gomlir/gomlir"

// outside runs the go command on a module of one file that depends on this one.
func outside(t *testing.T, source string, args ...string) (string, error) {
	t.Helper()
	root, err := filepath.Abs("..")
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	manifest := fmt.Sprintf("module example.com/user\n\ngo 1.26\n\nrequire %s v0.0.0\n\nreplace %[1]s => %q\n", modulePath, root)
	for name, text := range map[string]string{"go.mod": manifest, "main.go": source} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	cmd := exec.CommandContext(t.Context(), "go", args...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	return string(out), err
}

func TestProgramOutsideTheModule(t *testing.T) {
	source, err := os.ReadFile("../examples/scale/main.go")
	if err != nil {
		t.Fatal(err)
	}
	got, err := outside(t, string(source), "run", ".")
	if err != nil || !strings.Contains(got, "arith.mulf") {
		t.Fatalf("%v:\n%s", err, got)
	}
	want, err := llvmtest.Opt(t, got)
	if err != nil {
		t.Fatal(err)
	}
	same(t, "the program's output", strings.TrimSpace(want), strings.TrimSpace(got))
}

// TestRequiredFields has the compiler try each builder whole, and without each field.
func TestRequiredFields(t *testing.T) {
	lines := []string{"package main", `import "` + modulePath + `/ir"`}
	chains := [][]string{
		{"armsve.BuildMaskedMulF", "Mask", "Src1", "Src2"},
		{"shape.BuildReduce", "Result", "Shape", "InitVals", "Region"},
		{"sparsetensor.BuildUnary", "Output", "X", "PresentRegion", "AbsentRegion"},
		{"tensor.BuildExtractSlice", "Result", "Source", "Offsets", "Sizes", "Strides", "StaticOffsets", "StaticSizes", "StaticStrides"},
	}
	for _, chain := range chains {
		pkg, _, _ := strings.Cut(chain[0], ".")
		lines = append(lines, `import "`+modulePath+"/dialects/"+pkg+`"`)
	}
	lines = append(lines, "func main() {}")

	faulty := map[int]bool{} // by line number
	for _, chain := range chains {
		whole := len(chain)
		for omitted := 1; omitted <= whole; omitted++ {
			calls := slices.Concat(chain[:omitted], chain[min(omitted+1, whole):])
			lines = append(lines, "func _(b *ir.Builder) { "+strings.Replace(strings.Join(calls, "(nil)."), "(nil)", "(b)", 1)+"(nil).Build() }")
			faulty[len(lines)] = omitted < whole
		}
	}
	out, _ := outside(t, strings.Join(lines, "\n"), "build", "-gcflags=-e", ".")
	for line, want := range faulty {
		if refused := strings.Contains(out, fmt.Sprintf("main.go:%d:", line)); refused != want {
			t.Errorf("the compiler refusing %s is %v, want %v; it said:\n%s", lines[line-1], refused, want, out)
		}
	}
}
