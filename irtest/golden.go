package irtest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const updateVariable = "GOMLIR_UPDATE_GOLDEN"

// Golden fails the test, with a diff, unless got is the text of the file at path.
// Line endings and a byte order mark do not count.
//
// If the environment variable GOMLIR_UPDATE_GOLDEN is 1, it writes the file instead:
//
//	GOMLIR_UPDATE_GOLDEN=1 go test ./...
func Golden(tb testing.TB, path, got string) {
	tb.Helper()
	if os.Getenv(updateVariable) == "1" {
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			tb.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(got), 0o666); err != nil {
			tb.Fatal(err)
		}
		return
	}
	want, err := os.ReadFile(path)
	if err != nil {
		tb.Fatalf("%v; to write the file, run with %s=1", err, updateVariable)
	}
	if diff := cmp.Diff(plain(string(want)), plain(got)); diff != "" {
		tb.Errorf("the text differs from %s; to accept it, run with %s=1 (-want +got):\n%s", path, updateVariable, diff)
	}
}

func plain(text string) string {
	return strings.ReplaceAll(strings.TrimPrefix(text, "\uFEFF"), "\r\n", "\n")
}
