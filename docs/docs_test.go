package docs

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// flat drops indentation and comment marks, which differ between a page and a program.
func flat(text string) string {
	return strings.Join(strings.Fields(strings.ReplaceAll(text, "// ", " ")), " ")
}

func readAll(t *testing.T, patterns ...string) map[string]string {
	t.Helper()
	files := make(map[string]string)
	for _, pattern := range patterns {
		paths, _ := filepath.Glob(pattern) // the patterns are well formed
		for _, path := range paths {
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			files[path] = string(text)
		}
	}
	return files
}

// TestBlocksAreRun checks that each block of Go or of output in the manual is part
// of something that a test compiles or compares.
func TestBlocksAreRun(t *testing.T) {
	var tested strings.Builder
	for _, text := range readAll(t, "example_test.go", "../bytecode/example_test.go", "../rewrite/example_test.go", "../dialects/example_test.go", "../dialects/stablehlo/example_test.go", "../examples/*/*.*", "../examples/*/*/*.go", "../cmd/gomlir-gen/testdata/*/*.go") {
		tested.WriteString(flat(text))
	}
	block := regexp.MustCompile("(?s)```(?:go|mlir|text)\r?\n(.*?)```")
	for page, text := range readAll(t, "*.md", "../README.md") {
		for _, m := range block.FindAllStringSubmatch(text, -1) {
			if !strings.Contains(tested.String(), flat(m[1])) {
				t.Errorf("%s has a block that no test has:\n%s", page, m[1])
			}
		}
	}
}

func TestLinks(t *testing.T) {
	link := regexp.MustCompile(`\]\(([^):#]*[./][^):#]*|[A-Z]+)[)#]`) // not a call of a generic function
	for page, text := range readAll(t, "*.md", "../README.md") {
		for _, m := range link.FindAllStringSubmatch(text, -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(page), m[1])); err != nil {
				t.Errorf("%s: %v", page, err)
			}
		}
	}
}
