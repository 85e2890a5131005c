package irtest_test

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/irtest"
	"github.com/gomlir/gomlir/printer"
	"github.com/gomlir/gomlir/types"
)

// A recorder is a test that keeps its failure.
type recorder struct {
	testing.TB
	failure string
}

func (r *recorder) Errorf(format string, args ...any) { r.failure = fmt.Sprintf(format, args...) }
func (r *recorder) Fatalf(format string, args ...any) { r.Errorf(format, args...); runtime.Goexit() }
func (r *recorder) Fatal(args ...any)                 { r.Fatalf("%s", fmt.Sprint(args...)) }

// expectFailure checks that test fails with a message that holds want, or passes
// if want is empty.
func expectFailure(t *testing.T, want string, test func(*recorder)) {
	t.Helper()
	r := &recorder{TB: t}
	var done sync.WaitGroup
	done.Go(func() { test(r) })
	done.Wait()
	if (r.failure == "") != (want == "") || !strings.Contains(r.failure, want) {
		t.Errorf("got the failure %q, want %q", r.failure, want)
	}
}

func TestParseFailsTheTest(t *testing.T) {
	expectFailure(t, ":2:", func(r *recorder) { irtest.Parse(r, ir.NewContext(), "\n)") })
}

func TestGolden(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "out.mlir")
	t.Setenv("GOMLIR_UPDATE_GOLDEN", "")
	expectFailure(t, "GOMLIR_UPDATE_GOLDEN=1", func(r *recorder) { irtest.Golden(r, path, "a\n") })
	t.Setenv("GOMLIR_UPDATE_GOLDEN", "1")
	expectFailure(t, "", func(r *recorder) { irtest.Golden(r, path, "a\n") })
	t.Setenv("GOMLIR_UPDATE_GOLDEN", "")
	expectFailure(t, "", func(r *recorder) { irtest.Golden(r, path, "a\n") })
	expectFailure(t, "other", func(r *recorder) { irtest.Golden(r, path, "other\n") })
	if err := os.WriteFile(path, []byte("\uFEFFa\r\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	expectFailure(t, "", func(r *recorder) { irtest.Golden(r, path, "a\n") })
}

func TestDiffShowsTheLinesThatDiffer(t *testing.T) {
	same := strings.Repeat(`"demo.same"() : () -> ()`+"\n", 50)
	a := irtest.Parse(t, ir.NewContext(), same+`"demo.old"() : () -> ()`)
	b := irtest.Parse(t, ir.NewContext(), same+`"demo.new"() : () -> ()`)
	var changed []string
	for line := range strings.Lines(irtest.Diff(a, b)) {
		if line[0] == '-' || line[0] == '+' {
			changed = append(changed, strings.Join(strings.Fields(line), " "))
		}
	}
	if diff := cmp.Diff([]string{`- "demo.old"() : () -> ()`, `+ "demo.new"() : () -> ()`}, changed); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	moved := irtest.Parse(t, ir.NewContext(), "\n"+same+`"demo.old"() : () -> ()`)
	if irtest.Diff(a, moved) != "" || irtest.Diff(a, moved, printer.DebugInfo()) == "" {
		t.Error("locations should count only if they are printed")
	}
}

func TestOptions(t *testing.T) {
	type all struct {
		Type      ir.Type
		Integer   *types.Integer
		Attribute ir.Attribute
		Loc       ir.Location
		Op        *ir.Operation
		View      ir.View
		Value     *ir.Value
		Block     *ir.Block
		Region    *ir.Region
	}
	fill := func(ctx *ir.Context) all {
		return all{Type: types.F32(ctx), Attribute: attr.I64(ctx, 1), Loc: ir.FileLoc(ctx, "f", 1, 2), Op: irtest.Parse(t, ctx, "")}
	}
	ctx := ir.NewContext()
	want := fill(ir.NewContext())
	if diff := cmp.Diff(want, fill(ctx), irtest.Options()); diff != "" {
		t.Errorf("the same in two Contexts differs:\n%s", diff)
	}
	for shown, change := range map[string]func(*all){
		"f64":    func(a *all) { a.Type = types.F64(ctx) },
		"Type":   func(a *all) { a.Type = nil },
		"i8":     func(a *all) { a.Integer = types.I8(ctx) },
		"unit":   func(a *all) { a.Attribute = attr.Unit(ctx) },
		":7:2":   func(a *all) { a.Loc = a.Loc.At(7, 2) },
		"Op":     func(a *all) { a.Op = nil },
		"Value":  func(a *all) { a.Value = ir.NewBlock(a.Type).Arg(0) },
		"Block":  func(a *all) { a.Block = ir.NewBlock() },
		"Region": func(a *all) { a.Region = new(ir.Region) },
	} {
		got := fill(ctx)
		change(&got)
		if diff := cmp.Diff(want, got, irtest.Options()); !strings.Contains(diff, shown) {
			t.Errorf("the diff does not show %s:\n%s", shown, diff)
		}
	}
}
