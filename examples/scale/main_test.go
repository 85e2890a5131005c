package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/gomlir/gomlir/irtest"
)

func TestOutput(t *testing.T) {
	out, err := os.Create(filepath.Join(t.TempDir(), "out"))
	if err != nil {
		t.Fatal(err)
	}
	stdout := os.Stdout
	os.Stdout = out
	main()
	os.Stdout = stdout
	if err := out.Close(); err != nil {
		t.Fatal(err)
	}
	text, err := os.ReadFile(out.Name())
	if err != nil {
		t.Fatal(err)
	}
	irtest.Golden(t, "scale.mlir", string(text))
}
