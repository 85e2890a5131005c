package gen

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/gomlir/gomlir/cmd/gomlir-gen/internal/ods"
)

// Sources tells how to read definitions.
type Sources struct {
	Tblgen   string   // the llvm-tblgen program
	Includes []string // searched before the directory that is installed with it
}

var errNoTblgen = errors.New("install LLVM 22, or name the program with -tblgen")

// ReadInto adds some .td files and dumps to a model.
func (s Sources) ReadInto(model *ods.Model, files []string) error {
	for _, file := range files {
		read := s.dump
		if filepath.Ext(file) == ".json" {
			read = os.ReadFile
		}
		data, err := read(file)
		if err == nil {
			err = model.Add(data)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", file, err)
		}
	}
	return nil
}

func (s Sources) dump(file string) ([]byte, error) {
	tblgen, err := exec.LookPath(s.Tblgen)
	if err == nil {
		tblgen, err = filepath.EvalSymlinks(tblgen)
	}
	if err != nil {
		return nil, fmt.Errorf("%w; %w", err, errNoTblgen)
	}
	includes := slices.Concat([]string{"."}, s.Includes, []string{filepath.Join(tblgen, "..", "..", "include")})
	for _, dir := range includes {
		path := choose(filepath.IsAbs(file), file, filepath.Join(dir, file))
		source, err := os.ReadFile(path)
		if err != nil {
			continue
		}
		args := []string{"--dump-json", "-I", filepath.Dir(path)}
		for _, include := range includes {
			args = append(args, "-I", include)
		}
		var stderr bytes.Buffer
		cmd := exec.Command(tblgen, args...)
		cmd.Stdin, cmd.Stderr = bytes.NewReader(bytes.TrimPrefix(source, []byte("\ufeff"))), &stderr
		data, err := cmd.Output()
		if err != nil {
			return nil, fmt.Errorf("llvm-tblgen: %w\n%s", err, bytes.ReplaceAll(stderr.Bytes(), []byte("<stdin>"), []byte(path)))
		}
		return data, nil
	}
	return nil, fmt.Errorf("it is in none of the directories %q", includes)
}
