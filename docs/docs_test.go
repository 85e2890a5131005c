package docs

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gomlir/gomlir/opt"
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
			files[path] = strings.ReplaceAll(string(text), "\r\n", "\n")
		}
	}
	return files
}

func pages(t *testing.T) map[string]string {
	t.Helper()
	return readAll(t, "*.md", "../README.md")
}

// block matches a fenced block, and gives its language and its text.
var block = regexp.MustCompile("(?s)```(\\w*)\n(.*?)```")

// TestBlocksAreRun checks that each block of Go or of output in the manual is part
// of something that a test compiles or compares.
func TestBlocksAreRun(t *testing.T) {
	var tested strings.Builder
	for _, text := range readAll(t, "example_test.go", "../*/example_test.go", "../dialects/*/example_test.go", "../dialects/*/*/example_test.go", "../run/*/example_test.go",
		"../examples/*/*.*", "../examples/*/*/*.go", "../cmd/gomlir-gen/testdata/*/*.go") {
		tested.WriteString(flat(text))
	}
	for page, text := range pages(t) {
		for _, m := range block.FindAllStringSubmatch(text, -1) {
			if m[1] != "sh" && m[1] != "diagram" && !strings.Contains(tested.String(), flat(m[2])) {
				t.Errorf("%s has a block that no test has:\n%s", page, m[2])
			}
		}
		if strings.Contains(block.ReplaceAllString(text, ""), "\n\n    ") {
			t.Errorf("%s has a block with no fence", page)
		}
	}
}

// TestCommands runs each command in the manual, unless .ci/install does, or it
// only prepares or runs the tests or the benchmarks.
func TestCommands(t *testing.T) {
	installing := readAll(t, "../.ci/install")[filepath.FromSlash("../.ci/install")]
	ofTests := regexp.MustCompile(`go test |\./benchmarks|^micromamba `)
	for page, text := range pages(t) {
		for _, m := range block.FindAllStringSubmatch(text, -1) {
			for line := range strings.Lines(m[2]) {
				line, _, _ = strings.Cut(strings.TrimSpace(line), " #")
				if m[1] != "sh" || ofTests.MatchString(line) || strings.Contains(installing, line) {
					continue
				}
				t.Run(page, func(t *testing.T) {
					args := strings.Fields(strings.NewReplacer("'", "", "/dev/null", os.DevNull).Replace(line))
					cmd := exec.CommandContext(t.Context(), args[0], args[1:]...)
					cmd.Dir = ".."
					if out, err := cmd.CombinedOutput(); err != nil || len(out) == 0 {
						t.Errorf("%s: %v, with the output %q", line, err, out)
					}
				})
			}
		}
	}
}

// TestFlags checks that tools.md has each flag of the driver, and calls none of them missing.
func TestFlags(t *testing.T) {
	var help strings.Builder
	opt.Tool{}.Run([]string{"--help"}, nil, &help, &help)
	flags := regexp.MustCompile(`(?m)^  (--?[a-z0-9-]+)`).FindAllStringSubmatch(help.String(), -1)
	if len(flags) == 0 {
		t.Fatalf("no flags in:\n%s", &help)
	}
	all := pages(t)
	present, missing, _ := strings.Cut(all["tools.md"], "that it lacks")
	missing, _, _ = strings.Cut(missing, "## gomlir-gen")
	for _, m := range flags {
		named := regexp.MustCompile("`" + m[1] + "[`= ]")
		if !named.MatchString(present+all["rewriting.md"]) || named.MatchString(missing) {
			t.Errorf("the manual does not give %s as a flag of gomlir-opt", m[1])
		}
	}
}

// anchors returns the names that GitHub gives to the headings of a page.
func anchors(page string) (names []string) {
	punctuation := regexp.MustCompile(`[^\w -]`)
	for _, m := range regexp.MustCompile(`(?m)^#+ (.*)`).FindAllStringSubmatch(page, -1) {
		names = append(names, strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(m[1]), ""), " ", "-"))
	}
	return names
}

func TestLinks(t *testing.T) {
	link := regexp.MustCompile(`\]\(([^):#]*[./][^):#]*|[A-Z]+)(?:#([^)]*))?\)`) // not a call of a generic function
	for page, text := range pages(t) {
		for _, m := range link.FindAllStringSubmatch(text, -1) {
			path := filepath.Join(filepath.Dir(page), m[1])
			if _, err := os.Stat(path); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if m[2] != "" && !slices.Contains(anchors(readAll(t, path)[path]), m[2]) {
				t.Errorf("%s: %s has no heading %s", page, m[1], m[2])
			}
		}
	}
}
