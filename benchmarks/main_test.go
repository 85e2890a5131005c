//go:build linux

package main

import (
	"encoding/xml"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gomlir/gomlir/internal/testing/llvmtest"
)

func TestTable(t *testing.T) {
	var got strings.Builder
	if err := writeTable(&got, []row{{"Create", cost{50, 80, 190}, cost{200, 200, 176}}}); err != nil {
		t.Fatal(err)
	}
	want := `          Go ns  C++ ns  speed  Go CPU ns  C++ CPU ns  CPU speed  Go bytes  C++ bytes
  Create   50.0   200.0   4.00       80.0       200.0       2.50       190        176
`
	if diff := cmp.Diff(want, got.String()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestChart(t *testing.T) {
	var svg struct {
		Bars []struct {
			Width string `xml:"width,attr"`
		} `xml:"rect"`
	}
	if err := xml.Unmarshal([]byte(chart([]row{{"a<b", cost{wall: 10}, cost{wall: 40}}, {"c", cost{wall: 10}, cost{wall: 10}}})), &svg); err != nil {
		t.Fatal(err)
	}
	if len(svg.Bars) != 3 || svg.Bars[1].Width != "440.0" || svg.Bars[2].Width != "110.0" {
		t.Errorf("got %v, want the background and bars in the ratio 4 to 1", svg.Bars)
	}
}

// TestBothSidesRun checks that every benchmark works and has a twin, not how fast
// either is.
func TestBothSidesRun(t *testing.T) {
	if testing.Short() {
		t.Skip("compiles C++")
	}
	tool, err := filepath.EvalSymlinks(llvmtest.Tool(t, "mlir-opt"))
	if err != nil {
		t.Fatal(err)
	}
	c := comparison{turns: 1, time: 1, llvm: filepath.Dir(filepath.Dir(tool))}
	var table strings.Builder
	if err := c.run(&table); err != nil {
		t.Fatal(err)
	}
	rows := strings.Split(strings.TrimSpace(table.String()), "\n")[1:]
	if want := strings.Count(cppSource, "\nvoid bench"); len(rows) != want {
		t.Errorf("got %d rows for %d C++ benchmarks:\n%s", len(rows), want, &table)
	}
	for _, r := range rows {
		if speed, err := strconv.ParseFloat(strings.Fields(r)[3], 64); err != nil || speed <= 0 {
			t.Errorf("no speed in row %q", r)
		}
	}
}
