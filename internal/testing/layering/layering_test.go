// Package layering_test holds the module's packages to their layers.
package layering_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const module = "github.com/gomlir/gomlir/"

// layers lists every package outside internal. A package imports nothing from a
// later row, directly or through internal packages; tests may import anything.
// A pattern covers subdirectories too, and the longest that matches counts.
var layers = [][]string{
	{"ir"},
	{"types", "affinemap", "attr"},
	{"asm", "number", "symbol", "dominance"},
	{"define"},
	{"function", "datalayout"},
	{"dialects/builtin", "verify", "parser", "printer", "bytecode", "rewrite", "convert", "dataflow", "run"},
	{"dialects", "pass"},
	{"lower", "target", "run/interp", "run/jit"},
	{"opt", "mlirtool", "irtest"},
	{"cmd", "examples", "benchmarks", "docs"},
}

// layerOf returns the row that holds pkg, or -1.
func layerOf(pkg string) int {
	for ; pkg != "."; pkg = path.Dir(pkg) {
		if i := slices.IndexFunc(layers, func(row []string) bool { return slices.Contains(row, pkg) }); i >= 0 {
			return i
		}
	}
	return -1
}

func isInternal(pkg string) bool { return slices.Contains(strings.Split(pkg, "/"), "internal") }

// A graph maps each package of the module to those of the module that it imports.
type graph map[string][]string

// faults describes each package with no layer, and each import that goes the wrong way.
func (g graph) faults() []string {
	var faults []string
	for pkg := range g {
		layer := layerOf(pkg)
		if layer < 0 {
			if !isInternal(pkg) {
				faults = append(faults, pkg+" is in no layer")
			}
			continue
		}
		seen := make(map[string]bool)
		var follow func(from, route string)
		follow = func(from, route string) {
			for _, to := range g[from] {
				if seen[to] {
					continue
				}
				seen[to] = true
				if layerOf(to) > layer {
					faults = append(faults, route+" imports "+to)
				} else if layerOf(to) < 0 {
					follow(to, route+" imports "+to+", which")
				}
			}
		}
		follow(pkg, pkg)
	}
	slices.Sort(faults)
	return faults
}

// readGraph reads the imports of every file but tests, whatever its build tags.
func readGraph(root fs.FS) (graph, error) {
	g := make(graph)
	err := fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && (entry.Name() == "testdata" || strings.HasPrefix(entry.Name(), ".")):
			return fs.SkipDir
		case entry.IsDir() || path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		source, err := fs.ReadFile(root, name)
		if err != nil {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.ImportsOnly)
		if err != nil {
			return err
		}
		imports := g[path.Dir(name)]
		for _, spec := range file.Imports {
			imported, err := strconv.Unquote(spec.Path.Value)
			if err != nil {
				return err
			}
			if pkg, ours := strings.CutPrefix(imported, module); ours {
				imports = append(imports, pkg)
			}
		}
		g[path.Dir(name)] = imports
		return nil
	})
	return g, err
}

func TestModuleKeepsToItsLayers(t *testing.T) {
	g, err := readGraph(os.DirFS("../../.."))
	if err != nil {
		t.Fatal(err)
	}
	if !slices.Contains(g["affinemap"], "ir") {
		t.Fatalf("the imports were not found: %v", g)
	}
	for _, fault := range g.faults() {
		t.Error(fault)
	}
}

func TestFaultsAreFound(t *testing.T) {
	g := graph{
		"ir":                     {"internal/base/core", "types"},
		"attr":                   {"ir", "types"},
		"parser":                 {"dialects/builtin", "internal/format/reader"},
		"internal/format/reader": {"dialects/arith"},
		"dialects/arith":         {"dialects/builtin", "parser"},
		"verify":                 {"dialects"},
		"stray":                  nil,
	}
	want := []string{
		"ir imports types",
		"parser imports internal/format/reader, which imports dialects/arith",
		"stray is in no layer",
		"verify imports dialects",
	}
	if diff := cmp.Diff(want, g.faults()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
