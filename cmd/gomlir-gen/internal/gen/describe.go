package gen

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/gomlir/gomlir/cmd/gomlir-gen/internal/ods"
)

//go:embed probe/probe.go
var probeSource string

const probeMain = `package main

import (
	"fmt"
	"os"

	dialect %q
)

func main() {
	if err := Write(os.Stdout, dialect.Dialect); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}
`

// These types mirror those of package probe. That is not imported, so that the generator
// does not depend on the packages that it writes code for.
type (
	declaredDialect struct {
		Name, GoType string
		Ops          []declaredOp
		Kinds        []declaredKind
		Enums        []declaredEnum
		path         string // of its package
	}
	declaredOp struct {
		Name, Format                                       string
		Operands, Results, Properties, Regions, Successors []declaredField
		OperandSegments, ResultSegments                    bool
		IsFunction, IsCall                                 bool
		Inferred, InferredByHand                           bool
	}
	declaredKind struct {
		Name       string
		IsType     bool
		Go         declaredType
		Parameters []declaredField
	}
	declaredEnum struct {
		Name, Separator string
		Groups, Quoted  bool
		Cases           []struct {
			Value          uint64
			Spelling, Name string
		}
	}
	declaredField struct {
		Name, GroupedBy, Passes, Default string
		Arity                            ods.Arity
		Form                             form
		Enum                             int
		IsType                           bool
	}
	declaredType struct {
		Path, Package, Name string
		Pointer             bool
	}
	form struct {
		Go       declaredType
		Type     string
		Flat     bool
		Contents *form
	}
)

// describe runs package probe on the dialect in dir. An overlay puts the program
// beside the dialect, so that it may import that even if it is internal.
func describe(dir string) (*declaredDialect, error) {
	listed, err := goCommand(dir, "list", "-find", "-f", "{{.ImportPath}}\n{{.Dir}}", ".")
	if err != nil {
		return nil, err
	}
	path, dir, _ := strings.Cut(strings.TrimSpace(string(listed)), "\n")
	temporary, err := os.MkdirTemp("", "gomlir-gen")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(temporary) }()

	files := map[string]string{
		"main.go":  fmt.Sprintf(probeMain, path),
		"probe.go": strings.Replace(probeSource, "\npackage probe", "\npackage main", 1),
	}
	replace := map[string]string{}
	for name := range files {
		replace[filepath.Join(dir, "gomlirprobe", name)] = filepath.Join(temporary, name)
	}
	overlay, err := json.Marshal(struct{ Replace map[string]string }{replace})
	if err != nil {
		return nil, err
	}
	files["overlay.json"] = string(overlay)
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(temporary, name), []byte(text), 0o666); err != nil {
			return nil, err
		}
	}
	description, err := goCommand(dir, "run", "-overlay", filepath.Join(temporary, "overlay.json"), "./gomlirprobe")
	if err != nil {
		return nil, err
	}
	d := &declaredDialect{path: path}
	if err := json.Unmarshal(description, d); err != nil {
		return nil, fmt.Errorf("reading the declarations: %w", err)
	}
	return d, nil
}

// goCommand runs the go command in dir, and returns its output.
func goCommand(dir string, args ...string) ([]byte, error) {
	var stderr bytes.Buffer
	cmd := exec.Command("go", args...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("go %s: %w\n%s", args[0], err, bytes.TrimSpace(stderr.Bytes()))
	}
	return out, nil
}
