package vhlo_test

import (
	"bytes"
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gomlir/gomlir/bytecode"
	"github.com/gomlir/gomlir/internal/testing/xlatest"
	"github.com/gomlir/gomlir/irtest"
)

// TestJaxlibAgrees has each side read what the other writes: each op as an artifact of each
// version, and all the dialects' tests as bytecode. Both must refuse the same.
func TestJaxlibAgrees(t *testing.T) {
	t.Parallel()
	type request struct {
		Text, Version string
		Data          []byte
	}
	var requests []request
	ctx := newContext()
	for _, module := range eachOp(t, ctx) {
		for _, version := range versions() {
			data, _ := write(module, version) // none tells of the error
			requests = append(requests, request{generic(module), version, data})
		}
	}
	paths, _ := filepath.Glob("../*/testdata/ir/*.mlir") // the pattern is well formed
	for _, path := range paths {
		if !strings.Contains(path, "invalid") {
			module := irtest.Parse(t, ctx, string(file(t, path)))
			var data bytes.Buffer
			if err := bytecode.Write(&data, module); err != nil {
				t.Fatal(err)
			}
			requests = append(requests, request{generic(module), "", data.Bytes()})
		}
	}

	var answers []struct {
		Data      []byte // jaxlib's file
		Own, Ours string // what it reads from that, and from ours
	}
	input, err := json.Marshal(requests)
	if err == nil {
		err = json.Unmarshal(xlatest.Python(t, string(file(t, "testdata/compare.py")), input), &answers)
	}
	if err != nil {
		t.Fatal(err)
	}
	for i, r := range requests {
		switch a := answers[i]; {
		case (a.Data == nil) != (r.Data == nil):
			t.Errorf("for %q jaxlib writes %d bytes, and we %d, of %s", r.Version, len(a.Data), len(r.Data), r.Text)
		case a.Data != nil:
			same(t, "ours for "+r.Version+", as jaxlib reads it", a.Own, a.Ours)
			same(t, "jaxlib's for "+r.Version+", as we read it", a.Own, generic(read(t, ctx, a.Data)))
		}
	}
}
